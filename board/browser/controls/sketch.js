// A small square picture to draw on with a soft brush.

import {button, clamp, h} from "../dom.js";
import {color} from "../charts/palette.js";

const FULL = 16;
const BRUSH = 1.05; // in pixels of the picture: about the width of the strokes in scanned digits

export function Sketch({key, label, size}, lab) {
  const canvas = h("canvas.sketch", {width: size, height: size, role: "img", "aria-label": label, "data-control": key});
  const context = canvas.getContext("2d");
  const blank = "0".repeat(size * size);
  const levels = (text) => [...text].map((character) => parseInt(character, FULL + 1));
  let last;

  function stroke(event) {
    const box = canvas.getBoundingClientRect();
    const to = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map((v) => v * size);
    const from = last ?? to;
    last = to;
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    // The first stroke replaces a picture that the scene supplied.
    const drawn = levels(lab.visit.values[key] ?? blank).map((level, i) => {
      const [x, y] = [(i % size) + 0.5 - from[0], Math.floor(i / size) + 0.5 - from[1]];
      const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
      const ink = clamp(1.8 * (1 - Math.hypot(x - along * dx, y - along * dy) / BRUSH), 0, 1);
      return Math.max(level, Math.round(FULL * ink)).toString(FULL + 1);
    });
    lab.visit.change(key, drawn.join(""));
  }
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = undefined;
    stroke(event);
  };
  canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && stroke(event);

  let shown;
  const sync = () => {
    const picture = lab.valueOf(key) ?? blank;
    if (shown === picture + color("ink")) return;
    shown = picture + color("ink");
    context.clearRect(0, 0, size, size);
    levels(picture).forEach((level, i) => {
      context.fillStyle = color(`ink/${level / FULL}`);
      context.fillRect(i % size, Math.floor(i / size), 1, 1);
    });
  };
  const clear = button(lab.words.clear, () => lab.visit.change(key, blank));
  return {element: h("div.sketching", {}, canvas, h("div", {}, h("p", {}, label), clear)), sync};
}
