"""Find out what each column holds, before anything is converted."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.reading.dates import Dates, Moments, find_dates
from linreg.reading.numbers import Floats, Numbers, find_numbers
from linreg.reading.shapes import find_shapes
from linreg.reading.spelling import FILLER, MARKERS, SPACES, cell_kind, is_no_number
from linreg.reading.table import Kind, Mask

_MOST_STRAYS = 0.2
_SAMPLE = 40


@dataclass(frozen=True)
class Survey:
    """One column: its trimmed cells, with nulls for gaps, and what they turned out to be.

    `content` is finished values, values that await a decimal mark or date order, or None for
    words. `marked` cells say that they are missing. `strays` are words among numbers or dates.
    """

    name: str
    raw: pa.ChunkedArray
    cells: pa.Array
    content: Floats | Moments | Numbers | Dates | None = None
    marked: Mask | None = None
    strays: Mask | None = None

    def text(self, row: int) -> str:
        cell = self.raw[row].as_py()
        return cell.strip(SPACES) if isinstance(cell, str) else f"{cell:.15g}"


def survey(
    name: str, raw: pa.ChunkedArray, kind: Kind | None, codes: tuple[str, ...], has_points: bool
) -> Survey:
    """Look at a column. `kind` is the person's choice. With `has_points`, 1.234 is not in doubt."""
    if raw.type != pa.string():
        return Survey(name, raw, None, raw.to_numpy().astype(np.float64, copy=False))
    column = _without_gaps(name, raw, codes)
    filled = column.cells.drop_null()
    sample = filled.take(np.linspace(0, len(filled) - 1, min(len(filled), _SAMPLE), dtype=int))
    likely = _likely_kind(sample.to_pylist())
    # Dates can be written as numbers, which conversion sees to.
    expected = likely if not kind or (kind, likely) == ("date", "number") else kind
    if expected not in ("number", "date"):
        return column
    if expected == "date" or has_points:
        standard = pa.timestamp("us") if expected == "date" else pa.float64()
        with suppress(pa.ArrowInvalid):
            # A cast is slow to fail, so the sample goes first.
            sample.cast(standard)
            values = column.cells.cast(standard).to_numpy(zero_copy_only=False)
            return replace(column, content=values)
    return _by_shape(column, expected, is_chosen=bool(kind))


def _without_gaps(name: str, raw: pa.ChunkedArray, codes: tuple[str, ...]) -> Survey:
    cells = pc.utf8_trim(raw, SPACES).combine_chunks()
    marked = pc.is_in(cells, pa.array([*MARKERS, *codes]))
    gaps = pc.or_(marked, pc.equal(pc.utf8_ltrim(cells, FILLER), ""))
    if pc.any(gaps).as_py():
        cells = pc.if_else(gaps, pa.scalar(None, pa.string()), cells)
    return Survey(name, raw, cells, marked=np.asarray(marked))


def _likely_kind(sample: list[str]) -> Kind:
    """Return the kind of value that a fair share of the sample has, if any."""
    kinds = [cell_kind(cell) for cell in sample]
    numbers, dates = kinds.count("number") + kinds.count("quantity"), kinds.count("date")
    if sample and max(numbers, dates) <= kinds.count("word") / 2:
        return "text"
    return "number" if numbers >= dates else "date"


def _by_shape(column: Survey, kind: Kind, is_chosen: bool) -> Survey:
    """Judge every cell. A few words are strays, but many make it a column of words."""
    shapes = find_shapes(column.cells)
    content = find_numbers(shapes) if kind == "number" else find_dates(shapes)
    absent = shapes.where([is_no_number(shape) for shape in shapes.distinct])
    readable = content.readable
    strays = ~readable & ~absent & shapes.where([bool(shape) for shape in shapes.distinct])
    count, stray_count = int(np.count_nonzero(readable)), int(np.count_nonzero(strays))
    if is_chosen or stray_count <= min(count, max(1, _MOST_STRAYS * (count + stray_count))):
        return replace(
            column, content=content, marked=absent | np.asarray(column.marked), strays=strays
        )
    return replace(column, strays=strays if count > stray_count else None)
