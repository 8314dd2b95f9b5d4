"""Choose and name the columns, and recognise those that only number the rows."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.errors import Note
from linreg.reading.grid import Grid, blank_cells
from linreg.reading.layout import Layout
from linreg.reading.records import check_size
from linreg.reading.table import kind_of

_ID = re.compile(r"(?i:(.*[ _.-])?(id|uuid))|.*[a-z](Id|ID)|.*(序号|编号|学号)|Unnamed: 0|rownames")
# These can name a measurement as well: a price index, or nitric oxide.
_COUNTER = re.compile(
    r"#|№|n[or°º]\.?|(s|sl|sr|serial)[. _]*no\.?|index|idx|obs|row[ _.]?(no|num|number|names)?",
    re.I,
)


def used_columns(grid: Grid, layout: Layout) -> tuple[list[str], Grid]:
    """Return the given names and the grid of the columns that have a name or a value."""
    lacking = max(len(layout.names) - len(grid.columns), 0)
    columns = (
        grid.columns
        + [pa.chunked_array([pa.repeat("", len(grid.lines) * bool(lacking))])] * lacking
    )
    is_used = [bool(layout.name(p)) or not _is_empty(column) for p, column in enumerate(columns)]
    check_size(len(grid.lines), sum(is_used))
    dropped = [position for position, used in enumerate(is_used[: layout.fields], 1) if not used]
    note = Note("Empty columns were left out: {positions}.", positions=dropped)
    kept = [position for position, used in enumerate(is_used) if used]
    notes = (*grid.notes, note) if dropped else grid.notes
    grid = replace(grid, columns=[columns[position] for position in kept], notes=notes)
    return [layout.name(position) for position in kept], grid


def _is_empty(column: pa.ChunkedArray) -> bool:
    return bool(blank_cells(column[:1]).all() and blank_cells(column).all())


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
    has_header, first_may_count = any(given), len(given) > 2
    return tuple(
        name
        for position, (name, original) in enumerate(zip(frame.columns, given, strict=True))
        if _ID.fullmatch(original)
        or (_COUNTER.fullmatch(original) and _identifies(frame[name]))
        or (
            not original
            and (has_header or (not position and first_may_count))
            and _counts(frame[name], in_any_order=has_header and not position)
        )
    )


def _identifies(column: pd.Series) -> bool:
    values = column.dropna()
    is_whole = kind_of(column) != "number" or bool((values % 1 == 0).all())
    return is_whole and values.is_unique


def _counts(column: pd.Series, *, in_any_order: bool) -> bool:
    """Rows may have been filtered or shuffled since a first, unnamed column numbered them."""
    if kind_of(column) != "number":
        return False
    if in_any_order:
        return _identifies(column)
    return column.iloc[0] in (0, 1) and bool((np.diff(column) == 1).all())
