"""Take the rows that are not data out of the grid: blanks, comments, totals and footnotes."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.errors import LISTED, InputError, Note
from linreg.reading.grid import Grid
from linreg.reading.layout import Layout, no_data
from linreg.reading.records import COMMENT, Record
from linreg.reading.spelling import FILLER, SPACES
from linreg.reading.table import Integers, Mask

_TOTAL = (
    r"(?i)^((grand |sub-?)?totals?|totale|sum|summe|gesamt(summe)?|insgesamt|zwischensumme|итого"
    r"|[合总小共總] *[计計]|总和|汇总)[:：]?$"
)
_SUMMARY = re.compile(
    r"(totals?|sum|average|avg|mean|median|std|stdev|count|mittelwert|durchschnitt)\b|平均|均值",
    re.I,
)
_FOOTNOTE = re.compile(r"(sources?|notes?|quelle|(数据|资料)?来源|备?注|说明) *[:：]|[*©#]", re.I)
_TAIL_ROWS, _MOST_OVERLONG = 30, 0.05


def listed(lines: Integers) -> list[int]:
    """Return as many line numbers as a note needs to show that there are more."""
    return [int(line) for line in lines[: LISTED + 1]]


def blank_cells(column: pa.ChunkedArray) -> Mask:
    if column.type != pa.string():
        return _mask(column.is_null())
    return _mask(pc.equal(pc.utf8_trim(column, FILLER), ""))


def keep_data_rows(grid: Grid, layout: Layout) -> tuple[Grid, int]:
    """Return the grid of data rows with notes on the others, and how many were left out."""
    notes = list(grid.notes)
    blank = _blank_rows(grid)
    if len(gaps := grid.lines[blank & (grid.lines < grid.lines[~blank].max(initial=0))]):
        notes.append(Note("Blank lines were skipped: {lines}.", lines=listed(gaps)))
    grid = grid.without(blank) if blank.any() else grid
    count = len(grid.lines)
    for step in (_comments, _repeated_headers, _footer, _subtotals, _overlong):
        rows, note = step(grid, layout)
        if rows.any():
            notes.append(Note(note.template, **note.values, lines=listed(grid.lines[rows])))
            grid = grid.without(rows)
        if not len(grid.lines):
            raise no_data()
    notes += _short_rows(grid, layout)
    return replace(grid, notes=tuple(notes)), count - len(grid.lines)


def _mask(flags: pa.ChunkedArray) -> Mask:
    return np.asarray(flags.to_numpy(), bool)


def _no_rows(grid: Grid) -> Mask:
    return np.zeros(len(grid.lines), bool)


def _blank_rows(grid: Grid, start: int = 0) -> Mask:
    """Return which rows are blank from the column `start` on."""
    columns = sorted(grid.columns[start:], key=lambda column: column.type == pa.string())
    if any(column.type != pa.string() and not column.null_count for column in columns):
        return _no_rows(grid)
    blank = ~_no_rows(grid)
    for column in columns:
        if not blank.any():
            break
        blank[blank] = blank_cells(column if blank.all() else column.filter(blank))
    return blank


def _matching(column: pa.ChunkedArray, pattern: str) -> Mask:
    if column.type != pa.string():
        return np.zeros(len(column), bool)
    # Labels do not start like numbers, and a comparison costs far less than a pattern.
    found = _mask(pc.or_(pc.less(column, "-"), pc.greater_equal(column, ":")))
    found |= _mask(pc.starts_with(column, "/"))
    labels = pc.utf8_trim(column.filter(found), SPACES)
    found[found] = _mask(pc.match_substring_regex(labels, pattern))
    return found


def _comments(grid: Grid, layout: Layout) -> tuple[Mask, Note]:
    rows = _matching(grid.columns[0], COMMENT)
    if rows.any() and len(layout.kinds) > 1:
        rows[rows] = [
            not _has_values(row, layout) or len(row.filled) != len(layout.kinds)
            for row in _records(grid, np.flatnonzero(rows))
        ]
    return rows, Note("Comments were left out: lines {lines}.")


def _repeated_headers(grid: Grid, layout: Layout) -> tuple[Mask, Note]:
    rows = np.full(len(grid.lines), len(layout.names) > 1)
    pairs = zip(grid.columns, layout.names, strict=False)
    for column, name in sorted(pairs, key=lambda pair: pair[0].type == pa.string()):
        if column.type != pa.string() or not rows.any():
            rows[:] = False
            break
        cells = column if rows.all() else column.filter(rows)
        rows[rows] = _mask(pc.equal(pc.utf8_trim(cells, SPACES), name))
    # Where the names are numbers, an equal row can be data.
    rows &= not any(name[:1].isdigit() for name in layout.names[:1])
    return rows, Note("Repeats of the header were left out: lines {lines}.")


def _records(grid: Grid, indices: Integers) -> Iterator[Record]:
    for index in indices.tolist():
        values = (column[index].as_py() for column in grid.columns)
        cells = ["" if value is None else str(value) for value in values]
        yield Record(int(grid.lines[index]), 0, cells)


def _has_values(row: Record, layout: Layout) -> bool:
    return any(row.kind(p) == kind != "word" for p, kind in layout.kinds.items())


def _footer(grid: Grid, layout: Layout) -> tuple[Mask, Note]:
    """Find the totals and footnotes at the end, from the last row up to the first of data."""
    rows = _no_rows(grid)
    indices = np.arange(len(rows) - 1, max(len(rows) - _TAIL_ROWS, 0), -1)
    doubtful = 0
    for index, row in zip(indices, _records(grid, indices), strict=True):
        is_apart = row.line > grid.lines[index - 1] + 1
        is_prose = len(layout.kinds) > 1 and not _has_values(row, layout)
        is_prose &= "missing" not in row.kinds
        if _is_summary(row, grid, layout) or (is_prose and _is_footnote(row, layout, is_apart)):
            rows[index:] = True
            doubtful = 0
        elif not is_prose or (doubtful := doubtful + 1) > 5:
            break
    return rows, Note("Totals and footnotes below the table were left out: lines {lines}.")


def _is_summary(row: Record, grid: Grid, layout: Layout) -> bool:
    words = [position for position in row.filled if row.kind(position) == "word"]
    if not words or words[0] != row.filled[0]:
        return False
    label = row.text(words[0])
    if layout.kinds.get(words[0]) != "word":
        return bool(re.match(_TOTAL, label) or _SUMMARY.match(label))
    # Among names, "Total Recall" is a film, and a "Total" that recurs is a level.
    is_label = re.match(_TOTAL, label) or _SUMMARY.fullmatch(label.rstrip(":"))
    recurs = pc.sum(pc.equal(grid.columns[words[0]], row.cells[words[0]])).as_py() > 1
    return bool(is_label) and len(words) == 1 and not recurs


def _is_footnote(row: Record, layout: Layout, is_apart: bool) -> bool:
    first = row.filled[0]
    is_misplaced = layout.kinds.get(first) != "word" and first <= min(layout.kinds)
    has_numbers = any(kind != "word" for kind in layout.kinds.values())
    is_set_off = is_apart and has_numbers
    return is_set_off or is_misplaced or bool(_FOOTNOTE.match(row.text(first)))


def _subtotals(grid: Grid, layout: Layout) -> tuple[Mask, Note]:
    first = min(layout.kinds)
    among_words = layout.kinds[first] == "word"
    pattern = "(?i)^(sub-?total|zwischensumme|小计)[:：]?$" if among_words else _TOTAL
    rows = _matching(grid.columns[first], pattern) if first < len(grid.columns) else _no_rows(grid)
    return rows, Note("Subtotals were left out: lines {lines}.")


def _overlong(grid: Grid, layout: Layout) -> tuple[Mask, Note]:
    """Find rows with too many cells. Nobody can tell which of their cells have slipped."""
    width = len(layout.names) or layout.fields
    rows = ~_blank_rows(grid, width)
    if rows.mean() > _MOST_OVERLONG:
        raise InputError(
            "Line {line} has more cells than the table has columns ({width}). Put quotation marks "
            "around cells that contain the separator, or choose another separator or header line.",
            line=int(grid.lines[rows.argmax()]),
            width=width,
        )
    return rows, Note(
        "Rows with more cells than the table has columns were left out: lines {lines}. Put "
        "quotation marks around cells that contain the separator."
    )


def _short_rows(grid: Grid, layout: Layout) -> list[Note]:
    named = [position for position, name in enumerate(layout.names) if name]
    width = max([*named, *layout.kinds]) + 1
    widths = np.array(layout.fields) if grid.widths is None else grid.widths
    if not (widths < width).any():
        return []
    note = Note(
        "Lines {lines} have too few cells. Their last columns count as missing, so check that no "
        "cell has slipped.",
        lines=listed(grid.lines if grid.widths is None else grid.lines[widths < width]),
    )
    return [note]
