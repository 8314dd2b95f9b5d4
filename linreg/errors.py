"""Messages for people. Template and values stay apart, so that an app can translate them."""

import sys
from collections.abc import Callable, Collection
from numbers import Real
from typing import Any

LISTED = 8


class Note:
    """A sentence about the data: an English template and the values that fill it.

    A value is a number, the user's own text, another note, or a list of these.

    >>> str(Note("Rows {rows} have no {column}.", rows=[3, 7], column="bonus"))
    'Rows 3, 7 have no bonus.'
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str]) -> str:
        """Fill the translated template. The result is plain text."""

        def shown(value: object) -> object:
            match value:
                case Note():
                    return value.render(translate)
                case list() | tuple():
                    more = ", …" if len(value) > LISTED else ""
                    return ", ".join(str(shown(item)) for item in value[:LISTED]) + more
                case _:
                    return value

        return translate(self.template).format_map({k: shown(v) for k, v in self.values.items()})

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Note({str(self)!r})"


class InputError(ValueError):
    """The input cannot be used. The message says what is wrong, and what to do."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.note = Note(template, **values)

    def __str__(self) -> str:
        return str(self.note)


def one_of(setting: str, value: str, choices: Collection[str]) -> str:
    """Return the value if it is among the choices, and otherwise refuse it."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(
            "{setting} cannot be {value}. Choose one of: {choices}.",
            setting=setting,
            value=str(value),
            choices=list(choices),
        )
    return value


def is_finite(value: Any) -> bool:
    """Tell whether a value is a number that floating point can hold."""
    return bool(issubclass(type(value), Real) and abs(value) < sys.float_info.max)


def whole_number(setting: str, value: Any, low: int, high: int) -> int:
    """Return the value if it is a whole number in the range, and otherwise refuse it."""
    if not (is_finite(value) and low <= value <= high and float(value).is_integer()):
        raise InputError(
            "{setting} must be a whole number from {low:,} to {high:,}, not {value}.",
            setting=setting,
            low=low,
            high=high,
            value=str(value),
        )
    return int(float(value))


def yes_or_no(setting: str, value: object) -> bool:
    """Return the value if it is true or false, and refuse such values as "no" and None."""
    if value not in (True, False):
        raise InputError(
            "{setting} must be True or False, not {value}.", setting=setting, value=str(value)
        )
    return bool(value)
