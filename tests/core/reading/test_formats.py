"""Encodings, workbooks, Python lists, real files, and what is refused."""

import datetime
import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from linreg import limits
from linreg.errors import InputError
from linreg.reading import read_table

XY = {"x": [1, 2, 3], "y": [2.5, -4, 6]}


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(rows, **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    return saved(book)


def ods():
    file = io.BytesIO()
    pd.DataFrame(XY).to_excel(file, engine="odf", index=False, startrow=2, startcol=1)
    return file.getvalue()


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for column, (name, values) in enumerate(XY.items(), 1):
        for row, value in enumerate([name, *values], 2):
            sheet.write(row, column, value)
    return saved(book)


def offset_xlsx():
    return xlsx([[], [], [None, *XY], *([None, *row] for row in zip(*XY.values(), strict=True))])


def rewritten(workbook, member, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((each, "面积 Größe") for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
        ("gbk", "房屋面积"),
        ("cp1252", "Größe (m²)"),
    ],
)
def test_the_encoding_is_found(encoding, name):
    table = read_table(f"{name},y\n1,2\n3,4\n".encode(encoding))

    assert table.frame.to_dict("list") == {name: [1, 3], "y": [2, 4]}


def test_an_accent_on_the_last_line_is_seen_and_any_encoding_can_be_named():
    late = ("x,city\n" + "1,Rome\n" * 40_000 + "2,Köln\n").encode("cp1252")

    assert read_table(late).frame["city"].iloc[-1] == "Köln"
    assert list(read_table("цена\n1".encode("cp1251"), encoding="cp1251").frame) == ["цена"]


@pytest.mark.parametrize("make", [offset_xlsx, xls, ods])
def test_a_workbook_is_known_by_its_content_and_keeps_its_row_numbers(make, tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(make())
    table = read_table(path)

    assert table.frame.to_dict("list") == XY
    assert (table.lines.tolist(), table.options.header, table.notes) == ([4, 5, 6], 3, ())


def test_stored_and_typed_cells_mix_in_a_workbook():
    day = datetime.datetime(2024, 1, 2)
    rows = [["day", "v", "w"], [day, 1.234, 1 / 3], [day.replace(hour=9), "2,5", "#DIV/0!"]]
    table = read_table(xlsx([*rows, [day, "3,5", 1e-9], [day, "4,5", "two\nlines"]]))

    assert table.frame["day"].tolist()[:2] == [day, day.replace(hour=9)]
    assert table.frame["v"].tolist() == [1.234, 2.5, 3.5, 4.5]
    np.testing.assert_equal(table.frame["w"].to_numpy(), [1 / 3, np.nan, 1e-9, np.nan])


def test_the_first_sheet_with_a_table_is_read_unless_one_is_named():
    book = openpyxl.load_workbook(io.BytesIO(offset_xlsx()))
    book.create_sheet("Notes", 0).append(["Exported", 2024])
    book.create_sheet("More").append([7, 8])
    table = read_table(saved(book))

    assert (table.options.sheet, table.sheets) == ("Sheet", ("Notes", "Sheet", "More"))
    assert read_table(saved(book), sheet="More").frame.to_numpy().tolist() == [[7, 8]]
    with pytest.raises(InputError, match="Notes, Sheet, More"):
        read_table(saved(book), sheet="Other")


@pytest.mark.parametrize("stray", ["checked", 5])
def test_a_stray_cell_in_reach_is_left_out(stray):
    table = read_table(xlsx([list(XY), *zip(*XY.values(), strict=True)], ZZ900=stray))

    assert (table.frame.to_dict("list"), table.skipped) == (XY, 1)


@pytest.mark.parametrize("address", ["XFD1048576", "CA1000000"])
def test_a_stray_cell_far_away_is_refused(address):
    with pytest.raises(InputError, match=r"limit.*stray"):
        read_table(xlsx([["x"], [1]], **{address: 1}))


def test_a_workbook_that_expands_past_the_limit_is_refused():
    repeats = b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
    repeats += b'table:number-columns-repeated="90" office:value-type="float" office:value="1"/>'
    repeats += b"</table:table-row></table:table>"
    bomb = rewritten(ods(), "content.xml", lambda xml: xml.replace(b"</table:table>", repeats))

    with pytest.raises(InputError, match="limit"):
        read_table(bomb)


def test_a_workbook_that_would_unpack_past_the_limit_is_refused():
    workbook = bytearray(offset_xlsx())
    size_field = workbook.index(b"PK\x01\x02") + 24
    workbook[size_field : size_field + 4] = (3_000_000_000).to_bytes(4, "little")

    with pytest.raises(InputError, match="limit"):
        read_table(bytes(workbook))


@pytest.mark.parametrize("make", [offset_xlsx, xls, ods])
def test_a_truncated_workbook_is_refused(make):
    with pytest.raises(InputError, match="cut short"):
        read_table(make()[:1_500])


@pytest.mark.parametrize(
    "code",
    [
        "x = [1, 2, 3]\ny = [2.5, -4, 6]",
        "x = 1, 2, 3\ny = 2.5, -4, 6",
        "x, y = [1, 2, 3], (2.5, -4, +6)",
        "  x = [1,  # first\n       2, 3,]\n  y: list[float] = [2.5, −4, 6]\n",
        "```python\nimport numpy as np\nx = np.array([1, 2, 3]).reshape(-1, 1)\n"
        "y = np.array([[2.5],\n  [-4],\n  [np.float64(6)]], dtype=float)\n```",
        "data = pd.DataFrame({'x': [1, 2, 3], 'y': [2.5, -4, 6]})",
        '{"x": [1, 2, 3], "y": [2.5, -4, 6]}',
    ],
)
def test_python_lists_are_columns(code):
    table = read_table(code.encode())

    assert (table.frame.to_dict("list"), table.notes) == (XY, ())


def test_lists_may_be_nested_unnamed_or_have_gaps():
    table = read_table(b"X = [[1, 2],\n [None, np.nan],\n [5, 6]]\nk = ['Total', 'a', 'Total']")

    assert (list(table.frame), table.lines.tolist()) == (["X 1", "X 2", "k"], [1, 2, 3])
    assert table.frame.isna().sum().tolist() == [1, 1, 0]
    assert read_table(b"[[1, 2], [3, 4]]").frame["column 2"].tolist() == [2, 4]


def test_pasted_code_is_never_run(tmp_path):
    touch = f"open({str(tmp_path / 'ran')!r}, 'w')"
    table = read_table(f"x = [1, 2]\n{touch}\ny = np.array([1, 2]) / 10".encode())

    assert (list(table.frame), table.skipped) == (["x"], 2)
    with pytest.raises(InputError, match="Code is not run"):
        read_table(f"x = [1, {touch}]".encode())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b" \n\n", {}, "no rows"),
        (b'"Report\nx,y\n1,"a"\n2,"b"', {}, "line 1 is never closed"),
        (b"x,y\n", {}, "no rows"),
        (b"Report\n\nx,y\n", {}, "no rows"),
        (bytes(range(256)) * 4, {}, "neither text"),
        (b"<html><table></table></html>", {}, "web page"),
        (b"x = [1, 2]\ny = [1]", {}, "x has 2, y has 1"),
        (b"x = [1, 2]\ny = [1 2]", {}, "Line 2"),
        (b"x = " + b"[" * 5_000, {}, "Line 1"),
        (b"1," * limits.COLUMNS + b"1", {}, "2,000 columns"),
        (b"1," * 999 + b"1" + b"\n" * 60_000 + b"1", {}, "50,000,000 cells"),
        (b"x\n\xff", {"encoding": "utf-8"}, "another encoding"),
        (b"x\n1", {"encoding": "hex"}, "another encoding"),
        (b"x\n1", {"separator": ";;"}, "one character"),
        (b"x\n1", {"decimal": ";"}, "decimal"),
        (b"x\n1", {"date_order": "dmy"}, "day-first"),
        (b"x\n1", {"types": {"x": "float"}}, "category"),
        (b"x\n1", {"header": -1}, "line number"),
        (b"x\n\n1", {"header": 2}, "Line 2"),
        ("absent.csv", {}, "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(data, options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, **options)


def test_the_widest_table_is_read():
    assert read_table((b"1," * limits.COLUMNS + b"\n") * 2).frame.shape == (2, limits.COLUMNS)


def test_real_files_give_the_reference_coefficients(shared):
    folder = shared / "data" / "real"
    for case in json.loads((folder / "cases.json").read_text(encoding="utf-8")):
        frame = read_table(folder / case["file"], **case.get("read", {})).frame
        chosen = [*case["features"], case["target"]]
        used = frame[[frame.columns[c] if isinstance(c, int) else c for c in chosen]].dropna()
        terms = [pd.get_dummies(used[[name]], drop_first=True) for name in used.columns[:-1]]
        design = np.column_stack([np.ones(len(used)), *terms]).astype(float)

        assert (len(frame), len(used)) == (case["rows"], case["rows_used"]), case["file"]
        coefficients = np.linalg.lstsq(design, used.iloc[:, -1], rcond=1e-15)[0]
        np.testing.assert_allclose(coefficients, case["coefficients"], 1e-5, err_msg=case["file"])
