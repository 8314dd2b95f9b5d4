"""Bring every format to one: UTF-8 text with a separator."""

import re
from dataclasses import dataclass, replace

from linreg.errors import InputError, Note
from linreg.reading.decoding import to_utf8
from linreg.reading.lists import read_lists
from linreg.reading.separator import NO_SEPARATOR, find_separator, for_parser
from linreg.reading.table import Integers, ReadOptions
from linreg.reading.workbook import is_workbook, read_sheet


@dataclass(frozen=True)
class Source:
    """Text to parse, and the options so far. `lines` is given if rows were not lines of it."""

    data: bytes
    delimiter: str
    options: ReadOptions
    sheets: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    lines: Integers | None = None
    skipped: int = 0


def open_source(raw: bytes, options: ReadOptions) -> Source:
    if not raw:
        raise InputError("The file is empty. Choose a file that holds a table.")
    if is_workbook(raw):
        return _workbook(raw, options)
    data, encoding = to_utf8(raw, options.encoding)
    options = replace(options, sheet=None, encoding=encoding)
    if re.match(rb"\s*<(!doctype|\?xml|html|table)", data[:200], re.I):
        raise InputError("This file is a web page or XML. Save the table as CSV or .xlsx.")
    if not options.separator and (lists := read_lists(data)):
        note = Note(
            "Code that is not a plain list was left out: lines {lines}.", lines=lists.skipped
        )
        notes = (note,) if lists.skipped else ()
        options = replace(options, header=None, decimal=".")
        return Source(lists.data, ",", options, (), notes, lists.lines, len(lists.skipped))
    separator = options.separator or find_separator(data, options.header, options.decimal)
    options = replace(options, separator=None if separator == NO_SEPARATOR else separator)
    return Source(*for_parser(data, separator), options)


def _workbook(raw: bytes, options: ReadOptions) -> Source:
    data, sheet, sheets = read_sheet(raw, options.sheet)
    note = Note("The sheet {sheet} was read, out of {sheets}.", sheet=sheet, sheets=sheets)
    notes = (note,) if len(sheets) > 1 and not options.sheet else ()
    options = replace(options, sheet=sheet, encoding=None, separator=None)
    return Source(data, ",", options, sheets, notes)
