"""Sort a column's cells by shape, so that rules run once a shape and NumPy moves the digits."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.reading.spelling import FULL_WIDTH_DIGITS
from linreg.reading.table import Integers, Mask

Bytes = NDArray[np.uint8]


@dataclass(frozen=True)
class Shapes:
    """The distinct shapes (see `shape_of`), which one each cell has, and how often each occurs.

    Missing cells have the shape "".
    """

    cells: pa.StringArray
    distinct: list[str]
    index: Integers
    counts: Integers

    def where(self, flags: list[bool]) -> Mask:
        """Spread one flag for each shape over the cells."""
        return np.array(flags, bool)[self.index]

    def digits(self, rows: Mask | Integers) -> Bytes:
        """Return the digit characters of these cells, end to end."""
        chosen = self.cells.filter(rows) if rows.dtype == bool else self.cells.take(rows)
        text = _characters(chosen)[0]
        return text[_is_digit(text)]

    def respell(self, forms: list[str]) -> pa.StringArray:
        """Pour each cell's digits into the form for its shape. An empty form gives a null."""
        spelled = pa.array([form or None for form in forms], pa.string()).take(self.index)
        text, offsets = _characters(spelled)
        text = text.copy()
        text[_is_digit(text)] = self.digits(self.where([bool(form) for form in forms]))
        return _strings(text, offsets, spelled.buffers()[0])


def find_shapes(cells: pa.StringArray) -> Shapes:
    cells = _with_ascii_digits(cells.fill_null(""))
    text, offsets = _characters(cells)
    is_digit = _is_digit(text)
    starts_run = ~np.roll(is_digit, 1)
    starts_run[offsets[offsets < len(text)]] = True
    is_digit &= ~(starts_run & (text == ord("0")))
    # Arithmetic is several times faster than assigning through a mask.
    shapes = _strings(text + is_digit * (ord("9") - text), offsets).dictionary_encode()
    index = shapes.indices.to_numpy().astype(np.int64)
    return Shapes(cells, shapes.dictionary.to_pylist(), index, np.bincount(index))


def _with_ascii_digits(cells: pa.StringArray) -> pa.StringArray:
    if FULL_WIDTH_DIGITS.encode()[0] in _characters(cells)[0]:
        for digit, wide in enumerate(FULL_WIDTH_DIGITS):
            cells = pc.replace_substring(cells, wide, str(digit))
    return cells


def _is_digit(text: Bytes) -> Mask:
    return text - ord("0") < 10


def _characters(cells: pa.StringArray) -> tuple[Bytes, NDArray[np.int32]]:
    """Return the bytes of all cells, and where each starts."""
    _, offset_buffer, text = cells.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(cells) + 1, 4 * cells.offset)
    return np.frombuffer(text or b"", np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0]


def _strings(
    text: Bytes, offsets: NDArray[np.int32], validity: pa.Buffer | None = None
) -> pa.StringArray:
    buffers = pa.py_buffer(offsets), pa.py_buffer(text)
    return pa.StringArray.from_buffers(len(offsets) - 1, *buffers, validity)
