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
  /** @type {Promise<Engine>} */
  ready = new Promise((resolve) => (this.#announce = resolve));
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

  /** @param {Asked} request */
  async #fromPython(request) {
    const engine = await this.ready;
    this.#drawn.unread = undefined;
    return engine.reply(request);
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
      console.warn(error);
      engine.end();
      this.#failed = true;
      return lab.failed("pythonFailed", () => this.#retry());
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
