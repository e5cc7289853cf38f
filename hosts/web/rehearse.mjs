// @ts-check
// Runs rehearsal.py in Pyodide: `node rehearse.mjs PYODIDE APP LIBRARIES OUT COURSE_MODULE`.

import {join} from "node:path";
import {argv} from "node:process";
import {pathToFileURL} from "node:url";

const [runtime, app, libraries, out, course] = argv.slice(2);
const {loadPyodide} = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({env: {PYTHONOPTIMIZE: "2", PYTHONDONTWRITEBYTECODE: "1"}});
for (const [name, folder] of Object.entries({app, libraries, out})) pyodide.mountNodeFS(`/${name}`, folder);
pyodide.runPython("import sys; sys.path += ['/app', '/libraries']");
pyodide.pyimport("hosts.web.rehearsal").main(course);
