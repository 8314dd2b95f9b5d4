/** The player's three charts, and what moves on them. */

import { menu, offer, toggle } from "./controls.js";
import { element, setText } from "./dom.js";
import { Plot } from "./plot.js";

/** @typedef {import("./types.js").Mark} Mark */

const TRAIL = [1, 2, 3, 5, 8, 13, 21, 34];
const DOTTED_STEPS = 60;
const BOWL_REDRAW_MS = 120;

/**
 * A series at a position that may lie between two frames.
 * @param {(frame: number) => number} valueAt
 * @param {number} position
 */
function between(valueAt, position) {
  const [frame, share] = [Math.floor(position), position % 1];
  return share ? valueAt(frame) * (1 - share) + valueAt(frame + 1) * share : valueAt(frame);
}

/**
 * @param {number[][]} terms
 * @param {number[]} weights
 */
const heights = (terms, weights) =>
  terms.map((row) => row.reduce((sum, term, at) => sum + term * weights[at], 0));

export class Stage {
  /** The latest of each part that Python sent. @type {any} */
  parts = {};
  /** @type {Record<string, {plot: Plot, title: HTMLElement}>} */
  #panes = {};
  #bowlTimer = 0;

  /**
   * @param {any} Plotly
   * @param {any} words
   * @param {(message: object) => void} send
   */
  constructor(Plotly, words, send) {
    this.words = words;
    const set = (/** @type {object} */ values) => send({ set: values });
    const start = (/** @type {import("./types.js").Point} */ { x, y }) => {
      if (this.#canMoveStart) send({ start: [x, y] });
    };
    const line = () => send({ line: this.#panes.fit.plot.overlay.handles });
    this.scale = menu(words.scale, words.choices.scale, (scale) => set({ scale }));
    this.bowl = toggle(words.bowl, (on) => set({ bowl: Number(on) }));
    this.pair = ["across", "up"].map((name) =>
      menu(words[name], [], () => set({ pair: this.#chosenPair() })),
    );
    const pane = (
      /** @type {string} */ name,
      /** @type {any} */ gestures,
      /** @type {Node[]} */ ...tools
    ) => {
      const [plot, title] = [new Plot(Plotly, words, gestures), element("strong")];
      this.#panes[name] = { plot, title };
      return element(
        "figure",
        { "data-chart": name },
        element("figcaption", {}, title, ...tools),
        plot.root,
      );
    };
    this.figures = [
      pane("fit", { move: line }),
      pane("loss", {}, this.scale),
      pane("surface", { move: start, click: start }, ...this.pair, this.bowl),
    ];
  }

  get #canMoveStart() {
    return !this.parts.hidden.includes("handles");
  }

  /** Choosing the parameter that the other axis has swaps the two. */
  #chosenPair() {
    const chosen = this.pair.map((select) => select.value);
    return (chosen[0] === chosen[1] ? this.parts.bowl.pair.toReversed() : chosen).join();
  }

  /**
   * @param {any} parts
   * @param {boolean} idle Whether no newer answer is on its way.
   */
  show(parts, idle) {
    this.parts = parts;
    const { data, bowl, frames, look, panel } = parts;
    const equations = panel?.equations.map(
      (/** @type {string[]} */ [, name, text]) => `${name}: ${text}.`,
    );
    const shown = { fit: data, loss: frames, surface: bowl };
    for (const [name, { plot, title }] of Object.entries(this.#panes)) {
      const part = shown[/** @type {keyof typeof shown} */ (name)];
      setText(title, part?.title ?? "");
      plot.describe(part?.alt ?? equations?.join(" ") ?? "");
      plot.root.style.visibility = part ? "" : "hidden";
      plot.show(part?.figure, data.view);
    }
    this.scale.value = look.scale;
    this.bowl.ariaPressed = String(look.bowl);
    this.bowl.hidden = !bowl.pair;
    this.pair.forEach((select, at) => {
      offer(
        select,
        data.names.map((/** @type {string} */ name, /** @type {number} */ index) => [
          String(index),
          name,
        ]),
      );
      select.value = bowl.pair?.[at];
      select.hidden = data.names.length < 3;
    });
    if (idle && frames) this.#placeHandles();
  }

  #placeHandles() {
    const { data, frames } = this.parts;
    const colour = data.colours.start;
    const start = heights(data.moving.terms, frames.weights[0]);
    const grips = (data.grips ?? []).map((/** @type {number} */ id) => {
      const place = { x: data.moving.x[id], y: start[id] };
      return { id, ...place, colour, label: this.words.lineHandle, upright: true };
    });
    const [x, y] = frames.places.map((/** @type {number[]} */ values) => values[0]);
    const point = { id: "start", x, y, colour, label: this.words.startHandle };
    this.#panes.fit.plot.overlay.place(this.#canMoveStart ? grips : []);
    this.#panes.surface.plot.overlay.place(this.#canMoveStart ? [point] : []);
  }

  /**
   * Draw one moment of the run on all three charts.
   * @param {number} position
   */
  draw(position) {
    const { data, frames, look } = this.parts;
    if (!frames) {
      for (const { plot } of Object.values(this.#panes)) plot.overlay.draw([]);
      return;
    }
    const colour = data.colours.descent;
    const upTo = (/** @type {number[]} */ values) => [
      ...values.slice(0, Math.floor(position) + 1),
      between((frame) => values[frame], position),
    ];
    const curve = frames.figure.data[0];
    const [iterations, losses, x, y] = [curve.x, curve.y, ...frames.places].map(upTo);
    /** @type {(across: number[], up: number[]) => Mark} */
    const head = (across, up) => ({
      kind: "dots",
      x: across.slice(-1),
      y: up.slice(-1),
      colour,
      size: 10,
    });
    this.#panes.fit.plot.overlay.draw(look.hand ? this.#byHand() : this.#fitMarks(position));
    this.#panes.loss.plot.overlay.draw([head(iterations, losses)]);
    this.#panes.surface.plot.overlay.draw([
      { kind: "line", x, y, colour, size: 1.8 },
      { kind: "dots", x: x.slice(0, DOTTED_STEPS), y: y.slice(0, DOTTED_STEPS), colour, size: 4.5 },
      head(x, y),
    ]);
    if (this.parts.bowl.figure.layout.scene) this.#drawInBowl({ x: [x], y: [y], z: [losses] });
  }

  /** WebGL cannot be drawn over, and Plotly is too slow to redraw it at every frame. */
  #drawInBowl(/** @type {object} */ path) {
    const { plot } = this.#panes.surface;
    this.bowlPath = path;
    this.#bowlTimer ||= setTimeout(() => {
      this.#bowlTimer = 0;
      if (plot.chart.layout?.scene) plot.Plotly.restyle(plot.chart, this.bowlPath, [1]);
    }, BOWL_REDRAW_MS);
  }

  /**
   * @param {number[]} weights
   * @param {Partial<Mark>} style
   * @returns {Mark}
   */
  #fitted(weights, style) {
    const { moving, colours } = this.parts.data;
    const y = heights(moving.terms, weights);
    return { kind: moving.kind, x: moving.x, y, colour: colours.descent, size: 3, ...style };
  }

