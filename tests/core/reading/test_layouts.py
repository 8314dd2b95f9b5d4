"""However a table is saved, the same rows come back, on the lines where they stand."""

import numpy as np
import pandas as pd
import pytest

from linreg.errors import InputError
from linreg.reading import ReadOptions, Table, read_table

NAN = np.nan
XY = {"x": [1, 3, 6], "y": [2.5, 4, 7]}
BARE = {"column 1": XY["x"], "column 2": XY["y"]}
NAMED = {"name": ["Ann", "Bob", "Cy"], "y": XY["y"]}


def read(text, **options):
    return read_table(text.encode(), **options)


def said(table):
    return " ".join(map(str, table.notes))


def assert_holds(table, expected):
    np.testing.assert_equal(table.frame.to_dict("list"), expected)
    assert list(table.frame) == list(expected)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n3,4\n6,7\n",
        "x,y\r1,2.5\r3,4\r6,7",
        "x,y\r\n1,2.5\n3,4\r\n6,7\r\n\r\n\r\n",
        "\ufeffx\ty\n1\t2.5\n3\t4\n6\t7",
        "x|y\n1|2.5\n3|4\n6|7",
        "x，y\n1，2.5\n3，4\n6，7",
        "x, y\n1, 2.5\n3, 4\n6, 7",
        '"x", "y"\n"1", "2.5"\n"3", "4"\n"6", "7"',
        "  x    y\n  1  2.5 \n  3 \t  4\n  6    7  ",
        " x ;y \n1;2.5\n3;4\n6;7\n;\n;,,\n",
        "# x y\n1 2.5\n3 4\n6 7",
        "# x,y\n1,2.5\n3,4\n6,7",
    ],
)
def test_a_clean_table_has_no_notes_in_any_dialect(text):
    table = read(text)

    assert_holds(table, XY)
    assert (table.notes, table.skipped, table.lines.tolist()) == ((), 0, [2, 3, 4])


