"""Cells as people type them."""

import numpy as np
import pandas as pd
import pytest

from linreg.errors import InputError
from linreg.reading import kind_of, read_table

NAN = np.nan


def read(cells, separator="\t", **options):
    rows = ["k", "v"], *([f"r{number}", cell] for number, cell in enumerate(cells))
    return read_table("\n".join(map(separator.join, rows)).encode(), **options)


def said(table):
    return " ".join(map(str, table.notes))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.", "-.5", "+2e3", "1E-2"], [1, -0.5, 2000, 0.01]),
        (["1,5", "1,234", "-0,125"], [1.5, 1.234, -0.125]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1,234.5", "1,234", "12,34,567"], [1234.5, 1234, 1234567]),
        (["1.234,5", "1.234", "1.234.567"], [1234.5, 1234, 1234567]),
        (["1 234,5", "1\u202f234", "1\xa0234", "1'234"], [1234.5, 1234, 1234, 1234]),
        (["$1,234", "-$5", "$-6", "($7.50)", "8"], [1234, -5, -6, -7.5, 8]),
        (["12,50 €", "€3", "R$"], [12.5, 3, NAN]),
        (["5.2%", "-1 %", "(3%)"], [5.2, -1, -3]),
        (["(5)", "−6", "–7", "8-"], [-5, -6, -7, -8]),
        (["１２．５", "－３", "10"], [12.5, -3, 10]),
        (["5 m²", "7.5 m²"], [5, 7.5]),
        (["1.5", "2,5", "3.5"], [1.5, 2.5, 3.5]),
        (["1", "NA", "?", "***", "#DIV/0!", "n/a", "None", "-", "2"], [1, *[NAN] * 7, 2]),
        (["1.5", "inf", "-Infinity", "1e999", "∞", "2"], [1.5, NAN, NAN, NAN, NAN, 2]),
    ],
)
def test_numbers_are_read_as_they_are_meant(cells, expected):
    np.testing.assert_equal(read(cells).frame["v"].to_numpy(), np.array(expected, float))


@pytest.mark.parametrize("odd", ["oops", "<5", "1.2.3", "5k", "€5", "3-4", "5²", "12 34", "0x10"])
@pytest.mark.parametrize("usual", ["7", "$7"])
@pytest.mark.parametrize("before", [2, 200])
def test_a_stray_cell_is_named_and_counts_as_missing(odd, usual, before):
    table = read([usual] * before + [odd, usual])

    if (odd, usual) == ("€5", "7"):
        assert table.frame["v"][before] == 5
    else:
        np.testing.assert_equal(table.frame["v"].to_numpy(), [7] * before + [NAN, 7])
    assert f"“{odd}” in v on line {before + 2}" in said(table)


def test_many_words_make_a_column_of_words_with_a_note():
    table = read(["1", "2", "1", "3+", "3+"])

    assert kind_of(table.frame["v"]) == "category"
    assert "“3+” in v on line 5" in said(table)


@pytest.mark.parametrize("cells", [["-200", "-200,0", "1,5"], ["-200.0", "-2e2", "1.5"]])
def test_a_missing_code_matches_every_spelling_of_its_number(cells):
    table = read([*cells, "void"], missing=["-200", "void"])

    np.testing.assert_equal(table.frame["v"].to_numpy(), [NAN, NAN, 1.5, NAN])
    assert "(3)" in said(table)


@pytest.mark.parametrize(
    ("cells", "separator", "option", "choices"),
    [
        (["1,234", "5,678"], "\t", "decimal", {".": 1234, ",": 1.234}),
        (['"1,234"', "950"], ",", "decimal", {".": 1234, ",": 1.234}),
        (["1.234", "5.678"], ";", "decimal", {".": 1.234, ",": 1234}),
        (
            ["01/02/2024", "03/04/2024"],
            ",",
            "date_order",
            {"day-first": pd.Timestamp("2024-02-01"), "month-first": pd.Timestamp("2024-01-02")},
        ),
    ],
)
def test_what_cannot_be_decided_stays_text_until_it_is(cells, separator, option, choices):
    table = read(cells, separator)

    (undecided,) = table.undecided
    assert (undecided.column, undecided.option, kind_of(table.frame["v"])) == ("v", option, "text")
    assert undecided.note in table.notes
    assert f"“{cells[0].strip(chr(34))}” in v on line 2" in str(undecided.note)
    for choice, first in choices.items():
        decided = read(cells, separator, **{option: choice})
        assert (decided.frame["v"][0], decided.undecided) == (first, ())


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("v;w\n1.234;2,5\n5.678;3", 1234),
        ("v;w\n1.234;2.5\n5.678;3", 1.234),
        ('v,w\n"1,234",2.5\n"5,678",3', 1234),
        ("v,w\n1.234,2\n5.678,3", 1.234),
        ("v w\n1.234 2\n5.678 3", 1.234),
        ("v;w\n" + "1.234;2\n" * 300 + "1.234;2,5", 1234),
        ("v,w\n01/02/2024,31/01/2024\n03/04/2024,01/01/2024", pd.Timestamp("2024-02-01")),
    ],
    ids=range(7),
)
def test_other_columns_settle_a_doubt(text, first):
    assert read_table(text.encode()).frame["v"][0] == first


