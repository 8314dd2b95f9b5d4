"""The first records of a text, as Python strings: enough to see how the table is laid out."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from linreg import limits
from linreg.errors import InputError
from linreg.lazy import lazy
from linreg.reading.spelling import SPACES, CellKind, cell_kind

# "#1", "#ff0000" and "#N/A" are data, so a # that touches a word needs more evidence.
COMMENT = r"^(#+\s|##?$|//|```|%\s|%$)"

SEARCHED_LINES = 100_000

_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_HEAD_ROWS, _HEAD_CELLS, _FEWEST_ROWS = 80, 1_500, 12


@dataclass(frozen=True)
class Record:
    """One row of cells, with the line and the byte at which it starts."""

    line: int
    offset: int
    cells: list[str]

    @lazy
    def kinds(self) -> list[CellKind]:
        return [cell_kind(cell) for cell in self.cells]

    @lazy
    def filled(self) -> list[int]:
        """The positions of the cells that are not blank."""
        return [position for position, kind in enumerate(self.kinds) if kind != "blank"]

    @lazy
    def is_comment(self) -> bool:
        first = self.text(0)
        is_alone = self.filled == [0] and (self.kinds[0] == "word" or first.startswith("##"))
        return bool(re.match(COMMENT, first)) or (is_alone and first.startswith(("#", "sep=")))

    def text(self, position: int) -> str:
        return self.cells[position].strip(SPACES) if self.kind(position) != "blank" else ""

    def kind(self, position: int) -> CellKind:
        return self.kinds[position] if position < len(self.cells) else "blank"


def split_lines(data: bytes) -> Iterator[bytes]:
    return (line[0] for line in _LINE.finditer(data))


def split_cells(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def read_head(data: bytes, separator: str, header: int | None) -> list[Record]:
    """Return the records that are not blank, up to a fair sample past any given header line."""
    head, rows, cells = [], 0, 0
    for record in _records(data, separator, header or 0):
        # A separator at the end of each line adds an empty column.
        check_size(rows=1, columns=len(record.cells) - 1)
        if record.filled:
            head.append(record)
            if record.line > (header or 0) and not record.is_comment:
                rows, cells = rows + 1, cells + len(record.cells)
        if rows >= _HEAD_ROWS or (rows >= _FEWEST_ROWS and cells >= _HEAD_CELLS):
            break
    return head


def _records(data: bytes, separator: str, header: int) -> Iterator[Record]:
    pending: list[bytes] = []

    def lines() -> Iterator[str]:
        for line in split_lines(data):
            pending.append(line)
            yield line.decode()

    line, offset = 1, 0
    try:
        for cells in split_cells(lines(), separator):
            if len(pending) > 1:
                check_quotes(pending, separator, line)
            yield Record(line, offset, cells)
            line, offset = line + len(pending), offset + sum(map(len, pending))
            pending.clear()
            if line > header + SEARCHED_LINES:
                break
    except csv.Error:
        raise endless_cell(line) from None


def check_quotes(record: list[bytes], separator: str, line: int) -> None:
    """Refuse a record that runs over several lines only because a quotation mark was left open."""
    try:
        next(split_cells(map(bytes.decode, record), separator, strict=True), None)
    except csv.Error:
        raise InputError(
            "A quotation mark on line {line} is never closed. Close or remove it.", line=line
        ) from None


def endless_cell(line: int) -> InputError:
    return InputError(
        "A cell on line {line} or below does not end. Look for a quotation mark that is never "
        "closed, and close or remove it.",
        line=line,
    )


def check_size(rows: int, columns: int) -> None:
    if columns > limits.COLUMNS:
        raise InputError(
            "The table has more than {limit:,} columns, which is the limit. Remove some.",
            limit=limits.COLUMNS,
        )
    if rows * columns > limits.CELLS:
        raise InputError(
            "The table has more than {limit:,} cells, which is the limit. Remove rows or columns.",
            limit=limits.CELLS,
        )
