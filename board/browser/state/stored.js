// @ts-check
// Values kept in this browser. One that cannot be read is left as it is until its owner discards it.

/** @template T */
export class Stored {
  /** @type {T | undefined} this visit's value, while it cannot go into storage */
  #unsaved;
  #key;
  #empty;
  #isSound;

  /**
   * @param {string} name
   * @param {T} empty its `format`, if it has one, is the newest that this version reads
   * @param {(value: any) => boolean} isSound
   */
  constructor(name, empty, isSound) {
    this.name = name;
    this.#key = `logitlab.${name}`;
    this.#empty = empty;
    this.#isSound = isSound;
  }

  /** Just what is stored. Some frames may not use storage at all. */
  get text() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }

  /** @returns {{value: T, trouble?: "damaged" | "newer"}} */
  #examine() {
    const {text} = this;
    const known = /** @type {any} */ (this.#empty)?.format;
    if (text === null) return {value: this.#empty};
    try {
      const value = JSON.parse(text);
      if (value.format === known && this.#isSound(value)) return {value};
      return {value: this.#empty, trouble: value.format > known ? "newer" : "damaged"};
    } catch {
      return {value: this.#empty, trouble: "damaged"};
    }
  }

  get trouble() {
    return this.#examine().trouble;
  }

  /** False while the value lasts only for this visit. */
  get isKept() {
    return this.#unsaved === undefined;
  }

  /** Read afresh each time, since another tab may have written it. */
  get() {
    return this.#unsaved ?? this.#examine().value;
  }

  /** @param {T} value */
  set(value) {
    if (this.trouble) this.#unsaved = value;
    else this.overwrite(value);
  }

  /** @param {T} value */
  overwrite(value) {
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
      this.#unsaved = undefined;
    } catch {
      this.#unsaved = value;
    }
  }

  /** @param {() => void} listener hears of other tabs' changes */
  watch(listener) {
    addEventListener("storage", ({key}) => (key === this.#key || key === null) && listener());
  }
}
