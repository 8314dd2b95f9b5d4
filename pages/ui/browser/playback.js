/** Play, pause, step and scrub. The position is a frame number, with a fraction between frames. */

import { button, element, setText } from "./dom.js";

const SECONDS_PER_E_FOLD = 1.3;
const LONGEST_SECONDS = 10;

export class Playback {
  position = 0;
  /** The iteration at each frame. */
  iterations = [0];
  #request = 0;

  /**
   * @param {import("./types.js").Words} words
   * @param {() => void} moved
   * @param {() => void} rested
   */
  constructor(words, moved, rested) {
    this.words = words;
    this.moved = moved;
    this.rested = rested;
    this.toggle = button(words.play, () => (this.playing ? this.rest() : this.play()));
    this.toggle.className = "lr-play";
    const back = button(words.back, () => this.rest(Math.ceil(this.position) - 1));
    const forward = button(words.forward, () => this.rest(this.atEnd ? 0 : this.position + 1));
    this.scrubber = element("input", { type: "range", min: 0, "aria-label": words.scrubber });
    this.scrubber.oninput = () => this.rest(this.scrubber.valueAsNumber);
    this.readout = element("span", { class: "lr-readout" });
    const parts = [this.toggle, back, forward, this.scrubber, this.readout];
    this.root = element("div", { class: "lr-row lr-playback" }, ...parts);
  }

  get playing() {
    return Boolean(this.#request);
  }

  get atEnd() {
    return this.position >= this.iterations.length - 1;
  }

  get iteration() {
    return this.iterations[Math.floor(this.position)];
  }

  /**
   * Take a new run. A viewer who stopped part of the way stays at that frame.
   * @param {number[]} iterations
   * @param {boolean} toEnd
   */
  load(iterations, toEnd) {
    const position = toEnd || (this.atEnd && !this.playing) ? Infinity : this.position;
    if (toEnd) this.#stop();
    this.iterations = iterations;
    this.scrubber.max = iterations.length - 1;
    this.#go(position);
  }

  /** Equal times cover equal ratios of iterations, so the first big steps can be seen. */
  play() {
    const span = () => Math.log1p(this.iterations.at(-1) ?? 0);
    const glide = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    let reached = this.atEnd ? 0 : Math.log1p(this.iteration);
    let last = performance.now();
    const tick = (/** @type {number} */ now) => {
      const pace = Math.max(1 / SECONDS_PER_E_FOLD, span() / LONGEST_SECONDS);
      reached += (pace * Math.max(now - last, 0)) / 1000;
      last = now;
      if (reached >= span() || !this.root.isConnected) return this.rest(Infinity);
      const position = this.#frameAt(Math.expm1(reached));
      this.#request = requestAnimationFrame(tick);
      this.#go(glide ? position : Math.floor(position));
    };
    this.#stop();
    setText(this.toggle, this.words.pause);
    tick(last);
  }

  /** Stop at a whole frame. */
  rest(position = this.position) {
    this.#stop();
    this.#go(Math.floor(position));
    this.rested();
  }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    setText(this.toggle, this.words.play);
  }

  /** @param {number} iteration */
  #frameAt(iteration) {
    const next = this.iterations.findIndex((recorded) => recorded > iteration);
    const [from, to] = this.iterations.slice(next - 1, next + 1);
    return next - 1 + (iteration - from) / (to - from);
  }

  /** @param {number} position */
  #go(position) {
    this.position = Math.max(0, Math.min(position, this.iterations.length - 1));
    this.scrubber.value = this.position;
    this.moved();
  }
}
