/** Keeps the address bar current without adding to the history. */

let timer = 0;

/** @param {string} query */
export function showAddress(query) {
  const page = location.pathname;
  document.documentElement.dataset.query = query;
  clearTimeout(timer);
  // Browsers refuse more than a few changes a second, and a drag makes many.
  timer = setTimeout(() => {
    if (location.pathname === page) history.replaceState(history.state, "", `?${query}`);
  }, 120);
}

/**
 * @param {import("./types.js").Component} _component
 * @param {{query: string, language: string, labels: Record<string, string>}} content
 */
export default function address(_component, { query, language, labels }) {
  showAddress(query);
  document.documentElement.lang = language;
  for (const [name, label] of Object.entries(labels)) {
    document.documentElement.style.setProperty(`--${name}-label`, JSON.stringify(label));
  }
}
