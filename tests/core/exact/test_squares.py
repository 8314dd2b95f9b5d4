"""Least squares against the normal equations, solved to 150 digits."""

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg
from linreg.design import Design, build_design
from linreg.exact import solve


def truth(x, y, degree=1, intercept=True):
    """Return the coefficients and standard errors, with sums taken in whole numbers of 2⁻²⁰⁰."""
    columns = [[int(v * 2.0**200) for v in column] for column in np.atleast_2d(x.T)]
    terms = [([1] * len(y), 0)] * intercept
    terms += [([v**k for v in column], k) for column in columns for k in range(1, degree + 1)]
    terms.append(([int(v * 2.0**200) for v in y], 1))
    values = np.array([term for term, _ in terms], dtype=object)
    with mpmath.workdps(300):
        units = mpmath.diag([mpmath.ldexp(1, -200 * power) for _, power in terms])
        gram = units * mpmath.matrix((values @ values.T).tolist()) * units
        last = len(terms) - 1
        sizes = mpmath.diag([1 / mpmath.sqrt(gram[i, i]) for i in range(last)])
        inverse = sizes * (sizes * gram[:last, :last] * sizes) ** -1 * sizes
        best = inverse * gram[:last, last]
        variance = (gram[last, last] - (gram[last, :last] * best)[0]) / (len(y) - last)
        errors = [mpmath.sqrt(abs(variance) * inverse[i, i]) for i in range(last)]
        return [float(value) for value in best], [float(value) for value in errors]


def assert_thirteen_digits(x, y, **model):
    fit = linreg.fit(x, y, **model)
    coefficients, errors = truth(x, y, **model)

    np.testing.assert_allclose(fit.coefficients, coefficients, rtol=1e-13)
    np.testing.assert_allclose(fit.standard_errors, errors, rtol=1e-13)


@given(
    seed=st.integers(0, 2**32),
    place=st.sampled_from([(0, 1), (1950, 70), (1.7e9, 1e5), (1e-9, 1e-9), (-5, 10)]),
    degree=st.integers(1, 10),
    noise=st.sampled_from([1e-8, 1e-3, 1, 1e4]),
)
def test_powers_of_years_timestamps_and_tiny_units(seed, place, degree, noise):
    random = np.random.default_rng(seed)
    u = random.random(40)
    y = 7 + np.sin(3 * u) + noise * random.normal(size=40)

    assert_thirteen_digits(place[0] + place[1] * u, y, degree=degree)


@given(
    seed=st.integers(0, 2**32),
    columns=st.integers(2, 6),
    apart=st.sampled_from([1, 1e-2, 1e-5, 1e-9]),
    intercept=st.booleans(),
)
def test_nearly_collinear_features_in_mixed_units(seed, columns, apart, intercept):
    random = np.random.default_rng(seed)
    x = random.normal(3, size=(30, 1)) + apart * random.normal(size=(30, columns))
    y = x.sum(axis=1) + random.normal(size=30)

    assert_thirteen_digits(x * 10.0 ** random.integers(-8, 9, columns), y, intercept=intercept)


@pytest.mark.parametrize(
    ("apart", "noise", "wild"), [(9, 1, 1), (0.1, 1, 1), (1e-3, 1e-6, 1), (1e-7, 1, 1), (1, 1, 1e7)]
)
def test_tall_tables_keep_their_digits(apart, noise, wild):
    random = np.random.default_rng(0)
    x = 1000 + random.normal(size=(25_000, 1)) + apart * random.normal(size=(25_000, 2))
    x[1234] *= wild

    assert_thirteen_digits(x, x @ [2, -3] + noise * random.normal(size=len(x)))


def test_an_exact_zero_comes_out_as_zero():
    years = np.arange(1990.0, 2020)

    assert linreg.fit(years, 3 * years**2, degree=3).coefficients.tolist() == [0, 0, 3, 0]


def test_ordinary_data_is_solved_once_and_without_the_rows(monkeypatch):
    x = np.arange(50.0)
    design = build_design(x, 15 + 3 * x + 9 * np.sin(x))
    monkeypatch.delattr(Design, "slices")

    assert solve(design, "squared") is solve(design, "squared")
