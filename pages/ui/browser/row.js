/** Charts side by side, with nothing to drag. */

import { Plot } from "./plot.js";
import { loadPlotly } from "./plotly.js";

/** @type {WeakMap<HTMLElement, Plot[]>} */
const mounted = new WeakMap();

/**
 * @param {import("./types.js").Component} component
 * @param {{charts: {figure: import("./types.js").Figure, alt: string}[], height: number, words: import("./types.js").Words}} content
 */
export default async function row({ parentElement: host, data }, { charts, height, words }) {
  host.classList.add("lr-charts");
  host.style.minHeight = host.style.gridAutoRows = `${height}px`;
  const Plotly = await loadPlotly(data.plotly);
  const plots = mounted.get(host)?.filter((plot) => plot.root.isConnected) ?? [];
  mounted.set(host, plots);
  if (plots.length !== charts.length) {
    plots.splice(charts.length);
    while (plots.length < charts.length) plots.push(new Plot(Plotly, words, null));
    host.replaceChildren(...plots.map((plot) => plot.root));
  }
  for (const [at, { figure, alt }] of charts.entries()) {
    plots[at].describe(alt);
    plots[at].show(figure);
  }
}
