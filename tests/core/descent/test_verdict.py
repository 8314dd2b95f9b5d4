"""Verdicts, suggestions and remedies, held against how runs really behave."""

from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg import descend, explain, remedies, suggest

EXACT = np.array([15.094426204520243, 2.8370049398216204])


@pytest.mark.parametrize("optimizer", ["plain", "momentum"])
@pytest.mark.parametrize("convention", ["half-mse", "mse"])
@pytest.mark.parametrize(("share", "grows"), [(0.99, False), (1.01, True)])
def test_descent_turns_unstable_at_the_predicted_rate(
    step_bonus, optimizer, convention, share, grows
):
    options = {"optimizer": optimizer, "convention": convention}
    limit = descend(*step_bonus, alpha=1, iterations=0, **options).verdict.limit
    run = descend(*step_bonus, alpha=share * limit, iterations=5_000, **options)

    assert (run.losses.iloc[-1] > run.losses.iloc[0]) == grows == (run.outcome == "diverging")


def test_divergence_is_reported_at_once_and_never_overflows(step_bonus):
    assert descend(*step_bonus, alpha=7.49e-4, iterations=1).outcome == "diverging"
    for options in ({}, {"batch_size": 1}, {"decay": 1e-6}, {"alpha": 1e300}):
        run = descend(*step_bonus, **({"alpha": 1, "iterations": 100_000} | options))
        assert run.outcome == "diverging"
        assert np.isfinite(run.path).all(axis=None)
        assert np.isfinite(run.losses).all()
        assert "before it overflows" in str(explain(run))


def test_the_iterations_needed_are_just_enough(step_bonus):
    settings = {"alpha": 1e-4, "w": 2, "b": 1}
    needed = descend(*step_bonus, **settings, iterations=500).verdict.needed
    short, enough = (descend(*step_bonus, **settings, iterations=n) for n in (needed - 1, needed))

    assert (short.outcome, enough.outcome) == ("slow", "converged")
    assert (
        max(abs(short.coefficients / EXACT - 1)) > 1e-3 >= max(abs(enough.coefficients / EXACT - 1))
    )


def test_a_coefficient_of_zero_can_be_matched():
    assert descend([1, 2, 3], [2, 4, 6], alpha=0.1, iterations=2_000).outcome == "converged"
    assert descend([1, 2, 3], [5, 5, 5], alpha=0.1, iterations=2_000).outcome == "converged"


def test_matching_coefficients_with_a_far_off_line_is_not_convergence():
    x = 1.7e9 + np.arange(10.0)
    run = descend(x, x - 1.7e9, alpha=1e-30, iterations=1, w=1.0001, b=-1.7e9)

    assert run.outcome == "slow"
    assert "cannot finish" in str(explain(run))


def test_a_tie_between_lines_is_judged_by_the_loss():
    run = descend(
        [0, 0, 1, 1], [0, 2, 0, 2], loss="absolute", alpha=0.01, iterations=5, w=0.3, b=0.7
    )

    assert run.outcome == "converged"


RUNS = [
    ("slow", {"alpha": 1e-4, "iterations": 500, "w": 2, "b": 1}),
    ("slow", {"alpha": 1e-9, "iterations": 500}),
    ("slow", {"alpha": 1e-3, "iterations": 100, "standardize": True}),
    ("slow", {"alpha": 1.99, "iterations": 100, "standardize": True}),
    ("slow", {"alpha": 1e-4, "iterations": 500, "optimizer": "momentum"}),
    ("slow", {"alpha": 1e-4, "iterations": 500, "batch_size": 1}),
    ("slow", {"alpha": 1e-3, "iterations": 300, "optimizer": "adam"}),
    ("slow", {"alpha": 1e-3, "iterations": 500, "loss": "absolute"}),
    ("slow", {"alpha": 0.1, "iterations": 300, "loss": "minimax", "standardize": True}),
    ("slow", {"alpha": 0.1, "iterations": 300, "decay": 0.2, "standardize": True}),
    ("diverging", {"alpha": 1e-3, "iterations": 1000, "convention": "mse"}),
    ("diverging", {"alpha": 2.1, "iterations": 50, "standardize": True}),
    ("diverging", {"alpha": 1.5, "iterations": 500, "standardize": True, "batch_size": 1}),
    ("diverging", {"alpha": 2.05, "iterations": 40, "decay": 1e-4, "standardize": True}),
    ("slow", {"alpha": 1e-2, "iterations": 200, "decay": 0.05}),
    ("slow", {"alpha": 1, "iterations": 1, "batch_size": 1, "standardize": True}),
    ("slow", {"alpha": 1e-16, "iterations": 500, "w": 2, "b": 1, "optimizer": "adam"}),
    ("hovering", {"alpha": 2, "iterations": 100, "standardize": True}),
    ("hovering", {"alpha": 1, "iterations": 101, "standardize": True, "convention": "mse"}),
    ("hovering", {"alpha": 0.1, "iterations": 300, "standardize": True, "batch_size": 5}),
    ("hovering", {"alpha": 10, "iterations": 500, "standardize": True, "loss": "absolute"}),
    ("hovering", {"alpha": 5, "iterations": 500, "standardize": True, "loss": "minimax"}),
    (
        "hovering",
        {"alpha": 5, "iterations": 900, "standardize": True, "optimizer": "adam", "batch_size": 5},
    ),
]


