/** Loading Plotly from this server, and dressing figures in the page's theme. */

import { element, stylesLoaded } from "./dom.js";

/** @type {Promise<any> | undefined} */
let loading;

/** @param {string} address */
async function fetchPlotly(address) {
  // The server sends no expiry date, so a script tag would download it on every visit.
  const response = await fetch(new URL(address, document.baseURI), { cache: "force-cache" });
  const src = URL.createObjectURL(await response.blob());
  await new Promise((onload) => {
    document.head.append(Object.assign(element("script", { src }), { onload }));
  });
  await stylesLoaded;
  return /** @type {any} */ (window).Plotly;
}

/** @param {string} address */
export function loadPlotly(address) {
  loading ??= fetchPlotly(address);
  return loading;
}

export const MARGIN = { l: 56, r: 12, t: 26, b: 40 };
// Plotly draws a chart again whenever it has to widen a margin.
const ROOMY = { l: 68, r: 26, t: 42, b: 50 };
const GRID = "rgba(133, 139, 150, 0.2)";

/** @param {HTMLElement} host */
export function themeOf(host) {
  const style = getComputedStyle(host);
  const [color, family, paper] = ["text-color", "font", "background-color"].map((name) =>
    style.getPropertyValue(`--st-${name}`),
  );
  return { color, family, paper };
}

/**
 * @param {any} layout
 * @param {ReturnType<typeof themeOf>} theme
 * @param {boolean} fixed Whether an overlay relies on the margins.
 */
export function themed(layout, { color, family, paper }, fixed) {
  const axis = {
    gridcolor: GRID,
    linecolor: GRID,
    automargin: !fixed,
    exponentformat: "power",
    minexponent: 5,
    title: { standoff: 8 },
  };
  const side = { gridcolor: "#a9adb5", showbackground: false, showspikes: false };
  // A fixed margin has room for one row of the legend, so any more go down into the chart.
  const growth = fixed ? { yref: "container", yanchor: "top" } : { yanchor: "bottom" };
  const template = {
    layout: {
      font: { color, family, size: 12 },
      paper_bgcolor: paper,
      plot_bgcolor: paper,
      margin: fixed ? { ...MARGIN, autoexpand: false } : ROOMY,
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: side, yaxis: side, zaxis: side },
      legend: { orientation: "h", x: 0, y: 1, bgcolor: "rgba(0,0,0,0)", ...growth },
      modebar: { bgcolor: paper, color: "#858b96", activecolor: color },
      hovermode: "closest",
    },
  };
  // A finger on a chart must still scroll the page.
  const touch = matchMedia("(pointer: coarse)").matches ? { dragmode: false } : {};
  return { ...touch, ...structuredClone(layout), template };
}
