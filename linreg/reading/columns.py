"""Convert the surveyed columns to numbers, dates, categories or text."""

import re
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.extensions import ExtensionArray

from linreg.errors import InputError, Note
from linreg.reading.conventions import Conventions, sole
from linreg.reading.dates import ORDERS, Dates, Moments, dates_from_numbers
from linreg.reading.numbers import Floats, Numbers, code_values
from linreg.reading.receipt import Receipt
from linreg.reading.survey import Survey
from linreg.reading.table import Undecided

_FEW_LEVELS = 10
_DATE_NAME = re.compile(r"(.*[ _])?(date|datum)|.*日期", re.I)


def convert(
    column: Survey, conventions: Conventions, receipt: Receipt
) -> Floats | Moments | ExtensionArray:
    values: Floats | Moments | None
    match column.content:
        case Numbers():
            values = _numbers(column, column.content, conventions, receipt)
        case Dates():
            values = _dates(column, column.content, conventions, receipt)
        case None:
            receipt.add_cells("mixed", column, column.strays)
            receipt.add_cells("marked", column, column.marked)
            return _words(column, conventions, receipt)
        case _:
            values = _finished(column, column.content, conventions, receipt)
    # PyArrow lends its memory read-only, and people edit cells.
    return _text(column.cells) if values is None else np.require(values, requirements="W")


def _finished(
    column: Survey, values: Floats | Moments, conventions: Conventions, receipt: Receipt
) -> Floats | Moments:
    """Blank out infinities and the person's codes, and account for every cell without a value."""
    is_number, marked, strays = values.dtype == np.float64, column.marked, column.strays
    present = np.isfinite(values)
    if is_number and conventions.codes:
        present &= ~np.isin(values, code_values(conventions.codes, conventions.evident_mark or "."))
    if is_number and not present.all():
        values = np.where(present, values, np.nan)
        typed = np.asarray((column.raw if column.cells is None else column.cells).is_valid())
        marked = typed & ~present if marked is None else marked | (typed & ~present)
    if not present.any():
        if strays is not None and strays.any():
            raise _wrong_type(column, int(strays.argmax()), receipt)
        receipt.columns["empty"].append(column.name)
    receipt.add_cells("stray", column, strays)
    receipt.add_cells(
        "marked", column, marked if strays is None or marked is None else marked & ~strays
    )
    return _as_dates_if_meant(column, values, conventions, receipt) if is_number else values


def _wrong_type(column: Survey, row: int, receipt: Receipt) -> InputError:
    return InputError(
        "{cell} does not have the type chosen for its column. Correct it, or choose another type.",
        cell=receipt.cell(column, row),
    )


def _as_dates_if_meant(
    column: Survey, values: Floats | Moments, conventions: Conventions, receipt: Receipt
) -> Floats | Moments:
    kind = conventions.types.get(column.name)
    if kind != "date" and (kind or not _DATE_NAME.fullmatch(column.name) or np.isnan(values).all()):
        return values
    moments = dates_from_numbers(values.view(np.float64), is_certain=kind == "date")
    unread = np.isnat(moments) & ~np.isnan(values)
    if not unread.any():
        receipt.columns["serials"].append(column.name)
        return moments
    if kind:
        raise _wrong_type(column, int(unread.argmax()), receipt)
    return values


def _numbers(
    column: Survey, numbers: Numbers, conventions: Conventions, receipt: Receipt
) -> Floats | Moments | None:
    mark = conventions.options.decimal or numbers.proven
    if not mark and numbers.ambiguous.any():
        mark = sole(conventions.marks) or _assumed_mark(column, numbers, conventions, receipt)
        if not mark:
            return None
    values, dressed = numbers.read(mark or ".")
    if mark:
        receipt.columns[mark].append(column.name)
    receipt.add_cells("dressed", column, dressed)
    return _finished(column, values, conventions, receipt)


def _assumed_mark(
    column: Survey, numbers: Numbers, conventions: Conventions, receipt: Receipt
) -> str | None:
    """Take 1.234 at face value, unless semicolons suggest a country that groups with points."""
    separator = conventions.options.separator
    if numbers.looks_decimal and separator != ";":
        if separator in ("\t", "|"):
            receipt.add_cells("assumed", column, numbers.ambiguous)
        return "."
    note = Note(
        "{cell} could have a decimal mark or a thousands separator, so the column stays text. "
        "Set the decimal mark to a point or a comma.",
        cell=receipt.cell(column, int(numbers.ambiguous.argmax())),
    )
    receipt.undecided.append(Undecided(note, column.name, "decimal"))
    return None


def _dates(
    column: Survey, dates: Dates, conventions: Conventions, receipt: Receipt
) -> Floats | Moments | None:
    order = conventions.options.date_order or sole(dates.proven or conventions.orders)
    if not order and (len(dates.proven) > 1 or dates.ambiguous.any()):
        note = _ask_order(column, dates, receipt)
        receipt.undecided.append(Undecided(note, column.name, "date_order"))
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


def _text(cells: pa.Array) -> ExtensionArray:
    return pd.array(cells.cast(pa.large_string()), dtype="str")


def _words(column: Survey, conventions: Conventions, receipt: Receipt) -> ExtensionArray:
    """Return categories if the words repeat enough to be levels, and otherwise free text."""
    kind, cells = conventions.types.get(column.name), column.cells.dictionary_encode()
    filled = len(cells) - cells.null_count
    if kind == "text" or (not kind and len(cells.dictionary) > max(_FEW_LEVELS, filled / 2)):
        return _text(column.cells)
    # Spellings that are the same on the screen are one level.
    words = (unicodedata.normalize("NFC", word) for word in cells.dictionary.to_pylist())
    levels = pd.Categorical(pd.array([word.replace("\xa0", " ") for word in words], dtype="str"))
    if not kind and len(levels.categories) == filled:
        return _text(column.cells)
    _note_lookalikes(column.name, list(levels.categories), receipt)
    codes = np.pad(levels.codes, (0, 1), constant_values=-1)[cells.indices.fill_null(-1).to_numpy()]
    return pd.Categorical.from_codes(codes, dtype=levels.dtype, validate=False)


def _note_lookalikes(name: str, levels: list[str], receipt: Receipt) -> None:
    """Point out "Paris" beside "PARIS". They are not merged, since "a" and "A" may differ."""
    seen: dict[str, str] = {}
    for level in levels:
        key = unicodedata.normalize("NFKC", level).casefold().rstrip(".。")
        if (other := seen.setdefault(key, level)) != level:
            receipt.columns["lookalikes"].append(name)
            receipt.lookalikes.append(
                Note("“{one}” and “{other}” in {column}", one=other, other=level, column=name)
            )
            return
