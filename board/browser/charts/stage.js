// The frame on screen: panels, formulas, readouts and verdict. The main chart never waits for the rest.

import {ChartPanel} from "./charts.js";
import {PanelTabs, phone} from "./tabs.js";
import {clamp, cssColor, dialog, fill, h, iconButton, setText} from "../dom.js";

// In a drag the side panels take turns, with this share of the time. All are drawn once it rests.
const SIDE_SHARE = 0.04;
const SIDE_PAUSE_MS = [25, 250];
const DRAG_GAP_MS = 110;
const QUIET_MS = 45;
const ANNOUNCE_MS = 700;

class TablePanel {
  constructor(lab, key) {
    Object.assign(this, {lab, key});
    this.element = h("figure.panel", {"data-table": key});
  }

  draw() {
    const table = this.lab.parts[`${this.key}:table`];
    if (!table) return;
    const cell = (value, i) => {
      const {text, color, tint, strong} = typeof value === "string" ? {text: value} : value;
      const style = color && (tint ? `background:${cssColor(`${color}/${0.4 * tint}`)}` : `color:${cssColor(color)}`);
      return h(i || table.code ? "td" : "th", {style, scope: !i && !table.code && "row", class: strong && "strong"}, text);
    };
    const head = h("tr", {}, table.header.map((text) => (text ? h("th", {scope: "col"}, text) : h("td"))));
    const rows = table.rows.map((row) => h("tr", {}, row.map(cell)));
    this.scroller ??= h("div.scroller", {tabindex: 0, role: "group"});
    this.scroller.ariaLabel = table.title;
    this.scroller.classList.toggle("scrolls", table.scrolls);
    fill(this.scroller, h(table.code ? "table.code" : "table", {}, h("thead", {}, head), h("tbody", {}, rows)));
    if (!this.title) {
      [this.title, this.note] = [h("span.panel-title"), h("p.note")];
      fill(this.element, h("figcaption", {}, this.title), this.scroller, this.note);
    }
    setText(this.title, table.title);
    setText(this.note, table.note ?? "");
  }

  remove() {
    this.element.remove();
  }
}

