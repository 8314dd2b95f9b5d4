"""The panel above the charts: the verdict on the run, or the score of a line fitted by hand."""

from typing import Any

from linreg.descent import Remedy, Run, explain
from linreg.digits import apart
from pages.ui import links
from pages.ui.player.look import Look
from pages.ui.text import _, equation, say

Panel = dict[str, Any]


def of_run(run: Run, remedies: list[Remedy]) -> Panel:
    told, now = explain(run), links.settings_keys(run.settings)
    equations = []
    if run.outcome != "diverging":
        equations.append(
            ["descent", _("Descent"), equation(run.design, run.coefficient_values[-1])]
        )
    return {
        "outcome": run.outcome,
        "headline": say(told.headline),
        "text": " ".join(map(say, told.reasons)),
        "equations": [*equations, _exact(run)],
        "actions": [
            [say(remedy.label), dict(links.settings_keys(remedy.settings).items() - now.items())]
            for remedy in remedies
        ],
    }


def _exact(run: Run) -> list[str]:
    return ["exact", _("Exact fit"), equation(run.design, run.problem.solution.coefficients)]


def of_hand(run: Run, look: Look) -> Panel:
    yours, best = apart(run.loss_values[0], run.best_loss)
    equations = [["start", _("Your line"), equation(run.design, run.coefficient_values[0])]]
    text = _("Drag the two handles, and make the loss as small as you can.")
    shapes = _("Show residuals") if look.squares else _("Show squares")
    actions = [[shapes, {"squares": links.written(not look.squares)}]]
    if look.revealed:
        text = _("The best possible is {best}.", best=best)
        equations.append(_exact(run))
    else:
        actions.append([_("Show the best line"), {"revealed": "1"}])
    return {
        "headline": _("Your loss is {loss}.", loss=yours),
        "text": text,
        "equations": equations,
        "actions": [*actions, [_("Let descent continue"), {"hand": "0"}]],
    }


def of_refusal(reason: str) -> Panel:
    return {"headline": _("Not run."), "text": reason, "equations": [], "actions": []}
