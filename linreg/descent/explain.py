"""The verdict in words: what happened, and why."""

from dataclasses import dataclass

import numpy as np

from linreg import limits
from linreg.descent.distance import MATCH, tolerances
from linreg.descent.run import Run
from linreg.descent.theory import good_rate
from linreg.descent.verdict import FEWEST_TO_JUDGE_A_TREND, steady_limit
from linreg.digits import apart, figure, round_up
from linreg.errors import Note

NARROW = 50
_THROWN = Note("α is too large: its steps have thrown the line far off.")


@dataclass(frozen=True)
class Explanation:
    headline: Note
    reasons: tuple[Note, ...]

    def __str__(self) -> str:
        return " ".join(map(str, (self.headline, *self.reasons)))


def explain(run: Run) -> Explanation:
    """Say how a run ended, how far off it is, and what caused that."""
    match run.outcome:
        case "converged":
            return Explanation(Note("Converged."), (_arrival(run),))
        case "diverging":
            return Explanation(Note("Diverging."), _divergence(run))
        case "hovering":
            return Explanation(Note("Hovering."), (_hovering(run), _gap(run)))
        case "slow":
            return Explanation(Note("Not there yet."), (_gap(run), _slowness(run), *_wait(run)))


def is_out_of_reach(run: Run) -> bool:
    """Tell whether a stable run would need more iterations than are allowed."""
    verdict = run.verdict
    hopeless = verdict.needed is None or verdict.needed > limits.ITERATIONS
    return verdict.outcome == "slow" and verdict.limit is not None and hopeless


def _arrival(run: Run) -> Note:
    exact = run.problem.solution.coefficients
    if run.problem.solution.unique and np.any(
        abs(run.coefficient_values[-1] - exact) > MATCH * abs(exact)
    ):
        return Note(
            "Every coefficient matches the exact fit to 0.1% or is too near 0 to matter, from "
            "iteration {count:,} on.",
            count=run.verdict.needed,
        )
    if run.problem.solution.unique:
        return Note(
            "Every coefficient matches the exact fit to 0.1%, from iteration {count:,} on.",
            count=run.verdict.needed,
        )
    return Note(
        "Several lines are equally good here. The loss matches theirs to 0.1%, "
        "from iteration {count:,} on.",
        count=run.verdict.needed,
    )


def _divergence(run: Run) -> tuple[Note, ...]:
    settings, last = run.settings, int(run.steps.iterations[-1])
    limit = steady_limit(run.problem, settings)
    if limit is not None and settings.rate(last) > limit:
        alpha, edge = apart(settings.alpha, limit)
        cause = Note(
            "α = {alpha} is past this data's stable limit of {limit}, so each step overshoots "
            "the bottom by more than the last.",
            alpha=alpha,
            limit=edge,
        )
    elif run.problem.is_batched(settings):
        cause = Note("α is too large for batches this small: single rows throw the line far off.")
    else:
        cause = _THROWN
    if last == settings.iterations:
        return (cause,)
    return cause, Note("The run stops at iteration {count:,}, before it overflows.", count=last)


def _hovering(run: Run) -> Note:
    if run.verdict.limit is not None:
        return Note("α is exactly at the stable limit, so each step jumps across and no closer.")
    if run.problem.is_batched(run.settings) and run.settings.loss == "minimax":
        return Note("A batch rarely holds the worst row of all, so the run aims at another line.")
    if run.problem.is_batched(run.settings):
        return Note("Each batch pulls toward its own best line, so the run circles the optimum.")
    if run.settings.loss != "squared":
        return Note("This loss has a kink at the bottom, so steps stay long and jump across it.")
    return Note("The steps stay too long near the bottom, so the run circles the optimum.")


def _gap(run: Run) -> Note:
    problem, losses = run.problem, run.loss_values
    if not problem.solution.unique:
        got, best = apart(losses[-1], run.best_loss)
        return Note("The loss is {got} and the best possible is {best}.", got=got, best=best)
    ended, exact = run.coefficient_values[-1], problem.solution.coefficients
    worst = int((np.abs(ended - exact) / tolerances(problem)).argmax())
    got, best = apart(ended[worst], exact[worst])
    name: Note | str = "w"
    if run.design.terms[worst].feature is None:
        name = "b"
    elif len(exact) - run.design.intercept > 1:
        name = Note("the weight of {term}", term=run.design.terms[worst].name)
    halfway = losses[run.steps.iterations.searchsorted(run.settings.iterations / 2)]
    has_trend = run.outcome == "slow" and len(losses) > FEWEST_TO_JUDGE_A_TREND
    if has_trend and abs(halfway - losses[-1]) < (losses[0] - losses[-1]) / 100:
        return Note(
            "The loss looks flat, but {name} is {got} and the best value is {best}.",
            name=name,
            got=got,
            best=best,
        )
    return Note(
        "At the end, {name} is {got} and the best value is {best}.", name=name, got=got, best=best
    )


def _slowness(run: Run) -> Note:
    problem, settings, limit = run.problem, run.settings, run.verdict.limit
    if limit is None and run.loss_values.max() > 100 * problem.ordinary_loss(run.loss_values[0]):
        return _THROWN
    if settings.decays_away and problem.is_batched(settings):
        return Note(
            "The decay has stilled the noise. A slower one would end nearer to the optimum."
        )
    if settings.decays_away:
        return Note("The rate decayed away before the run arrived.")
    if limit is not None and settings.alpha < good_rate(problem, settings) / 20:
        return Note("α is far below the stable limit, so the steps are tiny.")
    if problem.curvatures[0] > NARROW * problem.curvatures[-1]:
        return _valley(run)
    if limit is not None and settings.alpha > 0.9 * limit:
        return Note("α is so near the stable limit that the run zigzags across the bowl.")
    return Note("The run stopped while it was still on its way.")


def _valley(run: Run) -> Note:
    design, (_, _, axes) = run.design, run.problem.axes
    steepest, flattest = (design.terms[np.abs(axis).argmax()] for axis in (axes[0], axes[-1]))
    term = flattest if steepest.feature is None else steepest
    feature = design.features[term.feature or 0]
    if run.settings.standardize or term.level is not None:
        return Note("The terms move together, which makes the bowl a long narrow valley.")
    return Note(
        "With {column} running from {low} to {high}, the bowl is a long narrow valley.",
        column=feature.name,
        low=figure(feature.low),
        high=figure(feature.high),
    )


def _wait(run: Run) -> tuple[Note, ...]:
    needed = run.verdict.needed
    if needed is None:
        never = Note("At this rate, no number of iterations that could be run would finish.")
        return (never,) if is_out_of_reach(run) else ()
    more = round_up(needed - run.settings.iterations)
    if is_out_of_reach(run):
        return (
            Note(
                "It needs about {more} more iterations, so it cannot finish within the "
                "limit of {limit:,}.",
                more=figure(more),
                limit=limits.ITERATIONS,
            ),
        )
    return (Note("Iterations still needed: about {more:,}.", more=more),)
