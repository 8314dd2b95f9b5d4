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

from linreg.errors import InputError
from linreg.reading.columns import convert
from linreg.reading.conventions import Conventions
from linreg.reading.dates import ORDERS
from linreg.reading.grid import Grid, read_grid
from linreg.reading.layout import Layout, bare_layout, find_layout
from linreg.reading.names import row_numbers, unique_names, used_columns
from linreg.reading.receipt import Receipt
from linreg.reading.records import read_head
from linreg.reading.rows import keep_data_rows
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
    layout = _layout(source)
    conventions = Conventions(source.options, codes, types).with_sample(layout)
    grid, skipped = _data_rows(source, layout, conventions)
    given, grid = used_columns(grid, layout)
    names, name_notes = unique_names(given)
    columns = _survey_all(names, grid, conventions)
    receipt = Receipt(grid.lines)
    if any(column.raw.type == pa.float64() for column in columns):
        receipt.columns[conventions.evident_mark or "."] += names
    conventions = conventions.with_columns(columns)
    frame = pd.DataFrame({c.name: convert(c, conventions, receipt) for c in columns}, copy=False)
    return Table(
        frame,
        notes=(*source.notes, *layout.notes, *grid.notes, *name_notes, *receipt.notes()),
        lines=grid.lines,
        skipped=source.skipped + layout.skipped + skipped,
        options=_in_effect(source, layout, receipt),
        sheets=source.sheets,
        row_numbers=row_numbers(frame, given),
        undecided=tuple(receipt.undecided),
    )


def _layout(source: Source) -> Layout:
    header = source.options.header
    head = read_head(source.data, source.delimiter, header)
    if source.lines is not None:
        return bare_layout(head)
    return find_layout(head, header, source.delimiter)


def _data_rows(source: Source, layout: Layout, conventions: Conventions) -> tuple[Grid, int]:
    """Return the rows of data, and how many others were left out."""
    # A number that is to be a label must keep its spelling, such as a leading zero.
    keeps_words = {"category", "text"} & set(conventions.types.values())
    plain = {} if keeps_words else conventions.plain_columns(layout)
    grid = read_grid(source.data, source.delimiter, layout, plain, conventions.evident_mark or ".")
    if source.lines is not None:
        return replace(grid, lines=source.lines[grid.lines - 2]), 0
    return keep_data_rows(grid, layout)


def _survey_all(names: list[str], grid: Grid, conventions: Conventions) -> list[Survey]:
    has_points = conventions.evident_mark == "."

    def look(name: str, raw: pa.ChunkedArray) -> Survey:
        return survey(name, raw, conventions.types.get(name), conventions.codes, has_points)

    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        each = pool.map if len(grid.lines) > _WORTH_THREADS else map
        return list(each(look, names, grid.columns))


def _in_effect(source: Source, layout: Layout, receipt: Receipt) -> ReadOptions:
    is_open = any(each.option == "decimal" for each in receipt.undecided)
    mark = "," if receipt.columns[","] else "."
    return replace(
        source.options,
        header=layout.header if source.lines is None else None,
        decimal=source.options.decimal or (None if is_open else mark),
        date_order=next((order for order in ORDERS if receipt.columns[order]), None),
    )
