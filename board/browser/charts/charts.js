// One chart: a Plotly plot over its field, redrawn as little as its changes allow.

import {button, fill, h, same, setText, swatch} from "../dom.js";
import {exportChart} from "./export.js";
import {Field} from "./field.js";
import {moveTrace, structure} from "./move.js";
import {color, styled} from "./palette.js";
import {Pointers} from "./pointers.js";
import {phone} from "./tabs.js";

// A phone's chart is small, and is held close.
const PHONE_MARKERS = 0.75;

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  showAxisDragHandles: false,
  typesetMath: false,
  plotGlPixelRatio: Math.max(1, devicePixelRatio),
  doubleClick: false,
};

/** Converts between an axis's values and shares of its length. */
function scaleOf({range: [low, high], type}) {
  const [forward, back] = type === "log" ? [Math.log10, (v) => 10 ** v] : [Number, Number];
  return {
    share: (value) => (forward(value) - low) / (high - low),
    value: (share) => back(low + share * (high - low)),
  };
}

export class ChartPanel {
  constructor(lab, key, kind) {
    Object.assign(this, {lab, key, Plotly: lab.library.for(kind)});
    this.field = new Field();
    this.plot = h("div.plot", {role: "img"});
    this.box = h("div.chart", {"data-chart": key}, this.field.element, this.plot);
    this.title = h("span.panel-title");
    this.legend = h("span.legend");
    this.unzoom = button(lab.words.resetZoom, () => this.resetZoom(), "chip.unzoom", {hidden: true});
    const save = (format) =>
      button(format.toUpperCase(), () => exportChart(this, format), "tool", {
        "data-export": format,
        title: lab.words.savePicture,
      });
    this.zoom = button(lab.words.zoom, () => this.armZoom(!this.zooming), "tool", {"data-zoom": true, title: lab.words.zoomHow});
    this.revision = 1;
    this.pointers = new Pointers(lab, this);
    this.element = h(
      "figure.panel",
      {},
      h("figcaption", {}, this.title, this.legend),
      this.box,
      h("div.chart-tools", {}, this.zoom, save("png"), save("svg")),
      this.unzoom,
    );
    this.observer = new ResizeObserver(() => {
      if (this.size && !same(this.size, this.measure())) this.draw(new Set(["plot"]));
    });
    this.observer.observe(this.box);
  }

  part(name) {
    return this.lab.parts[`${this.key}:${name}`];
  }

  measure() {
    return [this.box.clientWidth, this.box.clientHeight];
  }

  get traces() {
    return Array.from({length: this.part("plot").marks}, (_, i) => this.part(i));
  }

  /** `changed` names the parts that differ from those on show; it is null when all may. */
  draw(changed) {
    if (!this.part("plot")) return;
    const has = (name) => !changed || changed.has(name);
    if (has("head")) this.drawHead();
    if (has("ground")) this.field.prepare(this.part("ground"));
    if (has("ground") || has("shades")) this.field.paint(this.part("shades"));
    if (has("editable")) this.pointers.drawToolbar();
    const traces = this.traces;
    const moved = traces.map((_, i) => i).filter((i) => has(String(i)));
    if (has("plot") || !this.size || moved.some((i) => structure(traces[i]) !== this.structures[i])) this.redraw(traces);
    else for (const i of moved) moveTrace(this.plot, i, this.styled(traces[i]));
    if (has("ground")) this.place();
    else if (has("handles") || has("editable")) this.pointers.place();
  }

  styled(trace) {
    return styled(trace, this.scale * (phone.matches && trace.mode === "markers" ? PHONE_MARKERS : 1));
  }

  drawHead() {
    const {title, legend, summary} = this.part("head");
    setText(this.title, title);
    this.plot.setAttribute("aria-label", summary);
    if (same(legend, this.entries)) return;
    this.entries = legend;
    fill(this.legend, legend.map((entry) => h("span", {}, swatch(entry), entry.name)));
  }

  layout([width, height], scale) {
    const {layout: given, equal} = this.part("plot");
    const layout = styled(structuredClone(given), scale);
    const {margin, xaxis, yaxis} = layout;
    for (const side in margin) margin[side] = Math.round(margin[side] * scale);
    if (equal && xaxis) {
      const shape = (xaxis.range[1] - xaxis.range[0]) / (yaxis.range[1] - yaxis.range[0]);
      const [across, down] = [width - margin.l - margin.r, height - margin.t - margin.b];
      const [spareX, spareY] = [Math.max(0, across - down * shape), Math.max(0, down - across / shape)];
      for (const side of "lr") margin[side] += Math.round(spareX / 2);
      margin.b += Math.round(spareY);
    }
    // A narrow 3-D view would cut off its own axes.
    const eye = layout.scene?.camera.eye;
    for (const axis in eye) eye[axis] *= Math.max(1, (1.12 * height) / width);
    return Object.assign(layout, {
      width,
      height,
      margin: {...margin, autoexpand: false},
      font: {family: getComputedStyle(this.box).fontFamily, size: 16 * scale, color: color("ink")},
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
      hovermode: false,
      dragmode: this.zooming ? "zoom" : false,
      uirevision: this.revision,
    });
  }

  redraw(traces) {
    const size = this.measure();
    if (Math.min(...size) < 20) return void (this.size = [0, 0], this.structures = []);
    this.size = size;
    this.scale = parseFloat(getComputedStyle(this.box).fontSize) / 16;
    this.structures = traces.map(structure);
    // Plotly puts the uid into the mark's class, where a style can find its name.
    const data = traces.map((trace, i) => ({...this.styled(trace), uid: `${i}_${trace.meta ?? ""}_`}));
    const fresh = !this.plot.on;
    this.Plotly.react(this.plot, data, this.layout(size, this.scale), CONFIG);
    if (fresh) this.plot.on("plotly_relayout", () => this.turned());
    this.zoom.hidden = !this.plot.layout.xaxis;
    this.place();
  }

  /** Lays the field and the handles over the plot's axes, as zoom and size have left them. */
  place() {
    const {xaxis, yaxis, margin, width, height} = this.plot.layout ?? {};
    if (!xaxis) return;
    const [x, y] = [scaleOf(xaxis), scaleOf(yaxis)];
    const view = (this.view = {
      left: margin.l,
      top: margin.t,
      width: width - margin.l - margin.r,
      height: height - margin.t - margin.b,
      toPixels: (u, v) => [view.left + x.share(u) * view.width, view.top + (1 - y.share(v)) * view.height],
      toValues: (px, py) => [x.value((px - view.left) / view.width), y.value(1 - (py - view.top) / view.height)],
    });
    const whole = this.part("plot")?.layout ?? {};
    this.unzoom.hidden = same([xaxis.range, yaxis.range], [whole.xaxis?.range, whole.yaxis?.range]);
    this.field.place(view);
    this.pointers.place();
  }

  /** The next drag, and only that one, draws a box to zoom to. */
  armZoom(on) {
    this.zoom.ariaPressed = this.zooming = on;
    this.box.classList.toggle("zooming", on);
    this.draw(new Set(["plot"]));
  }

  /** The learner has zoomed, or turned a 3-D view. */
  turned() {
    this.adjusted = true;
    if (this.zooming) setTimeout(() => this.armZoom(false));
    this.place();
  }

  resetZoom() {
    if (!this.adjusted && !this.zooming) return;
    this.adjusted = false;
    this.revision += 1;
    this.armZoom(false);
  }

  remove() {
    this.observer.disconnect();
    this.pointers.toolbar.remove();
    this.element.remove();
    this.Plotly.purge(this.plot);
  }
}
