"""Give every column a name of its own, and recognise those that only number the rows."""

import re

import numpy as np
import pandas as pd

from linreg.errors import Note
from linreg.reading.table import kind_of

_ID = re.compile(r"(?i:(.*[ _.-])?(id|uuid))|.*[a-z](Id|ID)|.*(序号|编号|学号)|Unnamed: 0|rownames")
# These can name a measurement as well: a price index, or nitric oxide.
_COUNTER = re.compile(
    r"#|№|n[or°º]\.?|(s|sl|sr|serial)[. _]*no\.?|index|idx|obs|row[ _.]?(no|num|number|names)?",
    re.I,
)


def unique_names(given: list[str]) -> tuple[list[str], list[Note]]:
    """Name the unnamed columns by position, and number the repeats.

    >>> unique_names(["", "x", "x"])[0]
    ['column 1', 'x', 'x (2)']
    """
    names, renamed = dict[str, None](), []
    taken, repeats = set(given), dict[str, int]()
    for position, name in enumerate(given, 1):
        stem = unique = name or f"column {position}"
        while unique in names or (unique != name and unique in taken):
            repeats[stem] = repeats.get(stem, 1) + 1
            unique = f"{stem} ({repeats[stem]})"
        names[unique] = None
        if name and unique != name:
            renamed.append(unique)
    note = Note("Repeated column names were numbered: {names}.", names=renamed)
    return list(names), [note] if renamed else []


def row_numbers(frame: pd.DataFrame, given: list[str]) -> tuple[str, ...]:
    # Of two columns without a header, a first that counts up is the x of a series.
    first_may_count = any(given) or len(given) > 2
    return tuple(
        name
        for position, (name, original) in enumerate(zip(frame.columns, given, strict=True))
        if _ID.fullmatch(original)
        or (_COUNTER.fullmatch(original) and _identifies(frame[name]))
        or (not original and not position and first_may_count and _counts(frame[name], any(given)))
    )


def _identifies(column: pd.Series) -> bool:
    values = column.dropna()
    is_whole = kind_of(column) != "number" or bool((values % 1 == 0).all())
    return is_whole and values.is_unique


def _counts(column: pd.Series, has_header: bool) -> bool:
    """Beside named columns, rows may have been filtered or shuffled since they were numbered."""
    if kind_of(column) != "number":
        return False
    if has_header:
        return _identifies(column)
    return column.iloc[0] in (0, 1) and bool((np.diff(column) == 1).all())
