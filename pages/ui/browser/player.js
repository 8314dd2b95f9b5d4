/** The live view on Train. It draws what Python sends, and reports what the visitor does. */

import { showAddress } from "./address.js";
import { Channel } from "./channel.js";
import { Controls, toggle } from "./controls.js";
import { button, element, refill, setText } from "./dom.js";
import { showStep, Verdict } from "./panels.js";
import { Playback } from "./playback.js";
import { loadPlotly } from "./plotly.js";
import { Stage } from "./stage.js";

/** @param {number} value */
const brief = (value) => String(Number(value.toPrecision(5))).replace("-", "−");

class Player {
  /** @type {any} */
  parts = {};
  channel = new Channel(() => ({ have: [this.parts.data?.stamp, this.parts.bowl?.stamp] }));
  verdict = new Verdict();
  refusals = element("p", { class: "lr-refusal", role: "alert" });
  step = element("div", { class: "lr-step" });
  experiments = element("div", { class: "lr-row lr-experiments", "data-part": "advice" });
  lesson = element("p", { class: "lr-lesson" });
  notes = element("p", { class: "lr-notes" });

  /**
   * @param {any} Plotly
   * @param {any} words
   */
  constructor(Plotly, words) {
    this.words = words;
    this.controls = new Controls(words, this.set);
    this.stage = new Stage(Plotly, words, (message) => this.channel.send(message));
    this.playback = new Playback(words, this.#draw, () => {
      if (this.parts.look.step !== null) this.set({ step: String(this.playback.iteration) });
    });
    this.hand = toggle(words.hand, (on) => this.set({ hand: on ? "1" : "0" }));
    this.hand.dataset.part = "hand";
    this.arithmetic = toggle(words.arithmetic, (on) => {
      if (on) this.playback.rest(this.playback.atEnd ? 0 : undefined);
      this.set({ step: on ? String(this.playback.iteration) : "" });
    });
    this.playback.root.append(this.arithmetic);
    this.pin = toggle(words.pin, () => this.channel.send({ pin: true }));
    this.progress = element("progress", { "aria-label": words.running });
    const tools = element("span", { class: "lr-row lr-tools" }, this.hand, this.pin);
    this.root = element(
      "div",
      { class: "lr-widgets lr-player" },
      this.controls.main,
      element("div", { class: "lr-row lr-options" }, ...this.controls.options, tools),
      this.controls.more,
      this.refusals,
      element("div", { class: "lr-answer" }, this.verdict.root, this.progress),
      ...this.stage.figures,
      this.playback.root,
      this.step,
      this.experiments,
      this.lesson,
      this.notes,
    );
  }

  set = (/** @type {Record<string, string>} */ values) => this.channel.send({ set: values });

  /** @param {any} content */
  show(content) {
    const before = this.parts;
    for (const name of ["data", "bowl"]) {
      if (content[name].stamp === before[name]?.stamp) content[name] = before[name];
    }
    const running = content.progress !== undefined;
    const otherData = content.data.view !== before.data?.view;
    if (running && !otherData) Object.assign(content, { frames: before.frames });
    this.parts = content;
    const { look, frames, panel } = content;

    this.root.classList.toggle("lr-by-hand", look.hand);
    this.root.classList.toggle("lr-stepping", look.step !== null);
    this.root.ariaBusy = String(running);
    this.progress.value = content.progress ?? 0;
    for (const part of this.root.querySelectorAll("[data-part]")) {
      part.classList.toggle("lr-gone", content.hidden.includes(part.dataset.part));
    }
    this.stage.show(content, this.channel.idle);
    this.playback.load(frames?.figure.data[0].x ?? [0], otherData && look.step === null);
    if (before.look?.hand && !look.hand && !otherData) {
      this.playback.rest(0);
      this.playback.play();
    }
    const waiting = { headline: this.words.running, text: "", equations: [], actions: [] };
    this.verdict.show(panel ?? waiting, this.set);
    this.#showText(content);
    if (!this.channel.idle) return;
    this.controls.show(content.controls, content.refused);
    showAddress(content.query);
    if (content.unfinished) this.channel.askAgain();
  }

  /** @param {any} content */
  #showText({ look, pinned, refused, step, experiments, lesson, data, bowl }) {
    this.hand.ariaPressed = String(look.hand);
    this.arithmetic.ariaPressed = String(look.step !== null);
    this.pin.ariaPressed = String(pinned);
    setText(this.refusals, Object.values(refused).join(" "));
    showStep(this.step, step);
    refill(this.experiments, experiments.length, () => [
      element("strong", {}, this.words.tryThis),
      ...experiments.map((/** @type {string[]} */ [experiment, title]) =>
        button(title, () => this.channel.send({ experiment })),
      ),
    ]);
    for (const [at, [, , active]] of experiments.entries()) {
      this.experiments.children[at + 1].ariaPressed = String(active);
    }
    setText(this.lesson, lesson);
    setText(this.notes, `${data.notes} ${bowl.note}`.trim());
  }

  #draw = () => {
    const { position, iteration, readout, scrubber } = this.playback;
    const { frames } = this.parts;
    this.stage.draw(position);
    if (!frames) return setText(readout, "");
    const frame = Math.floor(position);
    const shown = [`${this.words.iteration} ${iteration.toLocaleString("en")}`];
    if (frames.line) {
      const [b, w] = frames.line[frame].map(brief);
      shown.push(`w ${w}`, `b ${b}`);
    }
    shown.push(`${this.words.lossValue} ${brief(frames.figure.data[0].y[frame])}`);
    setText(readout, shown.join(" · "));
    scrubber.ariaValueText = shown[0];
  };
}

/** @type {WeakMap<HTMLElement, Player>} */
const mounted = new WeakMap();

/**
 * @param {import("./types.js").Component} component
 * @param {any} content
 */
export default async function player(component, content) {
  const host = component.parentElement;
  const Plotly = await loadPlotly(component.data.plotly);
  let view = mounted.get(host);
  const { words } = content.data;
  if (!view?.root.isConnected && !(words && content.bowl.figure)) {
    // This answer builds on parts that an earlier view had, so ask for all of them.
    component.setTriggerValue("message", { id: String(Date.now()) });
    return;
  }
  if (!view?.root.isConnected || (words && words.play !== view.words.play)) {
    view = new Player(Plotly, words);
    host.replaceChildren(view.root);
    mounted.set(host, view);
  }
  view.channel.received(component);
  view.show(content);
}
