// @ts-check
// Plotly, which a host may serve in two bundles: a small one for flat charts, and one with 3-D.

/**
 * Plotly, from a script that the page may be loading already.
 * @param {HTMLScriptElement} script
 * @returns {Promise<unknown>}
 */
export function plotlyFrom(script) {
  return new Promise((resolve, reject) => {
    const loaded = () => resolve(/** @type {any} */ (window).Plotly);
    if (script.isConnected && "Plotly" in window) return loaded();
    script.onload = loaded;
    script.onerror = reject;
    if (!script.isConnected) document.head.append(script);
  });
}

export class Library {
  /** @type {Map<boolean, unknown>} by whether it draws in 3-D; undefined while it is on its way */
  #bundles = new Map();
  #load;
  #events;

  /**
   * @param {Host["plotly"]} load
   * @param {{loaded: () => void, failed: () => void}} events
   */
  constructor(load, events) {
    this.#load = load;
    this.#events = events;
  }

  /**
   * The bundle for a kind of panel, or undefined until it has loaded.
   * @param {string} kind
   */
  for(kind) {
    const solid = kind === "Chart3D";
    if (!this.#bundles.has(solid)) this.#fetch(solid);
    return this.#bundles.get(solid);
  }

  /** @param {boolean} solid */
  async #fetch(solid) {
    this.#bundles.set(solid, undefined);
    try {
      this.#bundles.set(solid, await this.#load(solid));
    } catch {
      this.#bundles.delete(solid);
      return this.#events.failed();
    }
    this.#events.loaded();
  }
}
