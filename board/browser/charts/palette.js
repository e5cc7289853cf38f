// The theme's named colours, as numbers for Plotly and the canvas.

import {Stored} from "../state/stored.js";

const chosen = new Stored("theme", null, (theme) => ["light", "dark"].includes(theme));
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const known = new Map();
let onChange = () => {};

function apply() {
  document.documentElement.dataset.theme = chosen.get() ?? (systemDark.matches ? "dark" : "light");
  known.clear();
  onChange();
}

export function followTheme(callback) {
  apply();
  onChange = callback;
  systemDark.addEventListener("change", apply);
}

export function switchTheme() {
  chosen.overwrite(document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  apply();
}

export function rgb(name) {
  if (!known.has(name)) {
    const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    known.set(name, [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16)));
  }
  return known.get(name);
}

export function color(token) {
  const [name, opacity] = token.split("/");
  return opacity ? `rgba(${rgb(name)},${opacity})` : `rgb(${rgb(name)})`;
}

/** A copy of a trace or layout with its colours looked up and its sizes scaled. */
export function styled(value, scale, key = "") {
  if (key === "colorscale") return value.map(([at, token]) => [at, color(token)]);
  if (Array.isArray(value)) return key === "size" ? value.map((size) => size * scale) : value;
  if (typeof value === "string") return key.endsWith("color") ? color(value) : value;
  if (typeof value === "number") return key === "size" || key === "width" ? value * scale : value;
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, styled(v, scale, k)]));
}
