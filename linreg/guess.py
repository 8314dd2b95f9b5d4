"""First guesses about a table: which columns to model, and which number may mean "missing"."""

import re

import numpy as np
import pandas as pd

from linreg import limits
from linreg.arrays import Vector
from linreg.reading import Table, kind_of

TARGET_NAME = re.compile(
    r"(y|target|label|output|response|price|sales|profit|mpg|价格|房价|月租|目标)\b", re.IGNORECASE
)
MOST_TERMS, MOST_LEVELS = 20, 12
LOOKED_AT, FEWEST_OTHERS = 20_000, 4
USUAL_CODES = ("-9999", "-999", "-200", "-99.99", "-99.9", "-99", "99999", "9999", "999.9", "999")


def guess_columns(table: Table) -> tuple[str | None, tuple[str, ...]]:
    """Return a target and features that can be fitted, never free text or a row number.

    >>> guess_columns(Table(pd.DataFrame({"price": [3, 5, 8], "size": [1, 2, 4]})))
    ('price', ('size',))
    """
    frame = _sampled(table)
    levels = frame.nunique()
    kinds = {
        name: kind_of(frame[name])
        for name in frame.columns
        if name not in table.row_numbers and levels[name] > 1
    }
    numbers = [name for name, kind in kinds.items() if kind == "number"]
    if not numbers:
        return None, ()
    counts = frame[numbers].count()
    filled = [name for name in numbers if counts[name] >= counts.max() / 2]
    target = next((name for name in filled if TARGET_NAME.match(name)), filled[-1])

    costs = {name: 1 for name in numbers if name != target}
    costs = costs or dict.fromkeys([name for name, kind in kinds.items() if kind == "date"][:1], 1)
    for name, kind in kinds.items():
        if kind == "category" and levels[name] <= (MOST_LEVELS if costs else limits.LEVELS):
            costs[name] = levels[name] - 1
    complete = frame[target].notna()
    enough = 0.8 * complete.sum()
    room = min(MOST_TERMS, complete.sum() // 3, limits.CELLS // len(table.frame))
    chosen: list[str] = []
    for name, cost in costs.items():
        both = complete & frame[name].notna()
        if cost <= room and both.sum() >= enough:
            chosen.append(name)
            complete, room = both, room - cost
    # With nothing better, the fit's refusal of a constant says more than no feature would.
    constants = [name for name in frame.select_dtypes("number").columns if levels[name] == 1]
    chosen = chosen or [*costs, *constants][:1]
    return target, tuple(name for name in frame.columns if name in chosen)


def suspected_code(table: Table) -> tuple[str, list[str]] | None:
    """Return a usual missing-value code that lies far outside its columns, and those columns.

    >>> suspected_code(Table(pd.DataFrame({"ozone": [31, -999, 44, 38, 52]})))
    ('-999', ['ozone'])
    """
    numbers = _sampled(table).select_dtypes("number")
    values = numbers.to_numpy(float)
    ends = np.fmin.reduce(values), np.fmax.reduce(values)
    for code in USUAL_CODES:
        places = np.flatnonzero((ends[0] == float(code)) | (ends[1] == float(code))).tolist()
        if columns := [numbers.columns[at] for at in places if _is_far(float(code), values[:, at])]:
            return code, columns
    return None


def _is_far(code: float, values: Vector) -> bool:
    """Tell whether the gap to the other values is more than twice their range."""
    others = values[np.isfinite(values) & (values != code)]
    if len(others) < FEWEST_OTHERS:
        return False
    return bool(np.abs(others - code).min() / 4 > others.max() / 2 - others.min() / 2)


def _sampled(table: Table) -> pd.DataFrame:
    return table.frame.iloc[:: len(table.frame) // LOOKED_AT + 1]
