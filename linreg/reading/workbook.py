"""Read a sheet of an .xlsx, .xls or .ods workbook as CSV."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from linreg import limits
from linreg.errors import InputError

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MEGABYTE = 1_000_000


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLE))


def read_sheet(raw: bytes, sheet: str | None) -> tuple[bytes, str, tuple[str, ...]]:
    """Return the sheet as CSV, its name, and the names of all sheets."""
    allowance = _allowance(raw)
    if raw.startswith(_ZIP) and _unpacked_size(raw) > allowance:
        raise _too_large(allowance)
    answer, data = _convert(raw, sheet, allowance)
    match answer.get("fault"):
        case "size":
            raise _too_large(allowance)
        case "damage":
            raise _damaged()
        case "password":
            raise InputError("The workbook has a password. Save a copy without one.")
        case "sheet":
            raise InputError(
                "The workbook has no sheet {sheet}. Choose one of {sheets}.",
                sheet=sheet,
                sheets=answer["sheets"],
            )
    return data, answer["sheet"], tuple(answer["sheets"])


def sheet_names(raw: bytes) -> tuple[str, ...]:
    """Return the names of a workbook's sheets without reading any, or none if it is damaged."""
    # No sheet can have this name, and the refusal lists those that exist.
    answer = _convert(raw, "[/]", _allowance(raw))[0] if is_workbook(raw) else {}
    return tuple(answer.get("sheets", ()))


def _allowance(raw: bytes) -> int:
    # Real workbooks unpack to some 10 to 50 times their size.
    return min(400 * _MEGABYTE + 100 * len(raw), 4_000 * _MEGABYTE)


def _unpacked_size(raw: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _damaged() from None


def _convert(raw: bytes, sheet: str | None, allowance: int) -> tuple[dict[str, Any], bytes]:
    request = json.dumps({"sheet": sheet, "allowance": allowance}).encode()
    try:
        done = subprocess.run(
            # -P keeps this folder's modules from hiding the standard library's.
            [sys.executable, "-P", "-B", Path(__file__).with_name("sheet_to_csv.py")],
            input=request + b"\n" + raw,
            capture_output=True,
            timeout=allowance / (20 * _MEGABYTE),
        )
    except subprocess.TimeoutExpired:
        return {"fault": "size"}, b""
    if done.returncode:
        return {"fault": "size"}, b""
    answer, _, data = done.stdout.partition(b"\n")
    return json.loads(answer), data


def _damaged() -> InputError:
    return InputError(
        "This file is damaged, cut short, or not a workbook. Save the table again as .xlsx or CSV."
    )


def _too_large(allowance: int) -> InputError:
    return InputError(
        "The workbook expands past the limit of {megabytes:,} MB of memory or {cells:,} cells. "
        "Delete any stray cells far from the table, or save the table as CSV.",
        megabytes=allowance // _MEGABYTE,
        cells=limits.CELLS,
    )
