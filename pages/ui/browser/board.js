/** Compare's tabs, and the answer, charts and table of the chosen view. */

import { showAddress } from "./address.js";
import { Channel } from "./channel.js";
import { button, element, refill, stylesLoaded, table } from "./dom.js";
import { Plot } from "./plot.js";
import { loadPlotly } from "./plotly.js";

class Board {
  channel = new Channel();
  #tabs = element("div", { class: "lr-row", role: "group" });
  #switch = element("input", { type: "checkbox", role: "switch" });
  #answer = element("p", { role: "status" });
  #progress = element("progress");
  #charts = element("div", { class: "lr-charts" });
  #table = element("div", { class: "lr-table", role: "region", tabindex: 0 });
  /** @type {Plot[]} */
  #plots = [];

  /** @param {import("./types.js").Words} words */
  constructor(words) {
    this.words = words;
    this.#tabs.ariaLabel = words.views;
    this.#progress.ariaLabel = words.running;
    this.#switch.onchange = () => this.channel.send({ set: { scaled: this.#switch.checked } });
    const scaling = element("label", {}, this.#switch, words.standardize);
    this.root = element(
      "div",
      { class: "lr-board" },
      element("div", { class: "lr-widgets lr-row" }, this.#tabs, scaling),
      this.#answer,
      this.#progress,
      this.#charts,
    );
  }

  /** @param {any} content */
  show({ views, chosen, scaled, query, answer, lesson, progress, table: cells }) {
    refill(this.#tabs, views, () => views.map(this.#tab));
    this.#press(chosen);
    this.#switch.parentElement.hidden = scaled === null;
    this.#switch.checked = scaled;
    refill(this.#answer, [answer, lesson], () => [element("strong", {}, answer), ` ${lesson}`]);
    this.#answer.hidden = !answer;
    this.#progress.hidden = progress === null;
    this.#progress.value = progress ?? 0;
    this.#showTable(cells);
    showAddress(query);
    if (progress !== null) this.channel.askAgain();
  }

  /**
   * @param {any} Plotly
   * @param {{charts: {figure: import("./types.js").Figure, alt: string}[], query: string}} content
   */
  draw(Plotly, { charts, query }) {
    const plots = this.#plots;
    this.#charts.hidden = !charts.length;
    for (const spare of plots.splice(charts.length)) spare.root.remove();
    while (plots.length < charts.length) {
      const plot = new Plot(Plotly, this.words, null);
      plots.push(plot);
      this.#charts.append(plot.root);
    }
    for (const [at, { figure, alt }] of charts.entries()) {
      plots[at].describe(alt);
      // Another view or dataset has another address, and starts with no zoom or hidden line.
      plots[at].show(figure, query);
    }
  }

  /** @param {{head: string[], rows: string[][], caption: string} | null} cells */
  #showTable(cells) {
    this.root.classList.toggle("lr-narrow-table", cells !== null && cells.head.length <= 3);
    if (!cells) return this.#table.remove();
    this.#table.ariaLabel = cells.caption;
    refill(this.#table, cells, () => [table(cells.head, cells.rows)]);
    if (!this.#table.isConnected) this.root.append(this.#table);
  }

  #tab = (/** @type {string[]} */ [view, title]) => {
    const choose = () => {
      this.channel.send({ set: { view } });
      this.#press(view);
    };
    return Object.assign(button(title, choose), { name: view });
  };

  /** @param {string} view */
  #press(view) {
    for (const tab of this.#tabs.children) tab.ariaPressed = String(tab.name === view);
  }
}

/** @type {WeakMap<HTMLElement, Board>} */
const mounted = new WeakMap();

/**
 * @param {import("./types.js").Component} component
 * @param {any} content
 */
export default async function board(component, content) {
  await stylesLoaded;
  const host = component.parentElement;
  let view = mounted.get(host);
  if (!view?.root.isConnected || view.words.views !== content.words.views) {
    view = new Board(content.words);
    host.replaceChildren(view.root);
    mounted.set(host, view);
  }
  view.channel.received(component);
  // The visitor has chosen again since this was asked for.
  if (!view.channel.idle) return;
  view.show(content);
  view.draw(await loadPlotly(component.data.plotly), content);
}
