// The shading under a chart: a small canvas, stretched by the browser.

import {h} from "../dom.js";
import {rgb} from "./palette.js";

export class Field {
  constructor() {
    this.canvas = h("canvas");
    this.element = h("div.field", {hidden: true}, this.canvas);
    this.context = this.canvas.getContext("2d");
  }

  prepare(ground) {
    this.ground = ground;
    this.element.hidden = !ground;
    if (!ground) return;
    const shades = ground.ramps.flatMap(([name, from, to, count]) =>
      Array.from({length: count}, (_, i) => [...rgb(name), 255 * (from + ((to - from) * i) / (count - 1))]),
    );
    this.palette = new Uint32Array(Uint8ClampedArray.from(shades.flat()).buffer);
    Object.assign(this.canvas, {width: ground.columns, height: ground.rows});
    this.canvas.classList.toggle("blocky", ground.blocky);
    this.image = this.context.createImageData(ground.columns, ground.rows);
  }

  paint(shades) {
    if (!this.ground) return;
    const indices = atob(shades);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] = this.palette[indices.charCodeAt(i)];
    this.context.putImageData(this.image, 0, 0);
  }

  place(view) {
    if (!this.ground) return;
    const {x_span: [x0, x1], y_span: [y0, y1]} = this.ground;
    const [[left, top], [right, bottom]] = [view.toPixels(x0, y1), view.toPixels(x1, y0)];
    const box = (node, ...sides) =>
      ["left", "top", "width", "height"].forEach((side, i) => (node.style[side] = `${sides[i]}px`));
    box(this.element, view.left, view.top, view.width, view.height);
    box(this.canvas, left - view.left, top - view.top, right - left, bottom - top);
  }

  /** The shading as Plotly layout images, for an exported picture. */
  images() {
    if (!this.ground) return [];
    const {x_span: [x0, x1], y_span: [y0, y1], blocky, columns, rows} = this.ground;
    const factor = Math.ceil(640 / Math.max(columns, rows));
    const large = h("canvas", {width: columns * factor, height: rows * factor});
    const context = Object.assign(large.getContext("2d"), {imageSmoothingEnabled: !blocky});
    context.drawImage(this.canvas, 0, 0, large.width, large.height);
    const place = {xref: "x", yref: "y", x: x0, y: y1, sizex: x1 - x0, sizey: y1 - y0};
    return [{source: large.toDataURL(), sizing: "stretch", layer: "below", ...place}];
  }
}
