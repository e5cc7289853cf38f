// @ts-check
// Starts the board on a server, and then Streamlit's own script.

import {plotlyFrom} from "../../../board/browser/charts/library.js";
import {start} from "../../../board/browser/lab.js";
import {ServerLine} from "./line.js";

const base = new URL(".", location.href);
const plotly = plotlyFrom(/** @type {HTMLScriptElement} */ (document.getElementById("plotly")));
/** The page that Streamlit takes to be open. */
let streamlitsPath = location.pathname;

function startStreamlit() {
  const waiting = document.querySelector("template#streamlit");
  if (!(waiting instanceof HTMLTemplateElement)) return;
  // In an outage the board has a notice of its own, in the learner's language.
  Object.assign(window, {__streamlit: {HOST_CONFIG: {blockErrorDialogs: true}}});
  // The address is the board's. After an outage, Streamlit would put another page there.
  history.pushState = history.replaceState = () => {};
  waiting.replaceWith(document.importNode(waiting.content, true));
  streamlitsPath = location.pathname;
}

/** @type {Host["call"]} */
async function call(name, content, {file = "", replaces = "", ...query} = {}) {
  const url = new URL(`_board/${name}?${new URLSearchParams(query)}`, base);
  // Only a beacon outlives its page.
  if (name === "release") return navigator.sendBeacon(url, content), new Response();
  const headers = {"X-File-Name": encodeURIComponent(file), "X-Replaces": replaces};
  return fetch(url, {method: "POST", body: content, headers});
}

start({
  base,
  call,
  plotly: () => plotly,
  connect: (transport, lab) =>
    new ServerLine(new URL("_board/live", base).href.replace(/^http/, "ws"), transport, {
      connection: (online) => lab.outline && lab.notices.connection(online),
      needsReruns: startStreamlit,
    }),
  settled() {
    startStreamlit();
    // Streamlit turns to another of its pages only on this event.
    if (streamlitsPath !== location.pathname) dispatchEvent(new PopStateEvent("popstate"));
    streamlitsPath = location.pathname;
  },
});
