// @ts-check
// The one owner of the browser's state. It changes only by the actions here, and touches no page.

import {same} from "../dom.js";
import {track} from "../controls/sliders.js";

/**
 * An open question or challenge. It borrows the controls, and gives `back` to them when it closes.
 * @typedef {object} Task
 * @property {"asking" | "playing" | "answered" | "trying" | "won"} phase
 * @property {string[]} keys the controls that it shows
 * @property {Values} back
 * @property {number} [question] its index in the scene; a challenge has none
 * @property {number} [choice]
 */

/**
 * What the browser's history keeps beside an address, so that a reload or Back loses nothing.
 * @typedef {object} Memory
 * @property {string} [where] the scene that `home` and `back` belong to
 * @property {Values} [home]
 * @property {Values} [back]
 * @property {Place} [place]
 */

/**
 * @typedef {object} State
 * @property {Outline} outline
 * @property {Values} values of the scene's controls
 * @property {Values} home the values that the view was opened with, which a reset returns to
 * @property {Settings} settings
 * @property {string} usualLang
 * @property {Place} [place]
 * @property {Task} [task]
 * @property {boolean} veiled
 * @property {boolean} toured the whole board was reached through its tour
 * @property {number} arrivals counts the links opened
 * @property {number} jumps counts the changes of the whole view, which end whatever was under way
 */

const CARRIED = /** @type {const} */ (["lang", "present", "embed"]);

/**
 * A link with this language and mode in place of its own.
 * @param {string} link
 * @param {Partial<Settings>} settings
 */
export function carry(link, settings) {
  const [path, query = ""] = link.split("?");
  const own = query.split("&").filter((pair) => pair && !CARRIED.some((key) => pair.startsWith(`${key}=`)));
  const kept = CARRIED.filter((key) => settings[key]).map((key) => `${key}=${Number(settings[key]) || settings[key]}`);
  return `${path}?${[...own, ...kept].join("&")}`.replace(/\?$/, "");
}

/** @param {Outline} outline */
const whereIs = ({page, scene}) => `${page.path}/${scene?.id}`;

/** @type {(before: Values, after: Values) => string[]} */
const differing = (before, after) => Object.keys(after).filter((key) => !same(before[key], after[key]));

/**
 * A control's value part of the way through an experiment. What cannot slide switches at once.
 * @type {(spec: ControlSpec, from: any, to: any, share: number) => any}
 */
function between(spec, from, to, share) {
  if (share >= 1 || from == null || to == null) return to;
  if (spec.kind === "Points" && from.length === to.length) {
    /** @type {(a: number, b: number) => number} */
    const slide = (a, b) => Number((a + (b - a) * share).toPrecision(4));
    return /** @type {number[][]} */ (to).map(([x, y, k], i) => [slide(from[i][0], x), slide(from[i][1], y), k]);
  }
  if (spec.kind !== "Slider") return to;
  const {place, value} = track(/** @type {any} */ (spec));
  return value(place(from) + (place(to) - place(from)) * share);
}

export class Visit {
  /** Replaced by each action, never altered: what is the same object has not changed. */
  #state = /** @type {State} */ ({values: {}, settings: {}, arrivals: 0, jumps: 0});
  #listener;

