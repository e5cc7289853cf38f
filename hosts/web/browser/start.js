// @ts-check
// Starts the board with no server: a drawn picture first, then Python, then the copy for offline use.

import {plotlyFrom} from "../../../board/browser/charts/library.js";
import {h} from "../../../board/browser/dom.js";
import {start} from "../../../board/browser/lab.js";
import {PythonLine} from "./line.js";
import {base, folder} from "./site.js";

// A static host serves a page as a folder, but the course's links have no last slash.
for (const link of document.querySelectorAll("link")) link.setAttribute("href", link.href);
const page = location.pathname.slice(base.pathname.length).replace(/\/?(index\.html)?$/, "");
history.replaceState(history.state, "", new URL(page + location.search, base));

const flat = plotlyFrom(/** @type {HTMLScriptElement} */ (document.getElementById("plotly")));
/** @type {PythonLine} */
let line;

/** @type {Host["call"]} */
async function call(name, content, details = {}) {
  line.start();
  const bytes = new Uint8Array(await new Blob([content]).arrayBuffer());
  const [status, fileName, type, body] = await (await line.ready).call(name, bytes, details);
  return new Response(body, {status, headers: {"Content-Type": type, "X-File-Name": encodeURIComponent(fileName)}});
}

start({
  base,
  call,
  plotly: (solid) => (solid ? flat.then(() => plotlyFrom(h("script", {src: new URL("plotly-gl3d.js", folder)}))) : flat),
  connect(transport, lab) {
    line = new PythonLine(transport, lab);
    // Browsers allow this only on HTTPS and on localhost.
    line.ready.then(() => navigator.serviceWorker?.register(new URL("offline.js", base))).catch(console.warn);
    return line;
  },
  painted: () => line.start(),
});
