// Sliders: linear, logarithmic with a true zero, or whole numbers, each with a box and perhaps play.

import {clamp, cssColor, fill, fillIn, h, icon, iconButton} from "../dom.js";
import {readings} from "./typed.js";

const KEY_STEPS = {ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1};
const ZERO_SHARE = 0.06;

/** Maps between a slider's values and places on its track. */
export function track({low, high, track: covered, log, zero, integer}) {
  const [start, end] = (covered ?? [low, high]).map(log ? Math.log10 : Number);
  const min = zero && log ? start - ZERO_SHARE * (end - start) : start;
  const places = Math.max(0, Math.ceil(-Math.log10((end - start) / 400)));
  const stride = integer && !log ? 1 : 10 ** Math.round(Math.log10((end - start) / 80));
  const place = (value) => (log ? Math.max(min, Math.log10(value)) : value);
  const value = (at) => {
    if (at < (min + start) / 2 && zero) return 0;
    const exact = log ? 10 ** at : at;
    const tidy = integer ? Math.round(exact) : Number(log ? exact.toPrecision(3) : exact.toFixed(places));
    return clamp(tidy, low, high);
  };
  const stepped = (from, steps) => {
    if (zero && log && (from === 0 || from === low) && from === 0 === steps > 0) return steps > 0 ? low : 0;
    const to = value(place(from) + steps * stride);
    return integer && to === from ? clamp(from + Math.sign(steps), low, high) : to;
  };
  return {min, max: end, place, value, stepped};
}

function written(value) {
  const long = String(Number(value.toPrecision(8)));
  return long.length <= 10 ? long : String(Number(value.toPrecision(4)));
}

export function Slider(spec, lab) {
  const {key, label} = spec;
  const scale = track(spec);
  const current = () => lab.valueOf(key) ?? spec.low;
  const range = h("input", {
    type: "range",
    id: `control-${key}`,
    "data-control": key,
    min: scale.min,
    max: scale.max,
    step: spec.integer && !spec.log ? 1 : "any",
    oninput: () => lab.visit.change(key, scale.value(range.valueAsNumber)),
    onkeydown: (event) => {
      const steps = KEY_STEPS[event.key];
      if (!steps || event.altKey || event.metaKey) return;
      event.preventDefault();
      lab.visit.change(key, scale.stepped(current(), steps * (event.shiftKey ? 10 : 1)));
    },
  });
  const box = h("input.box", {
    type: "text",
    // A phone's number pad has no minus sign.
    inputmode: spec.low < 0 ? null : "decimal",
    autocomplete: "off",
    "aria-label": `${label}: ${lab.words.exactValue}`,
    "data-box": key,
    oninput: () => (typedAt = lab.visit.state.jumps),
    onblur: () => commit(),
    onkeydown: (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      if (event.key === "Escape") typedAt = undefined;
      // Out of the box, so that the next key is a command.
      range.focus({preventScroll: true});
    },
  });
  const player = spec.play ? Player(spec, lab, scale, current) : null;
  let shown, typedAt;
  // What is typed belongs to the view that it was typed in.
  const isTyping = () => typedAt === lab.visit.state.jumps;
  function commit() {
    const [text, typed] = [box.value, isTyping()];
    typedAt = shown = undefined;
    if (typed && text.trim()) {
      const [value, other] = readings(text, spec);
      const said = {label, value: text.slice(0, 40), rule: spec.rule, small: value, large: other};
      if (value !== undefined && other === undefined) lab.visit.change(key, value), lab.notices.clear();
      else lab.notices.refuse(fillIn(value === undefined ? lab.words.refusal : lab.words.ambiguous, said));
    }
    sync();
  }
  function sync() {
    const value = current();
    if (typedAt !== undefined && !isTyping()) typedAt = shown = undefined;
    if (value === shown) return;
    shown = value;
    // The thumb is left alone while the hand has it at this value.
    if (scale.value(range.valueAsNumber) !== value || !range.matches(":active")) range.value = scale.place(value);
    if (!isTyping()) box.value = written(value);
    range.setAttribute("aria-valuetext", written(value));
  }
  const style = spec.color && `--tint:${cssColor(spec.color)}`;
  const head = h("div.row", {}, h("label", {for: range.id}, label), player?.element, box);
  return {element: h("div.slider", {style}, head, range), sync, player};
}

function Player(spec, lab, scale, current) {
  const {key} = spec;
  const first = spec.zero ? 0 : spec.low;
  const last = () => Math.min(spec.high, lab.parts.shown?.playUntil ?? Infinity);
  let frame;
  const face = (name) => {
    fill(toggleButton, icon(name));
    toggleButton.title = toggleButton.ariaLabel = lab.words[name];
  };
  function stop() {
    if (!frame) return;
    cancelAnimationFrame(frame);
    frame = undefined;
    face("play");
  }
  function toggle() {
    if (frame || lab.visit.isLocked(key)) return stop();
    let value = current() >= last() ? first : current();
    let due = performance.now();
    let {jumps, values} = lab.visit.state;
    const tick = (now) => {
      // Whatever else moves this slider, or the whole view, takes over.
      if (jumps !== lab.visit.state.jumps || values[key] !== lab.visit.values[key]) return stop();
      // Capped, so that a tab that was hidden does not leap ahead.
      due = Math.max(due, now - 1000 / spec.play - 250);
      for (; due + 1000 / spec.play <= now; due += 1000 / spec.play) value = scale.stepped(value, 1);
      lab.visit.change(key, Math.min(value, last()));
      values = lab.visit.values;
      if (value >= last()) stop();
      else frame = requestAnimationFrame(tick);
    };
    frame = requestAnimationFrame(tick);
    face("pause");
  }
  const toggleButton = iconButton("play", lab.words.play, toggle);
  const element = h(
    "span.player",
    {},
    iconButton("rewind", lab.words.rewind, () => lab.visit.change(key, first)),
    toggleButton,
    iconButton("step", lab.words.step, () => lab.visit.change(key, scale.stepped(current(), 1))),
  );
  return {element, toggle};
}
