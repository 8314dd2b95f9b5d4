"""Descent against the published and worked-out reference values."""

import numpy as np
import pytest

from linreg import InputError, descend, explain, read_table, suggest
from linreg.descent.step import step_at
from linreg.descent.theory import good_rate

TUTORIAL = {"alpha": 1e-4, "w": 2, "b": 1}


@pytest.mark.parametrize(
    ("iterations", "w", "b", "loss"),
    [
        (0, 2, 1, 1995.28),
        (1, 2.284558, 1.005032, 1293.492764841567),
        (500, 3.0617581367569113, 1.2258796205574525, 478.5059284978042),
        (20_000, 2.962556049708748, 7.347210859507064, 458.7453937024913),
        (200_000, 2.8375863659042153, 15.05854891858374, 449.78217059558267),
    ],
)
def test_the_tutorial_run(step_bonus, iterations, w, b, loss):
    run = descend(*step_bonus, **TUTORIAL, iterations=iterations)

    assert run.coefficients.to_dict() == pytest.approx({"intercept": b, "steps": w}, rel=1e-12)
    assert run.losses[iterations] == pytest.approx(loss, rel=1e-12)
    assert run.outcome == "slow"


def test_the_theory_of_step_bonus(step_bonus):
    run = descend(*step_bonus, **TUTORIAL, iterations=500)

    assert run.problem.curvatures == pytest.approx([2671.62, 0.298606], rel=2e-6)
    assert run.verdict.limit == pytest.approx(7.486091e-4, rel=1e-6)
    assert good_rate(run.problem, run.settings) == 3e-4
    assert run.best_loss == pytest.approx(449.7819783654665, rel=1e-13)
    assert step_at(run, 0).gradient == pytest.approx([-50.32, -2845.58], rel=1e-12)
    assert "looks flat, but b is 1.23 and the best value is 15.09" in str(explain(run))


@pytest.mark.parametrize(
    ("file", "settings", "published", "tolerance"),
    [
        ("ex1data1.txt", {"alpha": 0.01, "iterations": 1500}, [-3.6303, 1.1664], 5e-5),
        (
            "gradient_descent_data.csv",
            {"alpha": 1e-4, "iterations": 1000, "convention": "mse"},
            [0.0889365199374, 1.47774408519],
            5e-12,
        ),
    ],
)
def test_published_runs(shared, file, settings, published, tolerance):
    frame = read_table(shared / "data" / "real" / file).frame
    run = descend(frame.iloc[:, 0], frame.iloc[:, 1], **settings)

    assert list(run.coefficients) == pytest.approx(published, abs=tolerance)
    assert run.outcome == "slow"


def test_a_long_run_keeps_its_first_thousand_iterations_and_its_last(step_bonus):
    run = descend(*step_bonus, **TUTORIAL, iterations=9_999_999)

    assert list(run.path.index[:1001]) == list(range(1001))
    assert run.path.index[-1] == 9_999_999
    assert list(run.coefficients) == pytest.approx([15.094426204520243, 2.8370049398216204], 1e-13)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        *[({"alpha": alpha}, "learning rate") for alpha in (0, -1, np.nan, np.inf, "0.1", None)],
        *[({"iterations": count}, "iterations") for count in (-1, 2.5, 10_000_001, "9", np.nan)],
        ({"w": np.nan}, "starting w"),
        ({"w": [1, 2]}, "w has 2 values"),
        ({"w": 1e200}, "too large"),
        ({"b": 1e200, "loss": "absolute"}, "too large"),
        ({"w": 10**400}, "starting w"),
        ({"standardize": "0"}, "True or False"),
        ({"intercept": None}, "True or False"),
        ({"b": "one"}, "starting b"),
        ({"convention": "rmse"}, "half-mse"),
        ({"optimizer": "newton"}, "adam"),
        ({"loss": "huber"}, "minimax"),
        ({"batch_size": 0}, "batch"),
        ({"decay": 1}, "decay"),
        ({"optimizer": "adam", "iterations": 10_000_000}, "budget"),
    ],
)
def test_bad_settings_are_named(step_bonus, change, named):
    with pytest.raises(InputError, match=named):
        descend(*step_bonus, **({"alpha": 0.1, "iterations": 10} | change))


@pytest.mark.parametrize(
    ("x", "y", "named"), [([3, 3, 3], [1, 2, 3], "never changes"), ([1], [2], "Too few")]
)
def test_data_without_a_slope_is_refused(x, y, named):
    with pytest.raises(InputError, match=named):
        descend(x, y, alpha=0.1, iterations=10)
    with pytest.raises(InputError, match=named):
        suggest(x, y)
