// @ts-check
// Downloads the bundles that hosts/web/bundles.py has packed, and starts Pyodide from them.

/** @import {Site} from "./site.js" */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

// A download that stands still for this long has failed.
const STALL_MS = 30_000;
// Of the progress shown: the rest is for starting.
const DOWNLOAD_SHARE = 0.9;

/** @type {(url: URL, count: (bytes: number) => void) => Promise<ReadableStream<Uint8Array>>} */
async function unzipped(url, count) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALL_MS);
  const counter = new TransformStream({
    transform(chunk, stream) {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALL_MS);
      count(chunk.length);
      stream.enqueue(chunk);
    },
    flush: () => clearTimeout(timer),
  });
  const {ok, status, body} = await fetch(url, {signal: stalled.signal});
  if (!ok || !body) throw new Error(`${url} answered ${status}`);
  return body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
}

/**
 * Into one buffer of the known size: a phone has no memory to spare for copies.
 * @type {(stream: ReadableStream<Uint8Array>, size: number) => Promise<Files>}
 */
async function unpack(stream, size) {
  const bytes = new Uint8Array(size);
  let end = 0;
  await stream.pipeTo(new WritableStream({write: (chunk) => bytes.set(chunk, (end += chunk.length) - chunk.length)}));
  end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(index.map(([name, length]) => [name, bytes.subarray(end, (end += length))]));
}

/** @param {Files} files */
async function boot(files) {
  /** @param {string} name */
  const load = async (name) => {
    const url = URL.createObjectURL(new Blob([files.get(name) ?? ""], {type: "text/javascript"}));
    return import(url).finally(() => URL.revokeObjectURL(url));
  };
  const [{loadPyodide}, core] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  // Pyodide fetches its own files, which are here already.
  const network = self.fetch;
  self.fetch = async (url) => new Response(files.get(String(url).split("/").at(-1) ?? ""), {headers: {"Content-Type": "application/wasm"}});
  const lockFileContents = new TextDecoder().decode(files.get("pyodide-lock.json"));
  const options = {indexURL: "/", createPyodideModule: core.default, lockFileContents, env: {PYTHONOPTIMIZE: "2", PYTHONPATH: "/app:/libraries"}};
  const pyodide = await loadPyodide(options);
  self.fetch = network;
  // Frees them now, where a browser can: a worker seldom collects its garbage.
  files.get("pyodide.mjs")?.buffer.transfer?.(0);
  return pyodide;
}

/** @type {(site: Site & {base: string}, onProgress: (share: number) => void) => Promise<any>} */
export async function startPython({base, bundles}, onProgress) {
  const total = Object.values(bundles).reduce((sum, {bytes}) => sum + bytes, 0);
  let arrived = 0;
  /** @param {number} bytes */
  const count = (bytes) => onProgress((DOWNLOAD_SHARE * (arrived += bytes)) / total);
  /** @param {{path: string, unzipped: number}} bundle */
  const get = async (bundle) => unpack(await unzipped(new URL(bundle.path, base), count), bundle.unzipped);
  // One after another, so that Python starts while its libraries are on their way.
  const core = get(bundles.python);
  const rest = core.then(() => Promise.all([get(bundles.libraries), get(bundles.course)]));
  const [pyodide, packages] = await Promise.all([core.then(boot), rest]);
  for (const [path, content] of packages.flatMap((files) => [...files])) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content, {canOwn: true});
  }
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  return pyodide;
}
