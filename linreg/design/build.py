"""From columns to a design: usable rows only, and no redundant term."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linreg import limits
from linreg.design.factor import square_factor
from linreg.design.features import (
    Column,
    Term,
    check_size,
    describe,
    kind_of_feature,
    numbers,
    recentre,
    terms_of,
)
from linreg.design.inputs import Columns, paired
from linreg.design.model import BLOCK_CELLS, Design
from linreg.errors import InputError, Note, whole_number, yes_or_no

# Spreadsheets keep 15 digits, so smaller relative differences are rounding, not information.
ROUNDING = 1e-14


def build_design(x: Columns, y: Columns, *, degree: int = 1, intercept: bool = True) -> Design:
    """Return the model of y on the columns of x, with powers of numbers and dates up to `degree`.

    >>> list(build_design([1, 2, 4], [3, 5, 9], degree=2).names)
    ['intercept', 'x', 'x^2']
    """
    degree = whole_number("degree", degree, 1, limits.DEGREE)
    intercept = yes_or_no("intercept", intercept)
    columns, name, target = paired(x, y)
    if kind_of_feature(target) != "number":
        raise InputError("The target {column} must hold numbers. Choose another.", column=name)
    _check_limits(len(target), len(columns))
    names, rows = [*columns, name], next(iter(columns.values())).index
    data = _own_copies([*columns.values(), target])
    notes = []
    gaps = [(n, gap) for n, column in zip(names, data, strict=True) if (gap := _gaps(column)).any()]
    if gaps:
        complete = ~np.logical_or.reduce([gap for _, gap in gaps])
        notes.append(
            Note(
                "Rows left out for a missing value in {columns}: {count:,}.",
                count=len(rows) - int(complete.sum()),
                columns=[column for column, _ in gaps],
            )
        )
        rows = rows[complete]
        for at, column in enumerate(data):
            data[at] = column[complete]
    _check_rows(len(rows), 2)

    features, values = zip(
        *(describe(n, data[at], centred=intercept) for at, n in enumerate(columns)), strict=True
    )
    terms = terms_of(features, degree, intercept=intercept)
    _check_limits(len(rows), len(terms) - intercept)
    _check_rows(len(rows), len(terms))
    level, targets = describe(name, data[-1], centred=intercept)
    check_size(name, level.scale, 1)
    notes += [
        Note("{column} never changes, so it is left out.", column=feature.name)
        for at, feature in enumerate(features)
        if all(term.feature != at for term in terms)
    ]
    return _without_redundant_terms(
        Design(
            features=features,
            terms=tuple(terms),
            values=values,
            target=name,
            y=targets,
            offset=level.centre,
            rows=rows,
            degree=degree,
            notes=tuple(notes),
        )
    )


def _own_copies(columns: "list[pd.Series]") -> list[Column]:
    """Turn numeric columns into arrays that later changes to the caller's data cannot reach."""
    data: list[Column] = list(columns)
    pairs = []
    for at, column in enumerate(columns):
        if column.dtype == np.float64:
            data[at] = copy = np.empty(len(column))
            pairs.append((copy, numbers(column)))
        elif kind_of_feature(column) == "number":
            data[at] = np.require(numbers(column), requirements=["OWNDATA"])
    # Columns of a row-major array share their cache lines, so they are read together.
    step = BLOCK_CELLS // len(columns)
    for start in range(0, len(columns[0]), step):
        for copy, source in pairs:
            copy[start : start + step] = source[start : start + step]
    return data


def _gaps(column: Column) -> NDArray[np.bool_]:
    return column.isna().to_numpy() if isinstance(column, pd.Series) else ~np.isfinite(column)


def _check_limits(rows: int, terms: int) -> None:
    if terms > limits.TERMS:
        raise InputError(
            "This model has {terms:,} terms, and the limit is {limit:,}. "
            "Choose fewer features or a lower degree.",
            terms=terms,
            limit=limits.TERMS,
        )
    if rows * terms > limits.CELLS:
        raise InputError(
            "{rows:,} rows by {terms:,} terms is past the limit of {limit:,} cells. "
            "Choose fewer features or a lower degree.",
            rows=rows,
            terms=terms,
            limit=limits.CELLS,
        )


def _check_rows(rows: int, needed: int) -> None:
    if rows < needed:
        raise InputError(
            "Too few complete rows: this model needs {needed:,} and has {rows:,}. "
            "Add rows, or choose fewer features or a lower degree.",
            rows=rows,
            needed=needed,
        )


def _without_redundant_terms(design: Design) -> Design:
    kept = _independent_terms(design)
    terms = tuple(design.terms[at] for at in kept)
    if all(term.feature is None for term in terms):
        raise InputError(
            "{columns} never changes, so there is no slope to find. Choose a feature that varies.",
            columns=[feature.name for feature in design.features],
        )
    if len(terms) == len(design.terms):
        return design
    dropped = tuple(_why_dropped(design, term) for term in design.terms if term not in terms)
    # A centred power expands into all the lower ones, so it cannot outlive any of them.
    present = {(term.feature, term.power) for term in terms}
    gapped = {t.feature for t in terms if t.power > 1 and (t.feature, t.power - 1) not in present}
    features = tuple(recentre(f, 0) if at in gapped else f for at, f in enumerate(design.features))
    return replace(design, features=features, terms=terms, notes=design.notes + dropped)


def _why_dropped(design: Design, term: Term) -> Note:
    feature = design.features[term.feature or 0]
    if feature.low == feature.high:
        return Note("{column} never changes, so it is left out.", column=term.name)
    return Note("{term} only repeats the terms before it, so it is left out.", term=term.name)


def _independent_terms(design: Design) -> list[int]:
    """Keep each term that the earlier ones cannot rebuild to within the rounding of their values.

    Column j of R⁻¹ combines the terms up to j into a vector of length 1. Where rounding alone
    could have made that vector, term j adds nothing.
    """
    factor = design.factor[:-1, :-1]
    rounding = ROUNDING * design.lengths[:-1] * design.coarseness
    kept = list(range(len(factor)))
    while kept:
        tiny = np.abs(factor.diagonal()) <= rounding[kept]
        clear = int(tiny.argmax()) if tiny.any() else len(kept)
        blurred = rounding[kept[:clear]] @ np.abs(np.linalg.inv(factor[:clear, :clear])) >= 1
        first = int(blurred.argmax()) if blurred.any() else clear
        if first == len(kept):
            break
        del kept[first]
        factor = square_factor(np.delete(factor, first, axis=1))
    return kept
