// Logs when a chart's drawing changes on screen, and when the pointer acts.
(chart) => {
  const probe = (window.probe ??= {});
  probe.chart = chart;
  probe.clear = () => (probe.log = {paints: [], anyPaints: [], downs: [], moves: []});
  probe.clear();
  if (probe.watching) return;
  probe.watching = true;

  // A message posted from requestAnimationFrame arrives once that frame has been painted.
  const pending = new Set();
  const channel = new MessageChannel();
  channel.port1.onmessage = ({data}) => probe.log[data].push(performance.now());
  const changed = (node) => {
    const element = node.closest ? node : node.parentElement;
    for (const [name, selector] of [["paints", probe.chart], ["anyPaints", ".panel, .js-plotly-plot"]]) {
      if (pending.has(name) || !element?.closest(selector)) continue;
      pending.add(name);
      requestAnimationFrame(() => (pending.delete(name), channel.port2.postMessage(name)));
    }
  };
  const differs = (r) => r.type !== "attributes" || r.oldValue !== r.target.getAttribute(r.attributeName);
  new MutationObserver((records) => records.filter(differs).forEach((r) => [r.target, ...r.addedNodes].forEach(changed))).observe(
    document,
    {subtree: true, childList: true, characterData: true, attributeOldValue: true, attributeFilter: ["d", "href", "src", "transform", "points"]},
  );
  const canvases = [[CanvasRenderingContext2D, "putImageData"], [WebGLRenderingContext, "clear"]];
  for (const [{prototype}, name] of canvases) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      changed(this.canvas);
      return draw.apply(this, values);
    };
  }
  addEventListener("pointerdown", (event) => probe.log.downs.push(event.timeStamp), true);
  addEventListener("pointermove", (event) => probe.log.moves.push(event.timeStamp), true);
};
