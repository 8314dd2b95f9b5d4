"""A first guess at which columns to model."""

import re

from linreg import limits
from linreg.reading import Table, kind_of

TARGET_NAME = re.compile(
    r"(y|target|label|output|response|price|sales|profit|mpg|价格|房价|月租|目标)\b", re.IGNORECASE
)
MOST_TERMS, MOST_LEVELS = 20, 12
LOOKED_AT = 20_000


def guess_columns(table: Table) -> tuple[str | None, tuple[str, ...]]:
    """Return a target and features that can be fitted, never free text or a row number.

    >>> import pandas as pd
    >>> guess_columns(Table(pd.DataFrame({"price": [3, 5, 8], "size": [1, 2, 4]})))
    ('price', ('size',))
    """
    frame = table.frame.iloc[:: len(table.frame) // LOOKED_AT + 1]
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
    chosen = chosen or list(costs)[:1]
    return target, tuple(name for name in frame.columns if name in chosen)
