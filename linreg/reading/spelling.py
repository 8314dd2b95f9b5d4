"""What one cell spells: a number, a date, a missing value or a word.

Cells are judged by their shape, in which every digit is 9, apart from a 0 that starts a run of
digits. A column of a million prices has a few dozen shapes, so these rules can be plain Python.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

CellKind = Literal["blank", "missing", "number", "quantity", "date", "word"]

VALUES: tuple[CellKind, ...] = ("number", "quantity", "date")

SPACES = "\0 \t\r\n\x0b\x0c\x1a\xa0\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
FILLER = SPACES + ",;|"
FULL_WIDTH_DIGITS = "０１２３４５６７８９"
MARKERS = frozenset(
    {"NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN", "nan", "NAN", "NaT", "<NA>", "NULL", "null"}
    | {"\\N", "-", "--", "---", "–", "—", "——", "…", "#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!"}
    | {"#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#WERT!", "#BEZUG!", "#ZAHL!", "#ERROR!"}
    | {sign * count for sign in "?*." for count in range(1, 9)}
    | {"#" * count for count in range(3, 20)}
)
# Among words these can be levels of their own: a garage of type "None", or sodium.
_NO_NUMBER = re.compile(r"[-+]?(inf(inity)?|∞|nan)|n\.?/?[ad]\.?|none|null|nil|missing|无", re.I)

_LONGEST = 100
_NINES = str.maketrans("12345678" + FULL_WIDTH_DIGITS, "9" * 8 + "0" + "9" * 9)
_INNER_ZEROS = re.compile(r"(?<=[09])0")
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys(SPACES, " ")
    | dict.fromkeys("−–—‐‑‒﹣－", "-")
    | dict(zip("＋．，％（）＄￥／：’", "+.,%()$¥/:'", strict=True))
)

_CURRENCY = (
    r"(?:[A-Z]{0,2}\$|[¢£¤¥₠-₿฿]|USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|CAD|AUD|Rs\.?|kr\.?|zł|Kč|元)"
)
_NUMBER = re.compile(
    rf"'?(?P<before>[-+( ]*)(?P<currency>{_CURRENCY})?(?P<between>[-+( ]*)"
    r"(?P<figure>[.,]?[09](?:[09.,' ]*[09])?\.?)(?P<exponent>[eE][-+]?[09]+)?(?P<after>[-) ]*)"
    rf"(?P<unit>{_CURRENCY}|[%‰]|[°℃℉㎀-㏟]?[^\W\d_]{{0,8}}(?:/[^\W\d_]{{1,4}})?)(?P<end> ?\)?)"
)
_UNGROUPED = re.compile(r"[09]*\.?[09]*")
_GROUPED = re.compile(r"(9[09]{0,2}([,' ])[09]{3}(\2[09]{3})*|99?(,[09]{2})+,[09]{3})(\.[09]*)?")
_SWAP_MARKS = str.maketrans(".,", ",.")

_MONTHS = {
    name[:length]: number
    for names in (
        "january february march april may june july august september october november december",
        "januar februar märz april mai juni juli august september oktober november dezember",
    )
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, None)
}
_DAY, _YEAR, _NAME = r"[09]{1,2}", r"(?P<year>[09]{4})", r"(?P<name>[^\W\d_]{3,9})\.?"
_ANY_YEAR = r"(?P<year>[09]{4}|[09]{2})"
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>[09]{1,2}):(?P<minute>[09]{2})"
    r"(?::(?P<second>[09]{2})(?:[.,](?P<fraction>[09]{1,6})[09]*)?)? ?(?P<half>[ap]m)?"
    r" ?(?:Z|UTC|GMT|(?P<zone>[-+])(?P<zone_hour>[09]{2}):?(?P<zone_minute>[09]{2})?)?)?"
)
_DATES = [
    re.compile(r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?" + form + _TIME, re.I)
    for form in (
        rf"{_YEAR}(?P<gap>[-/.])(?P<month>{_DAY})(?P=gap)(?P<day>{_DAY})",
        rf"{_YEAR}年(?P<month>{_DAY})月(?:(?P<day>{_DAY})日)?",
        rf"{_YEAR}[-/M](?P<month>{_DAY})",
        rf"(?P<month>{_DAY})[-/]{_YEAR}",
        rf"(?P<left>{_DAY})(?P<gap>[-/.])(?P<right>{_DAY})(?P=gap){_ANY_YEAR}",
        rf"(?P<day>{_DAY})(?:st|nd|rd|th|\.)?[-/ ]?{_NAME},?[-/ ]?{_ANY_YEAR}",
        rf"{_NAME}[- ](?P<day>{_DAY})(?:st|nd|rd|th)?(?:, ?|[- ]){_ANY_YEAR}",
        rf"{_NAME}[- ]{_YEAR}",
        rf"{_YEAR}[- ]{_NAME}(?:[- ](?P<day>{_DAY}))?",
    )
]


@dataclass(frozen=True)
class NumberSpelling:
    """A shape in plain form, if the decimal mark is a point and if it is a comma.

    A form is empty where that mark is impossible. `sign` is a currency, percent sign or unit.
    """

    point: str
    comma: str
    sign: str
    is_unit: bool

    @property
    def mark(self) -> str | None:
        """The decimal mark that this spelling proves. Dollars, pounds and yen take a point."""
        if self.point == self.comma:
            return None
        if self.point and (not self.comma or self.sign in ("$", "US$", "£", "¥", "元")):
            return "."
        return None if self.point else ","

    @property
    def is_ambiguous(self) -> bool:
        return self.mark is None and self.point != self.comma


@dataclass(frozen=True)
class DateSpelling:
    """Which of a shape's digits belong to which field, and what its letters say."""

    fields: dict[str, slice]
    month: int | None
    half_of_day: str
    zone_sign: int
    is_dotted: bool


