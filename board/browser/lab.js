// @ts-check
// Wires the board together: the visit's state goes to Python, and each reply to the parts that draw it.

import {Library} from "./charts/library.js";
import {followTheme} from "./charts/palette.js";
import {Stage} from "./charts/stage.js";
import {phone} from "./charts/tabs.js";
import {Controls} from "./controls/controls.js";
import {Files} from "./controls/files.js";
import {fill, h, same} from "./dom.js";
import {finishTyping, guardGestures} from "./page/gestures.js";
import {listenForKeys} from "./page/keys.js";
import {LectureEditor} from "./page/lecture-editor.js";
import {Notices} from "./page/notices.js";
import {FullScreen} from "./page/screen.js";
import {Shell} from "./page/shell.js";
import {marksCalled, Symbols} from "./page/symbols.js";
import {TaskCard} from "./page/tasks.js";
import {TourCard} from "./page/tour.js";
import {Address} from "./state/address.js";
import {isWithinView, Lecture, locate} from "./state/lecture.js";
import {merge} from "./state/parts.js";
import {bookmark, isSolved, progress, record, showProgress} from "./state/progress.js";
import {Transport} from "./state/transport.js";
import {carry, Visit} from "./state/visit.js";

/** @import {Memory, State} from "./state/visit.js" */
/** @typedef {{link: string, memory?: Memory, push?: boolean}} Destination */

const POLL_MS = 50;
const CONTROL_PARTS = ["status", "options", "shown"];

