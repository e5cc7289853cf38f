// @ts-check
// The service worker: keeps one whole build for use with no network.
//
// Pages come from the network when there is one, so a new build shows at the next visit. It takes
// this one's place only once it is whole, and no open tab still needs these files.

/** @type {{version: string, pages: string[], files: string[]}} */
const BUILD = JSON.parse("{{build}}");
const PATIENCE_MS = 3000;

const worker = /** @type {any} */ (self);
const root = new URL(worker.registration.scope);
// One origin may have several sites.
const family = `logitlab ${root.pathname} `;
const own = family + BUILD.version;

async function keepEverything() {
  const cache = await caches.open(own);
  for (const file of BUILD.files) {
    // Its address names its content, so an earlier build's copy will do.
    const copy = await caches.match(file);
    await (copy ? cache.put(file, copy) : cache.add(file));
  }
  for (const page of BUILD.pages) {
    const html = await (await fetch(page || "./", {cache: "no-cache"})).text();
    if (!html.includes(BUILD.version)) throw new Error("The site has changed meanwhile.");
    await cache.put(page || "./", new Response(html, {headers: {"Content-Type": "text/html; charset=utf-8"}}));
  }
}

async function forgetOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(family) && name !== own);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function page(request) {
  const path = new URL(request.url).pathname.slice(root.pathname.length).replace(/index\.html$/, "");
  // Without its last slash a page lies beside the home page, whose relative addresses then fit it.
  const kept = BUILD.pages.includes(path) ? path : BUILD.pages.includes(`${path}/`) ? "" : undefined;
  const copy = kept !== undefined && (await caches.match(kept || "./", {cacheName: own}));
  if (!copy) return fetch(request);
  const fresh = fetch(request, {cache: "no-cache"}).then((response) => (response.status >= 400 ? copy : response), () => copy);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy))]);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepEverything());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(forgetOtherBuilds());
worker.onfetch = (/** @type {any} */ event) => {
  const {request} = event;
  if (request.mode === "navigate") event.respondWith(page(request));
  else event.respondWith(caches.match(request, {ignoreVary: true}).then((copy) => copy ?? fetch(request)));
};
