"""Random tables come back as they were written, and no input gets past `InputError`."""

import csv
import datetime
import io
from contextlib import suppress

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg.errors import InputError
from linreg.reading import kind_of, read_table

NUMBER_STYLES = [
    lambda value: f"{value:.2f}",
    lambda value: f"{value:,.2f}",
    lambda value: f"{value:,.2f}".replace(",", "\xa0"),
    lambda value: f"(${-value:,.2f})" if value < 0 else f"${value:,.2f}",
    lambda value: f"{value:.2f} %".replace("-", "−"),
]
DATE_STYLES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%Y/%m/%d"]
PIECES = [
    *",;\t |\"'\n\n\n\r#-.()[]=$%é年\0",
    "1",
    "23",
    "4.5",
    "1,234",
    "x",
    "NA",
    "Total",
    "2020",
]
PIECES += ["01/02/2024", "2024-01-31", "e9", "x = [", "date", "１", "```", "sep=", "，"]


@st.composite
def columns(draw, rows, decimal):
    """Draw a column's true values, and the cells that spell them."""

    def each(strategy):
        return draw(st.lists(strategy, min_size=rows, max_size=rows))

    kind = draw(st.sampled_from(["exact", "styled", "date", "level"]))
    if kind == "level":
        values = each(st.sampled_from(["north", "São Paulo", 'a "b", c', "p;q"]))
        return values, values
    if kind == "date":
        days = [datetime.date(2024, 1, 31), *each(st.dates(datetime.date(1900, 1, 1)))[1:]]
        style = draw(st.sampled_from(DATE_STYLES))
        return [pd.Timestamp(day) for day in days], [day.strftime(style) for day in days]
    if kind == "exact":
        values = [0.5, *each(st.floats(allow_nan=False, allow_infinity=False))[1:]]
        cells = map(repr, values)
    else:
        values = [cents / 100 for cents in each(st.integers(-(10**9), 10**9))]
        cells = map(draw(st.sampled_from(NUMBER_STYLES)), values)
    cells = [cell.translate(str.maketrans(".,", ",.") if decimal == "," else {}) for cell in cells]
    if gap := draw(st.integers(0, rows - 1)):
        values[gap], cells[gap] = np.nan, draw(st.sampled_from(["", "NA", "?", "#N/A"]))
    return values, cells


@st.composite
def files(draw):
    """Draw a table, the bytes that it is saved as, and the line of its first row."""
    rows, decimal = draw(st.integers(3, 12)), draw(st.sampled_from(".,"))
    steps = [row + 0.25 for row in range(rows)]
    drawn = [(steps, [str(step).replace(".", decimal) for step in steps])]
    drawn += draw(st.lists(columns(rows, decimal), min_size=1, max_size=4))
    has_header = draw(st.booleans())
    names = [f"{'größe' if has_header else 'column'} {n + 1}" for n in range(len(drawn))]
    above = draw(st.sampled_from([[], [["Report"], []], [["# exported"], ["# by hand"]]]))
    above = above + [names] * has_header
    below = draw(st.sampled_from([[], [[], []], [["Total", *["1"] * (len(drawn) - 1)]]]))
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=draw(st.sampled_from(",;\t|")),
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    ).writerows([*above, *zip(*(cells for _, cells in drawn), strict=True), *below])
    data = text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))
    return dict(zip(names, (values for values, _ in drawn), strict=True)), data, len(above) + 1


@settings(max_examples=250)
@given(files())
def test_a_random_table_is_read_back_exactly(file):
    expected, data, first_line = file
    table = read_table(data)

    np.testing.assert_equal(table.frame.to_dict("list"), expected)
    assert table.lines.tolist() == list(range(first_line, first_line + len(table.frame)))


@given(st.lists(st.tuples(st.floats(-1e9, 1e9), st.floats(-1, 1)), min_size=2), st.data())
def test_numbers_between_runs_of_spaces_are_read_back_exactly(rows, data):
    gaps = st.text(" \t", min_size=1, max_size=3)
    text = "\n".join(f" {x!r} {data.draw(gaps)}{y!r}" for x, y in rows)

    assert read_table(text.encode()).frame.to_numpy().tolist() == list(map(list, rows))


def test_a_file_of_many_blocks_keeps_its_values_and_lines():
    values = np.random.default_rng(0).normal(size=(40_000, 2))
    lines = [f"{x!r};{y!r}".replace(".", ",") for x, y in values.tolist()]
    lines[30_000], lines[35_000] = "1;oops", "2"
    values[30_000], values[35_000] = (1, np.nan), (2, np.nan)
    table = read_table("\n".join(["x;y", *lines, "Total;5"]).encode())

    np.testing.assert_equal(table.frame.to_numpy(), values)
    assert "“oops” in y on line 30002" in " ".join(map(str, table.notes))


OVERRIDES = st.fixed_dictionaries(
    {},
    optional={
        "separator": st.sampled_from(",; "),
        "decimal": st.sampled_from(".,"),
        "header": st.integers(0, 3),
        "missing": st.lists(st.sampled_from(PIECES), max_size=2),
        "types": st.dictionaries(
            st.sampled_from(["x", "column 1"]),
            st.sampled_from(["number", "date", "category", "text"]),
        ),
    },
)
TABLE_LIKE = st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode)


@settings(max_examples=600)
@given(st.binary() | TABLE_LIKE, st.just({}) | OVERRIDES)
def test_any_bytes_give_a_table_or_an_input_error(data, overrides):
    with suppress(InputError):
        table = read_table(data, **overrides)

        assert len(table.frame) == len(table.lines) > 0
        assert table.frame.columns.is_unique
        assert all(map(str, table.notes))
        for _, column in table.frame.items():
            assert kind_of(column) != "number" or not np.isinf(column).any()