@pytest.mark.parametrize(
    ("text", "expected", "lines", "skipped"),
    [
        ("Report\n\nx,y\n1,2.5\n3,4\n6,7", XY, [4, 5, 6], 1),
        ("Report, final\nx;y\n1;2,5\n3;4\n6;7", XY, [3, 4, 5], 1),
        ("Sales 2024 by region\nx y\n1 2.5\n3 4\n6 7", XY, [3, 4, 5], 1),
        ("Samples,3\nYear,2024\nx,y\n1,2.5\n3,4\n6,7", XY, [4, 5, 6], 2),
        ("Run,5,Temperature,20\nx,y\n1,2.5\n3,4\n6,7", XY, [3, 4, 5], 1),
        ("Year,2024\n\nname,y\nAnn,2.5\nBob,4\nCy,7", NAMED, [4, 5, 6], 1),
        ("range = [0, 9]\nx,y\n1,2.5\n3,4\n6,7", XY, [3, 4, 5], 1),
        ("sep=;\nx;y\n1;2.5\n3;4\n6;7", XY, [3, 4, 5], 1),
        ("# a, b\n" * 300 + "x,y\n1,2.5\n3,4\n6,7", XY, [302, 303, 304], 300),
        ("name,y\n,-\nAnn,2.5\nBob,4\nCy,7", NAMED, [3, 4, 5], 1),
        ("x,y\nm,kg\n1,2.5\n3,4\n6,7", XY, [3, 4, 5], 1),
        ("x,y\n(pupils),[score]\n1,2.5\n3,4\n6,7", XY, [3, 4, 5], 1),
        ("Input,Output\nx,y\n1,2.5\n3,4\n6,7", XY, [3, 4, 5], 1),
        ("| x | y |\n|---|--:|\n| 1 | 2.5 |\n| 3 | 4 |\n| 6 | 7 |", XY, [3, 4, 5], 1),
        ("```csv\nx,y\n1,2.5\n3,4\n6,7\n```", XY, [3, 4, 5], 2),
        ("x,y\n1,2.5\n\n  \n3,4\n,\n6,7", XY, [2, 5, 7], 0),
        ("x,y\n1,2.5\n# redone, twice, slowly\n3,4\n6,7", XY, [2, 4, 5], 1),
        ("x,y\n1,2.5\n#redone\n3,4\n6,7", XY, [2, 4, 5], 1),
        ("x,y\n1,2.5\nx,y\n3,4\n6,7", XY, [2, 4, 5], 1),
        ("name,y\nAnn,2.5\n\nname,y\nBob,4\nCy,7", NAMED, [2, 5, 6], 1),
        ("x,y\n1,2.5\n3,4\n6,7\nTotal,13.5", XY, [2, 3, 4], 1),
        ("x,y\n1,2.5\n3,4\n6,7\n,13.5", XY, [2, 3, 4], 1),
        ("x,y\n1,2.5\n3,4\nSubtotal,6.5\n6,7\nTotal,13.5\nMean,4.5", XY, [2, 3, 5], 3),
        ("name,y\nAnn,2.5\nBob,4\nCy,7\n合计,13.5\n\nSource: a survey", NAMED, [2, 3, 4], 2),
        ("x y\n1 2.5\n3 4\n6 7\nSource: a survey of 2024", XY, [2, 3, 4], 1),
        ("x,y\n1,2.5,\n3,4,\n6,7,", XY, [2, 3, 4], 0),
        (",,\n,x,y\n,1,2.5\n,3,4\n,6,7", XY, [3, 4, 5], 0),
        ("1,2.5\n3,4\n6,7", BARE, [1, 2, 3], 0),
        ("1;2,5\n3;4,0\n6;7,0", BARE, [1, 2, 3], 0),
        ("1,0 2,5\n3,0 4,0\n6,0 7,0", BARE, [1, 2, 3], 0),
        ("Report of the day\n1 2.5\n3 4\n6 7", BARE, [2, 3, 4], 1),
        ("Samples:,3\n1,2.5\n3,4\n6,7", BARE, [2, 3, 4], 1),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_rows_that_are_not_data_are_left_out_and_counted(text, expected, lines, skipped):
    table = read(text)

    assert_holds(table, expected)
    assert (table.lines.tolist(), table.skipped) == (lines, skipped)
    assert table.notes


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("x,y\n,2\n3,\nNA,NA\n5,6\n7,", 5),
        ("x,y\nNA,NA\n3,4\n5,6\nNA,NA", 4),
        ("name,y\nAnn,\nBob,4\nCy,5\nDi,", 4),
        ("name,y\r\r\nAnn,1\r\r\nBob,4\r\r\nDi,\r\r\n", 3),
        ("name,y\nAnn,oops\nBob,4\nCy,5\nDi,6", 4),
        ("x,group\n1,a\n2,b\n3,a\noops,b", 4),
        ("x\n1\n2\n3\noops", 4),
        ("NA,NA\n3,4\n5,6", 3),
        ("Ann,a,\nBob,b,4\nCy,a,5", 3),
        (",2,3\n4,5,6\n7,8,9", 3),
        ("about 1,2\n3,4\n5,6", 3),
        ("2001,2002\n2003,2005\n2004,2009", 3),
        ("2000,1950\n1200,1500\n900,1100", 3),
        ("film,gross\nAlien,104\nHeat,187\nTotal Recall,261", 3),
        ("firm,y\nTotal,1\nShell,2\nTotal,3", 3),
        ("colour,y\n#ff0000,1\n#00ff00,2\n#0000ff,3", 3),
        ("colour,y\n#ff0000,1\n#00ff00,\n#0000ff,3", 3),
        ("x,y\n#N/A,1\n2,3\n#N/A,\n4,5", 4),
        ("x,y\n1,1\n#####,2\n3,4", 3),
        ("x,y\n1,1\n2,2\n3,3\n6,6", 4),
        ("x,y\n1,5\n2,6\n3,8\n6,", 4),
        ("x,y,z\n1,2\n3,4,5\n6\n7,8", 4),
        ("x,y\n1,2", 1),
        ("1,2", 1),
        ("x,y\n1,", 1),
    ],
)
def test_no_row_of_data_is_lost(text, rows):
    table = read(text)

    assert (len(table.frame), table.skipped) == (rows, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("country,2019,2020\nPeru,1.5,2\nChad,3,4", ["country", "2019", "2020"]),
        ("2019,2020,2021\n1,2,3\n4,5,6", ["2019", "2020", "2021"]),
        ("Output\n\nage,2019,2020\n20,1,2\n30,3,4", ["age", "2019", "2020"]),
        ("place,1/22/20,1/23/20\nPeru,1,2\nChad,3,4", ["place", "1/22/20", "1/23/20"]),
        (
            "Source,WDI\n\nUpdated,2024-01-01\n\nname,code,1960,1961\nAruba,ABW,,\nChad,TCD,1,2",
            ["name", "code", "1960", "1961"],
        ),
        ("dose,10,20,30\n1,5,7,8\n2,3,4,9", ["dose", "10", "20", "30"]),
        (",0,1\n0,1.5,2.5\n1,3.5,4.5", ["column 1", "0", "1"]),
        ("x,x,x (2),\n1,2,3,4\n5,6,7,8", ["x", "x (3)", "x (2)", "column 4"]),
        ('"x" "y"\n"7" 1 2\n"3" 3 4', ["column 1", "x", "y"]),
        ('"x","y"\n"Mazda RX4",1,2\n"Fiat 128",3,4', ["column 1", "x", "y"]),
        ("x,Output,\n,y,z\n1,2,3\n4,5,6", ["x", "y", "z"]),
        ("#,x,y\n1,5,2\n2,3,4", ["#", "x", "y"]),
        ("# of rooms,price\n1,5\n2,3", ["# of rooms", "price"]),
        ("% fat,price\n1,5\n2,3", ["% fat", "price"]),
        ("[mm],[kg]\n1,5\n2,3", ["[mm]", "[kg]"]),
        ("floor area   price\n10   5\n20   3", ["floor area", "price"]),
        ("city       people\nNew York   8.3\nRome       2.8", ["city", "people"]),
        ('"a\nb", Größe (m²) \n1,2\n3,4', ["a\nb", "Größe (m²)"]),
        ("x,y,remark\n1,2\n3,4\n5,6", ["x", "y", "remark"]),
        ("a,b,tags\n1,2,p|q\n3,4,r|s", ["a", "b", "tags"]),
        ("a;b;c;y\np;q;r;1,5\np;s;r;2,5", ["a", "b", "c", "y"]),
        ("room\ty\nRoom 12\t5\nRoom 14\t6", ["room", "y"]),
    ],
)
def test_the_names_are_those_of_the_header(text, expected):
    assert list(read(text).frame) == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("monthly sales\n100\n200", {}, {"monthly sales": [100, 200]}),
        ("x\n1,5\n2,25", {}, {"x": [1.5, 2.25]}),
        ("1,5\n2\n3,25", {}, {"column 1": [1.5, 2, 3.25]}),
        ("1,5\n2,25", {"decimal": ","}, {"column 1": [1.5, 2.25]}),
        ("mass\n5 kg\n6 kg", {}, {"mass": [5, 6]}),
        ("city\nNew York\nRome\nSan Jose", {}, {"city": ["New York", "Rome", "San Jose"]}),
    ],
)
def test_one_column_is_not_split(text, options, expected):
    assert_holds(read(text, **options), expected)


