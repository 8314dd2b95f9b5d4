/** What moves is drawn in an SVG over the chart, which is far cheaper than redrawing Plotly. */

import { element, setAttributes } from "./dom.js";
import { MARGIN } from "./plotly.js";

/** @typedef {import("./types.js").Mark} Mark */
/** @typedef {import("./types.js").Handle} Handle */

const FAR = 1e6;
const DRAG_PIXELS = 3;
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The map between an axis's values and pixels.
 * @param {{range: (number | string)[], type?: string}} axis
 * @param {number} from
 * @param {number} to
 */
function scale({ range, type }, from, to) {
  const [low, high] = range.map((end) =>
    typeof end === "string" ? Date.parse(`${end.replace(" ", "T")}${end[10] ? "Z" : ""}`) : end,
  );
  const perPixel = (high - low) / (to - from);
  return {
    pixel(/** @type {number} */ value) {
      const place = from + ((type === "log" ? Math.log10(value) : value) - low) / perPixel;
      return Math.max(-FAR, Math.min(FAR, place));
    },
    value(/** @type {number} */ pixel) {
      // Digits finer than a pixel are noise.
      const unit = 10 ** Math.floor(Math.log10(Math.abs(perPixel)));
      const value = Math.round((low + (pixel - from) * perPixel) / unit) * unit;
      return type === "log" ? 10 ** value : Number(value.toPrecision(15));
    },
  };
}

export class Overlay {
  svg = element("svg", { class: "lr-overlay" });
  #paths = element("g", { "aria-hidden": "true" });
  #grips = element("g");
  /** @type {Mark[]} */
  marks = [];
  /** @type {Handle[]} */
  handles = [];
  /** @type {{x: ReturnType<typeof scale>, y: ReturnType<typeof scale>} | null} */
  #scales = null;
  #size = [0, 0];
  /** @type {Map<Handle["id"], SVGElement>} */
  #circles = new Map();
  /** @type {Handle["id"]} */
  #current = "";

