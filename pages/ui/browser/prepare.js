/** Fetches Plotly and the live view before any chart needs them. */

import { loadPlotly } from "./plotly.js";

/** @param {import("./types.js").Component} component */
export default function prepare(component) {
  loadPlotly(component.data.plotly);
  import("./player.js");
}
