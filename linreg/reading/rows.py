"""Take the rows that are not data out of the grid: blanks, comments, totals and footnotes."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.errors import InputError, Note
from linreg.reading.grid import Grid, blank_cells
from linreg.reading.header import tally
from linreg.reading.layout import Layout, no_data
from linreg.reading.records import COMMENT, Record
from linreg.reading.spelling import SPACES, VALUES
from linreg.reading.table import Integers, Mask

_SUBTOTAL = r"(?i)^(sub-?total|zwischensumme|小计)[:：]?$"
_TOTAL = (
    r"(?i)^((grand |sub-?)?totals?|totale|sum|summe|gesamt(summe)?|insgesamt|zwischensumme|итого"
    r"|[合总小共總] *[计計]|总和|汇总)[:：]?$"
)
_SUMMARY = re.compile(
    r"(totals?|sum|average|avg|mean|median|std|stdev|count|mittelwert|durchschnitt)\b|平均值?|均值",
    re.I,
)
_FOOTNOTE = re.compile(r"(sources?|notes?|quelle|(数据|资料)?来源|备?注|说明) *[:：]|[*©] ", re.I)
_TAIL_ROWS, _MOST_OVERLONG, _SENTENCE = 30, 0.05, 25
Found = tuple[Mask, Note]


def keep_data_rows(grid: Grid, layout: Layout) -> tuple[Grid, int]:
    """Return the grid of data rows with notes on the others, and how many were left out."""
    notes = list(grid.notes)
    if (blank := _blank_rows(grid)).any():
        gaps = blank & (grid.lines < grid.lines[~blank].max(initial=0))
        if gaps.any():
            notes.append(Note("Blank lines were skipped: {lines}.", lines=grid.listed(gaps)))
        grid = grid.without(blank)
    count = len(grid.lines)
    for step in (_comments, _repeated_headers, _footer, _subtotals, _overlong, _unlabelled_total):
        rows, note = step(grid, layout)
        if rows.all():
            raise no_data()
        if rows.any():
            notes.append(note)
            grid = grid.without(rows)
    notes += _short_rows(grid, layout)
    return replace(grid, notes=tuple(notes)), count - len(grid.lines)


def _no_rows(grid: Grid) -> Mask:
    return np.zeros(len(grid.lines), bool)


def _blank_rows(grid: Grid, start: int = 0) -> Mask:
    """Return which rows are blank from the column `start` on. Numbers rule rows out cheaply."""
    columns = sorted(grid.columns[start:], key=lambda column: column.type == pa.string())
    blank = ~_no_rows(grid)
    for column in columns:
        if not blank.any() or (column.type != pa.string() and not column.null_count):
            return _no_rows(grid)
        blank[blank] = blank_cells(column if blank.all() else column.filter(blank))
    return blank


def _matching(column: pa.ChunkedArray, pattern: str) -> Mask:
    if column.type != pa.string():
        return np.zeros(len(column), bool)
    # Patterns are slow, so they see each label once, and nothing that starts with a digit.
    labels = column.filter(pc.or_(pc.less(column, "0"), pc.greater_equal(column, ":"))).unique()
    found = labels.filter(pc.match_substring_regex(pc.utf8_trim(labels, SPACES), pattern))
    return np.array(pc.is_in(column, found)) if len(found) else np.zeros(len(column), bool)


def _records(grid: Grid, indices: Integers) -> Iterator[Record]:
    for index in indices.tolist():
        values = (column[index].as_py() for column in grid.columns)
        cells = ["" if value is None else str(value) for value in values]
        yield Record(int(grid.lines[index]), 0, cells)


def _comments(grid: Grid, layout: Layout) -> Found:
    among_words = layout.kinds.get(0) == "word"
    rows = _matching(grid.columns[0], COMMENT if among_words else COMMENT + r"|^#\pL\p{Ll}")
    if among_words:
        # Among names, "# 5" with values beside it is data.
        rows[rows] = [not tally(r, layout.kinds)[0] for r in _records(grid, np.flatnonzero(rows))]
    return rows, Note("Comments were left out: lines {lines}.", lines=grid.listed(rows))


def _repeated_headers(grid: Grid, layout: Layout) -> Found:
    """Find the headers that joining files leaves. They show as words in a column of values."""
    pairs = list(zip(grid.columns, layout.names, strict=False))
    has_values = any(kind in VALUES for kind in layout.kinds.values())
    has_words = any(not name[:1].isdigit() for name in layout.names)
    is_possible = has_values and has_words and all(c.type == pa.string() for c, _ in pairs)
    rows = np.full(len(grid.lines), is_possible)
    for column, name in pairs:
        if rows.any():
            cells = pc.utf8_trim(column if rows.all() else column.filter(rows), SPACES)
            rows[rows] = np.asarray(pc.equal(cells, name))
    return rows, Note(
        "Repeats of the header were left out: lines {lines}.", lines=grid.listed(rows)
    )


def _footer(grid: Grid, layout: Layout) -> Found:
    """Find the totals and footnotes at the end, from the last row up to the last with values."""
    rows = _no_rows(grid)
    indices = np.arange(len(rows) - 1, max(len(rows) - _TAIL_ROWS, 0), -1)
    for index, row in zip(indices, _records(grid, indices), strict=True):
        is_apart = row.line > grid.lines[index - 1] + 1
        is_outside = is_apart and layout.names and not any(map(layout.name, row.filled))
        is_prose = _is_prose(row, layout)
        is_footnote = is_prose and _is_footnote(row, layout, is_apart)
        if is_outside or is_footnote or _is_summary(row, grid, layout):
            rows[index:] = True
        elif not is_prose:
            break
    note = Note("Totals and footnotes were left out: lines {lines}.", lines=grid.listed(rows))
    return rows, note


def _is_prose(row: Record, layout: Layout) -> bool:
    fitting, misfits = tally(row, layout.kinds)
    is_wordy = "missing" not in row.kinds and (not fitting or row.text(0).endswith(":"))
    return is_wordy and (len(layout.kinds) > 1 or misfits > 0)


def _is_summary(row: Record, grid: Grid, layout: Layout) -> bool:
    words = [position for position in row.filled if row.kind(position) == "word"]
    if not words or words[0] != row.filled[0]:
        return False
    label = row.text(words[0])
    if layout.kinds.get(words[0]) != "word":
        return bool(re.match(_TOTAL, label) or _SUMMARY.match(label))
    # Among names, "Total Recall" is a film, and a "Total" that recurs is a level.
    is_label = re.match(_TOTAL, label) or _SUMMARY.fullmatch(label.rstrip(":"))
    if not is_label or len(words) > 1 or not tally(row, layout.kinds)[0]:
        return False
    return bool(pc.sum(pc.equal(grid.columns[words[0]], row.cells[words[0]])).as_py() == 1)


def _is_footnote(row: Record, layout: Layout, is_apart: bool) -> bool:
    """Tell a remark from a row that lacks its values, or has a stray word for one."""
    text = " ".join(map(row.text, row.filled))
    misfits = tally(row, layout.kinds)[1]
    is_misplaced = misfits > 1 or (misfits == 1 == len(row.filled) and (is_apart or " " in text))
    is_sentence = len(row.filled) == 1 and len(text) >= _SENTENCE
    return is_misplaced or (is_apart and is_sentence) or bool(_FOOTNOTE.match(text))


def _subtotals(grid: Grid, layout: Layout) -> Found:
    first = min(*layout.kinds, len(grid.columns) - 1)
    rows = _matching(
        grid.columns[first], _SUBTOTAL if layout.kinds.get(first) == "word" else _TOTAL
    )
    return rows, Note("Subtotals were left out: lines {lines}.", lines=grid.listed(rows))


def _unlabelled_total(grid: Grid, layout: Layout) -> Found:
    """Find a last row that has no label, but holds the sum of each column that it fills."""
    rows = _no_rows(grid)
    last = next(_records(grid, np.array([len(rows) - 1])))
    is_label_blank = last.kind(min(layout.kinds)) == "blank"
    if len(rows) > 3 and (is_label_blank or len(last.filled) > 2):
        rows[-1] = all(_ends_with_sum(grid.columns[position]) for position in last.filled)
    note = Note("Line {line} holds the sums of the rows above, and was left out.", line=last.line)
    return rows, note


def _ends_with_sum(column: pa.ChunkedArray) -> bool:
    if column.type == pa.string():
        return False
    above, last = column[:-1], column[-1].as_py()
    is_sum = last and np.isclose(pc.sum(above).as_py() or 0, last, rtol=1e-9, atol=0)
    return bool(is_sum and pc.sum(pc.not_equal(above, 0)).as_py() > 2)


def _overlong(grid: Grid, layout: Layout) -> Found:
    """Find rows with too many cells. Nobody can tell which of their cells have slipped."""
    rows = ~_blank_rows(grid, layout.width)
    if np.count_nonzero(rows) > _MOST_OVERLONG * len(rows):
        raise InputError(
            "Line {line} has more cells than the table has columns ({width}). Put quotation marks "
            "around cells that contain the separator, or choose another separator or header line.",
            line=int(grid.lines[rows.argmax()]),
            width=layout.width,
        )
    return rows, Note(
        "Rows with more cells than the table has columns were left out: lines {lines}. Put "
        "quotation marks around cells that contain the separator.",
        lines=grid.listed(rows),
    )


def _short_rows(grid: Grid, layout: Layout) -> list[Note]:
    named = [position for position, name in enumerate(layout.names) if name]
    last = max([*named, *layout.kinds])
    short = np.broadcast_to(
        (layout.fields if grid.widths is None else grid.widths) <= last, len(grid.lines)
    )
    note = Note(
        "Rows with too few cells were filled from the left: lines {lines}. Check that no cell has "
        "slipped.",
        lines=grid.listed(short),
    )
    return [note] if short.any() else []
