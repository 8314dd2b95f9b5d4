/** A Plotly chart with its overlay. */

import { element } from "./dom.js";
import { Overlay } from "./overlay.js";
import { themed, themeOf } from "./plotly.js";

const CLICK_PIXELS = 5;

const AT_ONCE = { transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

/**
 * Everything but the points of a figure's first line, or nothing if its axes follow those points.
 * @param {any} figure
 * @param {string} subject
 */
function frameOf({ data: [first, ...others], layout }, subject) {
  const isFixed = first?.mode === "lines" && layout.xaxis?.range && layout.yaxis?.range;
  return isFixed ? JSON.stringify([subject, { ...first, x: 0, y: 0 }, others, layout]) : "";
}

export class Plot {
  chart = element("div", { class: "lr-plotly" });
  #alt = element("p", { class: "lr-unseen" });
  /** @type {import("./types.js").Figure | undefined} */
  #figure;
  #look = "";
  #view = "";
  subject = "";
  /** @type {import("./types.js").Figure | undefined} */
  #drawn;
  #frame = "";
  #moving = false;
  /** The ranges that the visitor zoomed to. @type {Record<string, unknown[]>} */
  #zoom = {};

  /**
   * @param {any} Plotly
   * @param {import("./types.js").Words} words
   * @param {import("./types.js").Gestures | null} gestures Null for a chart with no overlay.
   */
  constructor(Plotly, words, gestures) {
    this.Plotly = Plotly;
    this.gestures = gestures;
    this.overlay = new Overlay(gestures ?? {});
    this.root = element("div", { class: "lr-plot" }, this.#alt, this.chart);
    if (gestures) this.root.append(this.overlay.svg);
    this.config = {
      displaylogo: false,
      showSendToCloud: false,
      showTips: false,
      typesetMath: false,
      doubleClick: false,
      locale: "ours",
      locales: { ours: { dictionary: { "Zoom in": words.zoomIn, "Zoom out": words.zoomOut } } },
      modeBarButtons: [this.#buttons(words)],
    };
    const resized = new ResizeObserver(() => {
      if (this.root.isConnected) this.show(this.#figure);
      else if (this.#look) {
        resized.disconnect();
        Plotly.purge(this.chart);
      }
    });
    resized.observe(this.root);
    this.chart.addEventListener("pointerdown", this.#pressed, true);
  }

  /** @param {string} text */
  describe(text) {
    this.#alt.textContent = text;
  }

  /**
   * @param {import("./types.js").Figure | undefined} figure
   * @param {string} [subject] The zoom is kept while this and the axes stay the same.
   */
  show(figure, subject = this.subject) {
    this.subject = subject;
    const theme = themeOf(this.root);
    const size = { width: this.root.clientWidth, height: this.root.clientHeight };
    const look = JSON.stringify([theme, size]);
    this.#figure = figure;
    if (!figure || !size.width || this.#moving) return;
    if (figure === this.#drawn && look === this.#look) return;
    const frame = frameOf(figure, subject);
    const onlyLineMoved = frame && frame === this.#frame && look === this.#look;
    [this.#drawn, this.#frame] = [figure, frame];
    if (onlyLineMoved) return this.#moveLine(figure.data[0]);
    const layout = { ...themed(figure.layout, theme, Boolean(this.gestures)), ...size };
    const view = [subject, layout.uirevision, layout.xaxis?.type, layout.yaxis?.type].join();
    if (view !== this.#view) this.#zoom = {};
    for (const [axis, range] of Object.entries(this.#zoom)) layout[axis].range = [...range];
    this.#view = layout.uirevision = view;
    this.Plotly.react(this.chart, figure.data, layout, this.config);
    if (!this.#look) this.#listen();
    this.#look = look;
    this.#follow();
  }

  /**
   * Unlike `react`, this leaves the axes and legend alone, which saves most of the time.
   * @param {object} trace
   */
  #moveLine(trace) {
    const done = () => {
      this.#moving = false;
      this.show(this.#figure);
    };
    this.#moving = true;
    this.Plotly.animate(this.chart, { data: [trace], traces: [0] }, AT_ONCE).then(done, done);
  }

  #follow = () => this.gestures && this.overlay.fit(this.chart.layout, this.root);

  #listen() {
    this.chart.on("plotly_afterplot", this.#follow);
    this.chart.on("plotly_relayout", (/** @type {object} */ change) => {
      for (const axis of ["xaxis", "yaxis"]) {
        if (`${axis}.range[0]` in change) this.#zoom[axis] = this.chart.layout[axis].range;
      }
      this.#follow();
    });
    this.chart.on(
      "plotly_doubleclick",
      () => this.gestures?.click || setTimeout(() => this.#reset()),
    );
    this.chart.on("plotly_click", (/** @type {any} */ { points }) => {
      if (points[0]?.customdata !== undefined) this.gestures?.pick?.(points[0].customdata);
    });
  }

  /** Plotly reports no clicks on empty space. */
  #pressed = (/** @type {PointerEvent} */ down) => {
    if (down.button || /** @type {Element} */ (down.target).closest(".modebar, .legend")) return;
    const released = (/** @type {PointerEvent} */ up) => {
      const still = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < CLICK_PIXELS;
      const point = still && up.timeStamp - down.timeStamp < 1000 && this.overlay.pointAt(up);
      if (point) this.gestures?.click?.(point);
    };
    document.addEventListener("pointerup", released, { once: true, capture: true });
  };

  /** @param {import("./types.js").Words} words */
  #buttons(words) {
    const { Icons } = this.Plotly;
    return [
      { name: words.save, icon: Icons.camera, click: () => this.#save() },
      "zoomIn2d",
      "zoomOut2d",
      { name: words.reset, icon: Icons.home, click: () => this.#reset() },
    ];
  }

  #save() {
    const { data, layout } = this.chart;
    const figure = {
      data: [...data, ...(layout.scene ? [] : this.overlay.traces(layout.xaxis.type === "date"))],
      layout,
    };
    const size = { width: layout.width, height: layout.height, scale: 2 };
    this.Plotly.downloadImage(figure, { format: "png", filename: "linreg-chart", ...size });
  }

  #reset() {
    this.Plotly.purge(this.chart);
    this.#look = "";
    this.#zoom = {};
    this.#moving = false;
    this.show(this.#figure);
  }
}
