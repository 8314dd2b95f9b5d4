"""Find what separates the cells.

Counting fields is not enough, because "1,5;2,5" splits evenly at either sign. The right separator
is the one that leaves whole values, and no numbers stuck together.
"""

import csv
import re
from collections import Counter
from itertools import islice

import numpy as np

from linreg.reading.records import COMMENT, SEARCHED_LINES, split_cells, split_lines
from linreg.reading.spelling import VALUES, cell_kind, is_blank

# In order of preference: the earlier signs seldom occur inside a cell.
_CANDIDATES = "\t;|,， "
# Stands in for the separator of a one-column table.
NO_SEPARATOR = "\x1f"
_WIDE_GAP = r"[ \t]{2,}|\t"
_SAMPLE_LINES, _JUDGED_LINES, _LINE_BYTES, _JUDGED_CELLS = 100, 40, 50_000, 12


def find_separator(data: bytes, header: int | None = None, decimal: str | None = None) -> str:
    """Return the separator, with a space for runs of spaces and tabs.

    >>> find_separator(b"1,5;2,5\\n3,5;4,5"), find_separator(b"1,5  2,5\\n3,5  4,5")
    (';', ' ')
    """
    if declared := re.match(rb'"?sep=([\t -~])"?[,;\t]*[\r\n]', data):
        return declared[1].decode()
    lines = _sample(data, header)
    present = [sign for sign in _CANDIDATES if sign == " " or any(sign in x for x in lines)]
    scores = {sign: _score(lines[-_JUDGED_LINES:], sign) for sign in present}
    best = max(scores, key=scores.__getitem__)
    if not scores[best] or _is_one_column(lines, best, has_commas=best == decimal):
        return NO_SEPARATOR
    return " " if best == "\t" and _is_aligned_with_tabs(lines) else best


def _sample(data: bytes, header: int | None) -> list[str]:
    start = min((header or 1) - 1, len(data))
    lines = islice(split_lines(data), start, start + SEARCHED_LINES)
    texts = (line[:_LINE_BYTES].decode(errors="ignore").rstrip("\r\n") for line in lines)
    wanted = (text for text in texts if not is_blank(text) and not re.match(COMMENT, text))
    sample, size = [], 0
    for text in islice(wanted, _SAMPLE_LINES):
        sample.append(text)
        size += len(text)
        if size > 4 * _LINE_BYTES:
            break
    return sample


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = line.replace("\t", " ").strip(" ")
    try:
        return next(split_cells([line], separator), [])
    except csv.Error:
        return []


def _score(lines: list[str], separator: str) -> float:
    """Return the share of lines with the usual number of cells, less the damage to values."""
    rows = [row for line in lines if len(row := _cells(line, separator)) > 1]
    if not rows:
        return 0
    width, count = Counter(map(len, reversed(rows))).most_common(1)[0]
    usual = [row for row in rows if len(row) == width]
    cells = [cell for row in usual[-5:] for cell in row[:_JUDGED_CELLS]]
    if separator == " " and not any(cell_kind(cell) == "number" for cell in cells):
        return 0
    whole = 1 - sum(map(_is_stuck_together, cells)) / len(cells)
    # Rows of other widths count a little, since people leave off empty cells at the end.
    evenness = (count + len(rows)) / (2 * len(lines))
    return evenness * (0.1 + whole) * (0.8 if separator == " " else 1)


def _is_stuck_together(cell: str) -> bool:
    if cell_kind(cell) != "word":
        return False
    signs = re.split("[\t;|,，]", cell)
    if len(signs) > 1 and any(cell_kind(piece) in VALUES for piece in signs):
        return True
    words = cell.split()
    return 2 * sum(cell_kind(word) in VALUES for word in words) > len(words)


def _is_one_column(lines: list[str], separator: str, has_commas: bool) -> bool:
    """Return whether the separator splits only the header, or only values such as 1,5."""
    narrow, wide = list[str](), list[str]()
    for line in lines:
        (wide if len(_cells(line, separator)) > 1 else narrow).append(line)
    if not narrow and not has_commas:
        return all(cell_kind(line) == "date" for line in wide[1:] or wide)
    if separator in ", " and all(cell_kind(line) in VALUES for line in wide):
        return True
    return sum(cell_kind(line) in VALUES for line in narrow) > len(wide)


def _is_aligned_with_tabs(lines: list[str]) -> bool:
    """Return whether runs of tabs line the columns up, instead of marking empty cells."""
    by_tab, by_run = ({len(_cells(line, sign)) for line in lines} for sign in "\t ")
    return len(by_tab) > 1 == len(by_run) and any("\t\t" in line.strip() for line in lines)


def for_parser(data: bytes, separator: str) -> tuple[bytes, str]:
    """Return the text and its separator in the form that a CSV parser takes."""
    if separator == " " and _has_spaces_in_cells(_sample(data, None)):
        trimmed = re.sub(rb"(?<![^\r\n])[ \t]+", b"", data)
        return re.sub(_WIDE_GAP.encode(), b"\t", trimmed), "\t"
    if separator == " ":
        return _single_spaces(data), separator
    if not separator.isascii():
        return data.replace(separator.encode(), b"\x1e"), "\x1e"
    return data, separator


def _has_spaces_in_cells(lines: list[str]) -> bool:
    """Return whether only wider gaps part the columns evenly, as in "New York   8.3"."""
    wide = Counter(len(re.split(_WIDE_GAP, line.strip())) for line in lines)
    single = Counter(len(_cells(line, " ")) for line in lines)
    del wide[1]
    return max(wide.values(), default=0) > max(single.values(), default=0)


def _single_spaces(data: bytes) -> bytes:
    """Shrink each run of spaces and tabs to one space, or to none at either end of a line."""
    text = np.frombuffer(b"\n" + data.replace(b"\t", b" ") + b"\n", np.uint8)
    for neighbours, step in ((b" \r\n", 1), (b"\r\n", -1)):
        spare = np.zeros(len(text), bool)
        for neighbour in neighbours:
            spare |= text == neighbour
        spare = np.roll(spare, step)
        spare &= text == ord(" ")
        text = text[~spare] if spare.any() else text
    return text[1:-1].tobytes()
