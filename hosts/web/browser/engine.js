// @ts-check
// Python in a worker, as the page sees it: frames, calls, and long work between them.
//
// A busy worker hears no message, and a static host cannot allow shared memory. But a worker can
// tell whether a blob's address has been revoked. That is how long work is told to give way.

// As on the server: a frame that needs long work waits this long for it before showing progress.
const PATIENCE_MS = 300;

/** @param {Asked} request */
const subjectOf = (request) => JSON.stringify({...request, n: 0});

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), {type: "module"});
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} answered in order */
  #asked = [];
  /** @type {(share: number) => void} */
  #onProgress = () => {};
  /** @type {{subject: string, permit: string, share: number} | undefined} the long work under way */
  #work;
  /** Whether the next reply has to hold every part, since the page lacks the last one's. */
  #whole = true;
  #ended = false;

  constructor() {
    this.#worker.onmessage = ({data}) => {
      if ("share" in data) this.#onProgress(data.share);
      else if ("error" in data) this.#asked.shift()?.reject(new Error(data.error));
      else this.#asked.shift()?.resolve(data.value);
    };
    this.#worker.onerror = () => this.end();
  }

  /** @type {(site: object, onProgress: (share: number) => void) => Promise<void>} */
  start(site, onProgress) {
    this.#onProgress = onProgress;
    return this.#ask("start", site);
  }

  /** @param {string} link whose picture is to stay while another state's is being computed */
  async remember(link) {
    await this.#ask("reply", JSON.stringify({open: link}), true);
  }

  /** @type {(request: Asked) => Promise<Reply>} */
  async reply(request) {
    if (request.state && !request.press && this.#work?.subject === subjectOf(request)) {
      return {n: request.n, parts: {}, gone: [], whole: false, progress: this.#work.share};
    }
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false));
    for (;;) {
      /** @type {Reply & {blocked: boolean}} */
      const reply = JSON.parse(await this.#ask("reply", JSON.stringify(request), this.#whole));
      const done = reply.progress !== undefined && this.#startWork(request);
      this.#whole = reply.blocked && (await Promise.race([patience, done]));
      if (!this.#whole) return reply;
    }
  }

  /** @type {(name: string, content: Uint8Array, details: object) => Promise<[number, string, string, BufferSource]>} */
  call(name, content, details) {
    return this.#ask("call", name, content, JSON.stringify(details));
  }

  end() {
    this.#ended = true;
    this.#worker.terminate();
    for (const {reject} of this.#asked.splice(0)) reject(new Error("The worker has ended."));
  }

  /** @param {Asked} request */
  async #startWork(request) {
    const work = {subject: subjectOf(request), permit: URL.createObjectURL(new Blob()), share: 0};
    const ended = this.#ask("work", work.permit);
    this.#work = work;
    this.#onProgress = (share) => (work.share = share);
    // If the worker has failed, the next request finds out.
    await ended.catch(() => {});
    if (this.#work === work) this.#stopWork();
    return true;
  }

  #stopWork() {
    if (this.#work) URL.revokeObjectURL(this.#work.permit);
    this.#work = undefined;
  }

  /** @type {(name: "start" | "reply" | "call" | "work", ...values: unknown[]) => Promise<any>} */
  #ask(name, ...values) {
    if (this.#ended) return Promise.reject(new Error("The worker has ended."));
    this.#stopWork();
    this.#worker.postMessage({name, values});
    return new Promise((resolve, reject) => this.#asked.push({resolve, reject}));
  }
}
