"""What the controls show."""

import math
from typing import Any

import numpy as np

from linreg import limits
from linreg.descent import Problem, Settings
from linreg.descent.theory import stable_limit
from linreg.descent.verdict import steady_limit
from linreg.digits import figure, round_down
from pages.ui import links
from pages.ui.player.look import Look
from pages.ui.text import CONVENTIONS, _, loss_names, optimizer_names, unusual_options


def describe(problem: Problem, settings: Settings, look: Look) -> dict[str, Any]:
    """Return each control's text and slider. A slider's ends never depend on its own value."""
    design, values = problem.design, links.settings_keys(settings)
    weights = problem.start(settings)[design.intercept :]
    if look.term is not None:
        values["w"] = links.written(float(weights[look.term]))
    at = design.intercept + (look.term or 0)
    exact = problem.solution.coefficients
    sliders = {
        "alpha": _rate_slider(problem, settings),
        "iterations": {"min": 0, "max": math.log10(limits.ITERATIONS), "log": True, "whole": True},
        "w": _around_zero(max(abs(exact[at]), problem.y_spread / problem.term_spreads[at])),
        "b": _around_zero(max(abs(exact[0]), problem.y_spread)),
    }
    names = design.names[design.intercept :]
    terms = [["", _("all weights")], *([str(i), name] for i, name in enumerate(names))]
    return {
        "values": values | {"term": links.written(look.term).replace("all", "")},
        "sliders": sliders,
        "terms": terms if len(names) > 1 else [],
        "unusual": ", ".join(unusual_options(settings)),
    }


def _rate_slider(problem: Problem, settings: Settings) -> dict[str, Any]:
    limit = stable_limit(problem, settings)
    if steady := steady_limit(problem, settings):
        typical = steady / 2
    else:
        typical = (np.abs(problem.optimum).max() or 1) / 10
    decade = round(math.log10(typical))
    slider = {"min": decade - 4, "max": decade + 1.5, "log": True}
    if limit is None:
        return slider
    return slider | {
        "limit": math.log10(limit),
        "hint": _("stable below {limit}", limit=figure(limit)),
    }


def _around_zero(size: float) -> dict[str, Any]:
    end = round_down(3 * size)
    return {"min": -end, "max": end, "step": 10.0 ** math.floor(math.log10(end) - 2)}


def words() -> dict[str, Any]:
    return {
        "alpha": _("Learning rate"),
        "iterations": _("Iterations"),
        "w": _("Initial w"),
        "b": _("Initial b"),
        "alphaSlider": _("α slider"),
        "iterationsSlider": _("Run length slider"),
        "wSlider": _("w slider"),
        "bSlider": _("b slider"),
        "term": _("Weight to set"),
        "standardize": _("Standardize"),
        "convention": _("Loss convention"),
        "more": _("More options"),
        "loss": _("Criterion"),
        "optimizer": _("Optimizer"),
        "batch": _("Rows per batch"),
        "decay": _("Rate decay per step"),
        "seed": _("Seed"),
        "play": _("Play"),
        "pause": _("Pause"),
        "back": _("Back"),
        "forward": _("Step"),
        "scrubber": _("Position in the run"),
        "iteration": _("Iteration"),
        "lossValue": _("Loss"),
        "hand": _("Fit by hand"),
        "arithmetic": _("This step"),
        "pin": _("Pin for Compare"),
        "tryThis": _("Try this"),
        "scale": _("Scale of the axes"),
        "bowl": _("3D bowl"),
        "across": _("Parameter across"),
        "up": _("Parameter up"),
        "lineHandle": _("Starting line: drag, or use the arrow keys"),
        "startHandle": _("Starting point: drag, or use the arrow keys"),
        "running": _("Running…"),
        "choices": {
            "convention": list(CONVENTIONS.items()),
            "loss": list(loss_names().items()),
            "optimizer": list(optimizer_names().items()),
            "scale": [
                ["linear", _("Linear")],
                ["log", _("Log y axis")],
                ["log-log", _("Log axes")],
            ],
        },
    }
