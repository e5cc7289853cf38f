// Gives a scatter trace new points, using Plotly's own calculation and drawing for that trace alone.
//
// This is the only place that touches Plotly's private parts. Its public `animate` first re-reads
// every trace and the layout, which is nine tenths of its time. requirements.txt pins Plotly for
// this file's sake, and a browser test compares every scene's result with a full redraw.

/** What `moveTrace` cannot change: everything but a scatter trace's arrays. */
export const structure = (trace) =>
  trace.type === "scatter" ? JSON.stringify(trace, (_, value) => (Array.isArray(value) ? 0 : value)) : NaN;

function copyArrays(from, to) {
  for (const [key, value] of Object.entries(from)) {
    if (Array.isArray(value)) to[key] = value;
    else if (typeof value === "object" && to[key]) copyArrays(value, to[key]);
  }
}

export function moveTrace(plot, index, trace) {
  const full = plot._fullData[index];
  // The input too, which Plotly reads again after a zoom.
  copyArrays(trace, plot.data[index]);
  copyArrays(trace, full);
  full._length = Math.min(trace.x.length, trace.y.length);
  const points = (plot.calcdata[index] = full._module.calc(plot, full));
  Object.assign(points[0], {t: {}, trace: full});
  full._module.basePlotModule.plot(plot, [index], {duration: 0});
}