  /** @param {import("./types.js").Gestures} gestures */
  constructor(gestures) {
    this.gestures = gestures;
    this.svg.append(this.#paths, this.#grips);
  }

  /**
   * @param {any} layout Plotly's layout, with the ranges that are on show.
   * @param {HTMLElement} chart
   */
  fit(layout, chart) {
    const width = chart.clientWidth - MARGIN.l - MARGIN.r;
    const height = chart.clientHeight - MARGIN.t - MARGIN.b;
    const flat = layout.xaxis?.range && layout.yaxis?.range && width > 0 && !layout.scene;
    this.#size = [width, height];
    this.#scales = flat
      ? { x: scale(layout.xaxis, 0, width), y: scale(layout.yaxis, height, 0) }
      : null;
    const place = `left:${MARGIN.l}px;top:${MARGIN.t}px;width:${width}px;height:${height}px`;
    this.svg.style.cssText = flat ? place : "display:none";
    this.draw();
    this.place();
  }

  /**
   * The point under a pointer, or nothing outside the plot area.
   * @param {PointerEvent} event
   */
  pointAt(event) {
    const [x, y] = this.#pixelAt(event);
    const inside = x >= 0 && y >= 0 && x <= this.#size[0] && y <= this.#size[1];
    return inside && this.#scales
      ? { x: this.#scales.x.value(x), y: this.#scales.y.value(y) }
      : null;
  }

  /** @param {PointerEvent} event */
  #pixelAt(event) {
    const box = this.svg.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  draw(marks = this.marks) {
    this.marks = marks;
    const paths = this.#paths;
    while (paths.children.length < marks.length) paths.append(element("path"));
    while (paths.children.length > marks.length) paths.lastChild.remove();
    marks.forEach((mark, at) => {
      setAttributes(paths.children[at], {
        d: this.#outline(mark),
        stroke: mark.colour,
        fill: mark.kind === "squares" ? mark.colour : "none",
        "stroke-width": mark.size,
        opacity: mark.opacity ?? 1,
      });
    });
  }

  /** @param {Mark} mark */
  #outline({ kind, x, y }) {
    if (!this.#scales) return "";
    let outline = "";
    let last = Number.NaN;
    for (let at = 0; at < x.length; at++) {
      const [left, top] = [this.#scales.x.pixel(x[at]), this.#scales.y.pixel(y[at])];
      const place = `${left.toFixed(1)} ${top.toFixed(1)}`;
      if (!Number.isNaN(left + top)) {
        if (kind === "dots") outline += `M${place}h0`;
        else if (Number.isNaN(last)) outline += `M${place}`;
        else if (kind === "line") outline += `L${place}`;
        else outline += `L${place}h${(top - last).toFixed(1)}V${last.toFixed(1)}z`;
      }
      last = Number.isNaN(left) ? left : top;
    }
    return outline;
  }

  place(handles = this.handles) {
    this.handles = handles;
    const wanted = new Set(handles.map((handle) => handle.id));
    for (const [id, circle] of this.#circles) {
      if (!wanted.has(id) && this.#circles.delete(id)) circle.remove();
    }
    if (!this.#scales) return;
    for (const { id, x, y, label, colour, radius } of handles) {
      // A handle that is out of view waits at the edge, where it can still be reached.
      const [cx, cy] = this.#within(this.#scales.x.pixel(x), this.#scales.y.pixel(y));
      const circle = this.#circles.get(id) ?? this.#circle(id);
      setAttributes(circle, { cx, cy, r: radius ?? 6, fill: colour, "aria-label": label });
    }
    this.#keepOneTabStop();
  }

  /** The points of a table are too many to tab through, so they share one stop. */
  #keepOneTabStop() {
    if (!this.gestures.remove) return;
    const stop = this.#circles.has(this.#current) ? this.#current : this.handles[0]?.id;
    for (const [id, circle] of this.#circles)
      setAttributes(circle, { tabindex: id === stop ? 0 : -1 });
  }

  /**
   * @param {Handle["id"]} id
   * @param {number} way
   */
  #focusNeighbour(id, way) {
    const at = this.handles.findIndex((each) => each.id === id);
    this.#circles.get(this.handles.at((at + way) % this.handles.length)?.id ?? id)?.focus();
  }

  /** @param {number[]} pixel */
  #within(...pixel) {
    return pixel.map((value, at) => Math.max(0, Math.min(this.#size[at], value)));
  }

  /** @param {Handle["id"]} id */
  #circle(id) {
    const circle = element("circle", { class: "lr-handle", r: 6, tabindex: 0, role: "button" });
    let gesture = "";
    let moved = false;
    let pressed = [0, 0];
    const centre = () => ["cx", "cy"].map((name) => Number(circle.getAttribute(name)));
    const begin = () => {
      gesture = `${id}-${Date.now()}`;
      this.#current = id;
      this.#keepOneTabStop();
    };
    const moveTo = (/** @type {number[]} */ pixel) => {
      const handle = this.handles.find((each) => each.id === id);
      if (!handle || !this.#scales) return;
      const [left, top] = this.#within(...pixel);
      const [cx, cy] = centre();
      if (!handle.upright && left !== cx) handle.x = this.#scales.x.value(left);
      if (top !== cy) handle.y = this.#scales.y.value(top);
      moved = true;
      this.place();
      this.gestures.move?.({ id, x: handle.x, y: handle.y, gesture });
    };
    const release = () => {
      if (moved) this.gestures.release?.();
      moved = false;
    };
    circle.addEventListener("focus", begin);
    circle.onpointerdown = (/** @type {PointerEvent} */ event) => {
      begin();
      pressed = this.#pixelAt(event);
      circle.setPointerCapture(event.pointerId);
    };
    circle.onpointermove = (/** @type {PointerEvent} */ event) => {
      const [left, top] = this.#pixelAt(event);
      // A hand shakes during a click, which must not move anything.
      const isDrag = moved || Math.hypot(left - pressed[0], top - pressed[1]) >= DRAG_PIXELS;
      if (isDrag && circle.hasPointerCapture(event.pointerId)) moveTo([left, top]);
    };
    for (const end of ["lostpointercapture", "keyup", "blur"])
      circle.addEventListener(end, release);
    // An SVG shape ignores touch-action, so this is what keeps a drag from scrolling the page.
    circle.addEventListener("touchmove", (/** @type {Event} */ event) => event.preventDefault());
    circle.ondblclick = () => this.gestures.remove?.(id);
    circle.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const { key, shiftKey } = event;
      const { remove, click } = this.gestures;
      const way = KEYS[/** @type {keyof typeof KEYS} */ (key)];
      if (way) {
        moveTo(centre().map((place, at) => place + (shiftKey ? 25 : 5) * way[at]));
      } else if (remove && (key === "PageUp" || key === "PageDown")) {
        this.#focusNeighbour(id, key === "PageUp" ? -1 : 1);
      } else if (remove && (key === "Delete" || key === "Backspace")) {
        this.#focusNeighbour(id, 1);
        remove(id);
      } else if (remove && key === "Enter" && this.#scales) {
        const [left, top] = this.#within(centre()[0] + 15, centre()[1]);
        click?.({ x: this.#scales.x.value(left), y: this.#scales.y.value(top) });
      } else return;
      event.preventDefault();
    };
    this.#circles.set(id, circle);
    this.#grips.append(circle);
    return circle;
  }

  /**
   * The marks as Plotly traces, for a saved image.
   * @param {boolean} dated
   */
  traces(dated) {
    return this.marks.map(({ kind, x, y, colour, size, opacity }) => ({
      x: Array.from(x, (value) => (dated ? new Date(value).toJSON() : value)),
      y: Array.from(y),
      mode: kind === "dots" ? "markers" : "lines",
      line: { color: colour, width: size },
      marker: { color: colour, size },
      opacity,
      showlegend: false,
    }));
  }
}
