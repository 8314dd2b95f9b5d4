/** Messages to Python. One is in flight at a time, and the newest values wait for its answer. */

const PATIENCE_MS = 4000;
const ASK_AGAIN_MS = 60;

export class Channel {
  /** @type {import("./types.js").Component | undefined} */
  #component;
  /** @type {Record<string, any> | null} */
  #waiting = null;
  /** @type {{id: string} | null} */
  #flying = null;
  #timer = 0;
  #asking = 0;
  #count = 0;
  #prefix = Math.random().toString(36).slice(2);

  /** @param {() => object} always What every message carries. */
  constructor(always = () => ({})) {
    this.always = always;
  }

  get idle() {
    return !this.#flying && !this.#waiting;
  }

  /** @param {Record<string, any>} message */
  send(message) {
    const set = { ...this.#waiting?.set, ...message.set };
    this.#waiting = { ...this.#waiting, ...message, set };
    this.#flush();
  }

  /** Ask for newer progress in a moment, unless another answer is on its way by then. */
  askAgain() {
    this.#betweenRuns(() => this.idle && this.send({}));
  }

  /** @param {import("./types.js").Component} component */
  received(component) {
    clearTimeout(this.#asking);
    this.#component = component;
    const flying = this.#flying;
    if (!flying) return;
    if (component.data.answered === flying.id) this.#landed();
    // The whole page was rerun, which can lose a message. Python ignores one that it has had.
    else this.#betweenRuns(() => component.setTriggerValue("message", flying));
  }

  /**
   * A message during a rerun of the page can make Streamlit clear the component.
   * @param {() => unknown} act
   */
  #betweenRuns(act) {
    this.#asking = setTimeout(() => {
      if (!this.#component?.parentElement.isConnected) return;
      if (document.querySelector('[data-test-script-state="notRunning"]')) act();
      else this.#betweenRuns(act);
    }, ASK_AGAIN_MS);
  }

  #landed() {
    clearTimeout(this.#timer);
    clearTimeout(this.#asking);
    this.#flying = null;
    this.#flush();
  }

  #flush() {
    if (this.#flying || !this.#waiting || !this.#component) return;
    this.#count += 1;
    this.#flying = { ...this.always(), ...this.#waiting, id: `${this.#prefix}-${this.#count}` };
    this.#waiting = null;
    this.#timer = setTimeout(() => this.#landed(), PATIENCE_MS);
    this.#component.setTriggerValue("message", this.#flying);
  }
}