  /** @param {number} position */
  #fitMarks(position) {
    const { data, frames } = this.parts;
    /** @type {number[][]} */
    const all = frames.weights;
    const now = all[0].map((_, term) => between((frame) => all[frame][term], position));
    if (data.moving.kind === "dots") return [this.#fitted(now, { size: 5, opacity: 0.85 })];
    const earlier = TRAIL.filter((frame) => frame < position);
    return [
      ...earlier.map((frame) => this.#fitted(all[frame], { size: 1, opacity: 0.3 })),
      this.#fitted(all[0], { colour: data.colours.start, size: 1.5 }),
      this.#fitted(now, {}),
    ];
  }

  /** @returns {Mark[]} */
  #byHand() {
    const { data, frames, look } = this.parts;
    /** @type {{x: number[], y: number[], terms: number[][]}} */
    const rows = data.residuals;
    const [colour, line] = [data.colours.start, heights(rows.terms, frames.weights[0])];
    const x = rows.x.flatMap((place) => [place, place, Number.NaN]);
    const y = rows.y.flatMap((height, at) => [height, line[at], Number.NaN]);
    return [
      { kind: look.squares ? "squares" : "line", x, y, colour, size: 1, opacity: 0.6 },
      this.#fitted(frames.weights[0], { colour }),
    ];
  }
}
