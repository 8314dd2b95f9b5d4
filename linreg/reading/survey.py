"""Find out what each column holds, before anything is converted."""

from contextlib import suppress
from dataclasses import dataclass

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
    cells: pa.StringArray | None
    content: Floats | Moments | Numbers | Dates | None
    marked: Mask | None = None
    strays: Mask | None = None

    def text(self, row: int) -> str:
        return str(self.raw[row].as_py()).strip(SPACES)


def survey(
    name: str, raw: pa.ChunkedArray, kind: Kind | None, codes: tuple[str, ...], is_plain: bool
) -> Survey:
    """Look at a column. `kind` is the person's choice; `is_plain` allows Python's own spelling."""
    if raw.type != pa.string():
        return Survey(name, raw, None, raw.cast(pa.float64(), safe=False).to_numpy())
    cells, marked = _without_gaps(raw, codes)
    filled = cells.drop_null()
    sample = filled.take(np.linspace(0, len(filled) - 1, min(len(filled), _SAMPLE), dtype=int))
    kinds = [kind] if kind else _likely_kinds(sample.to_pylist())
    if kinds[:1] == ["number"] and (is_plain or not len(filled)):
        with suppress(pa.ArrowInvalid):
            # A cast is slow to fail, so the sample goes first.
            sample.cast(pa.float64())
            values = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
            return Survey(name, raw, cells, values, marked)
    if kinds[:1] == ["date"]:
        with suppress(pa.ArrowInvalid):
            sample.cast(pa.timestamp("us"))
            moments = cells.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False)
            return Survey(name, raw, cells, moments, marked)
    if kinds[:1] not in (["number"], ["date"]):
        return Survey(name, raw, cells, None, marked)
    shapes = find_shapes(cells)
    content = find_numbers(shapes) if kinds[0] == "number" else find_dates(shapes)
    absent = shapes.where([is_no_number(shape) for shape in shapes.distinct])
    readable = content.readable
    strays = ~readable & ~absent & shapes.where([bool(shape) for shape in shapes.distinct])
    count, stray_count = int(readable.sum()), int(strays.sum())
    if kind or stray_count <= min(count, max(1, _MOST_STRAYS * (count + stray_count))):
        return Survey(name, raw, cells, content, marked | absent, strays)
    return Survey(name, raw, cells, None, marked, strays if count > stray_count else None)


def _without_gaps(raw: pa.ChunkedArray, codes: tuple[str, ...]) -> tuple[pa.StringArray, Mask]:
    cells = pc.utf8_trim(raw, SPACES).combine_chunks()
    marked = pc.is_in(cells, pa.array([*MARKERS, *codes]))
    gaps = pc.or_(marked, pc.equal(pc.utf8_ltrim(cells, FILLER), ""))
    if pc.any(gaps).as_py():
        cells = pc.if_else(gaps, pa.scalar(None, pa.string()), cells)
    return cells, marked.to_numpy(zero_copy_only=False)


def _likely_kinds(sample: list[str]) -> list[Kind]:
    """Return the kind of value that a fair share of the sample has, if any."""
    kinds = [cell_kind(cell) for cell in sample]
    numbers, dates = kinds.count("number") + kinds.count("quantity"), kinds.count("date")
    if not sample:
        return ["number"]
    if max(numbers, dates) <= kinds.count("word") / 2:
        return []
    return ["number" if numbers >= dates else "date"]
