// @ts-check
// Messages above the board: what was just refused, an outage, a failed download, and stored data that cannot be read.

import {button, fill, h, iconButton, saveFile} from "../dom.js";

/** @import {Stored} from "../state/stored.js" */

export class Notices {
  #words;
  #problem = h("div.notice", {hidden: true});
  #failure = h("div.notice", {hidden: true});
  #offline = h("p.notice.offline");
  element = h("div.notices", {role: "alert"}, this.#problem, this.#failure);

  /** @param {() => Words} words */
  constructor(words) {
    this.#words = words;
  }

  /** @type {(notice: HTMLElement, texts: string[], ...more: HTMLElement[]) => void} */
  #write(notice, texts, ...more) {
    const lines = texts.map((text) => h("p", {"data-notice": true}, text));
    const dismiss = iconButton("close", this.#words().close, () => this.#dismiss(notice));
    fill(notice, h("div", {}, lines, more), dismiss).hidden = false;
  }

  /** @param {HTMLElement} notice */
  #dismiss(notice) {
    if (!notice.hidden) fill(notice).hidden = true;
  }

  /** @param {string[]} texts stay until the learner's next step */
  refuse(...texts) {
    this.#write(this.#problem, texts);
  }

  clear() {
    this.#dismiss(this.#problem);
  }

  /** @type {(text: string, retry: () => void) => void} */
  failed(text, retry) {
    const again = () => (this.recovered(), retry());
    const way = h("div.chips", {}, button(this.#words().tryAgain, again, "action", {"data-retry": true}));
    fill(this.#failure, h("div", {}, h("p", {"data-notice": true}, text), way)).hidden = false;
  }

  recovered() {
    this.#dismiss(this.#failure);
  }

  /** @param {boolean} online */
  connection(online) {
    if (online) this.#offline.remove();
    else this.element.append(fill(this.#offline, this.#words().offline));
  }

  /** @param {Stored<any>} stored */
  examine(stored) {
    const {name, trouble} = stored;
    if (!trouble) return;
    const words = this.#words();
    const notice = this.element.appendChild(h("div.notice"));
    const save = () => saveFile(`${name}-copy.json`, new Blob([stored.text ?? ""]));
    const discard = () => {
      if (!confirm(words.reallyDiscard)) return;
      stored.overwrite(stored.get());
      this.#dismiss(notice);
    };
    const ways = h(
      "div.chips",
      {},
      button(words.saveCopy, save, "action", {"data-stored": "save"}),
      button(words.discard, discard, "chip", {"data-stored": "discard"}),
    );
    this.#write(notice, [words[`${trouble}-${name}`], words.leftAsItIs], ways);
  }
}
