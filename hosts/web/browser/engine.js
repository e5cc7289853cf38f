// @ts-check
// A worker with Python in it, as its owner sees it.

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), {type: "module"});
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} answered in order */
  #asked = [];

  /** @param {(share: number) => void} onProgress hears how far its download, or its job, has come */
  constructor(onProgress) {
    this.#worker.onmessage = ({data}) => {
      if ("share" in data) onProgress(data.share);
      else if ("error" in data) this.#asked.shift()?.reject(new Error(data.error));
      else this.#asked.shift()?.resolve(data.value);
    };
    this.#worker.onerror = () => this.end();
  }

  /** @type {(name: "start" | "reply" | "call" | "run", ...values: unknown[]) => Promise<any>} */
  ask(name, ...values) {
    this.#worker.postMessage({name, values});
    return new Promise((resolve, reject) => this.#asked.push({resolve, reject}));
  }

  end() {
    this.#worker.terminate();
    for (const {reject} of this.#asked.splice(0)) reject(new Error("The worker has ended."));
  }
}
