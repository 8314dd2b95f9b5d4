"""The verdict on a run: judged against the exact fit, never by a flat loss."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from linreg.arrays import Vector
from linreg.descent.distance import distance, distances
from linreg.descent.path import Path
from linreg.descent.problem import Problem
from linreg.descent.settings import Settings
from linreg.descent.theory import is_linear, iterations_needed, linear_path, stable_limit

Outcome = Literal["converged", "slow", "hovering", "diverging"]

FEWEST_TO_JUDGE_A_TREND = 16
# Movement below this share of the distance left is standing still, not circling.
FROZEN = 1e-4


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What happened, with the theory's figures where it has them.

    `distance` is at most 1 for a match. `limit` is the largest stable α. `needed` is the iteration
    at which the run converged or, by the theory, will.
    """

    outcome: Outcome
    distance: float
    limit: float | None
    needed: int | None


def steady_limit(problem: Problem, settings: Settings) -> float | None:
    """Return the stable limit with all rows and no decay.

    Mini-batches follow all the rows on average, so they cannot be stable past it either.
    """
    return stable_limit(problem, replace(settings, batch_size=None, decay=0))


def judge(problem: Problem, settings: Settings, path: Path, losses: Vector) -> Verdict:
    away = distance(problem, path.parameters[-1] - problem.optimum)
    limit = stable_limit(problem, settings)
    edge = steady_limit(problem, settings) or math.inf
    lowest_rate = settings.rate(max(settings.iterations - 1, 0))
    on_edge = math.isclose(lowest_rate, edge, rel_tol=1e-9)
    outcome: Outcome
    if path.iterations[-1] < settings.iterations or (lowest_rate > edge and not on_edge):
        outcome = "diverging"
    elif away <= 1:
        outcome = "converged"
    elif limit is not None:
        outcome = "hovering" if on_edge else "slow"
    elif _is_growing(problem, settings, losses):
        outcome = "diverging"
    else:
        outcome = "hovering" if _is_circling(problem, settings, path, losses, away) else "slow"
    needed = None
    if outcome == "converged":
        needed = _arrival(problem, path)
    elif outcome == "slow" and limit is not None:
        needed = iterations_needed(problem, settings, after=settings.iterations)
    return Verdict(outcome=outcome, distance=away, limit=limit, needed=needed)


def _arrival(problem: Problem, path: Path) -> int:
    """Return the first recorded iteration from which the run stayed converged."""
    outside = np.flatnonzero(distances(problem, path.parameters[:-1] - problem.optimum) > 1)
    return int(path.iterations[outside[-1] + 1]) if len(outside) else 0


def _is_growing(problem: Problem, settings: Settings, losses: Vector) -> bool:
    """Only steps that grow with the error can run away. Adam's and the other losses' do not."""
    if steady_limit(problem, settings) is None:
        return False
    half = len(losses) // 2
    ordinary = problem.ordinary_loss(losses[0])
    return bool(losses[-1] > 100 * ordinary and losses[half:].max() >= losses[: half + 1].max())


def _is_circling(
    problem: Problem, settings: Settings, path: Path, losses: Vector, away: float
) -> bool:
    """Tell a run that noise or a kink keeps from the optimum from one that is still on its way."""
    last = settings.iterations
    if last < FEWEST_TO_JUDGE_A_TREND or settings.decays_away:
        return False
    if is_linear(problem, quiet := replace(settings, batch_size=None)):
        twin = linear_path(problem, quiet, path.parameters[0], np.unique([0, last]))
        return distance(problem, twin.parameters[-1] - problem.optimum) < max(away / 2, 1)
    if steady_limit(problem, settings) and not problem.is_batched(settings):
        return False  # With no noise and no kink, there is nothing to circle.
    half, late = path.iterations.searchsorted([last / 2, last * 3 / 4])
    excess = losses - settings.scale * problem.best_loss
    if excess[late:].mean() < excess[half:late].mean() / 4:
        return False
    along = (path.parameters - problem.optimum) @ problem.axes[2].T
    before, after = along[half:late], along[late:]
    jitter = after.std(axis=0)
    circles = np.abs(after.mean(axis=0)) <= np.ptp(after, axis=0)
    stays = np.abs(after.mean(axis=0) - before.mean(axis=0)) < jitter / 2
    stays &= jitter > FROZEN * np.abs(along[-1])
    # Axes along which the run has already arrived do not count either way.
    rest = np.where(circles | stays, 0, along[-1]) @ problem.axes[2]
    return distance(problem, rest) < max(away / 2, 1)
