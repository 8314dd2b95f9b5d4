"""Convert the surveyed columns, settling decimal marks and date orders across the table."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.errors import LISTED, InputError, Note
from linreg.reading.dates import ORDERS, Dates, Moments
from linreg.reading.numbers import Floats, Numbers, code_values
from linreg.reading.survey import Survey
from linreg.reading.table import Integers, Kind, Mask, Undecided

Values = Floats | Moments | pd.api.extensions.ExtensionArray
_FEW_LEVELS = 10


@dataclass(frozen=True, kw_only=True)
class Conventions:
    """What the person chose, and what the file as a whole suggests where they did not."""

    decimal: str | None
    date_order: str | None
    codes: tuple[str, ...]
    types: Mapping[str, Kind]
    marks_seen: frozenset[str]
    orders_seen: frozenset[str]
    separator: str | None


@dataclass
class Receipt:
    """Collects what conversion did, so that each kind of event makes one note for all columns."""

    lines: Integers
    examples: dict[str, list[Note]] = field(default_factory=lambda: defaultdict(list))
    counts: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    columns: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    undecided: list[Undecided] = field(default_factory=list)

    def add_cells(self, event: str, column: Survey, rows: Mask | None, shown: int = 1) -> None:
        if rows is None or not rows.any():
            return
        self.counts[event] += int(rows.sum())
        if len(self.examples[event]) <= LISTED:
            first = np.flatnonzero(rows)[:shown].tolist()
            self.examples[event] += [self.cell(column, row) for row in first]

    def cell(self, column: Survey, row: int) -> Note:
        return Note(
            "“{value}” in {column} on line {line}",
            value=column.text(row)[:40],
            column=column.name,
            line=int(self.lines[row]),
        )

    def notes(self) -> list[Note]:
        """Return the notes, those that call for a look first."""
        by_cell = {
            "stray": Note(
                "Cells that do not fit their column count as missing ({count:,}): {cells}."
            ),
            "mixed": Note(
                "Columns that mix values and words were read as words: see {cells}. Set the type "
                "to number or date to count the words as missing."
            ),
            "assumed": Note(
                "The point was read as a decimal mark: see {cells}. If it separates thousands, "
                "set the decimal mark to a comma."
            ),
            "marked": Note("Cells marked as missing or infinite ({count:,}), such as {cells}."),
            "dressed": Note(
                "Signs, units and digit grouping were taken off numbers, such as {cells}."
            ),
        }
        by_column = {
            "empty": Note("These columns have no values: {columns}."),
            ",": Note("The comma was read as the decimal mark in {columns}."),
            "day-first": Note("Dates were read with the day first in {columns}."),
            "month-first": Note("Dates were read with the month first in {columns}."),
            "zones": Note("Times were converted to UTC in {columns}."),
        }
        notes = [each.note for each in self.undecided]
        for event, note in by_cell.items():
            if self.counts[event]:
                cells = self.examples[event][: LISTED + 1]
                notes.append(Note(note.template, count=self.counts[event], cells=cells))
        for event, note in by_column.items():
            if self.columns[event]:
                notes.append(Note(note.template, columns=self.columns[event]))
        return notes


def convert(column: Survey, conventions: Conventions, receipt: Receipt) -> Values:
    values: Floats | Moments | None
    match column.content:
        case Numbers():
            values = _numbers(column, column.content, conventions, receipt)
        case Dates():
            values = _dates(column, column.content, conventions, receipt)
        case None:
            receipt.add_cells("mixed", column, column.strays)
            receipt.add_cells("marked", column, column.marked)
            return _words(column.cells, conventions.types.get(column.name))
        case _:
            values = _finished(column, column.content, conventions, receipt)
    return _words(column.cells, "text") if values is None else values


def _finished(
    column: Survey, values: Floats | Moments, conventions: Conventions, receipt: Receipt
) -> Floats | Moments:
    """Blank out infinities and the person's codes, and account for every cell without a value."""
    marked = np.zeros(len(values), bool) if column.marked is None else column.marked
    absent = ~np.isfinite(values)
    if values.dtype == np.float64:
        if conventions.codes:
            absent |= np.isin(values, code_values(conventions.codes, conventions.decimal or "."))
        if absent.any():
            is_typed = (column.raw if column.cells is None else column.cells).is_valid()
            marked = marked | (absent & np.asarray(is_typed))
            values = np.where(absent, np.nan, values)
    strays = column.strays
    if absent.all():
        if strays is not None and strays.any():
            raise InputError(
                "No cell of this column has the chosen type: see {cell}. Choose another type.",
                cell=receipt.cell(column, int(strays.argmax())),
            )
        receipt.columns["empty"].append(column.name)
    receipt.add_cells("stray", column, strays, shown=LISTED + 1)
    receipt.add_cells("marked", column, marked if strays is None else marked & ~strays)
    return values


