"""What the file as a whole says about its decimal mark and its order of day and month."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import pyarrow as pa

from linreg.reading.dates import Dates
from linreg.reading.layout import Layout
from linreg.reading.numbers import Numbers, proven_marks
from linreg.reading.survey import Survey
from linreg.reading.table import Kind, ReadOptions


@dataclass(frozen=True)
class Conventions:
    """What the person chose, and the decimal marks and date orders that cells have proved."""

    options: ReadOptions
    codes: tuple[str, ...]
    types: Mapping[str, Kind]
    marks: frozenset[str] = frozenset()
    orders: frozenset[str] = frozenset()

    def with_sample(self, layout: Layout) -> "Conventions":
        numeric = [position for position, kind in layout.kinds.items() if kind == "number"]
        cells = (row.text(position) for row in layout.sample for position in numeric)
        return replace(self, marks=proven_marks(cells))

    def with_columns(self, columns: list[Survey]) -> "Conventions":
        contents = [column.content for column in columns]
        marks = self.marks | {c.proven for c in contents if isinstance(c, Numbers) and c.proven}
        orders = frozenset(o for c in contents if isinstance(c, Dates) for o in c.proven)
        # A workbook's stored numbers arrive with points, whatever its author types.
        return replace(self, marks=marks - {"."} if self.options.sheet else marks, orders=orders)

    @property
    def evident_mark(self) -> str | None:
        """The decimal mark, if there is no doubt about it."""
        if self.options.decimal or self.marks:
            return self.options.decimal or sole(self.marks)
        return "." if self.options.separator in (",", " ", None) else None

    def plain_columns(self, layout: Layout) -> dict[int, pa.DataType]:
        """Return the columns that start with bare numbers, which the parser can convert itself."""
        mark = self.evident_mark
        real = rf"[-+]?[0-9]*{re.escape(mark or '')}?[0-9]*([eE][-+]?[0-9]+)?"
        is_bare = re.compile(real if mark else "-?[0-9]*").fullmatch
        return {
            position: pa.float64() if mark else pa.int64()
            for position, kind in layout.kinds.items()
            if kind == "number" and all(is_bare(row.text(position)) for row in layout.sample)
        }


def sole(choices: frozenset[str]) -> str | None:
    return min(choices) if len(choices) == 1 else None