export class Lab {
  /** @type {Record<string, any>} the frame, as the replies so far have built it */
  parts = {};
  root = h("div.lab", {"aria-busy": "true"});
  visit = new Visit((now, before) => this.#react(now, before));
  lecture = new Lecture(() => this.#lectureEdited());
  notices = new Notices(() => this.words);
  prose = h("div.prose");
  symbols = new Symbols(this.root);

  /** @type {Set<string>} the parts that differ from those on show */
  #changed = new Set();
  #meter = h("progress", {max: 1, hidden: true});
  #startMeter = h("progress.starting", {max: 1, hidden: true});
  #taskCard = new TaskCard(this.visit);
  #tourCard = new TourCard(this, this.#taskCard.element);
  #arriving = document.head.appendChild(h("style", {media: "(prefers-reduced-motion: no-preference)"}));
  #fullScreen = new FullScreen(() => this.visit.present(false));
  /** @type {LectureEditor | undefined} */
  #editor;
  /** @type {number | undefined} how far the frame's background work is */
  #progress;
  #transfers = 0;
  /** Links that have been asked for, and have not arrived. */
  #moves = 0;
  #concealed = "";
  #poll = 0;
  /** Python has not started, and the picture is not the state's. */
  #waiting = false;
  /** @type {Memory | undefined} of a link that only Python can read, until it has */
  #unread;
  #host;
  #shell;
  #address;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.base = host.base;
    const redraw = () => this.redraw();
    this.library = new Library(host.plotly, {loaded: redraw, failed: () => this.failed("chartsFailed", redraw)});
    this.controls = new Controls(this);
    this.stage = new Stage(this);
    this.files = new Files(this);
    this.#shell = new Shell(this);
    this.#address = new Address(this.base, {follow: (link) => this.open(this.carry(link)), revisit: () => this.revisit()});
    const {top, bar, head, tries} = this.#shell;
    const column = h("div.column", {}, this.#tourCard.element, this.controls.element, tries, this.#tourCard.arrows);
    fill(this.root, top, bar, head, h("div.board", {}, column, this.stage.element, this.#meter), this.notices.element, this.#startMeter);

    document.body.prepend(h("main", {}, this.root, this.prose));

    const client = {compose: () => this.compose(), receive: this.#receive.bind(this)};
    this.transport = new Transport(client, (transport) => host.connect(transport, this));
    followTheme(redraw);
    listenForKeys(this);
    guardGestures();
    this.revisit().then(() => [progress, this.lecture.stored].forEach((stored) => this.notices.examine(stored)));
  }

  get outline() {
    return this.visit.state.outline;
  }

  get words() {
    return this.outline.words;
  }

  /** @param {string} key */
  valueOf(key) {
    return this.visit.values[key] ?? this.parts.shown?.values[key];
  }

  /** @param {string} key */
  isHidden(key) {
    return this.visit.isHidden(key) || !!(this.parts.shown?.unused.includes(key) || this.parts.status?.hidden.includes(key));
  }

  // Moving through the course

  /** @param {string} link */
  carry(link) {
    return carry(link, this.visit.state.settings);
  }

  /** @param {string} link */
  open(link) {
    return this.#go(() => ({link, push: true}));
  }

  /** @param {number} direction to the next or previous step; past the last, view of the lecture or scene */
  turn(direction) {
    finishTyping();
    if (!this.#moves && this.#turnStep(direction)) return;
    this.#go(() => {
      if (this.#turnStep(direction)) return;
      const {place, settings, toured} = this.visit.state;
      if (place) return this.#toView(this.lecture.beside(place, direction), settings.present);
      const link = this.outline.scene?.[direction < 0 ? "previous" : toured ? "nextTour" : "next"];
      return link && !settings.tour ? {link: this.carry(link), push: true} : undefined;
    });
  }

  /** @param {number} direction */
  #turnStep(direction) {
    const {visit} = this;
    const {place, settings, toured} = visit.state;
    const number = (toured ? visit.steps.length + 1 : settings.tour) + direction;
    const allowed = place ? isWithinView(place, this.lecture.beside(place, direction), number, visit.steps.length) : number > 0;
    if (this.#unread || !allowed || !(settings.tour || (toured && direction < 0))) return false;
    visit.turnTo(number, this.parts.done === settings.tour);
    return true;
  }

  /** @type {(index: number, present: boolean) => void} */
  teach(index, present) {
    if (present) this.#fullScreen.enter();
    this.#go(() => this.#toView(this.lecture.at(index), present));
  }

  /** @type {(place: Place | undefined, present: boolean) => Destination | undefined} */
  #toView(place, present) {
    return place && {link: carry(place.link, {...this.visit.state.settings, present}), memory: {place}, push: true};
  }

  /** Asks for what the address bar holds now. */
  revisit() {
    const {link, memory} = this.#address;
    return this.#go(() => ({link, memory}));
  }

  /**
   * Nothing changes until the reply is here, and then all of it at once.
   * @param {() => Destination | undefined} choose runs once earlier moves have arrived
   */
  #go(choose) {
    finishTyping();
    /** @type {Destination | undefined} */
    let to;
    const request = () => {
      to = choose();
      return to ? {open: to.link, locale: navigator.language, upload: this.files.token} : this.compose();
    };
    this.#moves += 1;
    return this.#ask(request, (reply) => {
      this.#moves -= 1;
      if (to) this.#arrive(reply, to);
    });
  }

  /** @type {(reply: Reply, destination: Destination) => void} */
  #arrive({state: values = {}, settings, usualLang = "en", unread}, {memory = {}, push}) {
    if (!settings) return;
    this.#unread = unread ? memory : undefined;
    this.root.classList.toggle("unread", !!unread);
    const place = memory.place && locate(this.lecture.views, memory.place);
    this.visit.arrive({outline: this.parts.outline, values, settings, usualLang}, {...memory, place});
    this.#writeAddress(push);
    if (!same(values, this.visit.values)) this.transport.want();
    if (push) scrollTo({top: 0, behavior: "instant"});
  }

