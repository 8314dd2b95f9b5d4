"""The normal equations with a design's own numbers, in LaTeX. No user's text goes into them."""

import re

import numpy as np

from linreg.arrays import Matrix, Vector
from linreg.design import Design
from linreg.exact import solve

MOST_TERMS = 4


def normal_equations(design: Design) -> list[str]:
    """Return XᵀX, Xᵀy and the β that solves XᵀX·β = Xᵀy."""
    x = design.factor[:, :-1] @ design.from_original
    columns = np.column_stack([x, design.factor[:, -1] + design.offset * design.factor[:, 0]])
    sums = columns.T @ columns
    # The sums come from the factor, so an exact zero arrives as rounding.
    lengths = np.sqrt(sums.diagonal())
    sums[np.abs(sums) <= 1e-13 * np.outer(lengths, lengths)] = 0
    beta = solve(design, "squared").coefficients
    return [
        rf"X^\top X = {_matrix(sums[:-1, :-1])}",
        rf"X^\top y = {_matrix(sums[:-1, -1])}",
        rf"\beta = (X^\top X)^{{-1}} X^\top y = {_matrix(beta)}",
    ]


def _matrix(values: Matrix | Vector) -> str:
    rows = (" & ".join(map(_number, np.atleast_1d(row))) for row in values)
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"


def _number(value: float) -> str:
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\cdot 10^{\1\2}", f"{value:.8g}")
