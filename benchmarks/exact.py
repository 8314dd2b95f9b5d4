"""Time the exact fits against their peers, from raw arrays and with every input check.

Run as `python -m benchmarks.exact`.
"""

import tracemalloc
from collections.abc import Iterator

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.optimize import linprog
from sklearn.linear_model import LinearRegression

import linreg
from benchmarks.timing import race, report
from linreg.arrays import Matrix, Vector

MEMORY_TARGET = 2


def sample(rows: int, columns: int, noise: float = 1) -> tuple[Matrix, Vector]:
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, columns))
    return x, 3 + x @ random.normal(size=columns) + noise * random.normal(size=rows)


def tall_tables() -> Iterator[tuple[str, Matrix | pd.DataFrame, Vector]]:
    x, y = sample(1_000_000, 20)
    yield "array", x, y
    yield "DataFrame", pd.DataFrame(x), y
    yield "correlated, far from 0", 100 + x + 3 * x[:, :1], y
    yield "little noise", *sample(1_000_000, 20, noise=0.01)


def least_squares(name: str, x: Matrix | pd.DataFrame, y: Vector) -> None:
    with_ones = sm.add_constant(x)
    ours, sklearn, statsmodels = race(
        lambda: linreg.fit(x, y).standard_errors,
        lambda: LinearRegression().fit(x, y),
        lambda: sm.OLS(y, with_ones).fit().bse,
    )
    report(f"Least squares ({name}), against scikit-learn", ours, sklearn, 2)
    report(f"Least squares ({name}), against statsmodels", ours, statsmodels, 5)
    tracemalloc.start()
    linreg.fit(x, y).standard_errors  # noqa: B018
    share = tracemalloc.get_traced_memory()[1] / (np.asarray(x).nbytes + y.nbytes)
    tracemalloc.stop()
    print(f"Least squares ({name}), extra memory: {share:.2f}× the input (limit {MEMORY_TARGET}×)")


def whole_minimax_program(with_ones: Matrix, y: Vector) -> Vector:
    rows = np.column_stack([np.vstack([with_ones, -with_ones]), np.full(2 * len(y), -1)])
    cost = np.append(np.zeros(with_ones.shape[1]), 1)
    return linprog(cost, A_ub=rows, b_ub=np.append(y, -y), bounds=(None, None)).x[:-1]


def other_criteria() -> None:
    x, y = sample(100_000, 5)
    with_ones = sm.add_constant(x)
    absolute = race(
        lambda: linreg.fit(x, y, loss="absolute"), lambda: sm.QuantReg(y, with_ones).fit(q=0.5)
    )
    report("Absolute loss, against statsmodels' QuantReg", *absolute, 2)
    minimax = race(
        lambda: linreg.fit(x, y, loss="minimax"), lambda: whole_minimax_program(with_ones, y)
    )
    report("Minimax, against the whole program in HiGHS", *minimax, 10)


if __name__ == "__main__":
    other_criteria()
    for table in tall_tables():
        least_squares(*table)
