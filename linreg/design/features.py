"""How one column becomes terms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from linreg import limits
from linreg.arrays import Matrix, Vector
from linreg.errors import InputError

NUMERIC = {"floating", "integer", "mixed-integer-float", "decimal", "boolean", "empty"}
DATED = {"datetime64", "datetime", "date"}
DAY = pd.Timedelta(days=1)

# Numbers as an array; dates and categories as they came.
Column = Vector | pd.Series


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A column as the model knows it.

    Its values are numbers, days since `origin`, or positions in `levels`. The working terms of
    a number or date are powers of u = (value - centre) / scale, with scale a power of two.
    """

    name: str
    kind: Literal["number", "date", "category"]
    low: float = 0
    high: float = 0
    centre: float = 0
    scale: float = 1
    origin: pd.Timestamp | None = None
    levels: tuple[str, ...] = ()

    def values(self, column: pd.Series) -> Vector:
        """Return the column as numbers, with NaN for whatever is missing or not a known level."""
        if self.kind == "category":
            positions = pd.Index(self.levels).get_indexer(pd.Index(column.astype("str")))
            return np.where(positions < 0, np.nan, positions)
        if column.dtype.kind in ("Mm" if self.origin is None else "fiub"):
            return np.full(len(column), np.nan)
        if self.origin is not None:
            return numbers((_dates(column) - self.origin) / DAY)
        return numbers(column)

    def date(self, days: float) -> pd.Timestamp:
        """Return the moment that a date feature's value stands for."""
        return pd.Timestamp(self.origin or 0).as_unit("us") + timedelta(days=float(days))


@dataclass(frozen=True)
class Term:
    """A column of the design matrix: the intercept, a feature's power, or a category's level."""

    name: str
    feature: int | None = None
    power: int = 0
    level: int | None = None


def kind_of_feature(column: pd.Series) -> Literal["number", "date", "category"]:
    if column.dtype.kind in "fiub" or (found := infer_dtype(column)) in NUMERIC:
        return "number"
    return "date" if found in DATED else "category"


def numbers(column: pd.Series) -> Vector:
    if column.dtype == np.float64:
        return np.asarray(column)
    if column.dtype.kind not in "fiub":
        column = pd.to_numeric(column, errors="coerce")
    return column.to_numpy(float, na_value=np.nan)


def _dates(column: pd.Series) -> pd.Series:
    return pd.to_datetime(column, errors="coerce", utc=True, format="ISO8601").dt.tz_localize(None)


def describe(name: str, column: Column, *, centred: bool) -> tuple[Feature, Vector]:
    """Learn a feature from a column with nothing missing, and return it with its values."""
    if not isinstance(column, pd.Series):
        feature, values = Feature(name=name, kind="number"), column
    elif kind_of_feature(column) == "date":
        feature = Feature(name=name, kind="date", origin=_dates(column).min())
        values = feature.values(column)
    else:
        levels = _levels(name, column)
        feature = Feature(name=name, kind="category", levels=levels, high=len(levels) - 1)
        return feature, feature.values(column)
    low, high = float(values.min()), float(values.max())
    check_size(name, max(-low, high), 1)
    centre = min(max(float(values.mean()), low), high) if centred else 0.0
    return recentre(replace(feature, low=low, high=high), centre), values


def _levels(name: str, column: pd.Series) -> tuple[str, ...]:
    levels = column.drop_duplicates().astype("str").unique()
    if len(levels) > limits.LEVELS:
        raise InputError(
            "{column} has {count:,} different values, and a category may have at most "
            "{limit}. Leave it out, or group its values.",
            column=name,
            count=len(levels),
            limit=limits.LEVELS,
        )
    return tuple(sorted(levels))


def recentre(feature: Feature, centre: float) -> Feature:
    reach = max(feature.high - centre, centre - feature.low)
    return replace(feature, centre=centre, scale=2.0 ** math.frexp(reach)[1])


def check_size(name: str, size: float, power: int) -> None:
    """Refuse values whose squares would leave the range of floating point."""
    if size and abs(math.log10(size)) * power > limits.EXPONENT:
        raise InputError(
            "{column} has values near {size:.0e}, too large or too small to compute with. "
            "Change its units, or lower the degree.",
            column=name,
            size=size,
        )


def terms_of(features: Sequence[Feature], degree: int, *, intercept: bool) -> list[Term]:
    """List the terms in column order. With no intercept, the first category keeps every level."""
    terms = [Term("intercept")] if intercept else []
    has_baseline = intercept
    for at, feature in enumerate(features):
        if feature.kind == "category":
            kept = range(has_baseline, len(feature.levels))
            terms += [Term(f"{feature.name}={feature.levels[i]}", at, level=i) for i in kept]
            has_baseline = True
        else:
            check_size(feature.name, max(-feature.low, feature.high), degree)
            check_size(feature.name, feature.scale, degree)
            terms.append(Term(feature.name, at, 1))
            terms += [Term(f"{feature.name}^{k}", at, k) for k in range(2, degree + 1)]
    # A made-up name gives way to a column that is really called that.
    taken = {term.name for term in terms if term.power == 1}
    for at, term in enumerate(terms):
        if term.power != 1:
            name = term.name
            while name in taken:
                name = f"({name})"
            taken.add(name)
            terms[at] = replace(term, name=name)
    return terms


def fill_terms(
    out: Matrix, terms: Sequence[Term], features: Sequence[Feature], values: Sequence[Vector]
) -> Matrix:
    """Write the working terms of some rows into `out`, one term to a row."""
    for at, (row, term) in enumerate(zip(out, terms, strict=True)):
        first = at - term.power + 1
        if term.feature is None:
            row[:] = 1
        elif 0 <= first < at and (terms[first].feature, terms[first].power) == (term.feature, 1):
            # Ten times faster than raising to a power, wherever all the lower ones are at hand.
            np.multiply(out[at - 1], out[first], out=row)
        elif term.level is not None:
            np.equal(values[term.feature], term.level, out=row)
        else:
            feature = features[term.feature]
            np.subtract(values[term.feature], feature.centre, out=row)
            row *= 1 / feature.scale
            if term.power > 1:
                row **= term.power
    return out
