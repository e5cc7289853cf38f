// A chart as a PNG or SVG file, with its title, legend, field and handles.

import {saveFile} from "../dom.js";
import {color, styled} from "./palette.js";

const SIZE = [900, 640];
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// A long title shrinks to fit the width. A Chinese character is as wide as two letters.
const titleSize = (title) => Math.min(20, 1800 / title.replace(/[\u3000-\uffff]/g, "mm").length);

export const exportChart = (chart, format) => chart.lab.busy(() => save(chart, format));

async function save(chart, format) {
  const {title, legend} = chart.part("head");
  const heading = 50 + 26 * Math.ceil(legend.length / 4);
  const layout = chart.layout([SIZE[0], SIZE[1] - heading], 1);
  const onScreen = chart.plot.layout;
  for (const axis of ["xaxis", "yaxis"]) if (layout[axis]) layout[axis].range = [...onScreen[axis].range];
  if (layout.scene) layout.scene.camera = onScreen.scene.camera;
  Object.assign(layout, {
    height: SIZE[1],
    margin: {...layout.margin, t: layout.margin.t + heading},
    title: {text: plain(title), x: 0.5, y: 0.975, yanchor: "top", font: {size: titleSize(title)}},
    showlegend: legend.length > 0,
    legend: {orientation: "h", x: 0.5, xanchor: "center", y: 1.01, yanchor: "bottom"},
    paper_bgcolor: color("paper"),
    images: chart.field.images(),
    // The page's web font does not travel with the file.
    font: {...layout.font, family: "Helvetica, Arial, sans-serif"},
  });
  const handles = (chart.part("handles") ?? []).map(({at: [x, y], color}) => ({
    x: [x],
    y: [y],
    mode: "markers",
    showlegend: false,
    marker: {symbol: "circle-open-dot", size: 20, color, line: {width: 3}},
  }));
  const data = [...chart.traces, ...handles].map((trace) => styled(trace, 1));
  const options = {format, width: SIZE[0], height: SIZE[1], scale: format === "png" ? 2 : 1};
  const address = await chart.Plotly.toImage({data, layout, config: {typesetMath: false}}, options);
  const {page, scene} = chart.lab.outline;
  saveFile(`${page.path}-${scene.id}-${chart.key}.${format}`, await (await fetch(address)).blob());
}
