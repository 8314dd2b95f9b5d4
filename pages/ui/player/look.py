"""How the visitor is looking at the run. None of this changes its numbers."""

from dataclasses import dataclass

import streamlit as st

from linreg.design import Design
from pages.ui import figures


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
