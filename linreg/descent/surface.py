"""The loss over two parameters, as rings of equal loss around the optimum.

Every loss here is convex, so each ray from the optimum crosses each level once. Rays are spread
evenly around the bowl's own ellipse, which draws a valley of any thinness without a fine grid.
"""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Matrix, Positions, Vector
from linreg.descent.problem import Problem
from linreg.losses import loss_named

RAYS = 72
# How far out each ring lies, as a share of the reach. The outer ones fill a chart's corners.
RINGS = np.array([0, 0.04, 0.1, 0.2, 0.33, 0.5, 0.72, 1, 1.35, 1.8, 2.4, 3.2])
REACH_RING = 7
THIN = 0.995
PROBES = np.append(0, np.geomspace(0.005, 16, 24))


@dataclass(frozen=True)
class Surface:
    """`rings[level, ray]` holds the two parameters at which the loss is `levels[level]`."""

    levels: Vector
    rings: Matrix


def shear_of(problem: Problem, pair: tuple[int, int]) -> float:
    """Return 0 or, for a valley too thin to draw, the s that opens it when θⱼ + s·θᵢ is plotted.

    For a line over years, that is the line's height at the mean year.
    """
    across, up = problem.summary[0][:, pair].T
    overlap = across @ up
    is_thin = abs(overlap) > THIN * np.linalg.norm(across) * np.linalg.norm(up)
    return float(overlap / (up @ up)) if is_thin else 0.0


def sheared(points: Matrix, shear: float) -> Matrix:
    """Return pairs of parameters, along the last axis, as they are plotted."""
    return points @ np.array([[1, shear], [0, 1]]) if shear else points


def reach_of(problem: Problem, pair: tuple[int, int], start: Vector) -> float:
    """Return a round radius that takes in the start, as a root mean square change of ŷ.

    It changes in jumps as the start moves, so that a chart's axes mostly hold still.
    """
    in_slice = np.isin(np.arange(len(start)), pair)
    away = float(problem.gaps(in_slice * (start - problem.optimum)))
    jumps = np.ceil(2 * np.log2(max(away / problem.y_spread, 0.5)))
    return float(problem.y_spread * 2 ** (jumps / 2))


def surface(
    problem: Problem, pair: tuple[int, int], reach: float, scale: int, rows: Positions | None = None
) -> Surface:
    """Return the rings for two parameters, with all the others held at their best values.

    Squared loss uses all of the data, times the convention's `scale`. The other losses can be
    estimated from some of the rows.
    """
    x, y = problem.summary
    angles = np.linspace(0, 2 * np.pi, RAYS + 1)
    factor = np.linalg.qr(x[:, pair] / np.sqrt(len(x)), mode="r")
    rays = np.linalg.solve(factor, reach * np.array([np.cos(angles), np.sin(angles)])).T
    centre = problem.optimum[list(pair)]
    if problem.loss == "squared":
        levels = scale * (problem.best_loss + (reach * RINGS) ** 2 / 2)
        return Surface(levels, centre + RINGS[:, None, None] * rays)
    chosen = slice(None) if rows is None else rows
    x, y = problem.design.take(chosen) @ problem.basis, problem.design.y[chosen]
    errors, pulls = x @ problem.optimum - y, rays @ x[:, pair].T
    losses = np.array([loss_named(problem.loss).value(errors + far * pulls) for far in PROBES])
    losses = np.maximum.accumulate(losses)
    levels = np.interp(RINGS, PROBES, losses.mean(axis=1))
    radii = np.array([np.interp(levels, along, PROBES) for along in losses.T]).T
    return Surface(levels, centre + radii[:, :, None] * rays)
