/** Messages to Python. One is in flight at a time, and the newest values wait for its answer. */

const PATIENCE_MS = 4000;
const ASK_AGAIN_MS = 60;

export class Channel {
  /** @type {import("./types.js").Component | undefined} */
  #component;
  /** @type {Record<string, any> | null} */
  #waiting = null;
  #flying = "";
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
    const ask = () => this.idle && this.#component?.parentElement.isConnected && this.send({});
    this.#asking = setTimeout(ask, ASK_AGAIN_MS);
  }

  /** @param {import("./types.js").Component} component */
  received(component) {
    clearTimeout(this.#asking);
    this.#component = component;
    if (component.data.answered === this.#flying) this.#landed();
  }

  #landed() {
    clearTimeout(this.#timer);
    this.#flying = "";
    this.#flush();
  }

  #flush() {
    if (this.#flying || !this.#waiting || !this.#component) return;
    this.#count += 1;
    this.#flying = `${this.#prefix}-${this.#count}`;
    const message = { ...this.always(), ...this.#waiting, id: this.#flying };
    this.#waiting = null;
    this.#timer = setTimeout(() => this.#landed(), PATIENCE_MS);
    this.#component.setTriggerValue("message", message);
  }
}