def _numbers(
    column: Survey, numbers: Numbers, conventions: Conventions, receipt: Receipt
) -> Floats | Moments | None:
    ambiguous = numbers.ambiguous
    mark = conventions.decimal or numbers.proven
    if not mark and ambiguous.any():
        mark = _only(conventions.marks_seen)
        if not mark and numbers.looks_decimal and conventions.separator != ";":
            mark = "."
            if conventions.separator in ("\t", "|"):
                receipt.add_cells("assumed", column, ambiguous)
        if not mark:
            note = Note(
                "{cell} could have a decimal mark or a thousands separator, so the column stays "
                "text. Set the decimal mark to a point or a comma.",
                cell=receipt.cell(column, int(ambiguous.argmax())),
            )
            receipt.undecided.append(Undecided(note, column.name, "decimal"))
            return None
    values, dressed = numbers.read(mark or ".")
    if mark:
        receipt.columns[mark].append(column.name)
    receipt.add_cells("dressed", column, dressed)
    return _finished(column, values, conventions, receipt)


def _dates(
    column: Survey, dates: Dates, conventions: Conventions, receipt: Receipt
) -> Floats | Moments | None:
    order = conventions.date_order or _only(frozenset(dates.proven) or conventions.orders_seen)
    if not order and (len(dates.proven) > 1 or dates.ambiguous.any()):
        receipt.undecided.append(
            Undecided(_ask_order(column, dates, receipt), column.name, "date_order")
        )
        return None
    if order and dates.has_order:
        receipt.columns[order].append(column.name)
    if dates.has_zones:
        receipt.columns["zones"].append(column.name)
    values = dates.readings[order or ORDERS[0]]
    strays = (dates.readable & np.isnat(values)) | np.asarray(column.strays)
    return _finished(replace(column, strays=strays), values, conventions, receipt)


def _ask_order(column: Survey, dates: Dates, receipt: Receipt) -> Note:
    if len(dates.proven) > 1:
        day_first, month_first = (receipt.cell(column, int(dates.only(o).argmax())) for o in ORDERS)
        return Note(
            "{one} has the day first, but {other} has the month first, so the column stays text. "
            "Correct the dates, or set the date order.",
            one=day_first,
            other=month_first,
        )
    return Note(
        "{cell} could have the day or the month first, so the column stays text. Set the date "
        "order to day first or month first.",
        cell=receipt.cell(column, int(dates.ambiguous.argmax())),
    )


def _only(choices: frozenset[str]) -> str | None:
    return next(iter(choices)) if len(choices) == 1 else None


def _words(cells: pa.StringArray, kind: Kind | None) -> pd.api.extensions.ExtensionArray:
    """Return categories if the words repeat enough to be levels, and otherwise free text."""
    if kind != "text":
        encoded = cells.dictionary_encode()
        distinct, filled = len(encoded.dictionary), len(cells) - cells.null_count
        if kind or distinct <= min(filled - 1, max(_FEW_LEVELS, filled / 2)):
            # Spellings that look alike on the screen are one level.
            words = [_tidy(word) for word in encoded.dictionary.to_pylist()]
            levels = pd.Categorical(pd.array(words, dtype="str"))
            codes = np.append(levels.codes, -1)[encoded.indices.fill_null(-1).to_numpy()]
            return pd.Categorical.from_codes(codes, dtype=levels.dtype)
    return pd.array(cells, dtype="str")


def _tidy(word: str) -> str:
    return unicodedata.normalize("NFC", word).replace("\xa0", " ")
