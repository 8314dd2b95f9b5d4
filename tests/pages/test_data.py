import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from linreg import samples
from pages.ui.dataset import Edit, Model
from tests.pages.apps import drawn, open_app, words

SHOP = b"Shop survey\nsize,zone,price\n1,a,3\n2,b,-200\n?,a,7\n4,b,9\n5,a,12\n6,b,13\n7,a,15\n"
LINE = b"x,y\n1,3\n2,5\n3,7\n4,20\n"


def open_file(raw, name="table.csv"):
    return open_app("data", upload=(name, raw))


def space(app):
    return app.session_state["workspace"]


def run(app):
    """Rerun with the reading options open. AppTest forgets that an expander was opened."""
    app.session_state["reading"] = True
    app.run()
    assert not app.exception
    return app


def override(app, kind, key, value):
    getattr(run(app), kind)(key=key).set_value(value)
    return run(app)


def edit(app, *edits):
    for each in edits:
        space(app).edit(each)
    return run(app)


def grid(app):
    return app.dataframe[-1].value


@pytest.mark.parametrize("name", samples.SAMPLES)
def test_a_sample_says_what_it_teaches_and_plots_its_features(name):
    app, sample = open_app("data", f"data={name}"), samples.SAMPLES[name]

    assert str(sample.teaches) in words(app)
    assert sample.credit in words(app)
    assert len(drawn(app)) == samples.load(name).frame.shape[1] - 1


def test_the_receipt_accounts_for_every_row_by_its_line():
    app = edit(open_file(SHOP), Edit(exclude=frozenset({5, 7})))

    assert "Rows: 8 read, 4 used, 4 left out" in words(app)
    assert "Left out for a missing value in size: 1 (line 5)." in words(app)
    assert "Excluded by you: 2 (lines 7, 9)." in words(app)
    assert "Number (2): size, price · Category (1): zone" in words(app)
    assert space(app).fit().rows_used == 4


def test_the_table_can_show_only_the_rows_left_out():
    app = override(open_file(SHOP), "toggle", "unused", True)

    assert grid(app)["line"].to_dict() == {3: 5}


@pytest.mark.parametrize(
    ("raw", "choice", "first"),
    [
        (b'x,y\n"1,234",1\n"2,345",2\n"3,456",4\n', ",", 1.234),
        (b'x,y\n"1,234",1\n"2,345",2\n"3,456",4\n', ".", 1234),
        (b"x,y\n01/02/2024,1\n02/03/2024,2\n03/04/2024,4\n", "day-first", pd.Timestamp(2024, 2, 1)),
    ],
)
def test_one_click_settles_an_undecided_column_and_models_it(raw, choice, first):
    app = open_file(raw)

    app.button(key=f"settle-{choice}").click().run()

    assert space(app).dataset.frame.loc[1, "x"] == first
    assert space(app).model == Model("y", ("x",))
    assert not app.warning


def test_a_missing_code_keeps_the_chosen_columns_and_the_edits():
    app = edit(open_file(SHOP), Edit({(1, "price"): 4.0}))
    app.selectbox(key="page-y").set_value("size").run()
    app.multiselect(key="page-x").set_value(["price"]).run()

    override(app, "text_input", "read-missing", "-200")

    assert space(app).model == Model("size", ("price",))
    np.testing.assert_array_equal(space(app).dataset.frame["price"][:3], [4, np.nan, 7])


def test_a_suspected_code_counts_as_missing_only_when_asked():
    app = open_file(SHOP)
    assert "-200 lies far from the other values in price." in words(app)
    assert space(app).dataset.frame.loc[2, "price"] == -200

    app.button(key="accept-code").click().run()

    assert "Left out for a missing value in price: 1 (line 4)." in words(app)
    assert not app.warning


def test_edits_stay_with_their_lines_and_columns_when_the_header_moves():
    added = Edit({(5, "x"): 9.0, (5, "y"): 19.0})
    app = edit(open_file(LINE), Edit({(3, "y"): 8.0}), Edit(exclude=frozenset({4})), added)

    override(app, "number_input", "read-header", 2)

    assert space(app).dataset.frame.to_dict("list") == {"1": [2, 3, 9], "3": [5, 8, 19]}
    assert space(app).model == Model("3", ("1",))


@pytest.mark.parametrize(("answer", "first"), [("dismiss", 1.5), ("drop-edits", "1")])
def test_an_override_that_would_drop_an_edit_asks_first(answer, first):
    app = edit(open_file(LINE), Edit({(1, "x"): 1.5}), Edit({(1, "y"): 2.0}))

    override(app, "segmented_control", "read-type", "category")
    assert "would drop edits that no longer fit it: 1." in words(app)
    app.button(key=answer).click().run()

    assert space(app).dataset.frame.loc[1].tolist() == [first, 2]
    assert "would drop" not in words(app)


def test_a_failed_upload_keeps_the_table_and_can_be_read_another_way():
    app = open_file("x,y\n1,3\n2,5\n3,8\n".encode("utf-32"), "wide.csv")
    assert "wide.csv was not opened." in words(app)
    assert space(app).dataset.source == "step-bonus"

    app.selectbox(key="held-encoding").set_value("utf-32").run()

    assert space(app).dataset.frame["y"].tolist() == [3, 5, 8]
    assert "was not opened" not in words(app)


