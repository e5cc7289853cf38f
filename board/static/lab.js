// The board. It owns the state, sends it to Python, and hands each reply to the parts that draw it.

import {Address} from "./address.js";
import {Controls} from "./controls.js";
import {fill, h, iconButton, same} from "./dom.js";
import {Files} from "./files.js";
import {listenForKeys} from "./keys.js";
import {Lecture} from "./lecture.js";
import {followTheme} from "./palette.js";
import {showProgress} from "./progress.js";
import {share} from "./share.js";
import {Shell} from "./shell.js";
import {Stage} from "./stage.js";
import {Tasks} from "./tasks.js";
import {Transport} from "./transport.js";

const POLL_MS = 50;
const CARRIED = ["lang", "present", "embed"];

export class Lab {
  constructor(base, plotly) {
    Object.assign(this, {base, parts: {}, state: {}, settings: {}, changed: new Set(), turning: Promise.resolve()});
    this.root = h("div.lab", {"aria-busy": "true"});
    this.shell = new Shell(this);
    this.controls = new Controls(this);
    this.stage = new Stage(this);
    this.tasks = new Tasks(this);
    this.files = new Files(this);
    this.address = new Address(this);
    this.lecture = new Lecture(this);
    this.notices = h("div.notices", {role: "alert"});
    this.meter = h("progress", {max: 1, hidden: true});
    const {top, bar, head, tries} = this.shell;
    const column = h("div.column", {}, this.tasks.element, this.controls.element, tries);
    const board = h("div.board", {}, column, this.stage.element, this.meter);
    fill(this.root, top, bar, head, board, this.notices);

    const url = this.route("live").replace(/^http/, "ws");
    const client = {compose: () => this.compose(), receive: (r) => this.receive(r), connection: (on) => this.connection(on)};
    this.transport = new Transport(url, client);
    followTheme(() => this.redraw());
    listenForKeys(this);
    document.addEventListener("animationstart", (e) => e.animationName === "placed" && this.outline && showProgress(this.outline));
    this.open(this.address.link, {push: false});
    plotly.then((Plotly) => {
      this.Plotly = Plotly;
      this.redraw();
    });
  }

  /** Streamlit calls this after every rerun. The same elements stay, so nothing is drawn again. */
  mount(component) {
    if (this.root.parentNode !== component.parentElement) component.parentElement.append(this.root);
    this.transport.attach(component);
  }

  get outline() {
    return this.parts.outline;
  }

  get words() {
    return this.outline.words;
  }

  get sceneKey() {
    return `${this.outline.page.path}/${this.outline.scene?.id}`;
  }

  route(name, query = {}) {
    return new URL(`_board/${name}?${new URLSearchParams(query)}`.replace(/\?$/, ""), this.base).href;
  }

  // The state

  valueOf(key) {
    return this.state[key] ?? this.parts.shown?.values[key];
  }

  isPinned(key) {
    return !!(this.settings.lock?.includes(key) || this.settings.hide?.includes(key));
  }

  isLocked(key) {
    return this.isPinned(key) || this.tasks.locks(key);
  }

  isHidden(key) {
    if (this.parts.shown?.unused?.includes(key)) return true;
    return !!(this.settings.hide?.includes(key) || this.parts.status?.hidden.includes(key) || !this.tasks.shows(key));
  }

  set(changes) {
    const fresh = Object.entries(changes).filter(([key, value]) => !this.isPinned(key) && !same(value, this.state[key]));
    if (!fresh.length || this.opening) return;
    Object.assign(this.state, Object.fromEntries(fresh));
    this.transport.want();
    this.root.ariaBusy = "true";
    this.controls.sync();
  }

  withResets(key, value) {
    const {defaults} = this.outline.scene;
    return {...Object.fromEntries(this.controls.specs[key].resets.map((k) => [k, defaults[k]])), [key]: value};
  }

  /** The learner has moved a control. */
  change(key, value) {
    if (this.isLocked(key)) return;
    this.controls.stop(key);
    this.set(this.withResets(key, value));
  }

  /** A typed value, which takes effect only if Python accepts it. */
  async propose(key, value) {
    const changes = this.withResets(key, value);
    const reply = await this.ask(() => ({...this.compose(), state: {...this.state, ...changes}}));
    if (!reply.refused) this.change(key, value);
  }

  jump(state) {
    this.controls.stop();
    this.set(state);
  }

  reset() {
    const start = this.tasks.open?.start;
    if (!start) this.tasks.close();
    this.jump(start ?? this.lecture.start ?? this.outline.scene.defaults);
  }

  press(key) {
    this.controls.stop();
    return this.ask(() => ({...this.compose(), press: key}));
  }

  configure(changes) {
    Object.assign(this.settings, changes);
    this.transport.want();
    this.root.ariaBusy = "true";
    this.applySettings();
  }

