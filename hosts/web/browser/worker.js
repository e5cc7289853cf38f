// @ts-check
// The inside of an Engine. Its Python is hosts/web/tab.py.

import {startPython} from "./python.js";

/** @type {any} */
let tab;

/** @param {string} permit a blob's address, which the page revokes when it wants a frame */
function holds(permit) {
  const request = new XMLHttpRequest();
  request.open("GET", permit, false);
  try {
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const actions = {
  async start(site) {
    const pyodide = await startPython(site, (share) => postMessage({share}));
    tab = pyodide.pyimport("hosts.web.tab").open_tab(site.course);
  },
  reply: (text, whole) => tab.reply(text, whole),
  work: (permit) => tab.work((/** @type {number} */ share) => (postMessage({share}), holds(permit))),
  call(name, content, details) {
    const answer = tab.call(name, content, details);
    const copy = answer.toJs({create_pyproxies: false});
    answer.destroy();
    return copy;
  },
};

onmessage = async ({data: {name, values}}) => {
  try {
    postMessage({value: await actions[name](...values)});
  } catch (error) {
    postMessage({error: String(error)});
  }
};
