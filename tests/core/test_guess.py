import numpy as np
import pandas as pd
import pytest

import linreg
from linreg.guess import guess_columns, suspected_code

ROWS = 60


def guess(**columns):
    return guess_columns(linreg.read_table(pd.DataFrame(columns).to_csv(index=False).encode()))


def noise(seed):
    return np.random.default_rng(seed).normal(size=ROWS)


def test_the_last_number_is_the_target_unless_another_is_named_like_one():
    assert guess(a=noise(0), b=noise(1), c=noise(2)) == ("c", ("a", "b"))
    assert guess(Price=noise(0), b=noise(1), c=noise(2)) == ("Price", ("b", "c"))
    assert guess(year=noise(0), b=noise(1)) == ("b", ("year",))


@pytest.mark.parametrize(
    "useless",
    [
        {"id": range(1, ROWS + 1)},
        {"": range(ROWS)},
        {"remark": [f"said {chr(65 + i % 26) * (i // 26 + 1)}" for i in range(ROWS)]},
        {"constant": [1] * ROWS},
        {"sparse": np.where(np.arange(ROWS) < 10, noise(5), np.nan)},
    ],
    ids=lambda columns: next(iter(columns)) or "unnamed",
)
def test_a_useless_column_is_neither_target_nor_feature(useless):
    assert guess(**useless, a=noise(0), b=noise(1)) == ("b", ("a",))
    assert guess(a=noise(0), b=noise(1), **useless) == ("b", ("a",))


def test_a_date_is_a_feature_only_where_no_number_is():
    days = pd.date_range("2024-01-01", periods=ROWS)

    assert guess(day=days, b=noise(0)) == ("b", ("day",))
    assert guess(day=days, a=noise(1), b=noise(0)) == ("b", ("a",))


def test_words_alone_give_no_target():
    assert guess(colour=["red", "blue"] * 5, size=["big", "small"] * 5) == (None, ())


def test_a_wide_table_gives_a_model_with_rows_to_spare():
    columns = {f"v{i}": noise(i) for i in range(200)}

    target, features = guess(**columns)

    fit = linreg.fit(pd.DataFrame(columns)[list(features)], columns[target])
    assert fit.standard_errors is not None


@pytest.mark.parametrize(
    ("values", "found"),
    [
        ([3, 5, -200, 4, 6, -200], ("-200", ["v"])),
        ([31, 45, 9999, 62, np.nan, 18], ("9999", ["v"])),
        ([499, 699, 999, 799, 299], None),
        ([-200, -100, 0, 100, 200], None),
        ([-999, 5], None),
        (["a", "b"], None),
    ],
)
def test_a_code_is_suspected_only_far_from_the_other_values(values, found):
    assert suspected_code(linreg.Table(pd.DataFrame({"v": values}))) == found


def test_a_lone_constant_is_chosen_so_that_the_refusal_names_it():
    assert guess(x=[1, 1, 1], y=[2, 3, 5]) == ("y", ("x",))
