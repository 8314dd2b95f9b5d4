"""Tests of what least squares assumes: the right shape, an even spread and no wild rows."""

from typing import NamedTuple

import numpy as np

from linreg import limits
from linreg.arrays import Positions
from linreg.design import Design, Term
from linreg.design.features import fill_terms
from linreg.diagnostics import Diagnostics

# Less than this share of a column's square, outside the model's terms, may be rounding.
NOTHING_NEW = 1e-11


class MissingTerm(NamedTuple):
    """A term that is not in the model: the share of Σe² it would remove, and its F test's p."""

    term: Term
    share: float
    p: float


class Spread(NamedTuple):
    """Koenker's Breusch–Pagan test, and the fitted variances' coefficient of variation."""

    statistic: float
    p: float
    unevenness: float


def missing_terms(diagnostics: Diagnostics) -> list[MissingTerm]:
    """Try adding, one at a time, an intercept and the next two powers of each feature."""
    from scipy.special import fdtrc

    design, spare = diagnostics.design, diagnostics.spare_rows - 1
    if diagnostics.perfect or spare < 1 or not (terms := _candidates(design)):
        return []
    residuals = diagnostics.residuals / diagnostics.residual_length
    squares, scores = np.zeros((2, len(terms)))
    known = np.zeros((len(terms), len(design.terms)))
    for rows, basis in diagnostics.bases():
        values = [column[rows] for column in design.values]
        added = fill_terms(np.empty((len(terms), len(basis))), terms, design.features, values)
        squares += np.vecdot(added, added)
        scores += added @ residuals[rows]
        known += added @ basis
    new = squares - np.vecdot(known, known)
    usable = np.flatnonzero(new > NOTHING_NEW * squares)
    shares = np.minimum(scores[usable] ** 2 / new[usable], 1)
    with np.errstate(divide="ignore"):
        chances = fdtrc(1, spare, spare * shares / (1 - shares))
    return [
        MissingTerm(terms[at], float(share), float(p))
        for at, share, p in zip(usable, shares, chances, strict=True)
    ]


def _candidates(design: Design) -> list[Term]:
    powers = range(design.degree + 1, min(design.degree + 2, limits.DEGREE) + 1)
    return [Term("intercept")] * (not design.intercept) + [
        Term(design.features[at].name, at, power)
        for at in design.groups
        if design.features[at].kind != "category"
        for power in powers
    ]


def uneven_spread(diagnostics: Diagnostics, ignored: Positions | None = None) -> Spread | None:
    """Regress e² on the terms and a constant. If the spread is even, m·R² follows χ².

    Rows that are `ignored` are given the mean e² of the others.
    """
    from scipy.special import chdtrc

    if diagnostics.perfect:
        return None
    count = len(diagnostics.residuals)
    squares = (diagnostics.residuals / diagnostics.residual_length) ** 2
    if ignored is not None and len(ignored):
        squares[ignored] = np.delete(squares, ignored).mean()
    excess = squares / (squares.mean() or 1) - 1
    along, constant = np.zeros((2, len(diagnostics.design.terms)))
    for rows, basis in diagnostics.bases():
        along += excess[rows] @ basis
        constant += basis.sum(axis=0) / count**0.5
    explained, freedom = float(along @ along), len(along) - 1
    if (outside := 1 - constant @ constant) > NOTHING_NEW:
        explained, freedom = explained + float((constant @ along) ** 2 / outside), freedom + 1
    if not freedom or excess.var() < NOTHING_NEW:
        return None
    statistic = count * explained / float(excess @ excess)
    return Spread(statistic, float(chdtrc(freedom, statistic)), (explained / count) ** 0.5)


def outliers(diagnostics: Diagnostics, level: float) -> Positions:
    """Return the rows too far off to be noise, worst first. Normal noise has any at rate `level`.

    The worst row's studentized residual is tested with Bonferroni's correction. Several wild rows
    can hide each other, so each next row is also tested against only those better than it (Rosner).
    """
    from scipy.special import stdtr

    spare = diagnostics.spare_rows
    if diagnostics.perfect or spare < 2:
        return np.array([], dtype=np.intp)
    squares = np.nan_to_num(diagnostics.standardized**2)
    # A row within one standard deviation is no outlier, and need not be sorted.
    worst = np.flatnonzero(squares > 1)
    worst = worst[np.argsort(-squares[worst])][: max(spare // 8, 1)]
    # Past a row that bends the fit, the other residuals say nothing until it is refitted.
    worst = worst[: np.append(diagnostics.cooks_distance[worst] > 1, True).argmax() + 1]
    removed = np.arange(1, len(worst) + 1)
    # After the first, a row's full share is not known without a refit. Its own e² is the least.
    shares = squares[worst] * np.where(removed > 1, 1 - diagnostics.leverage[worst], 1)
    others = np.maximum(spare - np.cumsum(shares), 0) / (spare - removed)
    with np.errstate(divide="ignore"):
        chances = 2 * stdtr(spare - removed, -np.sqrt(squares[worst] / others))
    return worst[: removed[chances * len(squares) < level].max(initial=0)]
