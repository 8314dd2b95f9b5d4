"""Read a column of dates, in one order of day and month throughout."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg.reading.shapes import Shapes
from linreg.reading.spelling import DateSpelling, date_spelling
from linreg.reading.table import Integers, Mask

Moments = NDArray[np.datetime64]
ORDERS = ("day-first", "month-first")


@dataclass(frozen=True)
class Dates:
    """A column read in both orders, with NaT where a cell is no date in that order."""

    readings: dict[str, Moments]
    spellings: list[DateSpelling]

    @property
    def readable(self) -> Mask:
        day_first, month_first = self.readings.values()
        return ~(np.isnat(day_first) & np.isnat(month_first))

    @property
    def ambiguous(self) -> Mask:
        """Which cells are dates in both orders, and different ones."""
        day_first, month_first = self.readings.values()
        return (day_first < month_first) | (day_first > month_first)

    @property
    def has_order(self) -> bool:
        return any("left" in spelling.fields for spelling in self.spellings)

    @property
    def has_zones(self) -> bool:
        return any(spelling.zone_sign for spelling in self.spellings)

    def only(self, order: str) -> Mask:
        """Return which cells are dates in this order alone."""
        other = ORDERS[order == ORDERS[0]]
        return ~np.isnat(self.readings[order]) & np.isnat(self.readings[other])

    @property
    def proven(self) -> frozenset[str]:
        """The orders that cells prove. Failing that, dots do: nobody writes 12.31.2024."""
        orders = {order for order in ORDERS if self.only(order).any()}
        is_dotted = any(each.is_dotted and "left" in each.fields for each in self.spellings)
        return frozenset(orders or (["day-first"] if is_dotted else []))


def find_dates(shapes: Shapes) -> Dates:
    readings = {order: np.full(len(shapes.index), "NaT", "M8[us]") for order in ORDERS}
    groups = np.split(np.argsort(_narrow(shapes.index), kind="stable"), shapes.counts.cumsum()[:-1])
    spellings = []
    for shape, rows in zip(shapes.distinct, groups, strict=True):
        if spelling := date_spelling(shape):
            spellings.append(spelling)
            digits = shapes.digits(rows).reshape(len(rows), -1) - ord("0")
            for order, moments in zip(ORDERS, _read(digits, spelling), strict=True):
                readings[order][rows] = moments
    return Dates(readings, spellings)


def dates_from_numbers(values: NDArray[np.float64], is_certain: bool) -> Moments:
    """Read 20240131, or a spreadsheet's count of days. A bare year needs `is_certain`.

    >>> print(dates_from_numbers(np.array([20240131, 45322.5, 2024]), False).astype("M8[h]"))
    ['2024-01-31T00' '2024-01-31T12'           'NaT']
    """
    numbers = np.where((values > 0) & (values < 3e7), values, 0)
    whole = np.where(numbers % 1 == 0, numbers, 0).astype(np.int64)
    whole = np.where(is_certain & (whole < 3_000), whole * 10_000 + 101, whole)
    compact = _days(whole // 10_000, whole // 100 % 100, whole % 100)
    serial = np.datetime64("1899-12-30") + np.round(numbers * 86_400).astype("m8[s]")
    is_serial = (numbers >= (3_000 if is_certain else 20_000)) & (numbers < 80_000)
    return np.where(is_serial, serial, compact).astype("M8[us]")


def _narrow(index: Integers) -> NDArray[np.integer]:
    """Small integers are sorted by radix, in linear time."""
    return index.astype(np.min_scalar_type(index.max()))


def _read(digits: NDArray[np.uint8], spelling: DateSpelling) -> tuple[Moments, Moments]:
    """Return the cells of one shape, read day first and month first."""
    lengths = {name: span.stop - span.start for name, span in spelling.fields.items()}
    fields: dict[str, Integers] = defaultdict(lambda: np.zeros(1, np.int64))
    for name, span in spelling.fields.items():
        fields[name] = digits[:, span] @ 10 ** np.arange(lengths[name])[::-1]
    year = fields["year"]
    if lengths["year"] == 2:
        year = year + np.where(year < 69, 2000, 1900)
    microseconds = fields["fraction"] * 10 ** (6 - lengths.get("fraction", 0))
    time = _time_of_day(fields, spelling) + microseconds.astype("m8[us]")
    if "left" in lengths:
        left, right = fields["left"], fields["right"]
        return _days(year, right, left) + time, _days(year, left, right) + time
    month = np.array([spelling.month]) if spelling.month else fields["month"]
    moments = _days(year, month, fields["day"] if "day" in lengths else np.array([1])) + time
    return moments, moments


def _days(year: Integers, month: Integers, day: Integers) -> Moments:
    months = (year - 1970) * 12 + month - 1
    # Calendar arithmetic is slow, so it is done once for each month in the range.
    starts = np.arange(months.min(), months.max() + 2).astype("M8[M]").astype("M8[D]")
    days = starts[months - months.min()] + (day - 1).astype("timedelta64[D]")
    exists = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1)
    exists = exists & (days < starts[months - months.min() + 1])
    return np.where(exists, days, np.datetime64("NaT", "D"))


def _time_of_day(fields: dict[str, Integers], spelling: DateSpelling) -> NDArray[np.timedelta64]:
    hour, minute, second = fields["hour"], fields["minute"], fields["second"]
    exists = (hour <= (12 if spelling.half_of_day else 24)) & (minute < 60) & (second <= 60)
    if spelling.half_of_day:
        hour = hour % 12 + 12 * (spelling.half_of_day == "pm")
    zone = spelling.zone_sign * (60 * fields["zone_hour"] + fields["zone_minute"])
    seconds = 60 * (60 * hour + minute - zone) + second
    return np.where(exists, seconds.astype("m8[s]"), np.timedelta64("NaT", "s"))
