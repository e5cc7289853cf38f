// @ts-check
// The way to Python in this browser. Until it has started, the builder's replies stand in.

import {Drawn} from "./drawn.js";
import {Engine} from "./engine.js";
import {base, folder, site} from "./site.js";

/** @import {Lab} from "../../../board/browser/lab.js" */
/** @import {Transport} from "../../../board/browser/state/transport.js" */

/** @param {string} name */
async function readDrawn(name) {
  return (await fetch(new URL(`drawn/${name}.json`, folder))).json();
}

/** @implements {Line} */
export class PythonLine {
  capacity = 1;
  #transport;
  #lab;
  #drawn = new Drawn(site, readDrawn);
  /** @type {Engine | undefined} */
  #engine;
  /** @type {(engine: Engine) => void} */
  #announce = () => {};
  ready = this.#expect();
  #starting = false;
  #failed = false;

  /**
   * @param {Transport} transport
   * @param {Lab} lab
   */
  constructor(transport, lab) {
    this.#transport = transport;
    this.#lab = lab;
    addEventListener("online", () => this.#failed && this.#retry());
  }

  /** @param {Asked} request */
  async send(request) {
    const standsIn = this.#engine ? request.open === undefined && this.#drawn.unread !== undefined : !request.press;
    const reply = standsIn && (await this.#drawn.reply(request).catch(() => undefined));
    if (!reply || reply.waiting) this.start();
    this.#transport.receive(reply || (await this.#fromPython(request)));
  }

  /** @type {(request: Asked) => Promise<Reply>} */
  async #fromPython(request) {
    const engine = await this.ready;
    this.#drawn.unread = undefined;
    return engine.reply(request).catch((error) => {
      // A phone that is short of memory may end a worker. The request waits for the next one.
      [this.#engine, this.ready] = [undefined, this.#expect()];
      this.#fail(engine, error);
      return this.#fromPython(request);
    });
  }

  /** @returns {Promise<Engine>} */
  #expect() {
    return new Promise((resolve) => (this.#announce = resolve));
  }

  /** @type {(engine: Engine, error: unknown) => void} */
  #fail(engine, error) {
    console.warn(error);
    engine.end();
    this.#failed = true;
    this.#lab.failed("pythonFailed", () => this.#retry());
  }

  async start() {
    if (this.#starting) return;
    this.#starting = true;
    const lab = this.#lab;
    const engine = new Engine();
    lab.starting(0);
    try {
      await engine.start({...site, base: base.href}, (share) => lab.starting(share));
      if (lab.parts.status?.blocked) await engine.remember(lab.parts.link);
    } catch (error) {
      return this.#fail(engine, error);
    } finally {
      lab.starting(undefined);
    }
    this.#announce((this.#engine = engine));
    await (this.#drawn.unread === undefined ? lab.caughtUp() : lab.revisit());
    document.documentElement.dataset.python = "ready";
  }

  #retry() {
    this.#starting = this.#failed = false;
    this.#lab.notices.recovered();
    this.start();
  }
}
