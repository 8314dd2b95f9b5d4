"""The steps from a file to a table: source, layout, grid, data rows, survey, conversion."""

import os
import re
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pandas as pd
import pyarrow as pa

from linreg.errors import InputError, Note
from linreg.reading.columns import Conventions, Receipt, convert
from linreg.reading.dates import ORDERS, Dates
from linreg.reading.grid import Grid, read_grid
from linreg.reading.layout import Layout, find_layout
from linreg.reading.names import row_numbers, unique_names
from linreg.reading.numbers import Numbers, proven_marks
from linreg.reading.records import check_size, read_head
from linreg.reading.rows import blank_cells, keep_data_rows
from linreg.reading.source import Source, open_source
from linreg.reading.survey import Survey, survey
from linreg.reading.table import Kind, ReadOptions, Table

_WORTH_THREADS = 20_000


def read_table(
    source: str | os.PathLike[str] | bytes,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    date_order: str | None = None,
    missing: Iterable[str] = (),
    types: Mapping[str, Kind] | None = None,
) -> Table:
    """Read a table from a path or from bytes: text, a workbook, or Python lists.

    An override that is None is detected. `separator` " " means runs of spaces and tabs; `decimal`
    is "." or ","; `header` is a line number, or 0 for none; `date_order` is "day-first" or
    "month-first"; `missing` adds codes such as "-200"; `types` maps column names to kinds.

    >>> table = read_table("Prices\\nsize;price\\n1,5;1.200 €\\n2,5;?\\n".encode())
    >>> table.frame.to_dict("list"), table.lines.tolist()
    ({'size': [1.5, 2.5], 'price': [1200.0, nan]}, [3, 4])
    """
    options = ReadOptions(
        sheet=sheet,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        header=header,
        date_order=date_order,
    )
    _check(options, types or {})
    codes = tuple(
        str(code).strip() for code in ([missing] if isinstance(missing, str) else missing)
    )
    return _read(open_source(_bytes_of(source), options), codes, types or {})


