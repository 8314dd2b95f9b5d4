/** The player's text: the verdict, and the arithmetic of one step. */

import { button, element, refill, table } from "./dom.js";

export class Verdict {
  #words = element("p", { role: "status" });
  #equations = element("div", { class: "lr-equations" });
  #actions = element("div", { class: "lr-row" });
  #foot = element("div", { class: "lr-row lr-foot" }, this.#equations, this.#actions);
  root = element("div", { class: "lr-verdict" }, this.#words, this.#foot);

  /**
   * @param {{outcome?: string, headline: string, text: string, equations: string[][], actions: [string, Record<string, string>][]}} panel
   * @param {(values: Record<string, string>) => void} act
   */
  show({ outcome, headline, text, equations, actions }, act) {
    if (outcome) this.root.dataset.outcome = outcome;
    else delete this.root.dataset.outcome;
    refill(this.#words, [headline, text], () => [element("strong", {}, headline), " ", text]);
    refill(this.#equations, equations, () =>
      equations.map(([kind, name, equation]) =>
        element("span", { class: `lr-${kind}` }, element("small", {}, name), " ", equation),
      ),
    );
    refill(this.#actions, actions, () =>
      actions.map(([label, values]) => button(label, () => act(values))),
    );
  }
}

/**
 * @param {HTMLElement} root
 * @param {{title: string, groups: [string, string[]][], head: string[], rows: string[][], caption: string} | undefined} step
 */
export function showStep(root, step) {
  root.hidden = !step;
  if (!step) return;
  refill(root, step, () => {
    const lines = step.groups.flatMap(([name, formulas]) => [
      element("dt", {}, name),
      element("dd", {}, formulas.join("\n")),
    ]);
    return [
      element("div", {}, element("strong", {}, step.title), element("dl", {}, ...lines)),
      table(step.head, step.rows, element("caption", {}, step.caption)),
    ];
  });
}
