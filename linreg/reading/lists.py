"""Read pasted Python lists. The code is parsed, and never run."""

import ast
import csv
import io
import re
import sys
import textwrap
from dataclasses import dataclass

import numpy as np

from linreg.errors import InputError, Note
from linreg.reading.records import check_size
from linreg.reading.spelling import is_blank
from linreg.reading.table import Integers

_ASSIGNMENT = re.compile(
    rb"^[ \t]*[\w\x80-\xff]+(?:, ?\w+)*(?:[ \t]*:[^=\n]{1,40})?[ \t]*="
    rb"[ \t]*(?:[\w.]+\(\s*)*(?:[\[({]|-?[\d.]+,[ \d.-]+,)",
    re.M,
)
_BARE = re.compile(rb"\s*(?:[\w.]+\(\s*)?(?:\[\s*[-+.\d\[({]|\[\s*[\"']|\{\s*[\"'])")
_WRAPPERS = {"array", "asarray", "matrix", "tensor", "Series", "DataFrame", "list", "tuple"}
_GAPS = {"nan", "NaN", "NA", "inf", "null"}
_LARGEST = 5_000_000
Columns = list[tuple[str, list[ast.expr]]]


@dataclass(frozen=True)
class Lists:
    """The lists as CSV with a header, the source line of each row, and the lines left out."""

    data: bytes
    lines: Integers
    skipped: list[int]


def read_lists(data: bytes) -> Lists | None:
    """Return the lists in the text, or None if it is not Python."""
    is_assigned = bool(_ASSIGNMENT.search(data[:2_000]))
    if not (is_assigned or _BARE.match(data[:200])) or _ends_like_a_table(data):
        return None
    columns: Columns = []
    skipped = []
    for statement in _parse(data):
        found = _columns(statement)
        columns += found
        if not found and not isinstance(statement, ast.Import | ast.ImportFrom):
            skipped.append(statement.lineno)
    if not columns:
        raise InputError("No list of values was found. Write them as x = [1, 2, 3].")
    _check_lengths(columns)
    text = io.StringIO()
    rows = zip(*([name, *map(_text, items)] for name, items in columns), strict=True)
    csv.writer(text, lineterminator="\n").writerows(rows)
    lines = np.array([item.lineno for item in columns[0][1]], np.int64)
    return Lists(text.getvalue().encode(errors="replace"), lines, skipped)


def _ends_like_a_table(data: bytes) -> bool:
    """A table may have settings such as "range = [0, 1]" above it."""
    last_line = data[-2_000:].strip().splitlines()[-1:]
    is_code = any(re.search(rb"[\[\](){}=#`]|^[\w.]+$", line) for line in last_line)
    return not is_code and data.count(b"[") == data.count(b"]")


def _parse(data: bytes) -> list[ast.stmt]:
    # A syntax tree takes some hundred times the memory of its source.
    if len(data) > _LARGEST:
        raise InputError(
            "Python lists can be up to {megabytes} MB long. Save the table as CSV.",
            megabytes=_LARGEST // 1_000_000,
        )
    code = re.sub(r"(?m)^[ \t]*```.*", "", data.decode().replace("\xa0", " ").replace("−", "-"))
    try:
        return ast.parse(textwrap.dedent(code).lstrip(" \t")).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(
            "Line {line} is not valid Python. Check the brackets and commas, as in x = [1, 2, 3].",
            line=getattr(error, "lineno", None) or 1,
        ) from None


def _columns(statement: ast.stmt) -> Columns:
    match statement:
        case (
            ast.Assign(targets=[ast.Name(id=name)], value=value)
            | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
        ):
            return _named_columns(name, value)
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            pairs = zip(names, values, strict=False)
            return [c for name, value in pairs for c in _named_columns(ast.unparse(name), value)]
        case ast.Expr(value=value):
            return _named_columns("", value)
    return []


def _named_columns(name: str, value: ast.expr) -> Columns:
    match _unwrapped(value):
        case ast.Dict(keys=keys, values=values):
            pairs = zip(keys, values, strict=True)
            return [c for key, each in pairs if key for c in _named_columns(_text(key), each)]
        case ast.List(elts=items) | ast.Tuple(elts=items) if items:
            rows = [item.elts for item in items if isinstance(item, ast.List | ast.Tuple)]
            if len(rows) < len(items):
                return [(name, items)]
            return _matrix(name, rows, value.lineno)
    return []


def _matrix(name: str, rows: list[list[ast.expr]], line: int) -> Columns:
    if len(set(map(len, rows))) > 1:
        raise InputError(
            "The rows of the list on line {line} differ in length. Write None for a missing value.",
            line=line,
        )
    if len(rows) == 1 and rows[0]:
        return [(name, rows[0])]
    columns = [list(column) for column in zip(*rows, strict=True)]
    is_numbered = name and len(columns) > 1
    return [(f"{name} {n}" if is_numbered else name, c) for n, c in enumerate(columns, 1)]


def _unwrapped(value: ast.expr) -> ast.expr:
    """Look through calls that keep the values and their order, such as np.array(...)."""
    match value:
        case ast.Call(func=ast.Attribute(attr=call) | ast.Name(id=call), args=[inner, *_]) if (
            call in _WRAPPERS
        ):
            return _unwrapped(inner)
        case ast.Call(func=ast.Attribute(attr=call, value=inner), args=shape) if (
            call == "reshape" and all(map(_is_one, shape))
        ):
            return _unwrapped(inner)
    return value


def _is_one(size: ast.expr) -> bool:
    match size:
        case ast.Constant(value=1) | ast.UnaryOp(operand=ast.Constant(value=1)):
            return True
    return isinstance(size, ast.Tuple) and all(map(_is_one, size.elts))


def _text(item: ast.expr) -> str:
    match item:
        case ast.Constant(value=None):
            return "NA"
        case ast.Constant(value=str(text)):
            return "NA" if is_blank(text) else " ".join(text.splitlines())
        case ast.Constant(value=int(number) | float(number)):
            return repr(number) if number <= sys.float_info.max else "inf"
        case ast.UnaryOp(
            op=ast.USub() | ast.UAdd() as sign, operand=ast.Constant() | ast.Attribute() as inner
        ):
            return "-" * isinstance(sign, ast.USub) + _text(inner)
        case ast.Name(id=word) | ast.Attribute(attr=word) if word in _GAPS:
            return word
        case ast.Call(func=ast.Name(id=call) | ast.Attribute(attr=call), args=[inner]) if (
            re.fullmatch(r"float\d*|int\d+", call)
        ):
            return _text(inner)
    raise InputError(
        "A list on line {line} holds something other than plain values. Code is not run, so "
        "write out the numbers.",
        line=item.lineno,
    )


def _check_lengths(columns: Columns) -> None:
    check_size(len(columns[0][1]), len(columns))
    if len({len(items) for _, items in columns}) > 1:
        raise InputError(
            "The lists differ in length: {lengths}. Write None for a missing value.",
            lengths=[Note("{name} has {count}", name=n or "[…]", count=len(i)) for n, i in columns],
        )
