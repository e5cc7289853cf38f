// The control column, built from the scene's declarations.

import {button, clamp, fill, fillIn, h, same, setText} from "../dom.js";
import {Download, Upload} from "./files.js";
import {Sketch} from "./sketch.js";
import {Slider} from "./sliders.js";

// Options are buttons while their labels fit one row of about this many letters, and else a menu.
const ROW_LETTERS = 34;
const letters = (text) => text.replace(/[\u3000-\uffff]/g, "mm").length + 3;

function Toggle({key, label}, lab) {
  const input = h("input", {type: "checkbox", "data-control": key, onchange: () => lab.visit.change(key, input.checked)});
  return {element: h("label.toggle", {}, input, label), sync: () => (input.checked = !!lab.valueOf(key))};
}

function Menu({key, label, kind}, lab, options) {
  const select = h("select", {"data-control": key, onchange: () => lab.visit.change(key, select.value)});
  let listed;
  const sync = () => {
    if (!same(listed, options())) {
      listed = options();
      fill(select, listed.map(([value, text]) => h("option", {value}, text)));
    }
    const value = [lab.visit.values[key], lab.parts.shown?.values[key]].find((v) => listed.some(([o]) => o === v));
    if (select.value !== value) select.value = value;
  };
  return {element: h(kind === "Choice" ? "label.row.menu.fixed" : "label.row.menu", {}, h("span", {}, label), select), sync};
}

const listedBy = (lab, key) => () => lab.parts.options?.[key] ?? [];
const Pick = (spec, lab) => Menu(spec, lab, listedBy(lab, spec.key));

function Choice(spec, lab) {
  const {key, label, options} = spec;
  const length = options.reduce((sum, [, text]) => sum + letters(text), 0);
  if (length > ROW_LETTERS + 3) return Menu(spec, lab, () => options);
  const inputs = options.map(([value]) =>
    h("input", {type: "radio", name: key, value, onchange: () => lab.visit.change(key, value)}),
  );
  const group = h(
    "span.segments",
    {role: "radiogroup", "aria-label": label, "data-control": key},
    options.map(([, text], i) => h("label.segment", {}, inputs[i], text)),
  );
  return {
    element: h("div.row.choice", {}, h("span", {}, label), group),
    sync: () => inputs.forEach((input) => (input.checked = input.value === lab.valueOf(key))),
  };
}

function PickMany({key, label}, lab) {
  const count = h("span.count");
  const chosen = () => inputs.filter((input) => input.checked).map((input) => input.value);
  const list = h("div.picks", {role: "group", "aria-label": label, onchange: () => lab.visit.change(key, chosen())});
  let listed, inputs = [];
  const sync = () => {
    const options = listedBy(lab, key)();
    if (!same(listed, options)) {
      listed = options;
      inputs = options.map(([value]) => h("input", {type: "checkbox", value}));
      fill(list, options.map(([, text], i) => h("label.toggle", {}, inputs[i], h("span", {}, text))));
    }
    const known = new Set(options.map(([value]) => value));
    const values = new Set(lab.visit.values[key]?.every((v) => known.has(v)) ? lab.visit.values[key] : lab.parts.shown?.values[key]);
    inputs.forEach((input) => (input.checked = values.has(input.value)));
    const names = options.filter(([value]) => values.has(value)).map(([, text]) => text).join(", ");
    const brief = fillIn(lab.words.someOf, {count: chosen().length, all: options.length});
    setText(count, names && letters(names) < 22 ? names : brief);
  };
  const summary = h("summary.row", {}, h("span", {}, label), count);
  return {element: h("details.many", {"data-control": key}, summary, list), sync};
}

function TextBox({key, label}, lab) {
  const oninput = () => lab.visit.change(key, input.value);
  const onkeydown = ({key, isComposing}) => key === "Enter" && !isComposing && input.blur();
  const input = h("input.box.wide", {type: "text", maxlength: 2000, "data-control": key, oninput, onkeydown});
  const sync = () => input.value === (lab.valueOf(key) ?? "") || (input.value = lab.valueOf(key) ?? "");
  return {element: h("label.text", {}, h("span", {}, label), input), sync};
}

const Button = ({key, label}, lab) => ({
  element: button(label, () => lab.press(key), "action", {"data-control": key}),
});

// The chart that shows the points puts its tools here.
const Points = () => ({element: h("div")});

const KINDS = {Points, Slider, Toggle, Choice, Pick, PickMany, TextBox, Button, Download, Upload, Sketch};

export class Controls {
  constructor(lab) {
    this.lab = lab;
    this.element = h("div.controls");
    this.build([]);
  }

  build(specs) {
    this.groups = new Map();
    this.few = false;
    fill(this.element);
    this.widgets = specs
      .filter((spec) => KINDS[spec.kind] && spec.shown !== false)
      .map((spec) => {
        const widget = KINDS[spec.kind](spec, this.lab);
        const holder = h(`fieldset.widget.is-${spec.kind}`, {role: "none", "data-widget": spec.key}, widget.element);
        this.parentFor(spec.group).append(holder);
        return {...widget, holder, key: spec.key};
      });
  }

  parentFor(group) {
    if (!group) return this.element;
    if (!this.groups.has(group)) {
      const list = h("div.controls");
      const open = !this.groups.size && group !== this.lab.words.more;
      this.element.append(h("details.group", {name: "group", open}, h("summary", {}, group), list));
      this.groups.set(group, list);
    }
    return this.groups.get(group);
  }

  /** Shows the state. Nothing here writes to it. */
  sync() {
    const {lab} = this;
    for (const {holder, key, sync} of this.widgets) {
      const [hidden, disabled] = [lab.isHidden(key), lab.visit.isLocked(key)];
      if (holder.hidden !== hidden) holder.hidden = hidden;
      if (holder.disabled !== disabled) holder.disabled = disabled;
      sync?.();
    }
    // A step or a task shows few controls, and none of them may be folded away.
    const few = !!(lab.visit.step || lab.visit.state.task);
    [...this.groups].forEach(([name, list], i) => {
      const group = list.parentElement;
      group.hidden = [...list.children].every((holder) => holder.hidden);
      if (few === this.few) return;
      group.setAttribute("name", few ? "" : "group");
      group.open = few || (!i && name !== lab.words.more);
    });
    this.few = few;
  }

  elementOf(key) {
    return this.widgets.find((widget) => widget.key === key).element;
  }

  /** The nearest value that a slider allows. */
  fit(key, value) {
    const {low, high, integer} = this.lab.visit.spec(key);
    return clamp(integer ? Math.round(value) : value, low, high);
  }

  get player() {
    return this.widgets.find(({player, holder}) => player && !holder.hidden)?.player;
  }
}
