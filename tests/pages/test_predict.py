import re
from datetime import date

import pytest

from tests.pages.apps import drawn, open_app, words
from tests.pages.tables import KINDS, as_file, houses, own


def pasted(text, query="", upload=None):
    app = open_app("predict", query, upload)
    app.text_area("paste").set_value(text).run()
    assert not app.exception
    return app


def test_sixty_steps_earn_the_reference_bonus():
    app = open_app("predict")

    app.number_input[0].set_value(60).run()

    assert "Predicted bonus: 185.31" in words(app)
    assert "between 122.94 and 247.69" in words(app)
    assert not app.warning
    mark = drawn(app)[0]["figure"]["data"][-1]
    assert [*mark["x"], *mark["y"]] == pytest.approx([60, 185.314723])
    assert drawn(app, "address")[0]["query"].count("at=60") == 1


@pytest.mark.parametrize("loss", ["squared", "absolute", "minimax"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_table_gets_a_prediction_at_once(kind, loss):
    query, upload = KINDS[kind]
    app = open_app("predict", f"{query}&loss={loss}", upload)

    app.toggle("descent").set_value(True).run()

    assert re.search(r"Predicted .*: -?\d", words(app))
    assert not re.search(r"\b(nan|inf|None)\b|–", words(app))
    assert not app.exception
    assert not app.error


def test_an_extrapolation_is_called_one():
    assert "steps runs from 2 to 98" in words(open_app("predict", "at=500"))


@pytest.mark.parametrize("query", ["at=nan", "at=1,2", "at=abc", "data=co2&at=1e99"])
def test_a_bad_value_in_a_link_is_named(query):
    assert "The link's at was not used" in words(open_app("predict", query))


def test_a_huge_value_is_refused_in_words():
    assert "too far outside" in words(open_app("predict", "degree=3&at=1e200"))


def test_the_descent_is_shown_beside_the_exact_fit():
    app = open_app("predict", "at=60&alpha=0.0001&iterations=500&w=2&b=1&standardize=0")

    app.toggle("descent").set_value(True).run()

    assert f"(slow), the descent predicts {3.06175814 * 60 + 1.22587962:.2f}" in words(app)


def test_dates_and_levels_are_typed_as_such():
    days = [f"2024-01-{day}" for day in range(11, 19)]
    upload = as_file(day=days, kind=list("ab") * 4, y=[0, 101, 2, 103, 4, 105, 6, 107])
    app = open_app("predict", own(3, 1, 2), upload)

    app.date_input[0].set_value(date(2024, 1, 31)).run()
    app.selectbox("at-category-1").set_value(1).run()

    assert "Predicted y: 120" in words(app)


@pytest.mark.parametrize("text", ["60\n\n10\nabc\n500", "steps\n60\n\n10\nabc\n500"])
def test_pasted_rows_keep_their_order_and_none_is_lost(text):
    table = pasted(text).dataframe[0].value

    assert table["Predicted bonus"].fillna(0).round(1).tolist() == [185.3, 0, 43.5, 0, 1433.6]
    assert table["Extrapolated"].tolist() == [False] * 4 + [True]
    assert table["Note"].tolist() == ["", "steps is missing.", "", "steps is missing.", ""]


def test_uploaded_rows_are_matched_by_name_and_keep_their_other_columns():
    app = open_app("predict", own(4, 1, 2), houses())
    new = as_file(Note=["mine", "yours"], city=["west", "south"], area=[100, 100])

    app.file_uploader[-1].upload(*new).run()

    table = app.dataframe[0].value
    assert table["Note"].tolist() == ["mine", "yours"]
    assert table["Predicted price"].iloc[0] == pytest.approx(340, abs=5)
    assert table.iloc[1, -1] == "The fit has never seen city = south."


@pytest.mark.parametrize("text", ["west\neast", "city\nwest\neast"])
def test_a_column_of_levels_needs_no_header(text):
    assert pasted(text, own(4, 2), houses()).dataframe[0].value["city"].tolist() == ["west", "east"]


def test_new_dates_are_read_in_the_order_of_the_fitted_ones():
    upload = as_file(day=["13/01/2024", "14/01/2024", "15/01/2024"], y=[13, 14, 15])

    table = pasted("day\n01/02/2024", own(2, 1), upload).dataframe[0].value

    assert table["Predicted y"].tolist() == pytest.approx([32])


def test_columns_of_other_names_are_refused_not_guessed():
    app = pasted("size,town\n80,west", own(4, 1, 2), houses())

    assert "need these columns: area, city. They have: size, town." in words(app)


def test_rows_with_a_blank_target_are_offered():
    upload = as_file(x=[1, 2, 3, 4, 5], y=[3, None, 7, 9, None])

    table = open_app("predict", own(2, 1), upload).dataframe[0].value

    assert table["Row"].tolist() == [2, 5]
    assert table["Predicted y"].tolist() == pytest.approx([5, 11])
