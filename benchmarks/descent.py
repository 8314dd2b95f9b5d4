"""Descent against the loops that people write: python -m benchmarks.descent"""

from functools import partial

import numpy as np
from sklearn.linear_model import SGDRegressor

import linreg
from benchmarks.timing import race, report


def numpy_loop(x, y, iterations):
    w, b, losses = 2.0, 1.0, []
    for _ in range(iterations):
        errors = w * x + b - y
        losses.append(errors @ errors / (2 * len(y)))
        w, b = w - 1e-4 * (errors @ x) / len(y), b - 1e-4 * errors.sum() / len(y)


def partial_fits(x, y, iterations):
    model = SGDRegressor(penalty=None, learning_rate="constant", eta0=1e-4)
    for step in range(iterations):
        row = slice(step % len(y), step % len(y) + 1)
        model.partial_fit(x[row, None], y[row])


def ours(x, y, iterations, **options):
    run = linreg.descend(x, y, alpha=1e-4, iterations=iterations, w=2, b=1, **options)
    return run.outcome, run.losses


def main():
    random = np.random.default_rng(0)
    for rows, iterations, peer, options, target, rounds in [
        (50, 500, numpy_loop, {}, 1, 51),
        (50, 200_000, numpy_loop, {}, 100, 5),
        (1_000_000, 1_000, numpy_loop, {}, 100, 3),
        (50, 2_000, partial_fits, {"batch_size": 1}, 10, 5),
    ]:
        x = random.uniform(0, 100, rows)
        job = x, 3 * x + random.normal(15, 30, rows), iterations
        seconds = race(partial(ours, *job, **options), partial(peer, *job), rounds=rounds)
        report(f"{rows:,} rows, {iterations:,} iterations, {peer.__name__}", *seconds, target)


if __name__ == "__main__":
    main()
