// @ts-check
// Long work runs in a second worker, since a busy one hears no slider. See hosts/web/errands.py.

import {Engine} from "./engine.js";

// Work that nobody wants may hold up other work for this long. Ending it costs a new start.
const UNWANTED_MS = 2000;

export class Errands {
  #runner;
  #site;
  /** @type {Engine | undefined} */
  #engine;
  /** @type {number | undefined} */
  #busySince;

  /**
   * @param {any} runner Python's
   * @param {object} site
   */
  constructor(runner, site) {
    this.#runner = runner;
    this.#site = site;
  }

  /** Call after each frame. */
  async attend() {
    if (this.#busySince !== undefined) {
      if (performance.now() - this.#busySince > UNWANTED_MS && !this.#runner.is_wanted()) this.#end();
      return;
    }
    const task = this.#runner.next();
    if (!task) return;
    this.#busySince = Infinity;
    const pickled = task.toJs();
    task.destroy();
    try {
      const engine = this.#engine ?? (await this.#start());
      this.#busySince = performance.now();
      this.#runner.finish(await engine.ask("run", pickled));
    } catch {
      this.#end();
      this.#runner.finish(undefined);
    }
    this.#busySince = undefined;
    this.attend();
  }

  async #start() {
    let started = false;
    const engine = (this.#engine = new Engine((share) => started && this.#runner.report(share)));
    await engine.ask("start", {...this.#site, course: undefined});
    started = true;
    return engine;
  }

  #end() {
    this.#engine?.end();
    this.#engine = undefined;
  }
}
