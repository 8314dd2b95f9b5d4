"""Read a column of numbers as people type them."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from linreg.reading.shapes import Shapes
from linreg.reading.spelling import NumberSpelling, number_spelling, shape_of
from linreg.reading.table import Mask

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Numbers:
    """A column's shapes, each with its spelling as a number, or None."""

    shapes: Shapes
    spellings: list[NumberSpelling | None]

    @property
    def readable(self) -> Mask:
        return self.shapes.where([spelling is not None for spelling in self.spellings])

    @property
    def ambiguous(self) -> Mask:
        return self.shapes.where([bool(each and each.is_ambiguous) for each in self.spellings])

    @property
    def proven(self) -> str | None:
        """The decimal mark that most cells prove, if any does."""
        votes = Counter[str]()
        for spelling, count in zip(self.spellings, self.shapes.counts, strict=True):
            if spelling and spelling.mark:
                votes[spelling.mark] += count
        return votes.most_common(1)[0][0] if votes else None

    @property
    def looks_decimal(self) -> bool:
        """Whether the ambiguous cells are all like 1.234, which is ordinary unless it is money."""
        doubtful = [each for each in self.spellings if each and each.is_ambiguous]
        return all("." in each.point and each.sign not in ("€", "EUR") for each in doubtful)

    def read(self, mark: str) -> tuple[Floats, Mask]:
        """Return the values, and which cells were more than digits and the decimal mark."""
        forms = [_form(spelling, mark) for spelling in self.spellings]
        values = self.shapes.respell(forms).cast(pa.float64()).to_numpy(zero_copy_only=False)
        is_dressed = [
            bool(form) and form.replace(".", mark) != shape.removeprefix("+")
            for form, shape in zip(forms, self.shapes.distinct, strict=True)
        ]
        return values, self.shapes.where(is_dressed)


def find_numbers(shapes: Shapes) -> Numbers:
    """Spell each shape as a number. A column has one currency or unit: others are not read."""
    spellings = [number_spelling(shape) for shape in shapes.distinct]
    votes, units = Counter[str](), set()
    for spelling, count in zip(spellings, shapes.counts, strict=True):
        if spelling:
            votes[spelling.sign] += count
            units |= {spelling.sign} if spelling.is_unit else set()
    ranked = [sign for sign, _ in votes.most_common()]
    # Beside "5k", a bare 900 is not in the same unit. Beside "$5", it is.
    if ranked and ranked[0] in units:
        signs = ranked[:1]
    else:
        signs = ["", *[sign for sign in ranked if sign and sign not in units][:1]]
    return Numbers(shapes, [each if each and each.sign in signs else None for each in spellings])


def _form(spelling: NumberSpelling | None, mark: str) -> str:
    if not spelling:
        return ""
    preferred = spelling.point if mark == "." else spelling.comma
    return preferred or spelling.point or spelling.comma


def proven_marks(cells: Iterable[str]) -> frozenset[str]:
    """Return the decimal marks that these cells prove.

    >>> proven_marks(["1,234", "2,5", "7"])
    frozenset({','})
    """
    spellings = map(number_spelling, set(map(shape_of, cells)))
    return frozenset(spelling.mark for spelling in spellings if spelling and spelling.mark)


def code_values(codes: Collection[str], mark: str) -> list[float]:
    """Return the numbers that missing-value codes stand for.

    >>> code_values(["-200", "unknown", "-9,9"], ".")
    [-200.0, -9.9]
    """
    values = []
    for code in codes:
        spelling = number_spelling(shape_of(code))
        if spelling and not spelling.sign:
            digits = (str(int(character)) for character in code if character.isdecimal())
            form = _form(spelling, mark)
            values.append(float("".join(next(digits) if c.isdigit() else c for c in form)))
    return values
