"""Numbers as people read them."""

import math

MOST_EXTRA = 14


def figure(value: float, extra: int = 0) -> str:
    """Show at least three significant digits, and `extra` more. What is not a number is a dash.

    >>> [figure(value) for value in (15.0944, 2.0, -0.000748, 1234567.8, 2e-8, 2.4)]
    ['15.09', '2', '-0.000748', '1,234,568', '2e-08', '2.40']
    """
    if not math.isfinite(value):
        return "–"
    size = abs(value)
    if not size:
        return "0"
    if not 1 <= size < 1e12:
        return f"{value:.{3 + extra}g}"
    decimals = (
        0
        if abs(value - round(value)) <= 1e-14 * size
        else max(min(2, 4 - int(math.log10(size))) + extra, 0)
    )
    return f"{value:,.{decimals}f}"


def apart(first: float, second: float) -> tuple[str, str]:
    """Show two numbers with enough digits to tell them apart.

    >>> apart(15.0944, 15.0911)
    ('15.094', '15.091')
    """
    pairs = ((figure(first, extra), figure(second, extra)) for extra in range(MOST_EXTRA))
    return next((pair for pair in pairs if pair[0] != pair[1]), (figure(first), figure(second)))


def round_down(value: float) -> float:
    """Keep one significant digit.

    >>> round_down(0.000374), round_down(0.9999999999999998)
    (0.0003, 1.0)
    """
    digits, exponent = f"{value:.9e}".split("e")
    return float(f"{digits[0]}e{exponent}")


def round_up(count: float) -> int:
    """Keep two significant digits.

    >>> round_up(228_401), round_up(7)
    (230000, 7)
    """
    unit: int = 10 ** max(len(str(math.ceil(count))) - 2, 0)
    return math.ceil(count / unit) * unit
