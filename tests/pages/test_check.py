import pytest

from linreg.descent import mistakes
from pages.ui.check import catalogue
from pages.ui.dataset import Edit
from tests.pages.apps import open_app, words

RUN = "standardize=0&w=2&b=1"


def test_every_mistake_is_explained():
    assert tuple(catalogue.MISTAKES) == mistakes.MISTAKES


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("", ["Two mistakes", "gradients are swapped", "w is updated before"]),
        (
            f"{RUN}&alpha=1e-4&iterations=500&got_w=3.0618&got_b=1.2259",
            ["is right", "scikit-learn"],
        ),
        (
            f"{RUN}&alpha=3e-4&iterations=900000&got_w=2.84&got_b=15.09",
            ["has converged", "print w and b after iteration 1"],
        ),
        (f"{RUN}&alpha=1e-4&iterations=500&got_w=3.065&got_b=1.000", ["b is never updated"]),
        (
            f"{RUN}&alpha=1e-4&iterations=500&got_w=9.87&got_b=6.54",
            ["No common mistake", "2.284558"],
        ),
        (
            f"{RUN}&alpha=0.01&iterations=500&got_w=nan&got_b=nan",
            ["past the stable limit", "first step"],
        ),
        (
            f"{RUN}&alpha=1e-4&iterations=500&got_w=inf&got_b=nan",
            ["within the stable limit", "a sum, not a mean"],
        ),
        ("got_w=two&got_b=1", ["must be a number"]),
        ("data=engel", ["is right"]),
        ("data=longley", ["needs a line"]),
    ],
)
def test_each_kind_of_result_gets_its_answer(query, says):
    text = words(open_app("check", query))

    assert [phrase for phrase in says if phrase not in text] == []


def test_a_reset_table_is_the_tutorials_again():
    app = open_app("check")
    space = app.session_state["workspace"]
    space.edit(Edit({(1, "bonus"): 900.0}))
    assert "the tutorial published" not in words(app.run())

    space.edit(Edit(resets=True))
    assert "the tutorial published" in words(app.run())
