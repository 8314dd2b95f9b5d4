"""Whatever a program passes as x and y, as named pandas columns."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg.errors import InputError

Columns = pd.DataFrame | pd.Series | ArrayLike


def named_columns(data: Columns, default: str) -> "dict[str, pd.Series]":
    """Return each column under its name. Unnamed ones are x, or x1, x2 and so on.

    >>> list(named_columns([[1, 2], [3, 4]], "x"))
    ['x1', 'x2']
    """
    if isinstance(data, pd.Series):
        return {default if data.name is None else str(data.name): data}
    if isinstance(data, pd.DataFrame):
        frame = data
    else:
        try:
            rows: Any = data if np.ndim(data) or isinstance(data, dict) else [data]
            frame = pd.DataFrame(rows if len(rows) else np.empty((0, 1)), copy=False)
        except (TypeError, ValueError) as error:
            raise InputError(
                "{name} must be a column of values, or rows of equal length.", name=default
            ) from error
    names = [str(name) for name in frame.columns]
    if isinstance(frame.columns, pd.RangeIndex):
        names = [default] if len(names) == 1 else [f"{default}{i + 1}" for i in range(len(names))]
    if len(set(names)) < len(names):
        raise InputError("Two columns have the same name. Rename one of them.")
    return {name: column for name, (_, column) in zip(names, frame.items(), strict=True)}


def paired(x: Columns, y: Columns) -> "tuple[dict[str, pd.Series], str, pd.Series]":
    """Return the features, and the target with its name, once they are known to match up."""
    features, targets = named_columns(x, "x"), named_columns(y, "y")
    if not features:
        raise InputError("Choose at least one feature.")
    if len(targets) != 1:
        raise InputError("The target must be one column, not {count}.", count=len(targets))
    [(name, target)] = targets.items()
    rows = next(iter(features.values())).index
    if len(rows) != len(target):
        raise InputError(
            "x has {x:,} rows and y has {y:,}. Give one y for each row.", x=len(rows), y=len(target)
        )
    labelled = all(isinstance(data, pd.DataFrame | pd.Series) for data in (x, y))
    if labelled and not rows.equals(target.index) and rows.isin(target.index).all():
        raise InputError("x and y hold the same rows in different orders. Sort them alike.")
    return features, name, target