def test_blank_lines_in_one_column_are_named():
    table = read("x\n1\n\n3\n\n5\n")

    assert table.lines.tolist() == [2, 4, 6]
    assert said(table) == "Blank lines were skipped: 3, 5."


def test_lines_are_counted_past_cells_that_span_several():
    table = read('x,remark\n1,"two\r\nlines"\n2,"a, ""b"""\n3\n4,d\n')

    assert table.lines.tolist() == [2, 4, 5, 6]
    assert table.frame["remark"].tolist()[:2] == ["two\r\nlines", 'a, "b"']


@pytest.mark.parametrize("rows", [3, 400])
def test_an_open_quotation_mark_cannot_swallow_rows(rows):
    text = "x,name\n" + "1,a\n" * rows + '2,"b\n' + "3,c\n" * 5

    with pytest.raises(InputError, match=f"line {rows + 2} .*closed"):
        read(text)


def test_a_rare_row_with_too_many_cells_is_named_and_frequent_ones_are_refused():
    table = read("x,y\n" + "1,2\n" * 30 + "3,1,200\n5,6")

    assert (len(table.frame), table.skipped) == (31, 1)
    assert "lines 32." in said(table)
    with pytest.raises(InputError, match="Line 2 has more cells"):
        read("x,y\n10,5,2\n3,7,4\n8,1,9")


def test_a_short_row_is_kept_and_named():
    table = read("x,y\n1,2\n3\n5,6")

    assert_holds(table, {"x": [1, 3, 5], "y": [2, NAN, 6]})
    assert "lines 3." in said(table)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"",x\n"1",5\n"2",7', ("column 1",)),
        ("No,user_id,序号,x\n1,7,1,5\n2,7,2,7", ("No", "user_id", "序号")),
        ("1,5,6\n2,7,9\n3,1,1", ("column 1",)),
        ("1,5\n2,7\n3,1", ()),
        ("day,NO,index,humid\n1,0.5,101.5,3\n2,0.7,99.5,4", ()),
    ],
)
def test_row_numbers_are_recognised(text, expected):
    assert read(text).row_numbers == expected


def test_overrides_win_and_the_options_in_effect_repeat_the_reading():
    text = "Report\nday;y\n31/01/2024;1,5\n01/02/2024;2,5"
    table = read(text)

    assert table.options == ReadOptions(
        encoding="utf-8", separator=";", decimal=",", header=2, date_order="day-first"
    )
    pd.testing.assert_frame_equal(read(text, **vars(table.options)).frame, table.frame)
    assert_holds(read("1,2\n3,4", header=1), {"1": [3], "2": [4]})
    assert_holds(read("a:b\n1:2", separator=":"), {"a": [1], "b": [2]})
    assert len(read("a,b\nc,d", header=0).frame) == 2
    assert read("junk\n" * 500 + "a;b\n1;2", header=501).skipped == 500


def test_a_table_can_be_made_from_a_frame_alone():
    assert Table(pd.DataFrame(XY)).lines.tolist() == [1, 2, 3]
