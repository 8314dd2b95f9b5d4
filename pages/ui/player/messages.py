"""What the browser's messages do to the workspace."""

import numpy as np

from linreg import InputError
from linreg.arrays import Vector
from linreg.descent.surface import sheared
from pages.ui import dataset, figures, links
from pages.ui.charts import Message
from pages.ui.experiments import EXPERIMENTS
from pages.ui.player import scene
from pages.ui.player.look import Look, is_straight
from pages.ui.text import say
from pages.ui.workspace import Workspace

SWITCHES = ("bowl", "hand", "revealed", "squares")


def receive(space: Workspace, look: Look, message: Message) -> dict[str, str]:
    """Act on a message. Return the reason for each value that was refused, by its key."""
    refused = {}
    for key, text in message.get("set", {}).items():
        try:
            _set(space, look, key, str(text))
        except InputError as error:
            refused[key] = say(error.note)
    if "line" in message and is_straight(space.design()):
        _start_at(space, _line_through(space, message["line"]))
        look.holding = False
    if "start" in message:
        start = space.problem().start(space.settings)
        point = sheared(np.array(message["start"], float), -scene.shear(space))
        for at, value in zip(space.pair() or (0,), point, strict=False):
            start[at] = value
        _start_at(space, start)
        look.holding = True
    if "pin" in message and space.settings not in space.pinned:
        space.pinned = (*space.pinned, space.settings)[-links.MOST_PINNED :]
    if experiment := EXPERIMENTS.get(message.get("experiment", "")):
        if not space.is_tutorial:
            space.open(dataset.sample("step-bonus"))
        space.settings, look.hand, look.holding = experiment.settings, False, False
    return refused


def _set(space: Workspace, look: Look, key: str, text: str) -> None:
    if key == "w" and look.term is not None:
        start = space.problem().start(space.settings)
        start[space.design().intercept + look.term] = links.number(key, text)
        _start_at(space, start)
    elif key in links.SETTINGS:
        space.settings = links.with_setting(space, space.settings, key, text)
    elif key in SWITCHES:
        setattr(look, key, text == "1")
        look.revealed &= look.hand
        if key == "hand" and look.hand:
            _bring_line_into_view(space)
    elif key in ("step", "term"):
        setattr(look, key, int(text) if text.isdecimal() else None)
    elif key == "scale":
        look.scale = text
    elif key == "pair":
        space.view["pair"] = text[:10]
    look.holding &= key not in ("w", "b")


def _bring_line_into_view(space: Workspace) -> None:
    """A line that misses the chart cannot be dragged, so start flat through the mean instead."""
    design = space.design()
    if is_straight(design) and design.intercept:
        [feature], (b, w) = design.features, space.problem().start(space.settings)
        ends, (low, high) = b + w * np.array([feature.low, feature.high]), figures.span(design.y)
        if ends.max() < low or ends.min() > high:
            space.adjust(w=0, b=float(f"{design.offset:.6g}"))


def _start_at(space: Workspace, start: Vector) -> None:
    intercept = space.design().intercept
    space.adjust(w=tuple(start[intercept:]), b=start[0] if intercept else space.settings.b)


def _line_through(space: Workspace, handles: list[dict[str, float]]) -> Vector:
    """Return the line through the handles, rounded to digits that a drag can mean."""
    [feature], problem = space.design().features, space.problem()
    x = [figures.from_axis(feature, handle["x"]) for handle in handles]
    y = [handle["y"] for handle in handles]

    def rounded(value: float, unit: float) -> float:
        return round(value, 3 - int(np.log10(unit)))

    slope_unit = problem.y_spread / problem.term_spreads[-1]
    if not space.design().intercept:
        return np.array([rounded(y[0] / (x[0] or 1), slope_unit)])
    w = rounded((y[1] - y[0]) / (x[1] - x[0]), slope_unit)
    return np.array([rounded(y[0] - w * x[0], problem.y_spread), w])
