// Handles and points on a chart, moved by mouse, finger or keyboard.

import {button, clamp, cssColor, fill, h, iconButton, same, swatch} from "../dom.js";

const REACH_PX = {mouse: 14, pen: 14, touch: 24};
const TAP_PX = 6;
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const MOST_UNDOS = 200;

export class Pointers {
  constructor(lab, chart) {
    Object.assign(this, {lab, chart, rings: [], tool: "move", selected: 0, undone: []});
    this.toolbar = h("div.point-tools", {role: "toolbar", hidden: true});
    this.cursor = h("div.handle.cursor", {tabindex: 0, role: "application", hidden: true});
    this.cursor.addEventListener("keydown", (event) => this.pointKey(event));
    chart.box.append(this.cursor, h("span.key-hint", {}, lab.words.pointKeys));
    chart.box.addEventListener("pointerdown", (event) => this.press(event), {capture: true});
    // Only a touch that has taken hold of something may stop the page from scrolling.
    const hold = (event) => this.dragging && event.preventDefault();
    chart.box.addEventListener("touchstart", hold, {passive: false});
  }

  get handles() {
    return this.chart.part("handles") ?? [];
  }

  get editable() {
    const editable = this.chart.part("editable");
    return editable && !this.lab.visit.isLocked(editable.key) ? editable : undefined;
  }

  get points() {
    return this.lab.visit.values[this.editable.key] ?? this.editable.points;
  }

  isFree(handle) {
    return [handle.x, handle.y].some((key) => key && !this.lab.visit.isLocked(key));
  }

  inside([x, y]) {
    const {left, top, width, height} = this.chart.view;
    return x >= left - 1 && x <= left + width + 1 && y >= top - 1 && y <= top + height + 1;
  }

  /** The values under a pixel, kept on the plot, with no more digits than a pixel can tell. */
  valuesAt([px, py]) {
    const {left, top, width, height, toValues} = this.chart.view;
    const [x, y] = [clamp(px, left, left + width), clamp(py, top, top + height)];
    const next = toValues(x + 1, y + 1);
    return toValues(x, y).map((value, i) => {
      const places = Math.ceil(-Math.log10(Math.abs(next[i] - value)));
      return Number(value.toFixed(clamp(places, 0, 20)));
    });
  }

  /** A handle's place: the state's, which is ahead of the frame in a drag, unless that is off the chart. */
  pixelsOf({x, y, at}) {
    const ahead = this.chart.view.toPixels(this.lab.visit.values[x] ?? at[0], this.lab.visit.values[y] ?? at[1]);
    return this.inside(ahead) ? ahead : this.chart.view.toPixels(...at);
  }

  place() {
    if (!this.chart.view) return;
    const put = (node, pixels) => {
      node.hidden = !this.inside(pixels);
      node.style.translate = `${pixels[0]}px ${pixels[1]}px`;
    };
    while (this.rings.length > this.handles.length) this.rings.pop().remove();
    this.handles.forEach((handle, i) => {
      const ring = (this.rings[i] ??= this.addRing(i));
      put(ring, this.pixelsOf(handle));
      ring.style.color = cssColor(handle.color);
      ring.dataset.handle = handle.x ?? handle.y;
      ring.setAttribute("aria-label", `${handle.label}. ${this.lab.words.handleKeys}`);
    });
    if (!this.editable) return void (this.cursor.hidden = true);
    this.selected = clamp(this.selected, 0, this.points.length - 1);
    const {view} = this.chart;
    const point = this.points[this.selected];
    const middle = [view.left + view.width / 2, view.top + view.height / 2];
    const pixels = point ? view.toPixels(point[0], point[1]) : middle;
    put(this.cursor, this.inside(pixels) ? pixels : middle);
  }

  addRing(index) {
    const onkeydown = (event) => {
      const handle = this.handles[index];
      const pixels = this.nudged(event, this.pixelsOf(handle));
      if (pixels) this.moveHandle(handle, pixels);
    };
    const ring = h("div.handle", {tabindex: 0, role: "application", onkeydown});
    return this.chart.box.appendChild(ring);
  }