@pytest.mark.parametrize(("outcome", "settings"), RUNS)
def test_each_run_gets_its_verdict_and_remedies_that_help(step_bonus, outcome, settings):
    run = descend(*step_bonus, **settings)
    offered = remedies(run)

    assert run.outcome == outcome
    assert offered
    for remedy in offered:
        mended = descend(*step_bonus, **asdict(remedy.settings))
        assert mended.outcome != "diverging"
        assert mended.losses.iloc[-1] / mended.best_loss < run.losses.iloc[-1] / run.best_loss


@pytest.mark.parametrize(
    "settings", [{"optimizer": "adam"}, {"batch_size": 5}, {"loss": "absolute"}, {"decay": 0.1}]
)
def test_no_stable_limit_is_claimed_without_a_theory(step_bonus, settings):
    assert descend(*step_bonus, alpha=1e-4, iterations=10, **settings).verdict.limit is None


@pytest.mark.parametrize("loss", ["squared", "absolute", "minimax"])
def test_suggested_settings_converge_for_every_loss(step_bonus, loss):
    run = descend(*step_bonus, **suggest(*step_bonus, loss=loss))

    assert (run.outcome, run.settings.loss) == ("converged", loss)
    assert remedies(run) == []


@given(st.integers(0, 9999), st.integers(1, 4), st.integers(1, 3), st.booleans())
def test_suggested_settings_converge_in_any_units(seed, features, degree, intercept):
    random = np.random.default_rng(seed)
    plain = random.normal(random.uniform(-2, 2, features), 1, (60, features))
    x = plain * 10.0 ** random.integers(-8, 9, features)
    y = (plain.sum(axis=1) + random.normal(3, 1, 60)) * 10.0 ** random.integers(-8, 9)
    terms = np.column_stack(
        [np.ones(60)] * intercept + [c**k for c in x.T for k in range(1, degree + 1)]
    )
    sizes = np.linalg.norm(terms, axis=0)
    exact = np.linalg.lstsq(terms / sizes, y)[0]

    run = descend(x, y, **suggest(x, y, degree=degree, intercept=intercept))

    assert run.outcome == "converged"
    assert list(run.coefficients * sizes) == pytest.approx(
        exact, rel=1e-3, abs=1e-4 * np.linalg.norm(y)
    )


def test_momentum_is_counted_as_arrived_only_once_it_stays(step_bonus):
    settings = {"alpha": 0.1, "standardize": True, "optimizer": "momentum"}
    path = descend(*step_bonus, **settings, iterations=1_000).path
    last_miss = path.index[(abs(path / EXACT - 1) > 1e-3).any(axis=1)][-1]

    for iterations in (10, 60, 100, 1_000):
        assert (
            descend(*step_bonus, **settings, iterations=iterations).verdict.needed == last_miss + 1
        )


@pytest.mark.parametrize(
    ("settings", "says", "never"),
    [
        ({"alpha": 1e-4, "iterations": 1, "w": 2, "b": 1}, "At the end", "looks flat"),
        ({"alpha": 1e6, "iterations": 10, "optimizer": "adam"}, "too large", "valley"),
        ({"alpha": 1e-2, "iterations": 200, "decay": 0.05}, "too large", "decayed away"),
    ],
)
def test_the_explanation_names_the_real_cause(step_bonus, settings, says, never):
    told = str(explain(descend(*step_bonus, **settings)))

    assert says in told
    assert never not in told