def _bytes_of(source: str | os.PathLike[str] | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    try:
        return Path(source).read_bytes()
    except (OSError, ValueError):
        raise InputError(
            "The file {path} cannot be opened. Check the path.", path=str(source)[:200]
        ) from None


def _check(options: ReadOptions, types: Mapping[str, Kind]) -> None:
    choices = [
        ("decimal", options.decimal or ".", (".", ",")),
        ("date_order", options.date_order or ORDERS[0], ORDERS),
        *(("types", kind, get_args(Kind)) for kind in types.values()),
    ]
    for option, value, allowed in choices:
        if value not in allowed:
            raise InputError(
                "{option} cannot be {value}. Choose one of {allowed}.",
                option=option,
                value=repr(value),
                allowed=[repr(each) for each in allowed],
            )
    separator, header = options.separator, options.header
    if separator is not None and not re.fullmatch(r'[^"\r\n\0\ud800-\udfff]', separator):
        raise InputError(
            "The separator cannot be {separator}. Give one character, such as a comma.",
            separator=repr(separator),
        )
    if header is not None and (type(header) is not int or header < 0):
        raise InputError(
            "The header cannot be {header}. Give its line number, or 0 for none.",
            header=repr(header),
        )


def _read(source: Source, codes: tuple[str, ...], types: Mapping[str, Kind]) -> Table:
    options = source.options
    layout = find_layout(read_head(source.data, source.delimiter, options.header), options.header)
    marks = _marks_in_sample(layout)
    mark = options.decimal or _evident_mark(marks, source)
    plain = _plain_columns(layout, mark, types)
    grid = read_grid(source.data, source.delimiter, layout, plain, mark or ".")
    grid, skipped = keep_data_rows(grid, layout)
    given, cells, empty_notes = _used_columns(grid, layout)
    names, name_notes = unique_names(given)
    lines = grid.lines if source.lines is None else source.lines[grid.lines - 2]

    def look(name: str, raw: pa.ChunkedArray) -> Survey:
        return survey(name, raw, types.get(name), codes, is_plain=mark == ".")

    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        columns = list((pool.map if len(lines) > _WORTH_THREADS else map)(look, names, cells))
    conventions = _conventions(columns, source, marks, codes, types)
    receipt = Receipt(lines)
    if mark:
        receipt.columns[mark] += [c.name for c in columns if c.raw.type == pa.float64()]
    values = {column.name: convert(column, conventions, receipt) for column in columns}
    frame = pd.DataFrame(values, copy=False)
    notes = [*source.notes, *_layout_notes(layout, options), *grid.notes, *empty_notes, *name_notes]
    return Table(
        frame,
        notes=(*notes, *receipt.notes()),
        lines=lines,
        skipped=source.skipped + len(layout.skipped) + skipped,
        options=replace(
            options,
            header=layout.header if source.lines is None else None,
            decimal=options.decimal or ("," if receipt.columns[","] else _point(receipt)),
            date_order=next((order for order in ORDERS if receipt.columns[order]), None),
        ),
        sheets=source.sheets,
        row_numbers=row_numbers(frame, given),
        undecided=tuple(receipt.undecided),
    )


def _point(receipt: Receipt) -> str | None:
    return None if any(each.option == "decimal" for each in receipt.undecided) else "."


def _marks_in_sample(layout: Layout) -> set[str]:
    numeric = [position for position, kind in layout.kinds.items() if kind == "number"]
    return proven_marks(row.text(position) for row in layout.sample for position in numeric)


def _evident_mark(marks: set[str], source: Source) -> str | None:
    """Return the decimal mark, if the first rows leave no doubt about it."""
    if len(marks) == 1:
        return min(marks)
    return "." if not marks and source.options.separator in (",", " ", None) else None


def _plain_columns(
    layout: Layout, mark: str | None, types: Mapping[str, Kind]
) -> dict[int, pa.DataType]:
    """Return the columns that start with bare numbers, which the parser can convert as it goes."""
    if any(kind != "number" for kind in types.values()):
        return {}
    whole = r"-?[0-9]+"
    real = rf"[-+]?[0-9]*{re.escape(mark or '')}?[0-9]+\.?([eE][-+]?[0-9]+)?" if mark else whole
    plain = {}
    for position, kind in layout.kinds.items():
        cells = [row.text(position) for row in layout.sample]
        if kind == "number" and all(re.fullmatch(real, cell) for cell in cells if cell):
            plain[position] = pa.float64() if mark else pa.int64()
    return plain


def _used_columns(
    grid: Grid, layout: Layout
) -> tuple[list[str], list[pa.ChunkedArray], list[Note]]:
    """Return the names and cells of the columns that have a name or a value."""
    names, columns, dropped = [], [], []
    for position in range(max(len(layout.names), len(grid.columns))):
        name = layout.names[position] if position < len(layout.names) else ""
        if position < len(grid.columns):
            column = grid.columns[position]
        else:
            column = pa.chunked_array([pa.repeat("", len(grid.lines))])
        if name or not (blank_cells(column[:1]).all() and blank_cells(column).all()):
            names.append(name)
            columns.append(column)
        elif position < layout.fields:
            dropped.append(position + 1)
        check_size(len(grid.lines), len(names))
    note = Note("Empty columns were left out: {positions}.", positions=dropped)
    return names, columns, [note] if dropped else []


def _conventions(
    columns: list[Survey],
    source: Source,
    marks: set[str],
    codes: tuple[str, ...],
    types: Mapping[str, Kind],
) -> Conventions:
    contents = [column.content for column in columns]
    marks = marks | {c.proven for c in contents if isinstance(c, Numbers) and c.proven}
    return Conventions(
        decimal=source.options.decimal,
        date_order=source.options.date_order,
        codes=codes,
        types=types,
        # A workbook's stored numbers arrive with points, whatever its author types.
        marks_seen=frozenset(marks - {"."} if source.sheets else marks),
        orders_seen=frozenset(o for c in contents if isinstance(c, Dates) for o in c.proven),
        separator=source.options.separator,
    )


def _layout_notes(layout: Layout, options: ReadOptions) -> list[Note]:
    notes = []
    if layout.skipped:
        notes.append(
            Note("Titles, comments and units were left out: lines {lines}.", lines=layout.skipped)
        )
    if not layout.header and options.header is None:
        notes.append(
            Note(
                "No header was found, so line {line} was read as data and the columns were numbered.",
                line=layout.sample[0].line,
            )
        )
    return notes + layout.notes
