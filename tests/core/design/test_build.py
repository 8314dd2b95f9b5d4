import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg import InputError, fit, limits
from linreg.design import build_design

Y = [3.0, 1, 4, 1, 5, 9]
X = np.array([2.0, 7, 1, 8, 3, 5])


def test_terms_follow_the_columns_and_rebuild_the_raw_values():
    x = pd.DataFrame(
        {"city": list("bacabc"), "day": pd.Timestamp(2024, 1, 1) + pd.to_timedelta(X, "D")}
    )

    design = build_design(x, Y, degree=2)

    assert list(design.names) == ["intercept", "city=b", "city=c", "day", "day^2"]
    raw = np.column_stack([X**0, x.city == "b", x.city == "c", X - 1, (X - 1) ** 2])
    np.testing.assert_allclose(design.take(slice(None)) @ design.from_original, raw, atol=1e-12)
    np.testing.assert_allclose(design.to_original @ design.from_original, np.eye(5), atol=1e-12)


def test_with_no_intercept_each_level_gets_its_mean():
    assert fit(list("aabbcc"), Y, intercept=False).coefficients.tolist() == pytest.approx(
        [2, 2.5, 7]
    )


def test_a_column_may_be_called_intercept():
    assert list(build_design(pd.Series(X, name="intercept"), Y).names) == [
        "(intercept)",
        "intercept",
    ]


def test_incomplete_rows_are_left_out_and_counted():
    x = pd.DataFrame(
        {"a": [1, None, 3, np.inf, 5, 7], "b": [*"ppqq", None, "q"]}, index=range(1, 7)
    )

    design = build_design(x, Y)

    assert list(design.rows) == [1, 3, 6]
    assert list(design.y) == [3, 4, 9]
    assert [str(note) for note in design.notes] == ["Rows left out for a missing value in a, b: 3."]


@given(power=st.integers(-30, 30), shift=st.sampled_from([0, 32, 1e6]))
def test_a_repeat_in_other_units_is_left_out_and_named(power, shift):
    x = pd.DataFrame({"first": X / 10, "again": (X * 0.18 + shift) * 10.0**power, "other": X**2})

    design = build_design(x, Y)

    assert list(design.names) == ["intercept", "first", "other"]
    assert "again" in str(design.notes[0])


def test_a_power_outlives_a_lower_one_that_was_left_out():
    x = pd.DataFrame({"a": X, "b": X**2})

    coefficients = fit(x, 1 + X + 2 * X**4, degree=2).coefficients

    assert coefficients.to_dict() == pytest.approx({"intercept": 1, "a": 1, "a^2": 0, "b^2": 2})


@pytest.mark.parametrize("kind", ["spread", "correlated", "rare", "repeated", "perfect"])
def test_the_factor_of_a_tall_table_is_that_of_one_qr(kind):
    x = np.random.default_rng(0).normal(size=(60_000, 4))
    x[:, 1] = {
        "correlated": x[:, 0] + x[:, 1] / 100,
        "rare": np.arange(len(x)) == 7,
        "repeated": 12 * x[:, 0],
    }.get(kind, x[:, 1])
    design = build_design(x[:, :3], x[:, 0] + (kind != "perfect") * x[:, 3])

    whole = np.linalg.qr(np.vstack(list(design.blocks())), mode="r")

    np.testing.assert_allclose(np.abs(design.factor), np.abs(whole), atol=1e-10)
    assert len(design.terms) == 4 - (kind == "repeated")


def test_changing_the_data_afterwards_does_not_change_the_fit():
    x, y = X.copy(), np.array(Y)
    line, untouched = fit(x, y), fit(X, Y)

    x[:], y[:] = 0, 0

    assert line.residuals.equals(untouched.residuals)


@pytest.mark.parametrize(
    ("x", "y", "options", "words"),
    [
        (X, Y[:-1], {}, "6 rows and y has 5"),
        (X, list("abcdef"), {}, "must hold numbers"),
        ([1], [1], {}, "Too few"),
        ([], [], {}, "Too few"),
        (X, Y, {"degree": 6}, "needs 7 and has 6"),
        (X, Y, {"degree": 11}, "from 1 to 10"),
        ([0.1] * 6, Y, {}, "never changes"),
        ([0] * 6, Y, {"intercept": False}, "never changes"),
        (X * 1e200, Y, {}, "too large or too small"),
        (X, X * 1e-200, {}, "too large or too small"),
        ([[1, 2], [3]], [1, 2], {}, "equal length"),
        (pd.DataFrame(index=range(6)), Y, {}, "at least one feature"),
        (pd.Series(X)[::-1], pd.Series(Y), {}, "different orders"),
        ([f"v{i}" for i in range(101)], range(101), {}, "at most 100"),
        (np.ones((2, limits.TERMS + 1)), [1, 2], {}, "limit is 500"),
    ],
)
def test_unusable_input_is_refused_with_the_reason(x, y, options, words):
    with pytest.raises(InputError, match=words):
        build_design(x, y, **options)
