"""What the replays say about the learner's result."""

import math
from collections.abc import Sequence

import streamlit as st

from linreg import Note
from linreg.descent import Match, Run, explain
from linreg.descent.mistakes import typed_number
from linreg.digits import figure
from pages.ui import charts, shell, tables
from pages.ui.check.catalogue import MISTAKES, code
from pages.ui.check.form import Report
from pages.ui.figures import comparison
from pages.ui.text import _, equation, markdown, say

MOST_LISTED, FIRST_STEPS = 6, 3


def show(report: Report, right: Run, matches: Sequence[Match]) -> None:
    overflowed = not all(math.isfinite(typed_number(*got)[0]) for got in report.got.items())
    # A pair that matches only because one of its mistakes does adds nothing.
    simplest = [
        m for m in matches if not any(frozenset() < o.mistakes < m.mistakes for o in matches)
    ]
    simplest = [m for m in simplest if len(m.mistakes) < 2 or matches[0].mistakes]
    words, chart = st.columns([3, 2], gap="large")
    with words:
        if overflowed:
            _not_a_number(right)
        elif not matches:
            shell.answer(_("No common mistake gives that result."), _ask_for_first_steps())
            _first_steps(right)
        elif not matches[0].mistakes:
            _right_code(right)
        else:
            _mistakes(matches[0], report, alone=len(simplest) == 1)
        if len(simplest) > 1 or (overflowed and simplest):
            _tell_apart(simplest[:MOST_LISTED])
    with chart:
        paths = {_("correct code"): right.coefficient_values}
        if matches and matches[0].mistakes and not overflowed:
            paths[_("your code")] = matches[0].path.to_numpy()
        drawn = comparison.paths_figure(right.problem, paths, (1, 0), right.settings.scale)
        for trace in drawn["data"]:
            trace["showlegend"] = bool(trace["name"])
        drawn["layout"]["showlegend"] = True
        alt = _("The path of correct code and, if it differs, of yours, over the loss contours.")
        charts.show(drawn, key="check", alt=alt, height=400)
        if right.outcome != "diverging":
            line = equation(right.design, right.coefficient_values[-1])
            st.caption(markdown(_("Correct code ends at {equation}.", equation=line)))


def _ask_for_first_steps() -> str:
    return _("Print w and b after each of your first steps, and compare them with these.")


def _title(match: Match) -> Note:
    titles = [mistake.title for name, mistake in MISTAKES.items() if name in match.mistakes]
    if len(titles) == 2:
        return Note("{first}; {second}", first=titles[0], second=titles[1])
    return titles[0] if titles else Note("Correct code")


def _not_a_number(right: Run) -> None:
    alpha, limit = f"{right.settings.alpha:g}", figure(right.verdict.limit or 0)
    if right.outcome == "diverging":
        answer = _(
            "α = {alpha} is past the stable limit of {limit}, so even correct code diverges.",
            alpha=alpha,
            limit=limit,
        )
    else:
        answer = _(
            "α = {alpha} is within the stable limit of {limit}, so the NaN comes from the code or "
            "from a missing value in the data.",
            alpha=alpha,
            limit=limit,
        )
    ask = _(
        "A NaN hides its cause. Set Iterations to 1, and enter your w and b after the first step."
    )
    shell.answer(answer, ask)
    _first_steps(right)


def _right_code(right: Run) -> None:
    if right.outcome == "converged":
        shell.answer(_("Your code is right, and it has converged."), "")
        return
    exact = equation(right.design, right.problem.solution.coefficients)
    peer = _(
        "scikit-learn takes no steps: it solves for the exact fit, {equation}.", equation=exact
    )
    shell.answer(_("Your code is right, but it has not converged."), peer)
    st.markdown(markdown(" ".join(map(say, explain(right).reasons))))


def _mistakes(match: Match, report: Report, *, alone: bool) -> None:
    if len(match.mistakes) == 1:
        answer = _("One mistake gives exactly that result.")
    else:
        answer = _("Two mistakes together give exactly that result.")
    shell.answer(answer, "" if alone else _("Others do too: this is the simplest."))
    for mistake in (mistake for name, mistake in MISTAKES.items() if name in match.mistakes):
        shell.answer(say(Note("{title}.", title=mistake.title)), say(mistake.why))
        sides = {_("Wrong"): mistake.wrong, _("Right"): mistake.right}
        for column, (side, lines) in zip(st.columns(2), sides.items(), strict=True):
            column.code(f"# {side}\n{code(lines, report.settings.convention)}")


def _first_steps(right: Run) -> None:
    steps = zip(right.coefficient_values[: FIRST_STEPS + 1], right.loss_values, strict=False)
    rows = [[str(n), *(f"{v:.8g}" for v in (w, b, loss))] for n, ((b, w), loss) in enumerate(steps)]
    tables.show(
        tables.Table([_("Iteration"), "w", "b", _("Loss")], rows, _("The first correct steps"))
    )


def _tell_apart(matches: Sequence[Match]) -> None:
    """List the matches with their w and b at the first iteration where most of them differ."""

    def printed(at: int) -> list[tuple[str, ...]]:
        return [tuple(f"{value:.8g}" for value in m.path.iloc[at, ::-1]) for m in matches]

    shortest = min(len(match.path) for match in matches)
    at = max(range(min(shortest, FIRST_STEPS + 1)), key=lambda n: (len(set(printed(n))), n == 1))
    st.markdown(_("To tell these apart, print w and b after iteration {count}.", count=at))
    rows = [[say(_title(m)), *values] for m, values in zip(matches, printed(at), strict=True)]
    tables.show(tables.Table([_("Could be"), "w", "b"], rows, _("Matches, and how they differ")))