  nudged(event, [x, y]) {
    if (!ARROWS[event.key]) return null;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key].map((unit) => unit * (event.shiftKey ? 25 : 5));
    return [x + dx, y + dy];
  }

  moveHandle(handle, pixels) {
    const values = this.valuesAt(pixels);
    [handle.x, handle.y].forEach((key, i) => key && this.lab.visit.change(key, this.lab.controls.fit(key, values[i])));
    this.place();
  }

  press(event) {
    if (event.button || !this.chart.view || this.chart.zooming) return;
    const origin = this.chart.box.getBoundingClientRect();
    const pixelsOf = (e) => [e.clientX - origin.left, e.clientY - origin.top];
    const start = pixelsOf(event);
    const distance = ([x, y]) => Math.hypot(x - start[0], y - start[1]);
    const nearest = (places, slack = 0) => {
      const distances = places.map(distance);
      const least = Math.min(...distances);
      return least <= (REACH_PX[event.pointerType] ?? 14) + slack ? distances.indexOf(least) : -1;
    };
    const handles = this.handles.filter((handle) => this.isFree(handle));
    const handle = handles[nearest(handles.map((one) => this.pixelsOf(one)), 4)];
    const point = this.editable ? nearest(this.points.map(([x, y]) => this.chart.view.toPixels(x, y))) : -1;
    const adding = this.editable && typeof this.tool === "number";
    let move, tap;
    if (handle) move = (pixels) => this.moveHandle(handle, pixels);
    else if (point >= 0 && !adding) {
      this.selected = point;
      this.remember();
      if (this.tool === "erase") this.erase();
      move = this.tool === "erase" ? () => {} : (pixels) => this.movePoint(pixels);
    } else if (!this.inside(start)) return;
    else if (adding) tap = () => this.add(start, this.tool);
    else {
      const follower = handles.find((one) => one.follows);
      tap = () => follower && this.moveHandle(follower, start);
      // A finger has to be able to scroll the page.
      if (follower && event.pointerType === "mouse") move = (pixels) => this.moveHandle(follower, pixels);
    }
    this.dragging = !!move;
    const gesture = new AbortController();
    const listen = (type, listener) =>
      addEventListener(type, (e) => e.pointerId === event.pointerId && listener(e), {signal: gesture.signal});
    const end = (e) => {
      gesture.abort();
      this.dragging = false;
      if (e.type === "pointerup" && distance(pixelsOf(e)) < TAP_PX) tap?.();
    };
    listen("pointermove", (e) => move?.(pixelsOf(e)));
    listen("pointerup", end);
    listen("pointercancel", end);
  }

  remember() {
    this.undone = [...this.undone.slice(-MOST_UNDOS), this.lab.visit.values[this.editable.key]];
  }

  write(points) {
    this.lab.visit.change(this.editable.key, points);
    this.place();
  }

  movePoint(pixels) {
    const point = this.points[this.selected];
    this.write(this.points.with(this.selected, [...this.valuesAt(pixels), point[2]]));
  }

  add(pixels, kind) {
    if (this.points.length >= this.lab.visit.spec(this.editable.key).most) {
      return this.lab.notices.refuse(this.lab.words.tooManyPoints);
    }
    this.remember();
    this.selected = this.points.length;
    this.write([...this.points, [...this.valuesAt(pixels), kind]]);
  }

  erase() {
    this.write(this.points.toSpliced(this.selected, 1));
  }

  pointKey(event) {
    const count = this.points.length;
    const here = this.cursor.style.translate.split(" ").map(parseFloat);
    const to = this.nudged(event, here);
    const turn = {Enter: event.shiftKey ? -1 : 1, "]": 1, "[": -1}[event.key];
    if (this.editable.classes[event.key - 1]) this.add([here[0] + 10, here[1] + 10], event.key - 1);
    else if (!count) return;
    else if (turn) this.selected = (this.selected + turn + count) % count;
    else if (to || event.key === "Delete" || event.key === "Backspace") {
      if (!event.repeat) this.remember();
      if (to) this.movePoint(to);
      else this.erase();
    }
    this.place();
  }

  drawToolbar() {
    const {editable, lab} = this;
    this.toolbar.hidden = !editable;
    if (!editable || same(editable.classes, this.classes)) return;
    this.classes = editable.classes;
    const tools = [
      ["move", lab.words.move, lab.words.move],
      ...editable.classes.map((kind, k) => [k, ["+", swatch(kind)], `${lab.words.add}: ${kind.name}`]),
      ["erase", lab.words.erase, lab.words.erase],
    ];
    const choose = (tool) => {
      this.tool = this.chart.box.dataset.tool = tool;
      buttons.forEach((node, i) => node.setAttribute("aria-pressed", tools[i][0] === tool));
    };
    const buttons = tools.map(([tool, face, name]) =>
      button(face, () => choose(tool), "segment", {"aria-label": name, title: name, "data-point-tool": tool}),
    );
    const replace = (points) => () => {
      this.remember();
      this.write(points);
    };
    choose(tools.some(([tool]) => tool === this.tool) ? this.tool : "move");
    this.toolbar.dataset.control = editable.key;
    this.toolbar.ariaLabel = lab.visit.spec(editable.key).label;
    this.cursor.ariaLabel = lab.words.pointKeys;
    fill(
      this.toolbar,
      h("span.name", {}, this.toolbar.ariaLabel),
      iconButton("undo", lab.words.undo, () => this.undone.length && this.write(this.undone.pop())),
      iconButton("reset", lab.words.resetPoints, replace(null)),
      iconButton("close", lab.words.clearPoints, replace([])),
      h("span.segments", {}, buttons),
    );
    fill(lab.controls.elementOf(editable.key), this.toolbar);
  }
}
