/** Streamlit sends this with every update, so it only hands over to a module that is cached. */
export default function load(/** @type {import("./types.js").Component} */ component) {
  const { scripts, module, visit } = component.data;
  const page = document.documentElement.dataset;
  page.visit ??= visit;
  // The server has forgotten this visitor, and Streamlit reopened the link that they came by.
  // The last query that we wrote is newer than that.
  if (page.visit !== visit) {
    history.replaceState(history.state, "", `?${page.query ?? ""}`);
    return location.reload();
  }
  const loaded = import(new URL(`${scripts}${module}.js`, document.baseURI).href);
  loaded.then((found) => found.default(component, JSON.parse(component.data.content)));
}
