"""Every optimizer, loss and batch size against a loop written the long way."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg import descend
from linreg.descent.step import step_at


def data(seed, rows=13):
    random = np.random.default_rng(seed)
    x = random.normal([3, -1], [2, 0.5], (rows, 2))
    return x, x @ [1.5, -2] + 4 + random.normal(size=rows)


def by_hand(x, y, *, alpha, iterations, w, b, standardize, convention, loss, optimizer, **rest):
    mean, spread = (x.mean(axis=0), x.std(axis=0)) if standardize else (np.zeros(2), np.ones(2))
    rows = [[1, *((row - mean) / spread)] for row in x]
    theta = [b + w * mean.sum(), w * spread[0], w * spread[1]]
    first, second, waiting, path = [0, 0, 0], [0, 0, 0], [], []
    random, size = np.random.default_rng(rest["seed"]), rest["batch_size"]
    factor = 2 if convention == "mse" else 1
    for t in range(iterations + 1):
        errors = [np.dot(row, theta) - target for row, target in zip(rows, y, strict=True)]
        value = {
            "squared": factor * sum(e * e for e in errors) / (2 * len(y)),
            "absolute": sum(map(abs, errors)) / len(y),
            "minimax": max(map(abs, errors)),
        }[loss]
        path.append([theta[0] - theta[1:] @ (mean / spread), *(theta[1:] / spread), value])
        batch = range(len(y))
        if size:
            waiting = waiting or list(random.permutation(len(y)))
            batch, waiting = waiting[:size], waiting[size:]
        if loss == "minimax":
            batch = [max(batch, key=lambda i: abs(errors[i]))]
        pulls = [factor * e if loss == "squared" else np.sign(e) for e in errors]
        rate = alpha * (1 - rest["decay"]) ** t
        for j in range(3):
            slope = sum(pulls[i] * rows[i][j] for i in batch) / len(batch)
            if optimizer == "momentum":
                slope = first[j] = 0.9 * first[j] + slope
            if optimizer == "adam":
                first[j] = 0.9 * first[j] + 0.1 * slope
                second[j] = 0.999 * second[j] + 0.001 * slope**2
                size_j = math.sqrt(second[j] / (1 - 0.999 ** (t + 1))) + 1e-8
                slope = first[j] / (1 - 0.9 ** (t + 1)) / size_j
            theta[j] -= rate * slope
    return np.array(path)


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "adam"])
@pytest.mark.parametrize("loss", ["squared", "absolute", "minimax"])
@pytest.mark.parametrize("batch_size", [None, 1, 5])
@pytest.mark.parametrize(
    ("standardize", "convention", "decay"), [(0, "mse", 0), (1, "half-mse", 0), (1, "mse", 0.02)]
)
def test_each_step_matches_a_plain_loop(
    optimizer, loss, batch_size, standardize, convention, decay
):
    settings = {
        "alpha": 0.01,
        "iterations": 40,
        "w": 0.5,
        "b": 9,
        "seed": 7,
        "optimizer": optimizer,
        "loss": loss,
        "batch_size": batch_size,
        "standardize": standardize,
        "convention": convention,
        "decay": decay,
    }
    run, expected = descend(*data(1), **settings), by_hand(*data(1), **settings)

    assert np.column_stack([run.path, run.losses]) == pytest.approx(expected, rel=1e-8, abs=1e-9)
    for iteration in (0, 13, 39):
        step = step_at(run, iteration)
        assert step.next_coefficients == pytest.approx(expected[iteration + 1, :3], rel=1e-8)


@given(st.integers(0, 999), st.integers(2040, 6000), st.sampled_from([0.0, 0.9]))
def test_leaps_land_where_single_steps_do(seed, iterations, kept):
    x, y = data(seed)
    terms, theta, velocity, path = np.column_stack([np.ones(len(y)), x]), np.zeros(3), 0, []
    for _ in range(iterations + 1):
        path.append(theta)
        velocity = kept * velocity + terms.T @ (terms @ theta - y) / len(y)
        theta = theta - 1e-4 * velocity
    run = descend(
        x, y, alpha=1e-4, iterations=iterations, optimizer="momentum" if kept else "plain"
    )

    np.testing.assert_allclose(run.path, np.array(path)[run.path.index], rtol=1e-9, atol=1e-12)


def test_tiny_steps_on_timestamps_keep_their_digits():
    x = 1.7e9 + 60 * np.arange(20.0)
    y = 5 + np.arange(20.0) / 2
    w = b = 0
    for _ in range(30):
        errors = w * x + b - y
        w, b = w - 1e-20 * np.mean(errors * x), b - 1e-20 * np.mean(errors)

    run = descend(x, y, alpha=1e-20, iterations=30)

    np.testing.assert_allclose(run.coefficients, [b, w], rtol=1e-6)


def test_the_seed_decides_the_batches(step_bonus):
    def end(seed):
        return list(
            descend(*step_bonus, alpha=1e-4, iterations=30, batch_size=4, seed=seed).coefficients
        )

    assert end(1) == end(1) != end(2)


def test_a_long_run_reports_progress_and_can_be_stopped(step_bonus):
    shares = []

    def watch(share):
        shares.append(share)
        if len(shares) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        descend(*step_bonus, alpha=0.1, iterations=1_000_000, optimizer="adam", progress=watch)
    assert 0 < shares[0] < shares[1] < 0.1
