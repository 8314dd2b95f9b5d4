"""Time `read_table`, told nothing, against pandas told the right options.

Run as `python -m benchmarks.reading`. Memory is measured in a fresh process, on Linux.
"""

import io
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import xlwt

from benchmarks.timing import race, report
from linreg.reading import read_table

ROWS = 1_000_000
MEMORY_TARGET = 5
Case = tuple[str, bytes, dict[str, Any]]

PEAK = """
import re, sys
from pathlib import Path
from linreg.reading import read_table

def kilobytes(field):
    return int(re.search(field + r":\\s+(\\d+)", Path("/proc/self/status").read_text())[1])

read_table(b"x,y\\n1,2\\n3,4")
before = kilobytes("VmRSS")
read_table(sys.argv[1])
print(1024 * (kilobytes("VmHWM") - before))
"""


def numbers(rows: int, columns: int = 5) -> pd.DataFrame:
    values = np.random.default_rng(0).normal(100, 30, (rows, columns)).round(4)
    return pd.DataFrame(values).add_prefix("x")


def as_csv(frame: pd.DataFrame) -> bytes:
    return frame.to_csv(index=False).encode()


def targeted(clean: bytes) -> Iterator[Case]:
    yield "clean", clean, {}
    german = clean.replace(b",", b";").replace(b".", b",")
    yield "semicolons and decimal commas", german, {"sep": ";", "decimal": ","}


def untuned(clean: bytes) -> Iterator[Case]:
    yield "title row", b"Measurements\n\n" + clean, {"skiprows": 2}
    yield "totals row", clean + b"Total,1,2,3,4\n", {"na_values": ["Total"]}
    yield "late stray word", clean + b"1,2,oops,4,5\n", {"na_values": ["oops"]}
    yield "late short row", clean + b"1,2\n", {}
    yield "runs of spaces", clean.replace(b",", b"  "), {"sep": r"\s+"}
    yield "UTF-16", clean.decode().encode("utf-16"), {"encoding": "utf-16"}

    def with_first(name: str, cells: Any) -> bytes:
        rest = clean.splitlines()
        return b"\n".join(
            map(b"%b,%b".__mod__, zip(map(str.encode, [name, *cells]), rest, strict=True))
        )

    random = np.random.default_rng(1)
    days, picks = pd.date_range("2000-01-01", periods=9_000), random.integers(0, 9_000, ROWS)
    for name, form in (("ISO dates", "%Y-%m-%d"), ("day-first dates", "%d/%m/%Y")):
        data = with_first("day", days.strftime(form).to_numpy()[picks])
        yield name, data, {"parse_dates": ["day"], "date_format": form}
    data = with_first("region", random.choice(["north", "south", "east", "west"], ROWS))
    yield "categories", data, {"dtype": {"region": "category"}}
    data = with_first("price", (f'"${price:,.2f}"' for price in random.uniform(0, 1e5, ROWS)))
    yield "currency", data, {"converters": {"price": lambda c: float(c[1:].replace(",", ""))}}
    yield "2,000 columns", as_csv(numbers(1_000, 2_000)), {}
    yield "50 rows", as_csv(numbers(50)), {}


def compare(case: Case, target: float) -> None:
    name, data, options = case

    def peer() -> Any:
        return pd.read_csv(io.BytesIO(data), **options)

    ours, theirs = read_table(data).frame.select_dtypes("number"), peer().select_dtypes("number")
    np.testing.assert_allclose(ours, theirs[: len(ours)], rtol=1e-12)
    our_time, peer_time = race(partial(read_table, data), peer, rounds=7)
    report(f"Read, {name}", our_time, peer_time, target)


def as_workbook(frame: pd.DataFrame, kind: str) -> bytes:
    file = io.BytesIO()
    if kind == "xls":  # pandas no longer writes this format.
        book = xlwt.Workbook()
        sheet = book.add_sheet("data")
        for row, cells in enumerate([frame.columns, *frame.itertuples(index=False)]):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell)
        book.save(file)
    else:
        frame.to_excel(file, index=False, engine="odf" if kind == "ods" else "openpyxl")
    return file.getvalue()


def compare_workbook(kind: str, rows: int) -> None:
    data = as_workbook(numbers(rows), kind)
    our_time, peer_time = race(
        partial(read_table, data), lambda: pd.read_excel(io.BytesIO(data), engine="calamine")
    )
    report(f"Read, .{kind} of {rows:,} rows", our_time, peer_time, 1)


def report_memory(case: Case) -> None:
    name, data, _ = case
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        path.write_bytes(data)
        share = int(subprocess.check_output([sys.executable, "-c", PEAK, path])) / len(data)
    verdict = "met" if share <= MEMORY_TARGET else "MISSED"
    print(f"Peak memory, {name}: {share:.1f}× the file (target {MEMORY_TARGET}×, {verdict})")


def main() -> None:
    clean = as_csv(numbers(ROWS))
    for case in targeted(clean):
        compare(case, target=1)
        if sys.platform == "linux":
            report_memory(case)
    print("Inputs that have no target of their own, against parity:")
    for case in untuned(clean):
        compare(case, target=1)
    for kind, rows in product(("xlsx", "xls", "ods"), (50, 5_000, 50_000)):
        compare_workbook(kind, rows)


if __name__ == "__main__":
    main()
