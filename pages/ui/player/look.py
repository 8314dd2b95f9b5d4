"""How the visitor is looking at the run. None of this changes its numbers."""

from dataclasses import dataclass

import streamlit as st

from linreg.design import Design
from pages.ui import figures
from pages.ui.workspace import Workspace


@dataclass
class Look:
    """`step` is the iteration being worked out, and `term` the weight that the w control sets.

    `holding` is true after the start was dragged, when the contours must not rescale.
    """

    scale: str = "linear"
    bowl: bool = False
    hand: bool = False
    revealed: bool = False
    squares: bool = False
    step: int | None = None
    term: int | None = None
    holding: bool = False


def current() -> Look:
    look: Look = st.session_state.setdefault("look", Look())
    return look


def is_straight(design: Design) -> bool:
    return figures.curve_feature(design) is not None and len(design.terms) == 1 + design.intercept


def pair(space: Workspace) -> tuple[int, int] | None:
    """Return the two parameters whose contours are drawn, if the model has two."""
    design = space.design()
    count = len(design.terms)
    first, _, second = space.view.get("pair", "").partition(",")
    known = [str(at) for at in range(count)]
    if first != second and first in known and second in known:
        return int(first), int(second)
    return None if count == 1 else (1, 0) if design.intercept else (0, 1)
