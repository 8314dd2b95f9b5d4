"""A small table as a piece of a link: JSON, compressed with zlib, in URL-safe Base64."""

import base64
import json
import zlib
from typing import Any

import pandas as pd

from linreg import InputError, Table
from linreg.reading import kind_of
from pages.ui.dataset import OWN, Dataset, Edit

# nginx and most proxies accept a request line of 8 kB.
LONGEST, MOST_BYTES, MOST_CELLS = 6_000, 100_000, 5_000
TYPES = {"number": "float", "date": "datetime64[us]", "category": "category", "text": "str"}


def pack(frame: pd.DataFrame, excluded: frozenset[int]) -> str:
    """Excluded rows keep their place, so that row numbers hold, but not their values."""
    if frame.size <= MOST_CELLS:
        frame = frame.drop(list(excluded)).reindex(frame.index)
        columns = [[name, kind_of(column), _cells(column)] for name, column in frame.items()]
        whole = {"columns": columns, "excluded": sorted(excluded)}
        raw = json.dumps(whole, separators=(",", ":"), ensure_ascii=False).encode()
        packed = base64.urlsafe_b64encode(zlib.compress(raw, 9)).decode().rstrip("=")
        if len(raw) <= MOST_BYTES and len(packed) <= LONGEST:
            return packed
    raise InputError(
        "This table is too large for a link, which holds {limit:,} characters. Send the file too.",
        limit=LONGEST,
    )


def _cells(column: pd.Series) -> list[Any]:
    values = column.astype(float if kind_of(column) == "number" else "str")
    return [None if pd.isna(value) else value for value in values]


def unpack(packed: str) -> Dataset:
    damaged = InputError("The table in it is cut short, damaged or too large.")
    if len(packed) > LONGEST:
        raise damaged
    try:
        unzip = zlib.decompressobj()
        whole = json.loads(unzip.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_BYTES))
        columns = {
            str(name): pd.array(cells, dtype="float" if kind == "number" else "str")
            for name, kind, cells in whole["columns"]
        }
        frame = pd.DataFrame(columns).astype({str(n): TYPES[k] for n, k, _ in whole["columns"]})
        excluded = frozenset(range(1, len(frame) + 1)) & frozenset(whole["excluded"])
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error):
        raise damaged from None
    if not unzip.eof or not 0 < frame.size <= MOST_CELLS:
        raise damaged
    edits = (Edit(exclude=frozenset(map(int, excluded))),) if excluded else ()
    return Dataset(source=OWN, table=Table(frame), edits=edits)
