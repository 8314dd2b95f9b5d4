"""Absolute and minimax fits against trying every corner in fractions, and against plain HiGHS."""

from fractions import Fraction
from itertools import combinations
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import linprog

import linreg
from linreg.exact import programs

CRITERIA = {"absolute": sum, "minimax": max}
both = pytest.mark.parametrize("loss", CRITERIA)


def best_lines(points, loss):
    """Return the optimal corners. Each has the slope of some pair of rows."""
    pairs = combinations(points, 2)
    slopes = {Fraction(y2 - y1, x2 - x1) for (x1, y1), (x2, y2) in pairs if x1 != x2}
    values = {}
    for w in slopes:
        heights = [y - w * x for x, y in points]
        for b in [*heights, (min(heights) + max(heights)) / 2]:
            values[b, w] = CRITERIA[loss](abs(height - b) for height in heights)
    best = min(values.values())
    return best, [line for line, value in values.items() if value == best]


def plain_program(x, y, loss):
    """Return the optimum's value from the whole linear program."""
    x = np.column_stack([np.ones(len(y)), x])
    if loss == "absolute":
        return -linprog(-y, A_eq=x.T, b_eq=np.zeros(x.shape[1]), bounds=(-1, 1)).fun
    rows = np.column_stack([np.vstack([x, -x]), -np.ones(2 * len(y))])
    return linprog(np.eye(rows.shape[1])[-1], rows, np.append(y, -y), bounds=(None, None)).fun


@both
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=2, max_size=9))
def test_small_tables_full_of_ties(loss, points):
    x, y = zip(*points, strict=True)
    assume(len(set(x)) > 1)
    best, lines = best_lines(points, loss)

    fit = linreg.fit(x, y, loss=loss)

    assert CRITERIA[loss](fit.residuals.abs()) == pytest.approx(float(best), abs=1e-12)
    assert fit.solution.unique == (len(lines) == 1)
    if len(lines) == 1:
        assert fit.coefficients.tolist() == pytest.approx([*map(float, lines[0])], abs=1e-14)


def awkward(kind, random, rows):
    x = random.normal(size=(rows, 3))
    match kind:
        case "heavy tails":
            return random.standard_cauchy((rows, 3)), random.standard_cauchy(rows)
        case "whole numbers":
            return x.round(), (x.sum(axis=1) + random.normal(size=rows)).round()
        case "mostly on the plane":
            return x, x @ [1, 2, 3] + random.exponential(size=rows) * (random.random(rows) < 0.3)
        case "two values":
            return x, (x[:, 0] + random.normal(size=rows) > 0).astype(float)
        case "rare levels":
            levels = pd.get_dummies(random.geometric(0.4, rows), drop_first=True, dtype=float)
            return np.column_stack([x, levels]), x[:, 0] + random.normal(size=rows)


@both
@pytest.mark.parametrize(
    "kind", ["heavy tails", "whole numbers", "mostly on the plane", "two values", "rare levels"]
)
def test_large_tables_reach_the_optimum_of_the_whole_program(loss, kind):
    x, y = awkward(kind, np.random.default_rng(0), 4_000)

    reached = CRITERIA[loss](linreg.fit(x, y, loss=loss).residuals.abs())

    assert reached == pytest.approx(plain_program(x, y, loss), rel=1e-9)


@pytest.mark.parametrize("kind", ["heavy tails", "rare levels"])
def test_many_rows_do_not_take_many_linear_programs(kind, monkeypatch):
    x, y = awkward(kind, np.random.default_rng(0), 400_000)
    solver = Mock(wraps=programs.linear_program)
    monkeypatch.setattr(programs, "linear_program", solver)

    linreg.fit(x, y, loss="absolute")

    assert 1 <= solver.call_count <= 3


@both
@given(seed=st.integers(0, 2**32), x_unit=st.integers(-40, 40), y_unit=st.integers(-40, 40))
def test_units_change_nothing(loss, seed, x_unit, y_unit):
    x, y = np.random.default_rng(seed).normal(5, size=(2, 31))
    plain = linreg.fit(x, y, loss=loss).coefficients

    scaled = linreg.fit(x * 10.0**x_unit, y * 10.0**y_unit, loss=loss).coefficients

    np.testing.assert_allclose(scaled, plain * 10.0 ** np.array([y_unit, y_unit - x_unit]), 1e-9)


@pytest.mark.parametrize("wild", [1e6, 1e13, 1e30])
def test_how_wild_an_outlier_is_does_not_move_the_absolute_fit(wild):
    x, y = np.random.default_rng(1).normal(size=(2, 101))
    mild, extreme = (
        linreg.fit(x, np.append(y[:-1], last), loss="absolute").coefficients for last in (99, wild)
    )

    np.testing.assert_allclose(extreme, mild, rtol=1e-12)


def test_minimax_of_a_power_is_chebyshevs_polynomial():
    x = np.cos(np.linspace(0, np.pi, 61))

    fit = linreg.fit(x, x**6, loss="minimax", degree=5)

    np.testing.assert_allclose(fit.coefficients * 32, [1, 0, -18, 0, 48, 0], atol=1e-12)


def test_an_unknown_criterion_is_refused():
    with pytest.raises(linreg.InputError, match="squared, absolute, minimax"):
        linreg.fit([1, 2], [1, 2], loss="huber")
