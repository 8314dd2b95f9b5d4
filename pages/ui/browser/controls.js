/** The player's controls. They show what Python sends, and send back what was typed or dragged. */

import { button, element, refill, setText } from "./dom.js";

/** @typedef {(values: Record<string, string>) => void} SetValues */
/** @typedef {{min: number, max: number, step?: number, log?: boolean, whole?: boolean, limit?: number, hint?: string}} Slider */

/**
 * @param {HTMLSelectElement} select
 * @param {string[][]} choices Pairs of a value and its label.
 */
export function offer(select, choices) {
  refill(select, choices, () =>
    choices.map(([value, label]) => element("option", { value }, label)),
  );
}

/**
 * @param {string} label
 * @param {string[][]} choices
 * @param {(value: string) => void} change
 * @returns {HTMLSelectElement}
 */
export function menu(label, choices, change) {
  const select = element("select", { "aria-label": label });
  offer(select, choices);
  select.onchange = () => change(select.value);
  return select;
}

/**
 * A button that stays pressed.
 * @param {string} label
 * @param {(pressed: boolean) => void} change
 */
export function toggle(label, change) {
  const made = button(label, () => change(made.ariaPressed !== "true"));
  made.ariaPressed = "false";
  return made;
}

export class Controls {
  /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
  #fields = {};
  /** @type {Record<string, {range: HTMLInputElement, hint: HTMLElement, slider?: Slider}>} */
  #sliders = {};
  /** Boxes that hold typing which has not been sent yet. @type {Set<string>} */
  #typing = new Set();

  /**
   * @param {any} words
   * @param {SetValues} set
   */
  constructor(words, set) {
    this.words = words;
    this.set = set;
    this.#fields.term = menu(words.term, [], (term) => set({ term }));
    const main = ["alpha", "iterations", "w", "b"].map((key) => this.#main(key));
    this.main = element("div", { class: "lr-main" }, ...main);

    this.switch = element("input", { type: "checkbox", role: "switch" });
    this.switch.onchange = () => set({ standardize: this.switch.checked ? "1" : "0" });
    this.more = element(
      "div",
      { class: "lr-row lr-more", hidden: "", "data-part": "more" },
      ...["loss", "optimizer"].map((key) => element("label", {}, words[key], this.#menu(key))),
      ...["batch", "decay", "seed"].map((key) => element("label", {}, words[key], this.#box(key))),
    );
    this.fold = button(words.more, () => {
      this.more.hidden = !this.more.hidden;
      this.fold.ariaExpanded = String(!this.more.hidden);
    });
    this.fold.ariaExpanded = "false";
    this.options = [
      element("label", { "data-part": "standardize" }, this.switch, words.standardize),
      element("span", { "data-part": "convention" }, this.#menu("convention")),
      element("span", { "data-part": "more" }, this.fold),
    ];
  }

  /** @param {string} key */
  #menu(key) {
    const change = (/** @type {string} */ value) => this.set({ [key]: value });
    this.#fields[key] = menu(this.words[key], this.words.choices[key], change);
    return this.#fields[key];
  }

  /** @param {string} key */
  #box(key) {
    const attributes = { type: "text", autocomplete: "off", spellcheck: "false", id: `lr-${key}` };
    const box = element("input", { ...attributes, "aria-label": this.words[key] });
    box.oninput = () => this.#typing.add(key);
    const send = () => this.#typing.delete(key) && this.set({ [key]: box.value });
    box.onblur = send;
    box.onkeydown = (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && send());
    this.#fields[key] = box;
    return box;
  }

  /** @param {string} key */
  #main(key) {
    const box = this.#box(key);
    const range = element("input", { type: "range", "aria-label": this.words[`${key}Slider`] });
    const hint = element("small");
    this.#sliders[key] = { range, hint };
    range.oninput = () => {
      const { log, whole } = this.#sliders[key].slider ?? {};
      const value = log ? Number((10 ** range.valueAsNumber).toPrecision(2)) : range.valueAsNumber;
      box.value = String(whole ? Math.round(value) : value);
      this.set({ [key]: box.value });
    };
    const label = element("label", { for: box.id }, this.words[key]);
    const head = element("div", {}, label, key === "w" ? this.#fields.term : hint, box);
    return element("div", { class: "lr-control", "data-part": key }, head, range);
  }

  /**
   * @param {{values: Record<string, string>, sliders: Record<string, Slider>, terms: string[][], unusual: string}} controls
   * @param {Record<string, string>} refused
   */
  show({ values, sliders, terms, unusual }, refused) {
    offer(/** @type {HTMLSelectElement} */ (this.#fields.term), terms);
    this.#fields.term.hidden = !terms.length;
    for (const [key, field] of Object.entries(this.#fields)) {
      field.ariaInvalid = String(key in refused);
      if (!this.#typing.has(key) && !(key in refused)) field.value = values[key];
    }
    this.switch.checked = values.standardize === "1";
    setText(this.fold, unusual ? `${this.words.more}: ${unusual}` : this.words.more);
    for (const [key, slider] of Object.entries(sliders)) this.#slide(key, slider, values[key]);
  }

  /**
   * @param {string} key
   * @param {Slider} slider
   * @param {string} text
   */
  #slide(key, slider, text) {
    const { range, hint } = Object.assign(this.#sliders[key], { slider });
    const { min, max, log, limit, step = 0.02 } = slider;
    const value = log ? Math.log10(Number(text) || 1) : Number.parseFloat(text);
    // Where rounding hides a small move, putting the thumb back would trap the arrow keys.
    const moved = Math.abs(range.valueAsNumber - value) > (slider.whole ? 0.18 : 1.5 * step);
    const reshaped = range.min !== String(min) || range.max !== String(max);
    Object.assign(range, { min, max, step, ariaValueText: text });
    if (moved || reshaped || document.activeElement !== range) range.value = String(value);
    range.classList.toggle("lr-limited", limit !== undefined);
    range.style.setProperty("--limit", String(((limit ?? max) - min) / (max - min)));
    setText(hint, slider.hint ?? "");
  }
}
