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
from linreg.descent.theory import good_rate, is_linear, iterations_needed
from linreg.digits import round_down, round_up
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


def suggested(problem: Problem, like: Settings, progress: Progress | None = None) -> Settings:
    """Return standardized settings that converge, or else come nearest to it.

    They keep the start and convention of `like`.
    """
    problem = problem if problem.standardize else replace(problem, standardize=True)
    base = like.plain(standardize=True, loss=problem.loss)
    if problem.loss != "squared":
        return _best_trial(problem, list(_decaying(problem, base)), progress)
    good = good_rate(problem, base)
    gentle_first = [replace(base, alpha=round_down(good * share)) for share in (0.1, 0.3, 1)]
    heavy = [replace(base, alpha=round_down(good * n), optimizer="momentum") for n in (1, 3)]
    patience = (3 * WATCHABLE, 3 * WATCHABLE, LONG, 50 * LONG, np.inf)
    for settings, most in zip([*gentle_first, *heavy], patience, strict=True):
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


def _best_trial(problem: Problem, options: list[Settings], progress: Progress | None) -> Settings:
    """Return the first option that converges or, failing that, the one that comes nearest."""
    tried = {}
    for settings in (option for option in options if _affordable(problem, option)):
        tried[settings] = run_descent(problem, settings, progress).verdict.distance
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
    finished = set()
    for remedy in _candidates(run, progress):
        settings = remedy.settings
        if remedy.name in finished or settings in [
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
        if cheap and _helps(run, tried := run_descent(problem, settings, progress, ends_only=True)):
            found[remedy.name] = remedy
            # A slower decay is tried until one converges. Of the rates, the largest is wanted.
            if tried.outcome == "converged" or remedy.name != "decay":
                finished.add(remedy.name)
    # A slow run gains most from a rounder bowl; any other is first mended on its own terms.
    return sorted(found.values(), key=lambda r: run.outcome == "slow" and r.name != "suggested")


def _helps(before: Run, after: Run) -> bool:
    old, new = before.verdict, after.verdict
    if new.outcome in ("converged", "diverging"):
        return new.outcome == "converged"
    if after.loss_values[-1] >= before.loss_values[-1] and len(before.loss_values) > 1:
        return False
    if old.outcome == "diverging" or (old.outcome == "hovering" and old.limit is not None):
        return True
    if old.needed and new.needed:
        return new.needed < old.needed / 2 and new.needed <= limits.ITERATIONS
    return new.distance < old.distance / 2


def _candidates(run: Run, progress: Progress | None) -> Iterator[Remedy]:
    problem, settings, verdict = run.problem, run.settings, run.verdict
    batched = problem.is_batched(settings)
    if verdict.outcome == "hovering" and verdict.limit is None:
        for count in (max(settings.iterations, length) for length in TRIAL_LENGTHS):
            decaying = replace(settings, iterations=count, decay=round_down(FALL / count))
            yield Remedy("decay", Note("Let the rate decay"), decaying)
    elif problem.loss == "squared" and settings.optimizer != "adam":
        good = good_rate(problem, settings)
        for alpha in (good, round_down(good / 10), round_down(good / 100))[: 3 if batched else 1]:
            label = Note("Use α = {alpha:g}", alpha=alpha)
            yield Remedy("alpha", label, replace(settings, alpha=alpha))
    if batched and (verdict.outcome == "hovering" or problem.loss == "minimax"):
        yield Remedy("whole", Note("Use all rows"), replace(settings, batch_size=None))
    advised = suggested(problem, settings, progress)
    kept = replace(advised, standardize=False, alpha=settings.alpha, iterations=settings.iterations)
    label = Note("Standardize") if kept == settings else Note("Use suggested settings")
    yield Remedy("suggested", label, advised)
    if verdict.outcome == "slow" and verdict.limit is None:
        count = min(10 * settings.iterations, limits.ITERATIONS)
        longer = replace(settings, iterations=count, decay=settings.decay / 10)
        yield Remedy("longer", Note("Run ten times as long"), longer)
    elif verdict.needed and verdict.needed <= limits.ITERATIONS:
        enough = replace(settings, iterations=round_up(verdict.needed))
        yield Remedy("finish", Note("Run to the end"), enough)
