"""What the three charts show. The parts that outlast a run are kept, and sent only once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from uuid import uuid4

import numpy as np

from linreg.arrays import Positions
from linreg.descent import Problem, Run
from linreg.descent.surface import reach_of, shear_of, sheared, surface
from linreg.digits import figure as digits
from pages.ui import charts, figures
from pages.ui.figures import descent as drawn
from pages.ui.player import controls
from pages.ui.player.look import Look, is_straight
from pages.ui.text import _, language, say, term_names
from pages.ui.workspace import Workspace

Part = dict[str, Any]

MOST_FRAMES, MOST_NUMBERS, MOST_RESIDUALS = 1_340, 30_000, 200


def _kept(space: Workspace, name: str, key: object, build: Callable[[], Part]) -> Part:
    return space.derived(name, (key, language()), lambda: build() | {"stamp": uuid4().hex})


def _own_units(space: Workspace) -> Problem:
    return space.problem(replace(space.settings, standardize=False))


def shear(space: Workspace) -> float:
    chosen = space.pair()
    return shear_of(_own_units(space), chosen) if chosen else 0


def drawn_rows(space: Workspace, problem: Problem) -> Positions:
    """Return the rows to draw, with the extremes of x, y and the residuals."""
    design = problem.design
    most = figures.MOST_POINTS if figures.curve_feature(design) else 500

    def choose() -> Positions:
        columns = [design.values[0], design.y, design.errors(problem.solution.working)]
        return figures.sample_rows(columns, min(most, 2 * MOST_NUMBERS // len(design.terms)))

    return space.derived("drawn rows", (design, problem.loss), choose)


def data_part(space: Workspace, look: Look) -> Part:
    """The fit chart, and the term values that a frame's weights are multiplied by."""
    problem, hidden = _own_units(space), look.hand and not look.revealed
    design = problem.design

    def build() -> Part:
        rows, feature = drawn_rows(space, problem), figures.curve_feature(design)
        notes = [*map(say, design.notes), figures.sample_note(len(rows), len(design.y))]
        part: Part = {
            "words": controls.words() | charts.chart_words(),
            "colours": {"descent": figures.DESCENT, "start": figures.START},
            "notes": " ".join(notes).strip(),
            "view": space.derived("view", design, lambda: uuid4().hex),
            "names": term_names(design),
        }
        if feature is None:
            return part | {
                "figure": drawn.agreement_figure(problem, rows),
                "title": _("Predicted against actual"),
                "moving": {"kind": "dots", "x": design.y[rows], "terms": design.take(rows)},
            }
        x, terms = drawn.curve_terms(design)
        exact = [] if hidden else [drawn.exact_curve(problem)]
        keys = [figures.line([np.nan], [np.nan], figures.START, _("start"), width=1.5)]
        if not look.hand:
            keys.append(figures.line([np.nan], [np.nan], figures.DESCENT, _("descent"), width=3))
        part |= {
            "figure": drawn.data_figure(design, rows, [*keys, *exact]),
            "title": _("The line") if is_straight(design) else _("The curve"),
            "moving": {"kind": "line", "x": x, "terms": terms},
            "grips": [12, drawn.CURVE_POINTS - 13][-len(design.terms) :] * is_straight(design),
        }
        if look.hand:
            few = rows[:: len(rows) // MOST_RESIDUALS + 1]
            places = figures.on_axis(feature, design.values[0][few])
            part["residuals"] = {"x": places, "y": design.y[few], "terms": design.take(few)}
        return part

    return _kept(space, "data part", (problem, look.hand, hidden), build)


def bowl_part(space: Workspace, look: Look) -> Part:
    """The contours, always in the data's own units, so that they stay put when standardizing."""
    problem, chosen, scale = _own_units(space), space.pair(), space.settings.scale
    start = problem.start(space.settings)
    if chosen is None:
        held = None if look.holding else start[0]
        start[0] = _steady(space, problem, held, start[0])
        part = {"title": _("The bowl"), "pair": None, "note": ""}
        return _kept(
            space,
            "bowl part",
            (problem, start[0], scale),
            lambda: part | {"figure": drawn.profile_figure(problem, start[0], scale)},
        )
    needed = reach_of(problem, chosen, start)
    reach = _steady(space, (problem, chosen), None if look.holding else needed, needed)

    def build() -> Part:
        rows = drawn_rows(space, problem)
        rings = surface(problem, chosen, reach, scale, rows)
        slant = shear(space)
        rings, titles = drawn.plotted(problem, rings, chosen, slant)
        flat = drawn.contour_figure(rings, titles, sheared(start[list(chosen)], slant))
        return {
            "figure": drawn.bowl_figure(rings, titles) if look.bowl else flat,
            "title": _("The bowl") if look.bowl else _("Loss contours"),
            "pair": chosen,
            "note": _held_note(problem, chosen, len(rows)),
        }

    return _kept(space, "bowl part", (problem, chosen, reach, scale, look.bowl), build)


def _steady(space: Workspace, key: object, new: float | None, first: float) -> float:
    """Return the new value or, if there is none, the last one given for this key."""
    last = space.derived("steady", key, lambda: [first])
    if new is not None:
        last[0] = new
    return last[0]


def _held_note(problem: Problem, chosen: tuple[int, int], rows: int) -> str:
    names, notes = term_names(problem.design), []
    held = [
        f"{name} = {digits(value)}"
        for at, (name, value) in enumerate(zip(names, problem.optimum, strict=True))
        if at not in chosen
    ]
    if held:
        notes.append(_("The contours hold the others at their best values: {held}.", held=held))
    if problem.loss != "squared" and rows < len(problem.design.y):
        notes.append(_("The contours are estimated from the rows shown."))
    return " ".join(notes)


def frames(space: Workspace, run: Run, look: Look) -> Part:
    """The loss curve, and the weights and contour position at each of its points."""
    count, chosen = drawn.readable_steps(run), space.pair()
    at = drawn.thinned(count, min(MOST_FRAMES, MOST_NUMBERS // len(run.design.terms)))
    iterations, losses = run.steps.iterations[at], run.loss_values[at]
    values = run.coefficient_values[at]
    title = _("Loss curve")
    if iterations[-1] < run.settings.iterations:
        title = _("Loss, to iteration {count:,}", count=int(iterations[-1]))
    return {
        "figure": drawn.loss_figure(iterations, losses, run.best_loss, look.scale),
        "title": title,
        "alt": _(
            "The loss goes from {first} to {last}. The best possible is {best}.",
            first=digits(losses[0]),
            last=digits(losses[-1]),
            best=digits(run.best_loss),
        ),
        "weights": run.steps.parameters[at] @ run.problem.basis.T,
        "places": sheared(values[:, chosen], shear(space)).T if chosen else [values[:, 0], losses],
        "line": values if is_straight(run.design) and run.design.intercept else None,
    }
