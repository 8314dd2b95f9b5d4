"""Mistakes planted in a learner's loop are found again."""

import numpy as np
import pytest

from linreg import InputError, find_mistakes
from linreg.descent.mistakes import CANDIDATES

TUTORIAL = {"alpha": 1e-4, "iterations": 500, "w": 2, "b": 1}


def learners_code(x, y, mistakes, *, alpha, iterations, w, b, convention):
    if "standardized_units" in mistakes:
        x = (x - x.mean()) / x.std()
    if "broadcast_shapes" in mistakes:
        x = x[:, None]
    doubled = (convention == "mse") != ("other_convention" in mistakes)
    factor = (2 if doubled else 1) * (len(y) if "sum_not_mean" in mistakes else 1)
    sign = 1 if "added_gradient" in mistakes else -1

    def gradients():
        error = w * x + b - y
        dw = np.mean(error if "missing_x_factor" in mistakes else error * x)
        return (np.mean(error), dw) if "swapped_gradients" in mistakes else (dw, np.mean(error))

    for _ in range(iterations):
        dw, db = gradients()
        w += sign * alpha * factor * dw
        if "sequential_update" in mistakes:
            dw, db = gradients()
        if "frozen_intercept" not in mistakes:
            b += sign * alpha * factor * db
    return w, b


def test_the_published_line_is_two_mistakes(step_bonus):
    [match] = find_mistakes(*step_bonus, **TUTORIAL, got_w="2.40", got_b="36.96")

    assert match.mistakes == {"swapped_gradients", "sequential_update"}
    assert list(match.path.loc[500]) == pytest.approx([36.9632460309, 2.4045123099], abs=1e-10)


def test_right_code_comes_first(step_bonus):
    assert find_mistakes(*step_bonus, **TUTORIAL, got_w="3.06", got_b=1.23)[0].mistakes == set()


@pytest.mark.parametrize(("seed", "planted"), list(enumerate(CANDIDATES)))
def test_planted_mistakes_are_found(seed, planted):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 4, 20)
    y = 2 * x + random.normal(3, 1, 20)
    convention = ["mse", "half-mse"][seed % 2]
    settings = {"alpha": 0.002, "iterations": 60, "w": 0.3, "b": -1, "convention": convention}
    w, b = learners_code(x, y, planted, **settings)

    found = find_mistakes(x, y, **settings, got_w=f"{w:.5f}", got_b=f"{b:.5f}")

    assert planted in [match.mistakes for match in found]
    assert find_mistakes(x, y, **settings, got_w=f"{w + 0.0123:.5f}", got_b=f"{b:.5f}") == []


def test_nan_matches_the_replays_that_overflow(step_bonus):
    def suspects(alpha):
        found = find_mistakes(*step_bonus, alpha=alpha, iterations=500, got_w="NaN", got_b="nan")
        return [match.mistakes for match in found]

    assert set() in suspects(0.01)
    assert set() not in suspects(1e-4)
    assert {"sum_not_mean"} in suspects(1e-4)


@pytest.mark.parametrize("typed", ["", "two", "__import__('os')", "1,5", "sNaN"])
def test_a_result_that_is_no_number_is_refused(step_bonus, typed):
    with pytest.raises(InputError, match="must be a number"):
        find_mistakes(*step_bonus, **TUTORIAL, got_w=typed, got_b="1")


def test_standardizing_with_pandas_is_found_too(step_bonus):
    settings = {"alpha": 0.1, "iterations": 500, "w": 0, "b": 0, "convention": "half-mse"}
    x, y = step_bonus[0]["steps"], step_bonus[1]
    w, b = learners_code((x - x.mean()) / x.std(), y, set(), **settings)

    found = find_mistakes(x, y, **settings, got_w=f"[{w:.4f}]", got_b=f"{b:.4f}")

    assert found[0].mistakes == {"standardized_units"}