  present(on) {
    this.configure({present: on});
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  share() {
    share(this);
  }

  // Moving through the course

  /** A link with the language and mode that this visit has. */
  carry(link, settings = this.settings) {
    const [path, query] = link.split("?");
    const own = (query ?? "").split("&").filter((pair) => pair && !CARRIED.includes(pair.split("=")[0]));
    const kept = CARRIED.filter((key) => settings[key]).map((key) => `${key}=${Number(settings[key]) || settings[key]}`);
    return `${path}?${[...own, ...kept].join("&")}`.replace(/\?$/, "");
  }

  async open(link, {push = true} = {}) {
    this.controls.stop();
    this.opening = true;
    this.push = push;
    fill(this.notices);
    await this.ask(() => ({open: link, locale: navigator.language, upload: this.files.token}));
    this.opening = false;
    if (push) this.root.scrollIntoView({behavior: "instant"});
  }

  /** To the next or previous view: of the open lecture, or else of the course. */
  turn(direction) {
    this.turning = this.turning.then(() => {
      if (this.lecture.playing) return this.lecture.turn(direction);
      const link = this.outline.scene?.[direction > 0 ? "next" : "previous"];
      return link && this.open(this.carry(link));
    });
  }

  // Talking to Python

  compose() {
    const {page, scene} = this.outline;
    const {state, settings} = this;
    return {page: page.path, scene: scene?.id, state, settings, locale: navigator.language, upload: this.files.token};
  }

  ask(make) {
    this.root.ariaBusy = "true";
    return this.transport.command(make);
  }

  async post(name, body, query = {}, headers = {}) {
    const url = this.route(name, {...query, lang: this.outline.lang});
    const response = await fetch(url, {method: "POST", body, headers}).catch(() => null);
    if (response?.ok) return response;
    const reason = await response?.json().catch(() => null);
    throw new Error(reason?.error ?? this.words.notSent);
  }

  /** Runs a transfer with a progress bar, and shows why it failed if it does. */
  async busy(work) {
    fill(this.notices);
    this.transfers = (this.transfers ?? 0) + 1;
    this.showMeter();
    await work().catch((error) => this.notify(error.message));
    this.transfers -= 1;
    this.showMeter();
    this.settle();
  }

  /** Takes in a reply, and returns the drawing that it calls for. */
  receive(reply) {
    const {parts, changed} = this;
    const before = this.outline && this.sceneKey;
    const gone = reply.whole && !reply.refused ? Object.keys(parts).filter((name) => !(name in reply.parts)) : reply.gone;
    for (const name of gone) delete parts[name], changed.add(name);
    for (const [name, part] of Object.entries(reply.parts)) {
      if (reply.whole && same(part, parts[name])) continue;
      parts[name] = part;
      changed.add(name);
    }
    if (reply.settings) {
      Object.assign(this, {settings: reply.settings, state: reply.state, linked: {...reply.state}});
      this.address.write(parts.link, {push: this.push});
      this.lecture.arrived();
    } else if (reply.state) this.set(reply.state);
    this.progress = reply.progress;
    clearTimeout(this.poll);
    if (reply.progress !== undefined) this.poll = setTimeout(() => this.transport.want(), POLL_MS);
    return () => {
      if (!this.outline) return;
      if (changed.has("outline")) this.rebuild(before !== this.sceneKey);
      if (reply.settings) {
        this.tasks.close();
        this.applySettings();
      }
      if (reply.uploadLost) this.files.restore();
      if (reply.refused || reply.notices?.length) this.notify(reply.refused ?? reply.notices);
      if (reply.state || ["outline", "status", "options", "shown"].some((name) => changed.has(name))) this.controls.sync();
      this.showMeter();
      this.draw();
    };
  }

  connection(online) {
    if (online) this.notices.querySelector(".offline")?.remove();
    else if (this.outline) this.notices.append(h("p.offline", {}, this.words.offline));
  }

  // Drawing

  rebuild(newScene) {
    const {scene} = this.outline;
    if (newScene) this.tasks.open = undefined;
    this.root.classList.toggle("plain", !scene);
    this.root.classList.remove("veiled");
    this.stage.clear();
    this.changed.add("everything");
    this.controls.build(scene?.controls ?? []);
    this.meter.ariaLabel = this.words.working;
    this.shell.draw();
    this.tasks.draw();
    this.lecture.showCaption();
    showProgress(this.outline);
  }

  applySettings() {
    const modes = document.documentElement.classList;
    modes.toggle("presenting", !!(this.settings.present && this.outline.scene));
    modes.toggle("embedded", !!(this.settings.embed && this.outline.scene));
    this.lecture.showCaption();
  }

  redraw() {
    this.changed.add("everything");
    this.controls.sync();
    if (this.outline) this.draw();
  }

  draw() {
    if (!this.outline.scene) this.changed.clear();
    else if (!this.Plotly) return;
    else {
      this.stage.show(this.changed.has("everything") ? null : this.changed);
      this.changed.clear();
      if (this.parts.grid) return;
    }
    this.settle();
  }

  /** Nothing more is on its way: the address and the prose catch up. */
  settle() {
    if (!this.transport.idle || !this.stage.settled) return;
    this.address.write(this.parts.link);
    this.address.announce(`${this.sceneKey} ${this.outline.lang}`);
    if (this.progress !== undefined || this.transfers) return;
    this.tasks.check();
    this.root.ariaBusy = "false";
  }

  showMeter() {
    const idle = this.progress === undefined && !this.transfers;
    if (this.meter.hidden !== idle) this.meter.hidden = idle;
    if (this.transfers) this.root.ariaBusy = "true";
    if (this.progress) this.meter.value = this.progress;
    else if (!idle) this.meter.removeAttribute("value");
  }

  notify(texts) {
    const dismiss = iconButton("close", this.words.close, () => fill(this.notices));
    const lines = [texts].flat().map((text) => h("p", {"data-notice": true}, text));
    fill(this.notices, h("div", {}, h("div", {}, lines), dismiss));
  }
}
