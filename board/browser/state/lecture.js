// @ts-check
// The lecture that this browser keeps: its views, the edits to them, and the way through.

import {Stored} from "./stored.js";

/** @type {LectureFile} */
export const EMPTY = {format: 1, title: "", views: []};

/** @param {any} lecture */
const isSound = ({title, views}) =>
  typeof title === "string" &&
  views.every((/** @type {any} */ view) => typeof view.link === "string" && typeof view.caption === "string");

/**
 * Where a view is now. Views have no names, so it is the nearest that is most like it.
 * @type {(views: LectureView[], place: Place) => Place}
 */
export function locate(views, place) {
  const unlikeness = (/** @type {Place} */ other) =>
    Math.abs(other.index - place.index) + (other.caption === place.caption ? 0 : views.length);
  const alike = views.map((view, index) => ({...view, index})).filter(({link}) => link === place.link);
  const [nearest] = alike.sort((a, b) => unlikeness(a) - unlikeness(b));
  return nearest ?? {...place, index: Math.min(place.index, views.length), gone: true};
}

/**
 * Whether a step belongs to a lecture's view. One that opens a tour runs on to its end, unless the
 * lecture itself goes on in the same scene.
 * @type {(view: LectureView, neighbour: LectureView | undefined, step: number, steps: number) => boolean}
 */
export function isWithinView(view, neighbour, step, steps) {
  /** @param {string} link */
  const read = (link) => new URL(link, "https://course.invalid/");
  /** @param {string} link */
  const sceneOf = (link) => `${read(link).pathname} ${read(link).searchParams.get("scene")}`;
  const first = Number(read(view.link).searchParams.get("tour") ?? 1);
  const isShared = neighbour && sceneOf(neighbour.link) === sceneOf(view.link) && read(neighbour.link).searchParams.has("tour");
  return !isShared && first <= step && step <= steps;
}

export class Lecture {
  stored = new Stored("lecture", EMPTY, isSound);
  /** @type {Place[]} */
  #removed = [];
  #listener;

  /** @param {() => void} listener hears of every edit, in this tab or another */
  constructor(listener) {
    this.#listener = listener;
    this.stored.watch(listener);
  }

  get views() {
    return this.stored.get().views;
  }

  get canUndo() {
    return this.#removed.length > 0;
  }

  /**
   * @param {number} index
   * @returns {Place | undefined}
   */
  at(index) {
    const view = this.views[index];
    return view && {...view, index};
  }

  /** @type {(place: Place, direction: number) => Place | undefined} */
  beside({index, gone}, direction) {
    // The view after a removed one has taken its number.
    return this.at(gone && direction > 0 ? index : index + direction);
  }

  /** @param {Partial<LectureFile>} changes */
  #update(changes) {
    this.stored.set({...this.stored.get(), ...changes});
    this.#listener();
  }

  /**
   * Edits a view where it is now, which another tab may have changed since it was drawn.
   * @type {(place: Place, change: (views: LectureView[], index: number) => LectureView[]) => void}
   */
  #edit(place, change) {
    const {views} = this;
    const {index, gone} = locate(views, place);
    if (!gone) this.#update({views: change(views, index)});
  }

  /** @param {LectureFile} lecture */
  replace(lecture) {
    this.#removed = [];
    this.#update(lecture);
  }

  /** @param {string} title */
  rename(title) {
    this.#update({title});
  }

  /** @param {string} link */
  add(link) {
    this.#update({views: [...this.views, {link, caption: ""}]});
  }

  /** @type {(place: Place, caption: string) => void} */
  recaption(place, caption) {
    this.#edit(place, (views, i) => views.with(i, {...views[i], caption}));
  }

  /** @type {(place: Place, direction: number) => void} */
  move(place, direction) {
    this.#edit(place, (views, i) => (views[i + direction] ? views.with(i, views[i + direction]).with(i + direction, views[i]) : views));
  }

  /** @param {Place} place */
  remove(place) {
    this.#edit(place, (views, index) => {
      this.#removed.push({...views[index], index});
      return views.toSpliced(index, 1);
    });
  }

  undoRemove() {
    const {index, ...view} = /** @type {Place} */ (this.#removed.pop());
    this.#update({views: this.views.toSpliced(index, 0, view)});
  }
}
