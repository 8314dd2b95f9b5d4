"""Find the header and the first row of data among titles, comments and units."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from linreg.errors import InputError, Note
from linreg.reading.records import Record
from linreg.reading.spelling import CellKind

_VALUES = ("number", "quantity", "date")
_RULE = re.compile(r"[-=_:+–— ]+")
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|.{0,6}[%‰°℃/²³$€£¥].{0,6}|[-–—]|[kmcµμnMG]?(m|g|s|l|L|W|Wh|V|A|N|J|Pa|Hz)"
    r"|m[23]|h|hPa|K|t|ha|ft|in|lbs?|mph|ppm|ppb|min|sec|bar|deg ?[CF]?|(year|day|hour|unit)s"
    r"|USD|EUR|GBP|CNY|万?元|米|平方米|千克|公斤|[人个件次步天]"
)


@dataclass(frozen=True)
class Layout:
    """Where the table starts. `names` is empty and `header` is 0 if there is no header."""

    header: int
    names: list[str]
    sample: list[Record]
    kinds: dict[int, CellKind]
    skipped: list[int]
    notes: list[Note]

    @property
    def fields(self) -> int:
        """The usual number of cells in a row."""
        return Counter(len(row.cells) for row in self.sample).most_common(1)[0][0]


def find_layout(head: list[Record], header: int | None) -> Layout:
    rows = [row for row in head if not row.is_comment and row.line > (header or 0)]
    if not rows:
        raise no_data()
    kinds = _column_kinds(rows)
    if header is None:
        names = _find_header(rows, kinds) or _commented_header(head, rows[0], kinds)
    else:
        names = _given_header(head, header)
    if names:
        sample = _below_units([row for row in rows if row.line > names.line], kinds)
    else:
        sample = rows if header == 0 else rows[_first_data_row(rows, kinds) :]
    if not sample:
        raise no_data()
    line = names.line if names else 0
    skipped = [row.line for row in head if row.line < sample[0].line and row.line != line]
    layout = Layout(line, _names(names, rows), sample, kinds, skipped, [])
    return _with_row_names(layout)


def no_data() -> InputError:
    return InputError("There are no rows of data. Add at least one row below the column names.")


def _column_kinds(rows: list[Record]) -> dict[int, CellKind]:
    """Return the usual kind of cell in each column that is in use, away from the top rows."""
    lower = rows[len(rows) // 3 :] if len(rows) > 2 else rows[-1:]
    widths = Counter(len(row.cells) for row in reversed(lower) if len(row.filled) > 1)
    width = widths.most_common(1)[0][0] if widths else max(len(row.cells) for row in lower)
    kinds: dict[int, CellKind] = {}
    for position in range(width):
        seen = Counter(row.kind(position) for row in lower)
        if seen["blank"] < len(lower):
            kinds[position] = max(("missing", *_VALUES, "word"), key=lambda k: _vote(seen, k))
    return kinds


def _vote(seen: Counter[CellKind], kind: CellKind) -> float:
    return 0.5 if kind == "missing" else seen[kind]


def _tally(row: Record, kinds: dict[int, CellKind]) -> tuple[int, int]:
    """Return how many cells fit their column of numbers or dates, and how many do not."""
    fits = [
        row.kind(position) == kind
        for position, kind in kinds.items()
        if kind in _VALUES and row.kind(position) not in ("blank", "missing")
    ]
    return sum(fits), len(fits) - sum(fits)


def _first_data_row(rows: list[Record], kinds: dict[int, CellKind]) -> int:
    """Return the index of the first row of values, or 0 if there is none."""
    start = _end_of_details(rows, kinds)
    for index, row in enumerate(rows[start:], start):
        fitting, misfits = _tally(row, kinds)
        if fitting >= max(misfits, 1) and not _is_overlong_title(row, kinds, misfits):
            while index > start and _is_all_gaps(rows[index - 1], kinds):
                index -= 1
            return index
    return 0


def _is_overlong_title(row: Record, kinds: dict[int, CellKind], misfits: int) -> bool:
    """Spaces split "Sales 2024 by region" into cells, some of which fit."""
    return misfits > 0 and len(row.filled) > len(kinds)


def _is_all_gaps(row: Record, kinds: dict[int, CellKind]) -> bool:
    has_marker = any(row.kind(p) == "missing" for p, kind in kinds.items() if kind in _VALUES)
    return has_marker and _tally(row, kinds) == (0, 0)


def _end_of_details(rows: list[Record], kinds: dict[int, CellKind]) -> int:
    """Return the index of the first row after details such as "Samples:, 50", which hold values."""
    for index, row in enumerate(rows[:-1]):
        fitting, misfits = _tally(row, kinds)
        is_apart = index > 0 and row.line > rows[index - 1].line + 1
        follows_label = index > 0 and rows[index - 1].text(0).endswith((":", "："))
        is_labels = misfits > 0 and not fitting and len(row.filled) >= len(kinds) > 1
        if is_labels and (is_apart or follows_label or misfits > 1):
            return index
        if len(row.filled) > 2 or row.kind(0) != "word":
            return index if len(kinds) > 2 and (is_labels or is_apart) and _dense(rows) else 0
    return 0


def _dense(rows: list[Record]) -> bool:
    """Return whether rows of two cells are the exception, once the table has begun."""
    counts = [len(row.filled) for row in rows]
    begun = next((index for index, count in enumerate(counts) if count > 2), 0)
    return _is_labels(rows[begun]) or min(counts[begun:]) > 2


def _is_labels(row: Record) -> bool:
    return not any(kind in _VALUES for kind in row.kinds)


def _find_header(rows: list[Record], kinds: dict[int, CellKind]) -> Record | None:
    first = _first_data_row(rows, kinds)
    has_values = _tally(rows[first], kinds)[0] > 0 or first > 0
    if not any(kind in _VALUES for kind in kinds.values()):
        return max(rows[:10], key=lambda row: min(len(row.filled), len(kinds)))
    if _has_numbers_as_names(rows[first], rows[first + 1 :], kinds) and not any(
        len(row.filled) >= len(kinds) for row in rows[:first]
    ):
        return rows[first]
    best = None
    for row in rows[:first] if has_values else rows[:1]:
        if _could_be_header(row, kinds) and (best is None or _is_better(row, best, kinds)):
            best = row
    return best


def _could_be_header(row: Record, kinds: dict[int, CellKind]) -> bool:
    named = len(kinds.keys() & row.filled)
    is_title = len(kinds) > 1 and row.filled == [min(kinds)]
    return 2 * named >= len(kinds) and not is_title


def _is_better(row: Record, above: Record, kinds: dict[int, CellKind]) -> bool:
    """Return whether `row` holds the names, and the row above only a title or group names."""
    gap, gap_above = (len(kinds.keys() ^ set(each.filled)) for each in (row, above))
    misfits = _tally(row, kinds)[1]
    is_adjacent = row.line == above.line + 1
    if not misfits or (gap >= gap_above and is_adjacent and _is_units(row)):
        return False
    # With one misfit, it may as well be a row of data with a stray word.
    is_data = misfits == 1 and is_adjacent and len(kinds) > 1 and gap == gap_above
    return gap <= gap_above and not is_data


def _is_units(row: Record) -> bool:
    cells = [row.text(position) for position in row.filled if row.text(position) != "n/a"]
    units = sum(bool(_UNIT.fullmatch(cell) or _RULE.fullmatch(cell)) for cell in cells)
    return 2 * units >= len(row.filled) and _is_labels(row)


def _below_units(rows: list[Record], kinds: dict[int, CellKind]) -> list[Record]:
    """Drop the rows of units, rules or further labels that come between header and data."""
    for index, row in enumerate(rows):
        fitting, misfits = _tally(row, kinds)
        is_rule = all(_RULE.fullmatch(row.text(position)) for position in row.filled)
        has_level = any(
            row.text(position) == other.text(position)
            for position in row.filled
            if kinds.get(position) == "word"
            for other in rows[index + 1 :]
        )
        if fitting or has_level or not (is_rule or misfits > 1 or (misfits and _is_units(row))):
            return rows[index:]
    return []


def _has_numbers_as_names(row: Record, below: list[Record], kinds: dict[int, CellKind]) -> bool:
    """Recognise a header of years, or an even series after a name, such as "dose, 10, 20, 30"."""
    positions = [position for position in row.filled if row.kind(position) == "number"]
    if not below or not all(re.fullmatch("[0-9]{1,4}", row.text(p)) for p in positions):
        return False
    numbers = [int(row.text(position)) for position in positions]
    steps = {after - before for before, after in pairwise(numbers)}
    is_named = _tally(row, kinds)[1] > 0
    if not numbers or not all(1800 <= number <= 2100 for number in numbers):
        is_index = row.kind(0) == "blank" and 0 in kinds and numbers[:1] == [0] and steps == {1}
        return is_index or (is_named and len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)
    is_series = all(0 < step <= 10 for step in steps) or all(-10 <= step < 0 for step in steps)
    cells = [other.text(position) for other in below[:10] for position in positions]
    years_below = sum(bool(re.fullmatch("(18|19|20)[0-9]{2}", cell)) for cell in cells)
    return is_series and (is_named or len(numbers) > 1) and 2 * years_below < len(cells)


def _commented_header(
    head: list[Record], first: Record, kinds: dict[int, CellKind]
) -> Record | None:
    """Return the names in "# x y" just above the data, as numpy.savetxt writes them."""
    above = next((row for row in head if row.line == first.line - 1), None)
    if not above or not above.text(0).startswith(("#", "%")):
        return None
    name, others = above.text(0).lstrip("#% "), above.cells[1:]
    is_named_hash = not name and len(above.cells) == len(first.cells) and bool(first.line)
    row = above if is_named_hash else replace(above, cells=[name, *others] if name else others)
    is_prose = any(cell.endswith(":") for cell in row.cells) or (len(kinds) == 1 and " " in name)
    return row if len(row.filled) == len(kinds) and _is_labels(row) and not is_prose else None


def _given_header(head: list[Record], header: int) -> Record | None:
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


def _with_row_names(layout: Layout) -> Layout:
    """Shift the names right if the rows start with row names that have no header, as in R."""
    labels = [row.text(0) for row in layout.sample]
    is_one_short = len(layout.names) == layout.fields - 1 > 0 and all(
        row.kind(layout.fields - 1) != "blank" for row in layout.sample
    )
    is_counter = all(label.isdigit() for label in labels) and labels[0] in ("0", "1")
    are_names = is_counter or layout.kinds.get(0) == "word" or all(map(str.isdigit, labels))
    if not (is_one_short and are_names and len(set(labels)) == len(labels)):
        return layout
    note = Note(
        "The header on line {line} is one name short, so the first column was taken as row names.",
        line=layout.header,
    )
    return replace(layout, names=["", *layout.names], notes=[note])