def test_a_failed_override_leaves_the_table_until_other_data_is_opened():
    app = override(open_file(LINE), "number_input", "read-header", 99)
    assert "The table was left as it is." in words(app)
    assert len(space(app).dataset.frame) == 4

    app.selectbox(key="dataset").set_value("engel").run()

    assert not app.warning


def workbook(**sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


def test_another_sheet_can_be_chosen_when_the_first_is_refused():
    wide, small = pd.DataFrame(np.ones((3, 2_001))), pd.DataFrame({"x": [1, 2, 3], "y": [2, 4, 7]})
    app = open_file(workbook(wide=wide, small=small), "book.xlsx")
    assert app.selectbox(key="held-sheet").options == ["Auto", "wide", "small"]

    app.selectbox(key="held-sheet").set_value("small").run()

    assert space(app).dataset.frame["y"].tolist() == [2, 4, 7]


def test_edits_never_land_on_another_sheet():
    sheet = pd.DataFrame({"x": range(9), "y": range(9)})
    app = edit(open_file(workbook(one=sheet, two=sheet * 2)), Edit({(1, "y"): 5.0}))

    override(app, "selectbox", "read-sheet", "two")
    app.button(key="drop-edits").click().run()

    assert space(app).dataset.frame["y"].tolist() == list(range(0, 18, 2))


@pytest.mark.parametrize(
    ("raw", "model", "why"),
    [
        (b"x,y\n1,2\n1,3\n1,5\n", Model("y", ("x",)), "never changes"),
        (b"x,y\n,2\n1,\n", Model("y", ("x",)), "Too few complete rows"),
        (b"x,z,y\n,1,2\n1,2,\n", Model("y", ("x", "z")), "Too few complete rows"),
        (b"a,b\nred,big\nblue,small\nred,small\n", None, "No column of numbers"),
        (LINE, Model("y", ()), "Choose at least one feature"),
        (b"x,y\n1e300,1\n-1e300,2\n5,3\n", Model("y", ("x",)), "too large"),
    ],
)
def test_a_table_that_cannot_be_fitted_can_still_be_edited(raw, model, why):
    app = open_file(raw)
    space(app).choose(model or space(app).model)

    assert why in words(run(app))
    assert grid(app)["use"].sum() == raw.count(b"\n") - 1


def test_values_near_the_largest_float_leave_the_axes_finite():
    [chart] = drawn(open_file(b"x,y\n1.7e308,1\n-1.7e308,2\n5,3\n"))

    assert np.isfinite(chart["figure"]["layout"]["xaxis"]["range"]).all()


def test_reset_can_be_undone():
    app = edit(open_app("data"), Edit({(1, "bonus"): 0.0}), Edit(exclude=frozenset({2})))

    app.button(key="reset-edits").click().run()
    assert grid(app)["c1"][:2].tolist() == [94, 248]
    assert "50 used" in words(app)
    app.button(key="undo").click().run()

    assert grid(app)["c1"][1] == 0
    assert "49 used" in words(app)


def test_edits_survive_another_page_and_another_dataset():
    app = edit(open_file(LINE), Edit({(4, "y"): 9.0}))

    app.switch_page("pages/train.py").run()
    app.selectbox(key="dataset").set_value("engel").run()
    app.switch_page("pages/data.py").run()
    app.selectbox(key="dataset").set_value("kept own").run()

    assert "y = 2 × x + 1" in words(app)


def test_the_generator_keeps_the_degree_and_guards_edits():
    app = open_app("data", "data=generated&degree=2")

    app.slider(key="recipe-features").set_value(2).run()
    assert space(app).model == Model("y", ("x1", "x2"), degree=2)
    edit(app, Edit({(1, "y"): 0.0}))

    assert app.slider(key="recipe-noise").disabled


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [("面积\t租金\n1\t3\n2\t5\n3\t7", "租金 = 2 × 面积 + 1"), (" ", "Nothing was pasted.")],
)
def test_pasting(pasted, shown):
    app = open_app("data")

    app.text_area(key="pasted").set_value(pasted)
    app.button(key="use-pasted").click().run()

    assert shown in words(app)


def test_a_large_table_is_shown_through_a_window_that_reaches_its_last_cell():
    frame = pd.DataFrame(np.arange(700 * 90).reshape(700, 90) % 997).add_prefix("v")
    app = open_file(frame.to_csv(index=False).encode())
    assert grid(app).shape == (500, 42)

    app.number_input(key="first-row").set_value(700).run()
    app.selectbox(key="first-column").set_value(80).run()

    assert grid(app).loc[700].iloc[-1] == frame.iloc[-1, -1]


def test_every_feature_is_plotted_against_the_target_under_any_name():
    raw = b"use,_index,<b>when</b>,y\n" + b"".join(
        b"%d,%s,2024-01-%02d,%d\n" % (i * i, b"ab"[i % 2 :][:1], i + 1, 3 * i) for i in range(12)
    )
    app = open_file(raw)
    space(app).choose(replace(space(app).model, features=("use", "_index", "<b>when</b>")))

    number, category, date = (chart["figure"] for chart in drawn(run(app)))

    assert number["data"][0]["x"][:3] == [0, 1, 4]
    assert category["layout"]["xaxis"]["ticktext"] == ["a", "b"]
    assert date["layout"]["xaxis"]["title"]["text"] == "&lt;b&gt;when&lt;/b&gt;"
    assert pd.Timestamp(date["data"][0]["x"][0]) == pd.Timestamp("2024-01-01")