def shape_of(cell: str) -> str:
    """Return the cell with its digits made alike.

    >>> shape_of("$1,200.05"), shape_of("0.125")
    ('$9,999.09', '0.999')
    """
    return _INNER_ZEROS.sub("9", cell.strip(SPACES).translate(_NINES))


def is_blank(cell: str) -> bool:
    return not cell.strip(FILLER)


def is_no_number(cell: str) -> bool:
    """Return whether the cell says that a number is absent or infinite."""
    return cell in MARKERS or bool(_NO_NUMBER.fullmatch(cell.translate(_PLAIN_SIGNS)))


def cell_kind(cell: str) -> CellKind:
    """Return what a cell looks like on its own. A quantity is a number with a unit."""
    if is_blank(cell):
        return "blank"
    if cell.strip(SPACES) in MARKERS:
        return "missing"
    return _shape_kind(shape_of(cell)) if len(cell) <= _LONGEST else "word"


@lru_cache(maxsize=1_024)
def _shape_kind(shape: str) -> CellKind:
    if number := number_spelling(shape):
        return "quantity" if number.is_unit else "number"
    if date_spelling(shape):
        return "date"
    return "missing" if is_no_number(shape) else "word"


def number_spelling(shape: str) -> NumberSpelling | None:
    """Return how to read a shape as a number, if it is one.

    >>> number_spelling("(9.999,9 €)")
    NumberSpelling(point='', comma='-9999.9', sign='€', is_unit=False)
    """
    found = len(shape) <= _LONGEST and _NUMBER.fullmatch(shape.translate(_PLAIN_SIGNS))
    if not found or (found["currency"] and found["unit"]):
        return None
    around = "".join(found.group("before", "between", "after", "end")).replace(" ", "")
    if around not in ("", "+", "-", "()"):
        return None
    minus, exponent = "-" * (around in ("-", "()")), found["exponent"] or ""
    point, comma = (
        _plain_form(minus, figure, exponent)
        for figure in (found["figure"], found["figure"].translate(_SWAP_MARKS))
    )
    sign = found["currency"] or found["unit"]
    is_unit = not re.fullmatch(rf"{_CURRENCY}|[%‰]?", sign)
    return NumberSpelling(point, comma, sign, is_unit) if point or comma else None


def _plain_form(minus: str, figure: str, exponent: str) -> str:
    if _UNGROUPED.fullmatch(figure) or (_GROUPED.fullmatch(figure) and not exponent):
        return minus + re.sub("[,' ]", "", figure) + exponent
    return ""


def date_spelling(shape: str) -> DateSpelling | None:
    """Return how to read a shape as a date, if it can be one."""
    plain = shape.translate(_PLAIN_SIGNS)
    found = len(plain) <= _LONGEST and next(filter(None, (d.fullmatch(plain) for d in _DATES)), 0)
    if not isinstance(found, re.Match):
        return None
    parts = {name: text for name, text in found.groupdict().items() if text}
    month = _MONTHS.get(parts.get("name", "").lower())
    if "name" in parts and not month:
        return None
    fields = {
        name: slice(*(len(re.findall("[09]", plain[:edge])) for edge in found.span(name)))
        for name, text in parts.items()
        if text.isdigit()
    }
    zone_sign = {"+": 1, "-": -1}.get(parts.get("zone", ""), 0)
    half_of_day = parts.get("half", "").lower()
    return DateSpelling(fields, month, half_of_day, zone_sign, parts.get("gap") == ".")
