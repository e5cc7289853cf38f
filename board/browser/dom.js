// Small helpers for building the page. Text always goes in as text, never as markup.

/** h("button.chip", {onclick, "aria-label": …}, ...children). Attributes that are false or null are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(3).filter((child) => child || child === 0));
  return node;
}

/** Writes only what differs, since every write costs a layout. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function button(label, onclick, kind = "chip", attributes = {}) {
  return h(`button.${kind}`, {type: "button", onclick, ...attributes}, label);
}

const ICONS = {
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  step: "M7 6l8 6-8 6zM18 6v12",
  rewind: "M17 6l-8 6 8 6zM6 6v12",
  reset: "M5 12a7 7 0 1 0 2.5-5.4L5 9M5 4v5h5",
  present: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  share: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  theme: "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z",
  keys: "M9 9a3 3 0 1 1 4.5 2.6C12.5 12.2 12 13 12 14M12 18v.1",
  close: "M6 6l12 12M18 6L6 18",
  code: "M9 7l-5 5 5 5M15 7l5 5-5 5",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  lecture: "M4 5h16v11H4zM12 16v4M8 20h8",
};

export function icon(name) {
  const holder = h("span.icon", {"aria-hidden": "true"});
  holder.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[name]}"/></svg>`;
  return holder;
}

export function iconButton(name, label, onclick) {
  return button(icon(name), onclick, "tool", {"aria-label": label, title: label, "data-tool": name});
}

export const cssColor = (name) => {
  const [color, opacity = 1] = name.split("/");
  return `color-mix(in srgb, var(--${color}) ${100 * opacity}%, transparent)`;
};

/** A marker's shape or a line's dash, as in the chart. */
export function swatch({color, symbol, dash}) {
  const shape = symbol ? `shape-${symbol}` : `stroke.stroke-${dash ?? "solid"}`;
  return h(`span.swatch.${shape}`, {style: `color:${cssColor(color)}`, "aria-hidden": "true"});
}

export function dialog(lab, title, ...content) {
  const close = iconButton("close", lab.words.close, () => box.close());
  const box = h(
    "dialog",
    {"aria-label": title, onclose: () => box.remove(), onclick: (e) => e.target === box && box.close()},
    h("div.dialog-body", {}, h("div.heading", {}, h("h2", {}, title), close), ...content),
  );
  lab.root.append(box);
  box.showModal();
  return box;
}

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
export const fillIn = (template, values) => template.replace(/{(\w+)}/g, (_, key) => values[key]);
