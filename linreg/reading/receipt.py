"""Collect what conversion did, so that each kind of event makes one note for all columns."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from linreg.errors import LISTED, Note
from linreg.reading.survey import Survey
from linreg.reading.table import Integers, Mask, Undecided

CellEvent = Literal["stray", "mixed", "assumed", "marked", "dressed"]
_EXAMPLES = 2


@dataclass
class Receipt:
    """`columns` lists the columns for each decimal mark, date order and other conversion."""

    lines: Integers
    cells: dict[CellEvent, list[Note]] = field(default_factory=lambda: defaultdict(list))
    counts: Counter[CellEvent] = field(default_factory=Counter)
    columns: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    lookalikes: list[Note] = field(default_factory=list)
    undecided: list[Undecided] = field(default_factory=list)

    def add_cells(self, event: CellEvent, column: Survey, rows: Mask | None) -> None:
        """Count the cells, and keep a column's first as an example. Strays are all named."""
        if rows is None or not rows.any():
            return
        self.counts[event] += int(np.count_nonzero(rows))
        self.columns[event].append(column.name)
        is_routine = event in ("marked", "dressed")
        if len(self.cells[event]) < (_EXAMPLES if is_routine else LISTED + 1):
            shown = np.flatnonzero(rows)[: LISTED + 1 if event == "stray" else 1]
            self.cells[event] += [self.cell(column, row) for row in shown.tolist()]

    def cell(self, column: Survey, row: int) -> Note:
        return Note(
            "“{value}” in {column} on line {line}",
            value=column.text(row)[:40],
            column=column.name,
            line=int(self.lines[row]),
        )

    def notes(self) -> list[Note]:
        """Return the notes, first those that call for a look."""
        notes = self._doubts() | self._conversions()
        found = [note for event, note in notes.items() if self.columns[event]]
        return [*(each.note for each in self.undecided), *found]

    def _doubts(self) -> dict[str, Note]:
        return {
            "stray": Note(
                "Cells that do not fit their column count as missing ({count:,}): {cells}.",
                count=self.counts["stray"],
                cells=self.cells["stray"],
            ),
            "mixed": Note(
                "Columns that mix values and words were read as words: see {cells}. Set the type "
                "to number or date to count the words as missing.",
                cells=self.cells["mixed"],
            ),
            "assumed": Note(
                "The point was read as a decimal mark: see {cells}. If it separates thousands, "
                "set the decimal mark to a comma.",
                cells=self.cells["assumed"],
            ),
            "lookalikes": Note(
                "Levels that look alike were kept apart: {pairs}. If they mean the same, spell "
                "them the same.",
                pairs=self.lookalikes,
            ),
            "empty": Note("No values were found in {columns}.", columns=self.columns["empty"]),
        }

    def _conversions(self) -> dict[str, Note]:
        columns = self.columns
        return {
            "marked": Note(
                "Missing-value markers and infinities ({count:,}) in {columns} count as missing, "
                "such as {cells}.",
                count=self.counts["marked"],
                columns=columns["marked"],
                cells=self.cells["marked"],
            ),
            "dressed": Note(
                "Formatted cells in {columns} were read as plain numbers, such as {cells}.",
                columns=columns["dressed"],
                cells=self.cells["dressed"],
            ),
            ",": Note("The comma was read as the decimal mark."),
            "day-first": Note(
                "Dates in {columns} were read with the day first.", columns=columns["day-first"]
            ),
            "month-first": Note(
                "Dates in {columns} were read with the month first.", columns=columns["month-first"]
            ),
            "serials": Note("Numbers in {columns} were read as dates.", columns=columns["serials"]),
            "zones": Note("Times in {columns} were converted to UTC.", columns=columns["zones"]),
        }
