// @ts-check
// The address bar mirrors the board. Each entry of the history also keeps what its link leaves out.

/** @import {Memory} from "./visit.js" */

// Safari allows only so many changes of the history a minute.
const RETRY_MS = 2000;

export class Address {
  #base;
  #retry = 0;

  /**
   * @param {URL} base the app's root
   * @param {{follow: (link: string) => void, revisit: () => void}} moves
   */
  constructor(base, {follow, revisit}) {
    this.#base = base;
    addEventListener("popstate", (event) => event.isTrusted && revisit());
    document.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a[data-link]")?.getAttribute("data-link");
      if (link == null || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      follow(link);
    });
  }

  /** Relative to the app's root. */
  get link() {
    return location.pathname.slice(this.#base.pathname.length) + location.search;
  }

  /** @returns {Memory} */
  get memory() {
    return history.state?.logitlab ?? {};
  }

  /** @type {(link: string, memory: Memory, push?: boolean) => void} */
  write(link, memory, push = false) {
    clearTimeout(this.#retry);
    const url = new URL(link, this.#base);
    const moved = url.href !== location.href || memory.place?.index !== this.memory.place?.index;
    if (!moved && JSON.stringify(memory) === JSON.stringify(this.memory)) return;
    try {
      // From the prototype, since a host may have taken these from other scripts.
      History.prototype[push && moved ? "pushState" : "replaceState"].call(history, {logitlab: memory}, "", url);
    } catch {
      this.#retry = setTimeout(() => this.write(link, memory, push), RETRY_MS);
    }
  }
}
