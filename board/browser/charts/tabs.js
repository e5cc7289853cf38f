// @ts-check
// On a phone one panel is in view at a time, and tabs choose it.

import {button, fill, h} from "../dom.js";

export const phone = matchMedia("(max-width: 820px)");

export class PanelTabs {
  element = h("div.panel-tabs");
  /** @type {Map<string, {element: HTMLElement}>} */
  #panels = new Map();
  /** @type {string | undefined} */
  current;

  /**
   * @param {Map<string, {element: HTMLElement}>} panels
   * @param {(key: string) => string} nameOf
   * @param {string} first the one to show
   */
  list(panels, nameOf, first) {
    this.#panels = panels;
    const tabs = [...panels.keys()].map((key) => button(nameOf(key), () => this.show(key), "segment", {"data-tab": key}));
    fill(this.element, tabs.length > 1 && tabs);
    this.show(first);
  }

  /** @param {string} key */
  show(key) {
    this.current = key;
    for (const [other, {element}] of this.#panels) element.classList.toggle("current", other === key);
    for (const tab of this.element.children) tab.ariaPressed = tab.dataset.tab === key;
  }

  /** @param {string[]} keys of the panels that a control has just changed, one of which should be in view */
  follow(keys) {
    const changed = keys.filter((key) => this.#panels.has(key));
    if (changed.length && !changed.includes(this.current ?? "")) this.show(changed[0]);
  }
}
