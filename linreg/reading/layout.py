"""Find the header and the first row of data among titles, comments and units."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from linreg.errors import InputError, Note
from linreg.lazy import lazy
from linreg.reading.header import Kinds, below_units, find_header, first_data_row
from linreg.reading.records import Record
from linreg.reading.spelling import VALUES, CellKind


@dataclass(frozen=True)
class Layout:
    """Where the table starts, its first rows, and the usual kind of cell in each column in use.

    `names` is empty and `header` is 0 if there is no header.
    """

    header: int
    names: list[str]
    sample: list[Record]
    kinds: Kinds
    skipped: int = 0
    notes: tuple[Note, ...] = ()

    @lazy
    def fields(self) -> int:
        """The number of cells in a row: that of the header, unless most rows agree on another."""
        widths = Counter(len(row.cells) for row in self.sample)
        width, count = max(widths.items(), key=lambda pair: (pair[1], pair[0]))
        return width if 2 * count > len(self.sample) or not self.names else len(self.names)

    @lazy
    def width(self) -> int:
        """How many cells a row may fill. Without a header, the commoner of long rows decide."""
        widths = Counter(len(row.cells) for row in self.sample)
        common = [width for width, count in widths.items() if 4 * count >= len(self.sample)]
        return len(self.names) or max([self.fields, *common])

    def name(self, position: int) -> str:
        return self.names[position] if position < len(self.names) else ""


def find_layout(head: list[Record], header: int | None, separator: str) -> Layout:
    rows = [row for row in head if not row.is_comment and row.line > (header or 0)]
    if not rows:
        raise no_data()
    kinds = _column_kinds(rows)
    names = find_header(head, rows, kinds, separator) if header is None else _given(head, header)
    if names:
        sample = below_units([row for row in rows if row.line > names.line], kinds)
    else:
        sample = rows if header == 0 else rows[first_data_row(rows, kinds) :]
    if not sample:
        raise no_data()
    line = names.line if names else 0
    skipped = [row.line for row in head if row.line < sample[0].line and row.line != line]
    layout = Layout(line, _names(names, rows), sample, kinds, len(skipped))
    notes = _guess_notes(layout) if header is None else []
    if skipped:
        notes.append(
            Note("Titles, comments and units were left out: lines {lines}.", lines=skipped)
        )
    return _with_row_names(replace(layout, notes=tuple(notes)), separator)


def bare_layout(head: list[Record]) -> Layout:
    """Return the layout of a text that is known to be one line of names, then data."""
    rows = [row for row in head if row.line > 1]
    names = [name.strip() for name in head[0].cells] if head[0].line == 1 else []
    return Layout(1, names, rows, _column_kinds(rows))


def no_data() -> InputError:
    return InputError("There are no rows of data. Add at least one row below the column names.")


def _column_kinds(rows: list[Record]) -> Kinds:
    """Return the usual kind of cell in each column that is in use, away from the top rows."""
    lower = rows[max(len(rows) // 3, 1) :] or rows
    widths = Counter[int]()
    for row in lower:
        widths[len(row.cells)] += len(row.filled) if any(k in VALUES for k in row.kinds) else 1
    kinds: Kinds = {}
    for position in range(widths.most_common(1)[0][0]):
        seen = Counter(row.kind(position) for row in lower)
        if seen["blank"] < len(lower):
            choices: tuple[CellKind, ...] = (*VALUES, "word")
            kinds[position] = max(choices, key=seen.__getitem__)
    return kinds


def _given(head: list[Record], header: int) -> Record | None:
    row = next((row for row in head if row.line == header), None)
    if header and not row:
        raise InputError(
            "Line {line} holds no column names. Choose another header line, or 0 for none.",
            line=header,
        )
    return row


def _names(header: Record | None, rows: list[Record]) -> list[str]:
    """Return the header's cells. A gap takes the name above it, as merged cells leave it."""
    if not header:
        return []
    above = next((r for r in rows if r.line == header.line - 1 and len(r.filled) > 1), header)
    return [header.text(position) or above.text(position) for position in range(len(header.cells))]


def _guess_notes(layout: Layout) -> list[Note]:
    """Say so wherever the first row could have been either names or data."""
    if not layout.header:
        line = layout.sample[0].line
        return [Note("No header was found, so line {line} was read as data.", line=line)]
    has_values = any(kind in VALUES for kind in layout.kinds.values())
    if has_values and not any(re.fullmatch("[0-9]+", name) for name in layout.names):
        return []
    note = Note(
        "Line {line} was taken as the header. If it is data, set the header line to 0.",
        line=layout.header,
    )
    return [note]


def _with_row_names(layout: Layout, separator: str) -> Layout:
    """Shift the names right if the rows start with row names that have no header, as in R."""
    last = len(layout.names)
    if not 0 < last == layout.fields - 1 or not all(row.text(last) for row in layout.sample):
        return layout
    labels = [row.text(0) for row in layout.sample]
    are_numbers = all(re.fullmatch("[0-9]{1,18}", label) for label in labels)
    if are_numbers and separator == ",":
        # Otherwise this may be the whole part of a number with a decimal comma.
        are_numbers = all(int(a) < int(b) for a, b in pairwise(labels))
    if len(set(labels)) < len(labels) or not (are_numbers or layout.kinds.get(0) != "number"):
        return layout
    note = Note(
        "The header on line {line} is one name short, so the first column was taken as row names.",
        line=layout.header,
    )
    return replace(layout, names=["", *layout.names], notes=(*layout.notes, note))
