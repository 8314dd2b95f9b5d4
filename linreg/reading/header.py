"""Tell names from titles, units and data, by how a row fits the columns below it."""

import re
from dataclasses import replace
from itertools import pairwise

from linreg.reading.records import Record
from linreg.reading.spelling import VALUES, CellKind

Kinds = dict[int, CellKind]

_RULE = re.compile(r"[-=_:+–— ]+")
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|.{0,6}[%‰°℃/²³$€£¥].{0,6}|[kmcµμnMG]?(m|g|s|l|L|W|Wh|V|A|N|J|Pa|Hz)"
    r"|m[23]|h|hPa|K|t|ha|ft|in|lbs?|mph|ppm|ppb|min|sec|bar|deg ?[CF]?|(year|day|hour|unit)s"
    r"|USD|EUR|GBP|CNY|万?元|米|平方米|千克|公斤|[人个件次步天]"
)


def tally(row: Record, kinds: Kinds) -> tuple[int, int]:
    """Return how many cells fit their column of numbers or dates, and how many do not."""
    fits = [
        row.kind(position) == kind
        for position, kind in kinds.items()
        if kind in VALUES and row.kind(position) not in ("blank", "missing")
    ]
    return sum(fits), len(fits) - sum(fits)


def find_header(
    head: list[Record], rows: list[Record], kinds: Kinds, separator: str
) -> Record | None:
    """Return the row of names. `rows` is `head` without its comments."""
    if not any(kind in VALUES for kind in kinds.values()):
        return max(rows[:10], key=lambda row: min(len(row.filled), len(kinds)))
    first = first_data_row(rows, kinds)
    candidates = [row for row in rows[: first or 1] if _could_be_names(row, kinds, separator)]
    is_named = any(len(row.filled) >= len(kinds) for row in candidates)
    if not is_named and _has_numbers_as_names(rows[first], rows[first + 1 :], kinds):
        return rows[first]
    best = None
    for row in candidates:
        best = row if best is None or _is_better(row, best, kinds) else best
    return best or _commented_names(head, rows[first], kinds)


def first_data_row(rows: list[Record], kinds: Kinds) -> int:
    """Return the index of the first row of values or of numbers as names, or 0 if there is none."""
    start = _end_of_details(rows, kinds)
    for index in range(start, len(rows)):
        if _is_data(rows[index], kinds):
            if _has_numbers_as_names(rows[index], rows[index + 1 :], kinds):
                return index
            while index > start and _lacks_only_values(rows[index - 1], kinds):
                index -= 1
            return index
    return 0


def below_units(rows: list[Record], kinds: Kinds) -> list[Record]:
    """Drop the rows of units, rules or further labels that come between header and data."""
    for index, row in enumerate(rows):
        fitting, misfits = tally(row, kinds)
        is_rule = len(kinds) > 1 and all(_RULE.fullmatch(row.text(p)) for p in row.filled)
        are_labels = misfits > 1 or (misfits and _is_units(row))
        if fitting or not (is_rule or are_labels) or _has_level(row, rows[index + 1 :], kinds):
            return rows[index:]
    return []


def _is_data(row: Record, kinds: Kinds) -> bool:
    fitting, misfits = tally(row, kinds)
    if not misfits or fitting > misfits:
        return fitting > 0
    # "Sales 2024 by region", split at its spaces, and "Samples:, 50" each have a cell that fits.
    is_full = len(row.filled) == len(kinds)
    return fitting == misfits and is_full and not row.text(0).endswith((":", "："))


def _lacks_only_values(row: Record, kinds: Kinds) -> bool:
    is_title = row.filled == [min(kinds)] and row.kinds[row.filled[0]] == "word"
    return tally(row, kinds) == (0, 0) and not is_title and row.filled[0] in kinds


def _end_of_details(rows: list[Record], kinds: Kinds) -> int:
    """Return the index of names that follow details such as "Samples, 50", which hold values."""
    for index, (above, row) in enumerate(pairwise(rows), 1):
        is_detail = above.kind(0) == "word" and (len(above.filled) <= 2 or tally(above, kinds)[1])
        if not is_detail or row.cells == rows[0].cells:
            break
        fitting, misfits = tally(row, kinds)
        is_apart = row.line > above.line + 1 or above.text(0).endswith((":", "："))
        are_names = misfits and not fitting and len(row.filled) >= len(kinds)
        if are_names and (is_apart or misfits > 1 or len(above.filled) < len(kinds)):
            return index
    return 0


