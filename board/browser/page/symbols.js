// @ts-check
// Pointing at a symbol, in a formula or a sentence, lights its marks and its control.

import {h} from "../dom.js";

const GLOW = "border-radius: 0.3em; background: color-mix(in srgb, var(--heldout) 22%, transparent); box-shadow: 0 0 0 0.2em color-mix(in srgb, var(--heldout) 22%, transparent)";

/** @type {(names: string[], selector: (name: string) => string) => string} */
const anyOf = (names, selector) => `:is(${names.map(selector).join()})`;

/** Charts put a mark's name into its class. @param {string[]} names */
export const marksCalled = (names) => `.trace${anyOf(names, (name) => `[class*="_${name}_"]`)}`;

export class Symbols {
  #style = document.head.appendChild(h("style"));
  /** @type {Record<string, string[]>} */
  #ties = {};
  #plain = /$^/;

  /** @param {HTMLElement} root */
  constructor(root) {
    /** @param {Event} event */
    const point = ({target}) => this.#light(/** @type {Element} */ (target).closest("[data-tied]")?.getAttribute("data-tied"));
    // A finger has no hover, so its light stays until the next touch.
    root.addEventListener("pointerover", point);
    root.addEventListener("pointerleave", ({pointerType}) => pointerType === "mouse" && this.#light());
  }

  /** @param {Record<string, string[]>} ties each symbol's marks, controls and readouts */
  declare(ties) {
    this.#ties = ties;
    const longestFirst = Object.keys(ties).sort((a, b) => b.length - a.length);
    this.#plain = new RegExp(`(?<![A-Za-z’'-])(${longestFirst.join("|") || "$^"})(?![A-Za-z₀-₉-])`);
    this.#light();
  }

  /** @param {Element} element whose symbols are to answer to the pointer */
  tie(element) {
    for (const node of element.querySelectorAll("[data-symbol]")) {
      const whole = node.getAttribute("data-symbol") ?? "";
      const symbol = [whole, whole[0]].find((one) => Object.hasOwn(this.#ties, one));
      if (symbol) node.setAttribute("data-tied", symbol);
    }
    const texts = [element, ...element.querySelectorAll("p, strong")].flatMap((parent) => [...parent.childNodes]);
    for (const text of texts.filter((node) => node instanceof Text)) {
      const pieces = text.data.split(this.#plain);
      if (pieces.length > 1) text.replaceWith(...pieces.map((piece, i) => (i % 2 ? h("span", {"data-tied": piece}, piece) : piece)));
    }
  }

  /** @param {string | null} [symbol] */
  #light(symbol) {
    const names = symbol && this.#ties[symbol];
    const rules = names ? this.#rules(symbol, names) : "";
    if (this.#style.textContent !== rules) this.#style.textContent = rules;
  }

  /** @type {(symbol: string, names: string[]) => string} */
  #rules(symbol, names) {
    const marks = marksCalled(names);
    const others = anyOf(names, (name) => `[data-widget="${name}"], [data-readout="${name}"]`);
    return `.chart:has(${marks}) .trace:not(${marks}, :has(.textpoint)) {opacity: 0.18 !important}
      ${marks} {filter: drop-shadow(0 0 3px var(--heldout))}
      .lab ${anyOf(names, (name) => `[data-handle="${name}"]`)} {box-shadow: 0 0 0 0.35em var(--heldout)}
      .lab ${others}, .lab [data-tied="${symbol}"] {${GLOW}}`;
  }
}
