/** Streamlit sends this with every update, so it only hands over to a module that is cached. */
export default function load(/** @type {import("./types.js").Component} */ component) {
  const { scripts, module } = component.data;
  const loaded = import(new URL(`${scripts}${module}.js`, document.baseURI).href);
  loaded.then((found) => found.default(component, JSON.parse(component.data.content)));
}