  #writeAddress(push = false) {
    this.#address.write(this.parts.link, this.#unread ?? this.visit.memory, push);
  }

  // The scene's tools

  /** @param {boolean} on */
  present(on) {
    this.visit.present(on);
    if (on) this.#fullScreen.enter();
  }

  /** @param {string} name of a question, or "challenge" */
  isSolved(name) {
    return isSolved(`${this.visit.where}/${name}`);
  }

  askNext() {
    const {questions} = this.visit.scene;
    if (this.visit.step) this.visit.turnTo(this.visit.steps.length);
    else if (questions.length) this.visit.ask(Math.max(0, questions.findIndex(({id}) => !this.isSolved(id))));
  }

  /** @param {string} key of a button, which does nothing if the view has jumped since */
  press(key) {
    const {jumps} = this.visit.state;
    const current = () => jumps === this.visit.state.jumps;
    const request = () => ({...this.compose(), press: current() ? key : undefined});
    this.#ask(request, ({state}) => state && (current() ? this.visit.pressed(key, state) : this.transport.want()));
  }

  editLecture() {
    return (this.#editor = new LectureEditor(this));
  }

  #lectureEdited() {
    const {place} = this.visit.state;
    if (place) this.visit.relocate(locate(this.lecture.views, place));
    this.#editor?.draw();
  }

  // Talking to Python

  compose() {
    const {outline, values, settings} = this.visit.state;
    const view = {page: outline.page.path, scene: outline.scene?.id, state: values, settings};
    return {...view, conceal: this.visit.concealed, locale: navigator.language, upload: this.files.token};
  }

  /** Resolves once `parts` is the frame of the present state. */
  caughtUp() {
    return this.#ask(() => this.compose());
  }

  /** @type {(request: () => object, take?: (reply: Reply) => void) => Promise<Reply>} */
  #ask(request, take) {
    this.root.ariaBusy = "true";
    return this.transport.command(request, take);
  }

  /** @type {Host["call"]} but it throws the reason for a refusal */
  async call(name, content, details = {}) {
    const languages = {lang: this.outline.lang, locale: navigator.language};
    const response = await this.#host.call(name, content, {...details, ...languages}).catch(() => null);
    if (response?.ok) return response;
    const reason = await response?.json().catch(() => null);
    throw new Error(reason?.error ?? this.words.notSent);
  }

  /** @param {number | undefined} share how far Python is from starting, while it is */
  starting(share) {
    this.#startMeter.hidden = share === undefined;
    this.#startMeter.value = share ?? 0;
  }

  /** @type {(word: string, retry: () => void) => void} */
  failed(word, retry) {
    // With no words yet, the page's own message has to do.
    if (!this.outline) document.documentElement.id = "failed";
    else this.notices.failed(this.words[word], retry);
  }

  /** What stands in for the verdict while there is none for the present state. */
  get excuse() {
    return this.#waiting ? this.words.starting : this.words.working;
  }

  /** @param {() => Promise<unknown>} work runs with a progress bar, and says why if it fails */
  async busy(work) {
    this.notices.clear();
    this.#transfers += 1;
    this.#showMeter();
    await work().catch((error) => this.notices.refuse(error.message));
    this.#transfers -= 1;
    this.#showMeter();
    this.settle();
  }

  /**
   * Takes in a reply, and returns the drawing that it calls for.
   * @type {(reply: Reply, take?: (reply: Reply) => void) => () => void}
   */
  #receive(reply, take) {
    const [parts, changed] = [this.parts, this.#changed];
    for (const name of merge(parts, reply)) changed.add(name);
    this.#waiting = !!reply.waiting;
    take?.(reply);
    if (this.outline && this.outline !== parts.outline) this.visit.reword(parts.outline);
    this.#progress = reply.progress;
    clearTimeout(this.#poll);
    if (reply.progress !== undefined) this.#poll = setTimeout(() => this.transport.want(), POLL_MS);
    return () => {
      if (!this.outline) return;
      if (reply.uploadLost) this.files.restore();
      const said = reply.refused ? [reply.refused] : (reply.notices ?? []);
      if (said.length) this.notices.refuse(...said);
      if (CONTROL_PARTS.some((name) => changed.has(name))) this.controls.sync();
      this.#showMeter();
      this.#showDone();
      this.#draw();
    };
  }

  // Drawing

  /** @type {(now: State, before: State) => void} */
  #react(now, before) {
    /** @param {(keyof State)[]} names */
    const changed = (...names) => names.some((name) => now[name] !== before[name]);
    if (changed("values", "settings", "jumps")) {
      if (!changed("arrivals")) this.transport.want();
      this.root.ariaBusy = "true";
      this.notices.clear();
    }
    if (changed("values") && !changed("jumps") && now.task?.question === undefined) this.stage.expectChange();
    if (changed("outline")) this.#rebuild();
    if (changed("arrivals")) this.files.arrived();
    if (changed("arrivals") || (changed("jumps") && now.values === now.home)) this.stage.unzoom();
    if (changed("task")) this.#recordSolved(now);
    if (this.visit.concealed !== this.#concealed) this.transport.want();
    this.#concealed = this.visit.concealed;
    const turned = changed("arrivals") || now.settings.tour !== before.settings.tour;
    if (turned || changed("outline")) this.#showStep();
    if (turned) this.#keepPlace(now);
    if (changed("outline", "task")) this.#taskCard.draw();
    if (changed("outline", "task", "settings", "place", "veiled")) this.#showModes(now);
    if (phone.matches && turned && now.settings.tour) scrollTo({top: 0, behavior: "instant"});
    if (phone.matches && changed("task") && now.task && now.task.phase !== "won") this.#revealTask(now);
    if (changed("settings") && !now.settings.present) this.#fullScreen.leave();
    if (changed("place") && !changed("arrivals")) this.settle();
    this.controls.sync();
  }

  #rebuild() {
    this.stage.clear();
    this.symbols.declare(this.outline.scene?.symbols ?? {});
    this.#changed.add("everything");
    this.controls.build(this.outline.scene?.controls ?? []);
    this.#meter.ariaLabel = this.words.working;
    this.#startMeter.ariaLabel = this.words.starting;
    // The project's own words: no user's text is ever in the prose.
    this.prose.innerHTML = this.parts.prose;
    this.#shell.draw();
    showProgress(this.outline, () => this.#rebuild());
  }

  /** @param {State} state */
  #revealTask({settings, task}) {
    if (task?.phase === "asking") this.stage.lead(this.visit.scene.questions[task.question ?? 0].tab);
    if (!settings.tour && task?.phase !== "answered") this.stage.pin();
    else this.#taskCard.element.scrollIntoView({block: "nearest", behavior: "instant"});
  }

  #showStep() {
    this.#tourCard.draw();
    this.#showDone();
    this.stage.lead(this.visit.step?.tab);
    this.#arriving.textContent = `${marksCalled(this.visit.step?.marks ?? [])} {animation: arrive 0.5s}`;
  }

  #showDone() {
    const {tour} = this.visit.state.settings;
    this.#tourCard.showDone(!!tour && this.parts.done === tour && !this.parts.status.blocked && !this.parts.status.problem);
  }

  /** @param {State} state */
  #keepPlace({settings, toured, outline: {page, scene}}) {
    if (!scene || settings.present || settings.embed) return;
    if (settings.tour) bookmark.overwrite(`${page.path}?scene=${scene.id}&tour=${settings.tour}`);
    else if (toured && scene.nextTour) bookmark.overwrite(scene.nextTour);
  }

  /** @param {State} state */
  #recordSolved({task}) {
    if (task?.phase === "won") record(`${this.visit.where}/challenge`);
    if (task?.phase !== "playing") return;
    const {id, answers} = this.visit.scene.questions[task.question ?? 0];
    if (answers[task.choice ?? 0].right) record(`${this.visit.where}/${id}`);
  }

  /** @param {State} state */
  #showModes({outline: {scene}, settings, task, veiled}) {
    const modes = {plain: !scene, veiled, touring: settings.tour, tasking: task, asking: task?.phase === "asking", trying: task?.phase === "trying"};
    for (const [name, on] of Object.entries(modes)) this.root.classList.toggle(name, !!on);
    document.documentElement.classList.toggle("presenting", !!scene && settings.present);
    document.documentElement.classList.toggle("embedded", !!scene && settings.embed);
    if (scene) this.#shell.sync();
    this.stage.refreshPointers();
  }

  redraw() {
    this.#changed.add("everything");
    this.controls.sync();
    if (this.outline) this.#draw();
  }

  #draw() {
    const kinds = Object.values(this.parts.grid?.kinds ?? {});
    const loading = kinds.filter((kind) => !this.library.for(kind)).length > 0;
    this.root.classList.toggle("loading", loading);
    if (loading) return;
    if (this.outline.scene) this.stage.show(this.#changed.has("everything") ? null : this.#changed);
    this.#changed.clear();
    this.#host.painted?.();
    // The stage says when its last panel is drawn.
    if (!this.parts.grid) this.settle();
  }

  /** Nothing more is on its way: the address and the prose catch up. */
  settle() {
    if (!this.transport.idle || !this.stage.settled || this.#changed.size) return;
    this.#writeAddress();
    this.#host.settled?.();
    if (this.#progress !== undefined || this.#transfers || this.#waiting) return;
    if (this.parts.met && !this.parts.status.problem) this.visit.win();
    this.root.ariaBusy = "false";
  }

  #showMeter() {
    const idle = this.#progress === undefined && !this.#transfers;
    if (this.#meter.hidden !== idle) this.#meter.hidden = idle;
    if (this.#transfers) this.root.ariaBusy = "true";
    if (this.#progress) this.#meter.value = this.#progress;
    else if (!idle) this.#meter.removeAttribute("value");
  }
}

/** @param {Host} host */
export function start(host) {
  // For tests and benchmarks.
  Object.assign(window, {logitlab: new Lab(host)});
}
