from dataclasses import replace

import numpy as np
import pytest
from statsmodels import datasets

import linreg
from linreg import samples


def fit_of(table, **options):
    return linreg.fit(table.frame.iloc[:, :-1], table.frame.iloc[:, -1], **options)


@pytest.mark.parametrize(
    ("name", "source"),
    [("engel", datasets.engel), ("stack-loss", datasets.stackloss), ("longley", datasets.longley)],
)
def test_a_real_sample_holds_the_published_values(name, source):
    ours, theirs = samples.load(name).frame, source.load_pandas().data

    def columns(frame):
        return sorted(frame.to_numpy(float).T.tolist())

    np.testing.assert_allclose(columns(ours), columns(theirs), rtol=1e-5)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_sets_share_one_line(number):
    fit = fit_of(samples.load(f"anscombe-{number}"))

    assert [*fit.coefficients, fit.r_squared] == pytest.approx([3, 0.5, 0.667], abs=0.003)


def test_the_co2_trend_bends():
    table = samples.load("co2")

    assert fit_of(table, degree=2).loo_rmse < 0.85 * fit_of(table).loo_rmse


def test_a_recipe_without_noise_gives_its_formula_back():
    recipe = samples.Recipe(noise=0, features=2, scale=10)
    curved = samples.generate(samples.Recipe(noise=0, curve=0.5))

    assert list(fit_of(samples.generate(recipe)).coefficients) == pytest.approx([5, 0.2, 0.02])
    assert list(fit_of(curved, degree=2).coefficients) == pytest.approx([17.5, -3, 0.5])


def test_outliers_lift_that_many_rows_and_leave_the_rest():
    plain = samples.Recipe()

    lift = samples.generate(replace(plain, outliers=3)).frame - samples.generate(plain).frame

    assert (lift != 0).sum().to_dict() == {"x": 0, "y": 3}


def test_a_seed_gives_the_same_rows_in_every_release():
    assert samples.generate(samples.Recipe()).frame.iloc[0].tolist() == [5.488, 13.6457]
    assert samples.generate(samples.Recipe(draw=1)).frame.iloc[0, 0] == 4.17


@pytest.mark.parametrize("bad", [{"size": 10**9}, {"size": 3.5}, {"noise": np.nan}, {"curve": 2}])
def test_a_recipe_out_of_range_is_refused(bad):
    with pytest.raises(linreg.InputError, match=next(iter(bad))):
        samples.Recipe(**bad)