def test_a_doubt_far_down_a_column_of_whole_numbers_is_raised():
    assert "line 302" in str(read(["950"] * 300 + ["1.234"], ";").undecided[0].note)


def test_dates_in_both_orders_are_not_guessed():
    assert "month first" in str(read(["13/01/2024", "01/14/2024"]).undecided[0].note)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("2024-01-31", "2024-01-31"),
        ("2024/1/31", "2024-01-31"),
        ("2024年1月31日", "2024-01-31"),
        ("31/01/2024", "2024-01-31"),
        ("1/31/99", "1999-01-31"),
        ("01.02.2024", "2024-02-01"),
        ("31 Jan 2024", "2024-01-31"),
        ("31-JAN-24", "2024-01-31"),
        ("Wednesday, January 31st, 2024", "2024-01-31"),
        ("3. März 2024", "2024-03-03"),
        ("2024-02", "2024-02-01"),
        ("Sept 2024", "2024-09-01"),
        ("2024-01-31 13:05:09.25", "2024-01-31 13:05:09.25"),
        ("1/31/2024 12:05 AM", "2024-01-31 00:05"),
        ("1/31/2024 1:05:09 pm", "2024-01-31 13:05:09"),
        ("2024-01-31T01:00:00.5+05:30", "2024-01-30 19:30:00.5"),
        ("2024-01-31T01:00:00Z", "2024-01-31 01:00"),
    ],
)
def test_dates_are_read_as_they_are_meant(cell, expected):
    column = read([cell, "NA", cell]).frame["v"]

    assert column.dtype == "datetime64[us]"
    assert column.tolist() == [pd.Timestamp(expected), pd.NaT, pd.Timestamp(expected)]


def test_a_day_that_does_not_exist_is_a_stray():
    table = read(["28/02/2023", "29/02/2023", "01/03/2023"])

    assert table.frame["v"].isna().tolist() == [False, True, False]
    assert "“29/02/2023” in v on line 3" in said(table)


@pytest.mark.parametrize("number", ["20240131", "45322"])
def test_numbers_are_dates_only_by_name_or_by_choice(number):
    by_name = read_table(f"date,y\n{number},1\n".encode())

    assert by_name.frame["date"][0] == pd.Timestamp("2024-01-31")
    assert "read as dates" in said(by_name)
    assert read([number], types={"v": "date"}).frame["v"][0] == pd.Timestamp("2024-01-31")
    assert read([number]).frame["v"][0] == float(number)


def test_repeated_words_are_sorted_levels_and_others_are_text():
    levels = read(["b c", " None", "b\xa0c", "NA", "é", "e\u0301"]).frame["v"]

    assert list(levels.cat.categories) == ["None", "b c", "é"]
    assert levels.cat.codes.tolist() == [1, 0, 1, -1, 2, 2]
    assert read(["Ann", "Bob", "Cy"]).frame["v"].dtype == "str"
    assert "“PARIS” and “Paris”" in said(read(["Paris", "PARIS", "Paris"]))


def test_types_override_the_guess():
    def column(cells, kind):
        return read(cells, types={"v": kind, "absent": "date"}).frame["v"]

    assert list(column(["02", "10"], "category").cat.categories) == ["02", "10"]
    assert column(["1.50", "1.50"], "text").tolist() == ["1.50", "1.50"]
    np.testing.assert_equal(column(["1", "a", "b"], "number").to_numpy(), [1, NAN, NAN])
    for kind in ("number", "date", "category", "text"):
        assert kind_of(column(["", ""], kind)) == kind
    with pytest.raises(InputError, match="“a” in v on line 2"):
        column(["a", "b"], "date")


def test_cells_of_every_kind_can_be_edited():
    frame = read_table(b"x,price,day,k,name\n1,$2,2024-01-31,a,Ann\n3,$4,2024-02-01,a,Bob").frame
    for name in frame:
        frame.loc[0, name] = frame.loc[1, name]

    assert frame.iloc[0].tolist() == frame.iloc[1].tolist()