  /** @param {(now: State, before: State) => void} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    const before = this.#state;
    this.#state = {...before, ...changes};
    this.#listener(this.#state, before);
  }

  /** @param {Values} changes */
  #set(changes) {
    if (differing(this.values, changes).length) this.#update({values: {...this.values, ...changes}});
  }

  /** @type {(values: Values, task?: Task) => void} */
  #jump(values, task) {
    this.#update({values, task, jumps: this.#state.jumps + 1});
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#state;
  }

  get values() {
    return this.#state.values;
  }

  get scene() {
    return /** @type {Scene} */ (this.#state.outline.scene);
  }

  get where() {
    return whereIs(this.#state.outline);
  }

  get steps() {
    return this.#state.outline?.scene?.steps ?? [];
  }

  /** @returns {Step | undefined} */
  get step() {
    return this.steps[this.#state.settings.tour - 1];
  }

  /** The names of what would give the open task away. */
  get concealed() {
    const {task} = this.#state;
    if (task?.phase === "asking") return this.scene.questions[task.question ?? 0].conceals;
    return (task?.phase === "trying" && this.scene.challenge?.conceals) || "";
  }

  /** @returns {Memory} */
  get memory() {
    const {home, task, place} = this.#state;
    return {where: this.where, home, back: task?.back, place};
  }

  /** @param {string} key */
  spec(key) {
    return /** @type {ControlSpec} */ (this.scene.controls.find((spec) => spec.key === key));
  }

  // What may be done

  /** @param {string} key */
  #isPinned(key) {
    const {lock, hide} = this.#state.settings;
    return lock.includes(key) || hide.includes(key);
  }

  /** @param {string} key */
  isLocked(key) {
    const {task} = this.#state;
    if (task && !(task.question === undefined && task.keys.includes(key))) return true;
    return [key, ...(this.spec(key).sets ?? [])].some((one) => this.#isPinned(one));
  }

  /** @param {string} key */
  isHidden(key) {
    const {task, settings} = this.#state;
    if (task) return !task.keys.includes(key);
    return settings.hide.includes(key) || this.step?.controls.includes(key) === false;
  }

  /** @param {Values} values */
  canJumpTo(values) {
    return !differing(this.#state.home, values).some((key) => this.#isPinned(key));
  }

  get canChallenge() {
    return !!this.scene.challenge && !this.scene.challenge.free.some((key) => this.#isPinned(key));
  }

  // Views

  /**
   * A link has opened.
   * @param {{outline: Outline, values: Values, settings: Settings, usualLang: string}} view
   * @param {Memory} memory
   */
  arrive(view, {where, home, back, place}) {
    const {arrivals, jumps} = this.#state;
    const known = where === whereIs(view.outline);
    const values = {...view.values, ...(known && back)};
    const fresh = {task: undefined, veiled: false, toured: false, arrivals: arrivals + 1, jumps: jumps + 1};
    this.#update({...view, ...fresh, place, values, home: {...values, ...(known && home)}});
    this.#askAtTheEnd();
  }

  /**
   * To a step of the tour, or past its ends to the whole board. What the learner has set stays,
   * unless the step needs its own value, or a task was skipped and its control is leaving.
   * @param {number} number
   * @param {boolean} done whether the task of the step on show is
   */
  turnTo(number, done = false) {
    const [from, to] = [this.step, this.steps[number - 1]];
    const {settings, jumps, task} = this.#state;
    /** @param {string} key */
    const stays = (key) => {
      if (this.#isPinned(key)) return true;
      if (!from || !to || task || to.sets.includes(key)) return false;
      return (done && number === settings.tour + 1) || (from.controls.includes(key) && to.controls.includes(key));
    };
    const own = task?.back ?? this.values;
    const start = Object.entries(to?.state ?? this.scene.defaults);
    const values = Object.fromEntries(start.map(([key, value]) => [key, stays(key) ? own[key] : value]));
    const place = {settings: {...settings, tour: to ? number : 0}, toured: !to};
    this.#update({...place, values, home: values, task: undefined, veiled: false, jumps: jumps + 1});
    this.#askAtTheEnd();
  }

  #askAtTheEnd() {
    if (this.step && !this.step.say) this.ask(0);
  }

  /** @param {Outline} outline the same view's, in another language */
  reword(outline) {
    this.#update({outline});
  }

  /** @param {Place | undefined} place where the view on show is, now that the lecture was edited */
  relocate(place) {
    this.#update({place});
  }

  /** @param {boolean} on */
  present(on) {
    this.#update({settings: {...this.#state.settings, present: on}});
  }

  /** @param {string} code */
  speak(code) {
    // A link that names no language lets each device have its own.
    this.#update({settings: {...this.#state.settings, lang: code === this.#state.usualLang ? null : code}});
  }

  toggleVeil() {
    this.#update({veiled: !this.#state.veiled});
  }

  // Controls

  /** @type {(key: string, value: unknown) => void} */
  change(key, value) {
    if (this.isLocked(key)) return;
    this.restore(this.spec(key).resets, {[key]: value});
  }

  /** @type {(keys: string[], changes?: Values) => void} */
  restore(keys, changes = {}) {
    const free = keys.filter((key) => !this.#isPinned(key));
    this.#set({...Object.fromEntries(free.map((key) => [key, this.scene.defaults[key]])), ...changes});
  }

  /** @type {(key: string, values: Values) => void} */
  pressed(key, values) {
    if (this.isLocked(key)) return;
    const changes = (this.spec(key).sets ?? []).map((one) => [one, values[one]]);
    this.#jump({...this.values, ...Object.fromEntries(changes)}, this.#state.task);
  }

  /** @param {Values} values */
  jumpTo(values) {
    if (this.canJumpTo(values)) this.#jump(values);
  }

  reset() {
    const {task, home} = this.#state;
    if (task && task.question === undefined) this.#jump(/** @type {Challenge} */ (this.scene.challenge).start, task);
    else this.#jump(home);
    this.#askAtTheEnd();
  }

  // Questions and challenges. Their set-up overrides any lock, since their words describe it.

  /** @type {(values: Values, task: Omit<Task, "back">) => void} */
  #begin(values, task) {
    this.#jump(values, {...task, back: this.#state.task?.back ?? this.values});
  }

  /** @param {number} index */
  ask(index) {
    const {before, after} = this.scene.questions[index];
    this.#begin(before, {phase: "asking", question: index, keys: differing(before, after)});
  }

  /** @param {number} choice */
  answer(choice) {
    const {task} = this.#state;
    if (task?.phase === "asking") this.#update({task: {...task, phase: "playing", choice}});
  }

  /** @param {number} share how far the answered question's experiment has run, from 0 to 1 */
  experiment(share) {
    const {task} = this.#state;
    if (task?.phase !== "playing") return;
    const {before, after} = this.scene.questions[task.question ?? 0];
    this.#set(Object.fromEntries(task.keys.map((key) => [key, between(this.spec(key), before[key], after[key], share)])));
    if (share >= 1) this.#update({task: {...task, phase: "answered"}});
  }

  challenge() {
    const {challenge} = this.scene;
    if (challenge && this.canChallenge) this.#begin(challenge.start, {phase: "trying", keys: challenge.free});
  }

  win() {
    const {task} = this.#state;
    if (task?.phase === "trying") this.#update({task: {...task, phase: "won"}});
  }

  closeTask() {
    const {task} = this.#state;
    if (task) this.#jump(task.back);
  }
}
