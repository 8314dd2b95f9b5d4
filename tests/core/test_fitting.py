"""Inference, diagnostics and prediction against statsmodels and against refitting."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg
from linreg import checks


@pytest.fixture
def houses():
    random = np.random.default_rng(0)
    area, age = random.uniform(30, 150, 60), random.uniform(0, 40, 60)
    x = pd.DataFrame({"area": area, "age": age + area / 5, "city": random.choice(list("abc"), 60)})
    y = 20 + 3 * area - age + 15 * (x.city == "b") + random.normal(0, area / 5)
    return x, y


def raw_terms(x, intercept=True):
    terms = pd.get_dummies(x, drop_first=intercept, dtype=float)
    return sm.add_constant(terms) if intercept else terms


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("robust", [False, True])
def test_inference_agrees_with_statsmodels(houses, intercept, robust):
    x, y = houses[0] if intercept else houses[0][["area", "age"]], houses[1]
    terms = raw_terms(x, intercept)
    peer = sm.OLS(y, terms).fit(cov_type="HC3" if robust else "nonrobust", use_t=True)

    fit = linreg.fit(x, y, intercept=intercept, robust=robust, confidence=0.9)

    expected = [peer.params, peer.bse, peer.tvalues, peer.pvalues, *peer.conf_int(0.1).T.values]
    assert_allclose(fit.table.T, expected, rtol=1e-8)
    assert_allclose(fit.inference.f_test, [peer.fvalue, peer.f_pvalue], rtol=1e-8)
    assert_allclose([fit.r_squared, fit.adjusted_r_squared], [peer.rsquared, peer.rsquared_adj])
    assert fit.rmse == pytest.approx(np.sqrt(peer.ssr / len(y)))
    assert any("uncentred" in str(note) for note in fit.notes) != intercept
    ours = fit.predict(x)[["prediction", "mean_lower", "mean_upper", "lower", "upper"]]
    assert_allclose(ours, peer.get_prediction(terms).summary_frame(0.1).drop(columns="mean_se"))


def test_diagnostics_agree_with_statsmodels(houses):
    x, y = houses
    terms = raw_terms(x)
    peer = sm.OLS(y, terms).fit()
    influence = peer.get_influence()

    ours = linreg.fit(x, y).diagnostics

    assert_allclose(ours.leverage, influence.hat_matrix_diag)
    assert_allclose(ours.studentized, influence.resid_studentized_external)
    assert_allclose(ours.cooks_distance, influence.cooks_distance[0])
    inflation = [variance_inflation_factor(terms.values, at) for at in range(1, 5)]
    assert_allclose(ours.variance_inflation, inflation)
    assert_allclose([ours.feature_inflation[0], ours.feature_inflation[1]], inflation[:2])
    assert_allclose(checks.uneven_spread(ours)[:2], het_breuschpagan(peer.resid, terms)[:2])
    with_square = sm.OLS(y, terms.assign(square=x.area**2)).fit()
    assert checks.missing_terms(ours)[0].p == pytest.approx(with_square.pvalues["square"])


def test_the_spread_check_brings_its_own_constant(houses):
    x, y = houses[0][["area", "age"]], houses[1]
    fit = linreg.fit(x, y, intercept=False)

    expected = het_breuschpagan(fit.residuals, sm.add_constant(x))[:2]

    assert_allclose(checks.uneven_spread(fit.diagnostics)[:2], expected)


def test_leave_one_out_error_is_that_of_refitting(houses):
    x, y = houses
    misses = [
        y[i] - linreg.fit(x.drop(i), y.drop(i), degree=2).predict(x.loc[[i]]).prediction[i]
        for i in x.index
    ]

    fit = linreg.fit(x, y, degree=2)

    assert fit.loo_rmse**2 == pytest.approx(np.mean(np.square(misses)))
    assert fit.mean_loo_rmse**2 == pytest.approx(
        np.mean([(y[i] - y.drop(i).mean()) ** 2 for i in x.index])
    )


def test_importance_is_by_feature_and_free_of_units(houses):
    x, y = houses
    fit = linreg.fit(x, y, degree=2)
    converted = x.assign(area=x.area * 1e6, age=x.age + 1990, city=x.city.replace("a", "z"))

    pd.testing.assert_frame_equal(
        linreg.fit(converted, y / 1e3, degree=2).importance, fit.importance
    )
    for name in x:
        without = linreg.fit(x.drop(columns=name), y, degree=2)
        assert fit.importance.unique_share[name] == pytest.approx(fit.r_squared - without.r_squared)


def test_importance_is_the_standardized_slope_and_doubts_twins(houses):
    x, y = houses

    fit = linreg.fit(x.assign(rooms=(x.area / 20).round()), y)

    assert fit.importance.importance["age"] == pytest.approx(
        -fit.coefficients["age"] * x.age.std() / y.std()
    )
    assert set(fit.importance.query("not reliable").index) == {"area", "rooms"}


@pytest.mark.parametrize(
    ("x", "y", "options", "reason"),
    [
        ([1, 2], [3, 7], {}, "as many coefficients as rows"),
        ([1, 2, 3], [3, 7, 8], {"loss": "minimax"}, "not given for this criterion"),
        ([1, 1, 1, 5], [3, 7, 8, 2], {"robust": True}, "HC3 standard errors do not exist"),
    ],
)
def test_invalid_statistics_are_withheld_with_the_reason(x, y, options, reason):
    fit = linreg.fit(x, y, **options)

    assert fit.standard_errors is fit.inference is fit.loo_rmse is None
    assert list(fit.table) == ["coefficient"]
    assert fit.predict([2]).lower.isna().all()
    assert any(reason in str(note) for note in fit.notes)


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("start", [0, 1990, 1.7e9])
def test_a_perfect_fit_has_no_t_p_or_f(start, robust):
    x = start + np.arange(20) / 10

    fit = linreg.fit(x, 0.3 * np.arange(20) - 0.7, robust=robust)

    assert fit.standard_errors.tolist() == [0, 0]
    assert (fit.r_squared, fit.rmse, fit.inference.f_test, fit.findings) == (1, 0, None, ())
    assert {"t", "p"}.isdisjoint(fit.table)


def test_a_constant_target_has_no_r_squared():
    fit = linreg.fit([1, 2, 4], [0.1, 0.1, 0.1])

    assert fit.coefficients.tolist() == [0.1, 0]
    assert fit.r_squared is None
    assert any("no R²" in str(note) for note in fit.notes)


def test_unusable_rows_keep_their_place_and_say_why(houses):
    new = pd.DataFrame(
        {
            "city": ["b", "x", None, "a", "a"],
            "age": [30, 30, None, "old", 30],
            "area": [80] * 4 + [1e308],
        },
        index=[9, 3, 3, 1, 0],
    )

    result = linreg.fit(*houses).predict(new)

    assert list(result.index) == [9, 3, 3, 1, 0]
    assert result.prediction.notna().tolist() == [True, False, False, False, False]
    assert result.note.tolist() == [
        "",
        "The fit has never seen city = x.",
        "age is missing. city is missing.",
        "age must be a number, not old.",
        "The values are too far outside the data to compute with.",
    ]


def test_extrapolation_includes_combinations_that_never_occur():
    random = np.random.default_rng(0)
    x = np.linspace(0, 10, 50)[:, None] + random.normal(0, 0.2, (50, 2))
    fit = linreg.fit(x, random.normal(size=50))

    assert fit.predict([[5, 5], [12, 12], [1, 9]]).extrapolated.tolist() == [False, True, True]
    assert not fit.predict(x).extrapolated.any()


def test_one_new_row_in_any_form(houses):
    x, y = houses
    fit = linreg.fit(x, y)

    for row in (x.iloc[0], x.iloc[0].to_dict(), x.iloc[0].tolist(), x.iloc[:1, ::-1]):
        assert fit.predict(row).prediction.tolist() == pytest.approx([fit.fitted[0]])
    assert fit.predict(x.iloc[:0]).empty
    with pytest.raises(linreg.InputError, match="need these columns: age"):
        fit.predict(x.rename(columns={"age": "years"}))


def test_dates_are_predicted_from_dates_and_never_from_bare_numbers():
    fit = linreg.fit(pd.date_range("2024-01-01", periods=3), [10, 12, 14])

    assert fit.predict(["2024-01-11"]).prediction[0] == pytest.approx(30)
    assert "must be a date" in fit.predict([2024]).note[0]


def test_a_confidence_in_percent_is_refused():
    with pytest.raises(linreg.InputError, match="between 0 and 1"):
        linreg.fit([1, 2, 3], [1, 2, 4], confidence=95)
