"""A fit applied to new rows."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linreg.arrays import Matrix, Vector
from linreg.design import Columns, Design, Feature
from linreg.design.inputs import named_columns
from linreg.diagnostics import Diagnostics
from linreg.errors import InputError, Note
from linreg.inference import Inference

Mask = NDArray[np.bool_]


def predict(
    diagnostics: Diagnostics,
    working: Vector,
    inference: Inference | None,
    x: Columns,
    words: Callable[[Note], str],
) -> pd.DataFrame:
    """Return the prediction, intervals, extrapolation flag and note for every row of x."""
    design = diagnostics.design
    columns = _matched(design, x)
    index = next(iter(columns.values())).index
    values = [np.full(len(index), feature.low, dtype=float) for feature in design.features]
    notes = np.full(len(index), "", dtype=object)
    outside = np.zeros(len(index), dtype=bool)
    for at, column in columns.items():
        feature = design.features[at]
        found = feature.values(column)
        known = np.isfinite(found)
        if not known.all():
            notes[~known] += _excuses(feature, column.iloc[~known], words) + " "
        values[at] = np.where(known, found, feature.low)
        outside |= (values[at] < feature.low) | (values[at] > feature.high)

    parts = evaluate(design, working, inference, values)
    overflowed = ~np.isfinite(parts).all(axis=0) & (notes == "")
    notes[overflowed] = words(Note("The values are too far outside the data to compute with."))
    if len(design.groups) > 1:
        # Each value can be within its own range while the combination is unlike any row.
        outside |= (parts[3] > diagnostics.leverage.max() * (1 + 1e-6)) & (notes == "")
    parts[:, notes != ""] = np.nan
    if inference is None:
        parts[1:3] = np.nan
    middle, line, row = parts[:3]
    return pd.DataFrame(
        {
            "prediction": middle,
            "lower": middle - row,
            "upper": middle + row,
            "extrapolated": outside,
            "mean_lower": middle - line,
            "mean_upper": middle + line,
            "note": pd.Series(notes, dtype="str").str.rstrip().array,
        },
        index=index,
    )


def evaluate(
    design: Design, working: Vector, inference: Inference | None, values: Sequence[Vector]
) -> Matrix:
    """Return four rows: ŷ, the margins of the line and of a new row (or 0), and the leverage."""
    parts = np.zeros((4, len(values[0])))
    with np.errstate(over="ignore", invalid="ignore"):
        for rows in design.slices(len(values[0])):
            z = design.encode([column[rows] for column in values])
            basis = z @ design.inverse_factor
            parts[0, rows], parts[3, rows] = design.offset + z @ working, np.vecdot(basis, basis)
            if inference:
                parts[1:3, rows] = inference.margins(basis)
    return parts


def _matched(design: Design, x: Any) -> "dict[int, pd.Series]":
    """Find each feature's column: by name where x has names, and otherwise by position."""
    names = [feature.name for feature in design.features]
    if isinstance(x, pd.Series) and len(names) > 1:
        x = x.to_frame().T.infer_objects()
    elif isinstance(x, dict) and all(np.ndim(value) == 0 for value in x.values()):
        x = pd.DataFrame([x])
    elif isinstance(x, list | tuple | np.ndarray) and len(names) > 1 and _is_flat(x):
        x = pd.DataFrame([list(x)])
    columns = named_columns(x, "x")
    named = isinstance(x, dict) or (
        isinstance(x, pd.DataFrame) and not isinstance(x.columns, pd.RangeIndex)
    )
    if not named and len(columns) == len(names):
        return dict(enumerate(columns.values()))
    if absent := [names[at] for at in design.groups if not named or names[at] not in columns]:
        raise InputError(
            "The new rows need these columns: {needed}. They have: {given}.",
            needed=absent,
            given=list(columns),
        )
    return {at: columns[name] for at, name in enumerate(names) if name in columns}


def _is_flat(values: Any) -> bool:
    return len(values) > 0 and np.ndim(values[0]) == 0


def _excuses(feature: Feature, cells: pd.Series, words: Callable[[Note], str]) -> Any:
    """Say, for each of these cells, why it cannot be used."""
    codes, distinct = pd.factorize(cells)
    reasons = [_unusable(feature, str(value)) for value in distinct]
    reasons.append(Note("{column} is missing.", column=feature.name))
    return np.array([words(reason) for reason in reasons], dtype=object)[codes]


def _unusable(feature: Feature, value: str) -> Note:
    if feature.kind == "category":
        return Note("The fit has never seen {column} = {value}.", column=feature.name, value=value)
    if feature.kind == "date":
        return Note("{column} must be a date, not {value}.", column=feature.name, value=value)
    return Note("{column} must be a number, not {value}.", column=feature.name, value=value)
