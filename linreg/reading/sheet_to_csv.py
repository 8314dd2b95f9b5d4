"""A program that turns one sheet of a workbook into CSV, within a limit on memory.

A few kilobytes of workbook can ask for gigabytes, and the parser aborts its process when it cannot
have them. So it gets a process of its own. Standard input is a line of JSON with the request, then
the workbook. Standard output is a line of JSON with the answer, then one line for each sheet row.
Only the standard library and the parser are imported, to start quickly.
"""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import compress

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

Rows = dict[int, list[str]]
_ENOUGH_NUMBERS = 6
_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


def limit_memory(allowance: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (allowance, allowance))


def text_of(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored number must not be open to the reading 1.234 = 1234.
        return text + "0" if text[-4:-3] == "." and _LIKE_THOUSANDS.fullmatch(text) else text
    if isinstance(cell, str):
        return cell.replace("\r", "").replace("\n", " ")
    return str(getattr(cell, "value", cell))


def rows_of(workbook: CalamineWorkbook, name: str) -> Rows:
    """Return the rows that are not empty, by their number on the sheet."""
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None:
        return {}
    rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    return {
        number: [text_of(cell) for cell in row]
        for number, row in enumerate(rows, 1)
        if row.count("") < len(row)
    }


def first_table(workbook: CalamineWorkbook, names: list[str]) -> tuple[str, Rows]:
    """Return the first visible sheet with a table of numbers, or else the one closest to that."""
    hidden = {s.name for s in workbook.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    best: tuple[int, str, Rows] = (-1, "", {})
    for name in [name for name in names if name not in hidden] or names:
        rows = rows_of(workbook, name)
        top = [cell for row in list(rows.values())[:100] for cell in row]
        numbers = sum(bool(re.match(r"\W{0,2}\d", cell)) for cell in top)
        if numbers >= _ENOUGH_NUMBERS and len(rows) > 2:
            return name, rows
        best = max(best, (numbers + bool(rows), name, rows), key=lambda each: each[0])
    return best[1:]


def csv_of(rows: Rows) -> str:
    """Write the columns that are in use, keeping each row on the line of its number."""
    used = [any(column) for column in zip(*rows.values(), strict=True)]
    text, line = io.StringIO(), 0
    writer = csv.writer(text, lineterminator="\n")
    for number, row in rows.items():
        text.write("\n" * (number - line - 1))
        writer.writerow(compress(row, used))
        line = number
    return text.getvalue()


def convert(raw: bytes, sheet: str | None) -> tuple[dict[str, object], str]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    names = [s.name for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    if sheet is not None and sheet not in names:
        return {"fault": "sheet", "sheets": names}, ""
    sheet, rows = (sheet, rows_of(workbook, sheet)) if sheet else first_table(workbook, names)
    return {"sheet": sheet, "sheets": names}, csv_of(rows)


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    limit_memory(request["allowance"])
    try:
        answer, text = convert(sys.stdin.buffer.read(), request["sheet"])
    except PasswordError:
        answer, text = {"fault": "password"}, ""
    except BaseException as error:  # a panic in the parser is not an Exception
        is_large = isinstance(error, MemoryError) or "limit" in str(error).lower()
        answer, text = {"fault": "size" if is_large else "damage"}, ""
    sys.stdout.buffer.write(f"{json.dumps(answer)}\n{text}".encode())


if __name__ == "__main__":
    main()
