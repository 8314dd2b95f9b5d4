"""Parse the rows of data into columns. PyArrow does this on all cores, without the GIL."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from linreg.errors import LISTED, Note
from linreg.reading.layout import Layout
from linreg.reading.records import check_quotes, check_size, endless_cell, split_cells, split_lines
from linreg.reading.spelling import FILLER, is_blank
from linreg.reading.table import Integers, Mask

_BLOCK = 1 << 20


@dataclass(frozen=True)
class Grid:
    """Columns of strings, or of numbers where every cell was plain, and the line of each row.

    `widths` is the number of cells in each row, or None if all rows have the same.
    """

    columns: list[pa.ChunkedArray]
    lines: Integers
    widths: Integers | None = None
    notes: tuple[Note, ...] = ()

    def listed(self, rows: Mask) -> list[int]:
        """Return the lines of these rows: as many as a note needs to show that there are more."""
        return [int(line) for line in self.lines[np.flatnonzero(rows)[: LISTED + 1]]]

    def without(self, rows: Mask) -> "Grid":
        kept = int(len(rows) - rows.sum())
        is_tail = rows[kept:].all()
        keep = slice(kept) if is_tail else ~rows
        columns = [column[:kept] if is_tail else column.filter(keep) for column in self.columns]
        widths = None if self.widths is None else self.widths[keep]
        return replace(self, columns=columns, lines=self.lines[keep], widths=widths)


def blank_cells(column: pa.ChunkedArray) -> Mask:
    if column.type != pa.string():
        return np.array(column.is_null(), bool)
    return np.array(pc.equal(pc.utf8_ltrim(column, FILLER), ""), bool)


def read_grid(
    data: bytes, separator: str, layout: Layout, plain: Mapping[int, pa.DataType], decimal: str
) -> Grid:
    """Read from the first row of data on. `plain` types the columns that start with numbers."""
    first = layout.sample[0]
    body = pa.py_buffer(data)[first.offset :]
    line_count = _count_lines(body, has_returns=b"\r" in data)
    check_size(line_count - 1, max(len(layout.kinds), layout.fields - 1))
    has_quotes = data.find(b'"', first.offset) >= 0
    if pa.int64() in plain.values() and any(data.find(x, first.offset) >= 0 for x in b"xX"):
        # PyArrow would take 0x10 for a whole number.
        plain = {}
    parser = _Parser(body, separator, layout.fields, has_quotes, decimal)
    if has_quotes and re.search(re.escape(separator.encode()) + b' +"', body[:_BLOCK].to_pybytes()):
        # PyArrow takes a quotation mark after a space as part of the cell.
        parser = replace(parser, body=_without_padding(body, separator))
    try:
        columns, widths = parser.parse(plain)
    except (pa.ArrowInvalid, csv.Error):
        raise endless_cell(first.line) from None
    grid = Grid(columns, np.arange(first.line, first.line + len(columns[0])), widths)
    if has_quotes and len(grid.lines) != line_count:
        return _with_line_breaks(grid, data, separator)
    return grid


def _count_lines(body: pa.Buffer, has_returns: bool) -> int:
    text = np.frombuffer(body, np.uint8)
    count = int(text[-1] not in b"\r\n")
    for start in range(0, len(text), _BLOCK // 4):
        block = text[start : start + _BLOCK // 4 + 1]
        ends = block == ord("\n")
        if has_returns:
            ends |= (block == ord("\r")) & ~np.append(ends[1:], False)
        count += int(np.count_nonzero(ends[: _BLOCK // 4]))
    return count


def _without_padding(body: pa.Buffer, separator: str) -> pa.Buffer:
    pattern = rb'("[^"]*")|(?<=' + re.escape(separator.encode()) + rb') +(?=")'
    return pa.py_buffer(re.sub(pattern, rb"\1", body.to_pybytes()))


@dataclass(frozen=True)
class _Parser:
    body: pa.Buffer
    separator: str
    fields: int
    has_quotes: bool
    decimal: str

    def parse(
        self, plain: Mapping[int, pa.DataType]
    ) -> tuple[list[pa.ChunkedArray], Integers | None]:
        """Take the fastest way that the text allows: numbers, then strings, then uneven rows."""
        for attempt in range(3):
            try:
                return self._read(plain), None
            except pa.ArrowInvalid as error:
                if not (failed := re.match(r"In CSV column #(\d+)", str(error))):
                    break
                # Often only one column has a word in it, such as the label of a totals row.
                plain = {p: t for p, t in plain.items() if not attempt and p != int(failed[1])}
        uneven: list[pyarrow.csv.InvalidRow] = []
        return self._merge(self._read({}, uneven), uneven)

    def _read(
        self, types: Mapping[int, pa.DataType], uneven: list[pyarrow.csv.InvalidRow] | None = None
    ) -> list[pa.ChunkedArray]:
        def set_aside(row: pyarrow.csv.InvalidRow) -> str:
            if uneven is not None:
                uneven.append(row)
            return "skip"

        names = [str(position) for position in range(self.fields)]
        table = pyarrow.csv.read_csv(
            pa.BufferReader(self.body),
            pyarrow.csv.ReadOptions(
                column_names=names,
                # Only a single thread knows the number of the row that it sets aside.
                use_threads=uneven is None and self.body.size > _BLOCK,
                block_size=_BLOCK * (1 + self.fields // 500),
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                quote_char=self.has_quotes and '"',
                newlines_in_values=self.has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=None if uneven is None else set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                column_types={name: types.get(int(name), pa.string()) for name in names},
                null_values=[""],
                decimal_point=self.decimal,
                check_utf8=False,
            ),
        )
        return list(table.columns)

    def _merge(
        self, even: list[pa.ChunkedArray], uneven: list[pyarrow.csv.InvalidRow]
    ) -> tuple[list[pa.ChunkedArray], Integers]:
        """Put the uneven rows back in their places, and pad all rows to the longest."""
        rows = [self._split(row.text) for row in uneven]
        count, width = len(even[0]), max([self.fields, *map(len, rows)])
        check_size(count + len(rows), width - 1)
        is_uneven = np.zeros(count + len(rows), bool)
        is_uneven[[row.number - 1 for row in uneven]] = True
        widths = np.full(len(is_uneven), self.fields)
        widths[is_uneven] = [len(row) for row in rows]
        order = np.where(is_uneven, count + is_uneven.cumsum(), (~is_uneven).cumsum()) - 1
        even = even + [pa.chunked_array([pa.repeat("", count)])] * (width - self.fields)
        extra = zip_longest(*rows, [""] * width, fillvalue="")
        columns = [
            pa.chunked_array([*column.chunks, pa.array(cells, pa.string())]).take(order)
            for column, cells in zip(even, extra, strict=True)
        ]
        return columns, widths

    def _split(self, text: str) -> list[str]:
        cells = next(split_cells([text], self.separator), [])
        while len(cells) > self.fields and is_blank(cells[-1]):
            cells.pop()
        return cells


def _with_line_breaks(grid: Grid, data: bytes, separator: str) -> Grid:
    """Count the lines that cells span, and make sure that no open quotation mark swallowed rows."""
    breaks = np.zeros(len(grid.lines), np.int64)
    for column in grid.columns:
        if column.type == pa.string():
            breaks += pc.count_substring_regex(column, r"\r\n?|\n").to_numpy()
    lines = grid.lines + breaks.cumsum() - breaks
    source = list(split_lines(data))
    starts = lines[breaks > 0].tolist()
    for start, count in zip(starts, breaks[breaks > 0].tolist(), strict=True):
        check_quotes(source[start - 1 : start + count], separator, start)
    note = Note("Quoted cells run over several lines, starting on lines {lines}.", lines=starts)
    return replace(grid, lines=lines, notes=(note,) if starts else ())