export class Stage {
  constructor(lab) {
    Object.assign(this, {lab, panels: new Map(), stale: new Map(), sideDueAt: 0});
    this.tabs = new PanelTabs();
    // The first change under a hand shows which panels its control acts on.
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (this.newGesture = true), {capture: true});
    this.grid = h("div.panels");
    this.formulas = h("div.formulas");
    this.readouts = h("dl.readouts");
    this.verdict = h("p.verdict", {"data-verdict": true}, h("span"));
    this.spoken = h("p.unseen", {role: "status"});
    const results = h("div.results", {}, h("div.numbers", {}, this.formulas, this.readouts), this.verdict);
    this.element = h("div.stage", {}, this.tabs.element, this.grid, results, this.spoken);
  }

  get settled() {
    return !this.stale.size;
  }

  clear() {
    for (const panel of this.panels.values()) panel.remove();
    this.panels.clear();
    this.stale.clear();
    this.tabs.current = undefined;
  }

  /** A step has turned. */
  lead(key) {
    if (this.panels.has(key ??= this.first)) this.tabs.show(key);
  }

  expectChange() {
    this.following ||= this.newGesture;
    this.newGesture = false;
  }

  /** On a phone, scrolls to where the chart is pinned. */
  pin() {
    this.element.parentElement.scrollIntoView({behavior: "instant"});
  }

  /** `changed` is a set of part names, or null for everything. */
  show(changed) {
    const has = (name) => !changed || changed.has(name);
    const {parts} = this.lab;
    this.element.classList.toggle("empty", !parts.grid);
    if (!parts.grid) return;
    if (has("grid")) this.arrange(parts.grid);
    if (has("formulas")) this.drawFormulas(parts.formulas);
    if (has("formulas") || has("numbers")) this.drawNumbers(parts.numbers);
    if (has("readouts")) this.drawReadouts(parts.readouts);
    if (has("verdict") || has("status")) this.drawVerdict(parts.verdict, parts.status);
    for (const name of changed ?? []) {
      const [key, part] = name.split(":");
      if (!this.panels.has(key) || this.stale.get(key) === null) continue;
      this.stale.set(key, (this.stale.get(key) ?? new Set()).add(part));
    }
    if (!changed) for (const key of this.panels.keys()) this.stale.set(key, null);
    if (this.following && changed?.size && !parts.status.blocked) {
      this.tabs.follow([...changed].map((name) => name.split(":")[0]));
      this.following = false;
    }
    this.drawPanel(phone.matches ? this.tabs.current : this.first);
    // A step has at most two panels, and turning it should paint both at once.
    if (has("grid") && this.lab.visit.step) this.panels.forEach((_, key) => this.drawPanel(key));
    // Laying out now uses the wait for the next screen refresh.
    void this.element.offsetHeight;
    this.scheduleSides();
  }

  drawPanel(key) {
    if (!this.stale.has(key)) return;
    const [panel, changed] = [this.panels.get(key), this.stale.get(key)];
    const {parts} = this.lab;
    const pending = !!(parts[`${key}:pending`] ?? parts[`${key}:table`]?.pending);
    panel.element.classList.toggle("pending", pending);
    // The last whole picture stays while the next is being computed.
    if (pending && changed) return void this.held(key, changed);
    this.stale.delete(key);
    panel.draw(changed && new Set([...changed, ...(panel.held ?? [])]));
    panel.held = undefined;
  }

  held(key, changed) {
    const panel = this.panels.get(key);
    panel.held = [...new Set([...(panel.held ?? []), ...changed])];
    this.stale.delete(key);
  }

  scheduleSides() {
    clearTimeout(this.quiet);
    const next = () => {
      const [[key], start] = [this.stale.keys(), performance.now()];
      if (key) this.drawPanel(key);
      const end = performance.now();
      this.sideDueAt = end + clamp((end - start) / SIDE_SHARE, ...SIDE_PAUSE_MS);
    };
    const rest = () => {
      while (this.stale.size) next();
      // Only now, since nobody points at a symbol in the middle of a drag.
      this.lab.symbols.tie(this.verdict.firstChild);
      this.lab.settle();
    };
    const now = performance.now();
    if (now - this.shownAt < DRAG_GAP_MS && now > this.sideDueAt) next();
    this.shownAt = now;
    this.quiet = setTimeout(rest, QUIET_MS);
  }

  arrange({rows, widths, heights, kinds}) {
    const areas = rows.split("/").map((row) => row.trim().split(/\s+/));
    const tracks = (shares, count) =>
      Array.from({length: count}, (_, i) => `minmax(0, ${shares[i] ?? 1}fr)`).join(" ");
    Object.assign(this.grid.style, {
      gridTemplateAreas: areas.map((row) => `"${row.join(" ")}"`).join(" "),
      gridTemplateColumns: tracks(widths, areas[0].length),
      gridTemplateRows: tracks(heights, areas.length),
    });
    for (const [key, panel] of this.panels) {
      if (kinds[key] === panel.kind) continue;
      panel.remove();
      this.panels.delete(key);
      this.stale.delete(key);
    }
    const {scene, step} = this.lab.visit;
    for (const [key, kind] of Object.entries(kinds)) {
      if (this.panels.has(key)) continue;
      const panel = Object.assign(new (kind === "Table" ? TablePanel : ChartPanel)(this.lab, key, kind), {kind});
      panel.element.style.gridArea = key;
      panel.element.classList.toggle("main", key === "main");
      this.grid.append(panel.element);
      this.panels.set(key, panel);
      this.stale.set(key, null);
    }
    this.first = "main" in kinds ? "main" : Object.keys(kinds)[0];
    const nameOf = (key) => scene.panelNames[key] ?? (this.lab.parts[`${key}:head`] ?? this.lab.parts[`${key}:table`]).title;
    const shown = [step?.tab, this.tabs.current, this.first].find((key) => key in kinds);
    this.tabs.list(new Map(Object.keys(kinds).map((key) => [key, this.panels.get(key)])), nameOf, shown);
    this.lab.root.classList.toggle("tabbed", areas.flat().some((key) => key !== areas[0][0]));
  }

  drawFormulas(formulas) {
    const {lab} = this;
    // Both pieces of markup are the project's own: users' text enters only through the slots.
    const marked = (selector, html, attributes) => Object.assign(h(selector, attributes), {innerHTML: html});
    const nodes = formulas.map(({math, name, html}) => {
      const show = () => dialog(lab, name, marked("div.source", html, {tabindex: 0}));
      return h("div.formula", {}, marked("span", math), iconButton("code", `${lab.words.showCode}: ${name}`, show));
    });
    this.slots = nodes.map((node) => [...node.querySelectorAll("[data-slot]")]);
    lab.symbols.tie(fill(this.formulas, nodes));
  }

  drawNumbers(numbers) {
    this.slots.forEach((slots, i) => slots.forEach((slot) => setText(slot, numbers[i][slot.dataset.slot])));
  }

  drawReadouts(readouts) {
    const keys = readouts.map(({key, color}) => key + color).join();
    if (keys !== this.readoutKeys) {
      this.readoutKeys = keys;
      const item = ({key, color, on_phones}) =>
        h(on_phones ? "div.on-phones" : "div", {}, h("dt"), h("dd", {"data-readout": key, style: color && `color:${cssColor(color)}`}));
      fill(this.readouts, readouts.map(item));
    }
    readouts.forEach(({label, text, value}, i) => {
      const [term, number] = this.readouts.children[i].children;
      setText(term, label);
      setText(number, text);
      number.dataset.value = JSON.stringify(value);
    });
  }

  drawVerdict({text, tone}, {problem, blocked}) {
    const said = problem ?? (blocked ? this.lab.excuse : text);
    setText(this.verdict.firstChild, said);
    this.verdict.dataset.tone = problem ? "bad" : blocked ? "plain" : tone;
    this.element.classList.toggle("outdated", !!(problem || blocked));
    clearTimeout(this.announce);
    const speak = () => setText(this.spoken, this.lab.root.matches(".veiled, .asking, .trying, .touring") ? "" : said);
    this.announce = setTimeout(speak, ANNOUNCE_MS);
  }

  unzoom() {
    for (const panel of this.panels.values()) panel.resetZoom?.();
  }

  /** After a change in what is locked. */
  refreshPointers() {
    for (const {pointers} of this.panels.values()) {
      pointers?.drawToolbar();
      pointers?.place();
    }
  }
}