def _could_be_names(row: Record, kinds: Kinds, separator: str) -> bool:
    is_title = len(kinds) > 1 and row.filled == [min(kinds)]
    is_sentence = separator == " " and len(row.filled) > max(kinds) + 1
    is_wide_enough = 2 * len(kinds.keys() & row.filled) >= len(kinds)
    fitting, misfits = tally(row, kinds)
    are_labels = misfits > fitting
    return are_labels and is_wide_enough and not is_title and not is_sentence


def _is_better(row: Record, above: Record, kinds: Kinds) -> bool:
    """Return whether `row` holds the names, and the row above only a title or group names."""
    gaps, gaps_above = (len(kinds.keys() - each.filled) for each in (row, above))
    if gaps != gaps_above:
        return gaps < gaps_above and not (_is_units(row) and len(above.filled) > 1)
    if row.line > above.line + 1 or tally(above, kinds)[0]:
        return True
    # With a single misfit, it may as well be a row of data with a stray word.
    return tally(row, kinds)[1] > 1 and not _is_units(row)


def _is_units(row: Record) -> bool:
    cells = [row.text(position) for position in row.filled]
    units = sum(bool(_UNIT.fullmatch(cell) or _RULE.fullmatch(cell)) for cell in cells)
    return 2 * units >= len(cells) and _is_wordy(row)


def _is_wordy(row: Record) -> bool:
    return not any(kind in VALUES for kind in row.kinds)


def _has_level(row: Record, below: list[Record], kinds: Kinds) -> bool:
    words = [p for p in row.filled if kinds.get(p) == row.kind(p) == "word"]
    return any(row.text(position) == other.text(position) for position in words for other in below)


def _has_numbers_as_names(row: Record, below: list[Record], kinds: Kinds) -> bool:
    """Recognise a header of years, or an even series after a name, such as "dose, 10, 20, 30"."""
    positions = [position for position in row.filled if row.kind(position) == "number"]
    if not below or not all(re.fullmatch("[0-9]{1,4}", row.text(p)) for p in positions):
        return False
    numbers = [int(row.text(position)) for position in positions]
    steps = {after - before for before, after in pairwise(numbers)}
    is_named = tally(row, kinds)[1] > 0
    if not numbers or not all(1800 <= number <= 2100 for number in numbers):
        is_index = row.kind(0) == "blank" and 0 in kinds and numbers[:1] == [0] and steps == {1}
        return is_index or (is_named and len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)
    is_series = all(0 < step <= 10 for step in steps) or all(-10 <= step < 0 for step in steps)
    cells = [other.text(position) for other in below[:10] for position in positions]
    years_below = sum(bool(re.fullmatch("(18|19|20)[0-9]{2}", cell)) for cell in cells)
    return is_series and (is_named or len(numbers) > 1) and 2 * years_below < len(cells)


def _commented_names(head: list[Record], first: Record, kinds: Kinds) -> Record | None:
    """Return the names in "# x y" just above the data, as numpy.savetxt writes them."""
    above = next((row for row in head if row.line == first.line - 1), None)
    if not above or not above.text(0).startswith(("#", "%")):
        return None
    # "# of rooms" and "% fat" are names as they stand.
    name, others = re.sub(r"^#+ *(?!#| |of )|^%$", "", above.text(0)), above.cells[1:]
    row = replace(above, cells=[name, *others] if name else others)
    if above.text(0) == "#" and len(above.cells) == len(first.cells) and len(others) < len(kinds):
        row = above
    is_prose = any(cell.endswith(":") for cell in row.cells) or (len(kinds) == 1 and " " in name)
    return (
        row if len(row.filled) >= len(kinds) and _fits_above(row, first) and not is_prose else None
    )


def _fits_above(row: Record, first: Record) -> bool:
    return _is_wordy(row) and row.filled[-1] < len(first.cells)
