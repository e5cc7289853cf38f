// @ts-check
// The browser's full screen, which presenter mode asks for and the viewer can end at any time.

export class FullScreen {
  #leaving = false;

  /** @param {() => void} onEnded hears when the browser, not the board, has ended it */
  constructor(onEnded) {
    document.addEventListener("fullscreenchange", () => {
      if (document.fullscreenElement) return;
      if (!this.#leaving) onEnded();
      this.#leaving = false;
    });
  }

  /** An iPhone or a frame may not, and then presents in its window. */
  enter() {
    document.documentElement.requestFullscreen?.().catch(() => {});
  }

  leave() {
    if (!document.fullscreenElement || this.#leaving) return;
    this.#leaving = true;
    document.exitFullscreen().catch(() => (this.#leaving = false));
  }
}
