// @ts-check
// The inside of an Engine: it holds either a tab's session, or the long work of one.

import {Errands} from "./errands.js";
import {startPython} from "./python.js";

/** @type {any} */
let pyodide, /** @type {any} */ tab, /** @type {Errands} */ errands;

/** @param {number} share */
const report = (share) => postMessage({share});

/** @param {any} proxy of a Python value, which is let go */
function taken(proxy) {
  const value = proxy.toJs({create_pyproxies: false});
  proxy.destroy();
  return value;
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const actions = {
  async start(site) {
    pyodide = await startPython(site, report);
    if (!site.course) return;
    tab = pyodide.pyimport("hosts.web.tab").open_tab(site.course);
    errands = new Errands(tab.errands, site);
  },
  reply(text, whole) {
    const reply = tab.reply(text, whole);
    errands.attend();
    return reply;
  },
  call: (name, content, details) => taken(tab.call(name, content, JSON.stringify(details))),
  run: (task) => taken(pyodide.pyimport("hosts.web.errands").run(task, report)),
};

let turn = Promise.resolve();
onmessage = ({data: {name, values}}) => {
  turn = turn.then(() => actions[name](...values)).then((value) => postMessage({value}), (error) => postMessage({error: String(error)}));
};
