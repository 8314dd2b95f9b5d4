import re

import numpy as np
import pytest

from linreg.design import build_design
from pages.ui.analysis.normal import normal_equations
from tests.pages.apps import drawn, open_app, words
from tests.pages.tables import KINDS, as_file, own, wide


def click(app, label):
    [button] = [button for button in app.button if button.label.replace("\\", "") == label]
    button.click().run()
    assert not app.exception


def test_the_tutorials_fit_is_given_in_words_and_numbers():
    app = open_app("analyze")

    assert "bonus = 2.84 × steps + 15.09" in words(app)
    assert "Each extra unit of steps adds 2.84 to bonus, give or take 0.31." in words(app)
    assert "No warning signs" in words(app)
    assert app.dataframe[0].value["Std. error"].tolist() == ["7.92", "0.153"]
    assert len(drawn(app)) == 4


@pytest.mark.parametrize("loss", ["squared", "absolute", "minimax"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_table_gets_a_fit_and_no_bare_nan(kind, loss):
    query, upload = KINDS[kind]

    app = open_app("analyze", f"{query}&loss={loss}", upload)

    shown = [
        words(app),
        app.dataframe[0].value.to_csv(na_rep="nan"),
        *(m.value for m in app.metric),
    ]
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(shown))
    assert not app.error
    assert drawn(app)


def test_two_hundred_terms_are_all_listed_and_the_top_ones_drawn():
    app = open_app("analyze", own(201, *range(1, 201)), wide())

    assert len(app.dataframe[0].value) == 201
    assert "These are the top 12" in words(app)
    assert "no better than the average" in words(app)
    assert "No warning signs" not in words(app)


def test_an_outlier_can_be_left_out_and_put_back():
    app = open_app("analyze", "data=anscombe-3")

    click(app, "Refit without row 3")
    assert "0.345 × x + 4.01" in words(app)
    assert "Excluded by hand, by row number: 3." in words(app)

    click(app, "Put them back")
    assert "Row 3 is far from the rest." in words(app)


def test_a_curve_can_be_given_its_square_term():
    app = open_app("analyze", "data=anscombe-2")

    click(app, "Add a square term")

    assert app.dataframe[0].value["Term"].tolist() == ["intercept", "x", "x^2"]
    assert "curves away" not in words(app)


def test_uneven_scatter_can_be_given_robust_errors():
    app = open_app("analyze", "data=engel")
    classical = float(app.dataframe[0].value["Std. error"][1])

    click(app, "Use robust (HC3) standard errors")

    assert float(app.dataframe[0].value["Std. error"][1]) > 2 * classical


def test_a_tangled_feature_can_be_dropped():
    app = open_app("analyze", "data=longley")
    [label] = [b.label for b in app.button if b.key == "collinear-0"]
    assert "Unreliable" in words(app)

    app.button("collinear-0").click().run()

    terms = app.dataframe[0].value["Term"]
    assert len(terms) == 6
    assert not any(label.endswith(f" {term}") for term in terms)


def test_other_criteria_say_why_they_have_no_p_values():
    app = open_app("analyze")

    app.segmented_control("criterion").set_value("minimax").run()

    assert "2.94 × steps + 8.37" in words(app)
    assert list(app.dataframe[0].value) == ["Term", "Coefficient"]
    assert "not given for this criterion" in words(app)


def test_the_level_comes_from_the_link_and_a_bad_one_is_named():
    assert "99% lower" in open_app("analyze", "level=99").dataframe[0].value
    assert "The link's level was not used" in words(open_app("analyze", "level=1e9"))


def test_a_category_is_explained_against_its_first_level():
    upload = as_file(kind=list("aabbcc") * 2, y=[1, 3, 4, 6, -9, -7] * 2)

    assert "Changing kind from a to c takes 10" in words(open_app("analyze", own(2, 1), upload))


def test_a_curve_is_explained_by_its_slope_at_the_mean():
    upload = as_file(x=np.arange(2.0, 9), y=np.arange(2.0, 9) ** 2)

    assert "x = 5, each extra unit adds 10" in words(
        open_app("analyze", own(2, 1) + "&degree=2", upload)
    )


def test_the_normal_equations_hold_the_datas_own_sums():
    gram, sums, _ = normal_equations(build_design([-1, 0, 1, 4, -4], [1, 2, 4, 8, 0]))

    assert r"5 & 0 \\ 0 & 34" in gram
    assert r"15 \\ 35" in sums
