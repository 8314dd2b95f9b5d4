/** One chart on any page, with optional points to drag. */

import { Channel } from "./channel.js";
import { Plot } from "./plot.js";
import { loadPlotly } from "./plotly.js";

/** @type {WeakMap<HTMLElement, {plot: Plot, channel: Channel}>} */
const mounted = new WeakMap();

/**
 * Gestures wait their turn in order, and only the moves of one drag replace each other.
 * @param {Channel} channel
 * @returns {import("./types.js").Gestures}
 */
function editing(channel) {
  let count = 0;
  const send = (/** @type {object} */ gesture, name = `gesture-${count++}`) =>
    channel.send({ set: { [name]: gesture } });
  return {
    move: (move) => send({ move }, move.gesture),
    release: () => send({ release: true }),
    remove: (remove) => send({ remove }),
    click: (click) => send({ click }),
  };
}

/**
 * @param {import("./types.js").Component} component
 * @param {any} content
 */
export default async function chart(component, content) {
  const host = component.parentElement;
  host.style.height = `${content.height}px`;
  const Plotly = await loadPlotly(component.data.plotly);
  let view = mounted.get(host);
  if (!view?.plot.root.isConnected) {
    const channel = new Channel();
    const pick = (/** @type {unknown} */ value) => channel.send({ pick: value });
    const gestures = content.handles ? editing(channel) : { pick };
    const plot = new Plot(Plotly, content.words, content.listens ? gestures : null);
    host.replaceChildren(plot.root);
    view = { plot, channel };
    mounted.set(host, view);
  }
  view.channel.received(component);
  view.plot.describe(content.alt);
  view.plot.show(content.figure);
  // While a drag is under way, the answer is older than the handle.
  if (view.channel.idle) view.plot.overlay.place(content.handles ?? []);
}
