// Everything on the board that is cut off, or that would need scrolling to be seen.
() => {
  const found = [];
  const name = (node) => `${node.className || node.tagName} “${node.textContent.slice(0, 40)}”`;
  const phone = innerWidth <= 820;
  const boxes = ".column, .verdict, .numbers, .panel, .readouts dd, .scroller:not(.scrolls), .lab";
  for (const node of document.querySelectorAll(phone ? ".panel, .lab" : boxes + ", .top nav, .tabs")) {
    const [across, down] = [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight];
    if (across > 2 || down > 3) found.push(`${name(node)} overflows by ${across} × ${down}`);
  }
  for (const chart of document.querySelectorAll("[data-chart]")) {
    if (phone && !chart.closest(".current")) continue;
    const box = chart.getBoundingClientRect();
    if (!chart.querySelector(".main-svg") || box.height < 70) found.push(`${chart.dataset.chart} is blank`);
    const [field, axis] = [".field:not([hidden])", ".xlines-above"].map((s) => chart.querySelector(s)?.getBoundingClientRect());
    if (field && axis?.width && Math.abs(field.right - axis.right) > 3) found.push(`${chart.dataset.chart}: the field is off its axes`);
    for (const text of chart.querySelectorAll(".g-xtitle text, .g-ytitle text, .xtick text, .ytick text")) {
      const {left, right, top, bottom} = text.getBoundingClientRect();
      const out = Math.max(box.left - left, right - box.right, box.top - top, bottom - box.bottom);
      if (text.textContent && out > 4) found.push(`${chart.dataset.chart}: “${text.textContent}” is cut off`);
    }
  }
  const lab = document.querySelector(".lab").getBoundingClientRect();
  if (!phone && lab.height > innerHeight + 1) found.push("the board is taller than the screen");
  return found;
};
