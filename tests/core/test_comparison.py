import itertools

import numpy as np
import pytest

from linreg import descend
from linreg.comparison import fits_by_degree, grid_effort, rate_sweep


def test_each_swept_rate_converges_at_its_count_and_not_before(step_bonus):
    run = descend(*step_bonus, alpha=0.1, iterations=1, standardize=True)
    swept = rate_sweep(run.problem, run.settings)

    assert len(swept) > 10
    for alpha, count in swept.items():
        runs = (
            descend(*step_bonus, alpha=alpha, iterations=n, standardize=True)
            for n in (count - 1, count)
        )
        assert [run.outcome for run in runs] == ["slow", "converged"]


def test_the_grid_finds_what_trying_every_pair_does(step_bonus):
    x, y = step_bonus[0]["steps"], step_bonus[1]
    exact = np.polyval(np.polyfit(x, y, 1), x)
    pairs = itertools.product(np.linspace(-9, 9, 9), np.linspace(-200, 200, 9))
    effort = grid_effort(descend(x, y, alpha=1e-4, iterations=1).problem)

    assert effort.gap[2] == pytest.approx(
        min(np.sqrt(np.mean((w * x + b - exact) ** 2)) for w, b in pairs)
    )
    assert effort.work[2] == 81 * 100


def test_degrees_stop_where_the_data_has_no_more_to_give():
    fits = fits_by_degree([1, 2, 3, 1, 2, 3], [1, 4, 8, 2, 3, 9])

    assert [fit.design.degree for fit in fits] == [1, 2]
