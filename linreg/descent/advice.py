"""Settings that work: a suggestion for any data, and remedies for a run that fell short."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from linreg import limits
from linreg.descent.loop import Progress, work
from linreg.descent.problem import Problem
from linreg.descent.run import Run, problem_for, run_descent
from linreg.descent.settings import Settings
from linreg.descent.theory import good_rate, is_linear, iterations_needed, round_down, round_up
from linreg.errors import Note

WATCHABLE = 100
LONG = 20_000
# Advice that the theory cannot vouch for is tried out first, within this much work per try.
TRIAL_WORK = 60_000_000
TRIAL_LENGTHS = (300, 2_000, 10_000)
# Over a whole run, a decaying rate falls to e⁻⁹ of its start.
FALL = 9


@dataclass(frozen=True)
class Remedy:
    """A change of settings that was tried, and ends nearer to the exact fit."""

    name: str
    label: Note
    settings: Settings


def suggested(problem: Problem, like: Settings) -> Settings:
    """Return standardized settings that converge, keeping the start and convention of `like`."""
    problem = problem if problem.standardize else replace(problem, standardize=True)
    base = replace(
        like, standardize=True, loss=problem.loss, optimizer="plain", batch_size=None, decay=0
    )
    if problem.loss != "squared":
        return _best_trial(problem, list(_decaying(problem, base)))
    good = good_rate(problem, base)
    gentle_first = [replace(base, alpha=round_down(good * share)) for share in (0.1, 0.3, 1)]
    options = [*gentle_first, replace(base, alpha=good, optimizer="momentum")]
    for settings, most in zip(options, (3 * WATCHABLE, 3 * WATCHABLE, LONG, np.inf), strict=True):
        needed = iterations_needed(problem, settings) or limits.ITERATIONS
        if needed <= most:
            break
    iterations = min(max(round_up(1.25 * needed), WATCHABLE), limits.ITERATIONS)
    return replace(settings, iterations=iterations)


def _decaying(problem: Problem, base: Settings) -> Iterator[Settings]:
    """Yield ever longer runs for steps that do not shrink by themselves, sized to the journey."""
    start = problem.parameters(problem.start(base))
    journey = max(float(np.linalg.norm(problem.optimum - start)), problem.y_spread)
    for count, reach in product(TRIAL_LENGTHS, (30, 300)):
        alpha = round_down(reach * journey / count)
        yield replace(base, alpha=alpha, iterations=count, decay=round_down(FALL / count))


def _affordable(problem: Problem, settings: Settings) -> bool:
    return is_linear(problem, settings) or work(problem, settings) <= TRIAL_WORK


def _best_trial(problem: Problem, options: list[Settings]) -> Settings:
    """Return the first option that converges or, failing that, the one that comes nearest."""
    tried = {}
    for settings in (option for option in options if _affordable(problem, option)):
        tried[settings] = run_descent(problem, settings).verdict.distance
        if tried[settings] <= 1:
            break
    if tried:
        return min(tried, key=tried.__getitem__)
    return options[0]


def remedies(run: Run, progress: Progress | None = None) -> list[Remedy]:
    """Return the changes that help this run, the most useful first."""
    if run.outcome == "converged":
        return []
    found: dict[str, Remedy] = {}
    for remedy in _candidates(run):
        settings = remedy.settings
        if remedy.name in found or settings in [
            run.settings,
            *(r.settings for r in found.values()),
        ]:
            continue
        same = settings.standardize == run.settings.standardize
        problem = run.problem if same else problem_for(run.design, settings)
        # Any try may cost as much as the run that it is meant to mend.
        cheap = _affordable(problem, settings) or work(problem, settings) <= min(
            work(run.problem, run.settings), limits.WORK // 10
        )
        if cheap and _helps(run, run_descent(problem, settings, progress, ends_only=True)):
            found[remedy.name] = remedy
    # A slow run gains most from a rounder bowl; any other is first mended on its own terms.
    return sorted(found.values(), key=lambda r: run.outcome == "slow" and r.name != "suggested")


def _helps(before: Run, after: Run) -> bool:
    old, new = before.verdict, after.verdict
    same_run = replace(after.settings, iterations=before.settings.iterations) == before.settings
    if new.outcome in ("converged", "diverging") or (same_run and old.needed):
        return new.outcome == "converged"
    if after.loss_values[-1] >= before.loss_values[-1] and len(before.loss_values) > 1:
        return False
    if old.outcome == "diverging" or (old.outcome == "hovering" and old.limit is not None):
        return True
    if old.needed and new.needed:
        return new.needed < old.needed / 2 and new.needed <= limits.ITERATIONS
    return new.distance < old.distance / 2


def _candidates(run: Run) -> Iterator[Remedy]:
    problem, settings, verdict = run.problem, run.settings, run.verdict
    batched = problem.is_batched(settings)
    if verdict.outcome == "hovering" and verdict.limit is None:
        for count in (max(settings.iterations, length) for length in TRIAL_LENGTHS[:2]):
            decaying = replace(settings, iterations=count, decay=round_down(FALL / count))
            yield Remedy("decay", Note("Let the rate decay"), decaying)
        if batched:
            yield Remedy("whole", Note("Use all rows"), replace(settings, batch_size=None))
    elif problem.loss == "squared" and settings.optimizer != "adam":
        good = good_rate(problem, settings)
        for alpha in (good, round_down(good / 10), round_down(good / 100))[: 3 if batched else 1]:
            label = Note("Use α = {alpha:g}", alpha=alpha)
            yield Remedy("alpha", label, replace(settings, alpha=alpha))
    label = Note("Use suggested settings") if settings.standardize else Note("Standardize")
    yield Remedy("suggested", label, suggested(problem, settings))
    if verdict.outcome == "slow" and verdict.limit is None:
        count = min(10 * settings.iterations, limits.ITERATIONS)
        longer = replace(settings, iterations=count, decay=settings.decay / 10)
        yield Remedy("longer", Note("Run ten times as long"), longer)
    elif verdict.needed and verdict.needed <= limits.ITERATIONS:
        # Momentum swings through the optimum, so a rounder count may miss it again.
        for count in (round_up(verdict.needed), verdict.needed):
            yield Remedy("finish", Note("Run to the end"), replace(settings, iterations=count))
