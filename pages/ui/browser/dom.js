/** Building elements. Words are always set as text, never as markup. */

const SVG = new Set(["svg", "path", "g", "circle"]);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {any}
 */
export function element(tag, attributes = {}, ...children) {
  const made = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/**
 * @param {Element} target
 * @param {Record<string, string | number>} attributes
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
  }
}

/**
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick) {
  return Object.assign(element("button", { type: "button" }, label), { onclick });
}

/**
 * @param {string[]} head
 * @param {string[][]} rows
 * @param {Node[]} before
 */
export function table(head, rows, ...before) {
  const row = (/** @type {string} */ tag, /** @type {string[]} */ cells) =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element("table", {}, ...before, row("th", head), ...rows.map((cells) => row("td", cells)));
}

/**
 * Rebuild an element's children only when what they show has changed, so that focus is kept.
 * @param {HTMLElement} target
 * @param {unknown} shown
 * @param {() => (Node | string)[]} build
 */
export function refill(target, shown, build) {
  const stamp = JSON.stringify(shown);
  if (filled.get(target) !== stamp) target.replaceChildren(...build());
  filled.set(target, stamp);
}
/** @type {WeakMap<HTMLElement, string>} */
const filled = new WeakMap();

/** @type {Promise<unknown>} */
export const stylesLoaded = Promise.all(
  ["styles.css", "widgets.css", "player.css"].map((name) => {
    const link = element("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href });
    return new Promise((onload) => document.head.append(Object.assign(link, { onload })));
  }),
);
