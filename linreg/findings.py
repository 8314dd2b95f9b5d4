"""What is wrong with a fit, in plain words, with something to try.

A finding must be both unlikely by chance and large enough to matter, so that well-behaved data
gets no alarms whether it has ten rows or a million.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np

from linreg import checks
from linreg.arrays import Positions
from linreg.diagnostics import Diagnostics
from linreg.errors import LISTED, Note

CHANCE = 0.002
CURVE_SHARE = 0.02
UNEVENNESS = 0.25
# A row is remote at this many times the mean leverage.
REMOTE = 4
TANGLED = 10


@dataclass(frozen=True)
class Action:
    """One change to try: rows or a feature to leave out, or a new value for an option of `fit`."""

    label: Note
    exclude: tuple[Hashable, ...] = ()
    drop: str | None = None
    degree: int | None = None
    intercept: bool | None = None
    loss: str | None = None
    robust: bool | None = None


@dataclass(frozen=True)
class Finding:
    """`kind` is curve, intercept, outlier, influence, leverage, spread or collinear."""

    kind: str
    headline: Note
    detail: Note
    actions: tuple[Action, ...] = ()
    rows: tuple[Hashable, ...] = ()
    columns: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}"


def find(diagnostics: Diagnostics, loss: str, *, robust: bool) -> tuple[Finding, ...]:
    """Return the findings, leaving out any that another one accounts for."""
    if not diagnostics.spare_rows:
        return ()
    wild, missing = checks.outliers(diagnostics, CHANCE), _missing_term(diagnostics)
    leverage = diagnostics.leverage
    remote = leverage > REMOTE * leverage.mean()
    pulling = np.flatnonzero(remote & (diagnostics.cooks_distance > 1))
    if missing:
        # A bend makes the end rows look wild, and one wild remote row looks like a bend.
        suspects = np.union1d(wild, pulling)
        share = (diagnostics.standardized[suspects] ** 2).sum() / diagnostics.spare_rows
        if len(pulling) and share > 0.9 * missing.share:
            missing = None
        elif share < missing.share:
            wild, pulling = wild[:0], pulling[:0]

    found = [*_decisive(diagnostics)]
    if missing:
        found.append(_shape(missing, several=len(diagnostics.design.features) > 1))
    if len(wild):
        found.append(_outliers(diagnostics, wild, loss))
    if len(others := np.setdiff1d(pulling, wild)):
        found.append(_influence(diagnostics, others))
    if loss == "squared" and not (robust or missing):
        found += _spread(diagnostics, pulling)
    return (*found, *_collinear(diagnostics))


def _missing_term(diagnostics: Diagnostics) -> checks.MissingTerm | None:
    tried = checks.missing_terms(diagnostics)
    clear = [term for term in tried if term.p * len(tried) < CHANCE and term.share > CURVE_SHARE]
    # A higher power must do far better than a lower one to be preferred.
    return max(clear, key=lambda found: found.share / 2**found.term.power, default=None)


def _shape(missing: checks.MissingTerm, *, several: bool) -> Finding:
    term = missing.term
    if term.feature is None:
        return Finding(
            "intercept",
            Note("The data does not pass through zero."),
            Note(
                "An intercept would remove {share:.0%} of the squared error.", share=missing.share
            ),
            (Action(Note("Add an intercept"), intercept=True),),
        )
    label = Note("Add the square of each feature") if several else Note("Add a square term")
    if term.power > 2:
        label = Note("Raise the degree to {degree}", degree=term.power)
    return Finding(
        "curve",
        Note("The data curves away from the fit."),
        Note(
            "The residuals bend along {column}. Adding its power {power} would remove "
            "{share:.0%} of the squared error.",
            column=term.name,
            power=term.power,
            share=missing.share,
        ),
        (Action(label, degree=term.power),),
        columns=(term.name,),
    )


def _without(rows: list[Hashable]) -> Action:
    if len(rows) == 1:
        return Action(Note("Refit without row {row}", row=rows), exclude=tuple(rows))
    return Action(Note("Refit without these {count:,} rows", count=len(rows)), exclude=tuple(rows))


def _outliers(diagnostics: Diagnostics, wild: Positions, loss: str) -> Finding:
    rows = diagnostics.labels(wild)
    headline = Note("Row {row} is far from the rest.", row=rows)
    if len(rows) > 1:
        headline = Note("{count:,} rows are far from the rest: {rows}.", count=len(rows), rows=rows)
    # Many wild rows are a property of the data, not slips to delete.
    actions = [_without(rows)] if len(rows) <= LISTED else []
    if loss != "absolute":
        actions.append(Action(Note("Use least absolute error"), loss="absolute"))
    detail = Note(
        "In row {row}, {target} is {actual:.6g} where the other rows suggest {expected:.4g}. "
        "Check for a mistake in the data.",
        row=rows[:1],
        target=diagnostics.design.target,
        actual=diagnostics.design.y[wild[0]],
        expected=diagnostics.design.y[wild[0]] - diagnostics.loo_residuals[wild[0]],
    )
    return Finding("outlier", headline, detail, tuple(actions), tuple(rows))


def _influence(diagnostics: Diagnostics, pulling: Positions) -> Finding:
    rows = diagnostics.labels(pulling)
    return Finding(
        "influence",
        Note("The fit leans heavily on row {rows}.", rows=rows),
        Note(
            "Its features are far from those of the other rows, and the coefficients change "
            "markedly without it."
        ),
        (_without(rows),),
        tuple(rows),
    )


def _decisive(diagnostics: Diagnostics) -> Iterator[Finding]:
    if not (rows := diagnostics.labels(diagnostics.decisive)):
        return
    headline = Note("Row {row} alone decides a coefficient.", row=rows)
    if len(rows) > 1:
        headline = Note("Each of these rows alone decides a coefficient: {rows}.", rows=rows)
    detail = Note(
        "No other row has a similar value or the same category, so the fit passes through it "
        "whether it is right or wrong. Collect more rows like it."
    )
    # Without the row, a model with one term would have no slope left to find.
    has_more = len(diagnostics.design.terms) - diagnostics.design.intercept > len(rows)
    yield Finding("leverage", headline, detail, (_without(rows),) * has_more, tuple(rows))


def _spread(diagnostics: Diagnostics, pulling: Positions) -> Iterator[Finding]:
    spread = checks.uneven_spread(diagnostics, ignored=pulling)
    if spread and spread.p < CHANCE and spread.unevenness > UNEVENNESS:
        action = Action(Note("Use robust (HC3) standard errors"), robust=True)
        yield Finding(
            "spread",
            Note("The scatter is uneven."),
            Note(
                "In some places {target} strays further from the fit than in others, so classical "
                "standard errors and intervals may mislead.",
                target=diagnostics.design.target,
            ),
            () if len(diagnostics.decisive) else (action,),
        )


def _collinear(diagnostics: Diagnostics) -> Iterator[Finding]:
    features = diagnostics.design.features
    tangled = {
        features[at].name: v for at, v in diagnostics.feature_inflation.items() if v > TANGLED
    }
    if tangled and not diagnostics.perfect:
        # Two features always tie, and then the later one goes.
        worst = max(reversed(tangled), key=lambda name: round(np.log(tangled[name]), 6))
        yield Finding(
            "collinear",
            Note("Moving with other features: {columns}.", columns=list(tangled)),
            Note(
                "Their separate effects are hard to tell apart, which makes standard errors up to "
                "{times:,.1f} times as large. Predictions are not harmed.",
                times=tangled[worst] ** 0.5,
            ),
            (Action(Note("Refit without {column}", column=worst), drop=worst),),
            columns=tuple(tangled),
        )
