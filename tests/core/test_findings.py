import numpy as np
import pandas as pd
import pytest

import linreg
from linreg import samples

X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
ANSCOMBE = [
    (X, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68], []),
    (X, [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74], [("curve", ())]),
    (X, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73], [("outlier", (3,))]),
    (
        [8] * 7 + [19] + [8] * 3,
        [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89],
        [("leverage", (8,))],
    ),
]


def kinds(x, y, **options):
    return [finding.kind for finding in linreg.fit(x, y, **options).findings]


@pytest.fixture
def line():
    x = np.linspace(1, 10, 200)
    return x, np.random.default_rng(0).normal(size=200)


@pytest.mark.parametrize(("x", "y", "expected"), ANSCOMBE)
def test_each_of_anscombes_sets_gets_its_own_finding(x, y, expected):
    findings = linreg.fit(pd.Series(x, range(1, 12)), y).findings

    assert [(finding.kind, finding.rows) for finding in findings] == expected


@pytest.mark.parametrize(("rows", "columns"), [(6, 1), (12, 1), (50, 1), (50, 5), (2_000, 3)])
def test_well_behaved_data_seldom_gets_an_alarm(rows, columns):
    random = np.random.default_rng(rows)
    tables = (random.normal(size=(rows, columns + 1)) for _ in range(200))

    alarms = sum(bool(kinds(table[:, 1:], table.sum(axis=1))) for table in tables)

    assert alarms <= 6


def test_a_real_but_trifling_bend_is_no_alarm():
    x, noise = np.random.default_rng(0).normal(size=(2, 200_000))

    assert kinds(x, x + 0.03 * x**2 + noise) == []


@pytest.mark.parametrize("power", [2, 3])
def test_a_curve_asks_for_the_degree_that_cures_it(line, power):
    x, noise = line
    y = (x - 5.5) ** power + noise

    [finding] = linreg.fit(x, y).findings

    assert finding.actions[0].degree == power
    assert kinds(x, y, degree=power) == []


def test_outliers_that_hide_each_other_are_all_named(line):
    x, noise = line[0][::5], line[1][::5]
    noise[[5, 14, 22, 30]] = 30

    [finding] = linreg.fit(x, x + noise).findings

    assert set(finding.actions[0].exclude) == {5, 14, 22, 30}


def test_one_wild_remote_row_is_not_taken_for_a_curve(line):
    x, noise = line

    findings = linreg.fit(np.append(x, 100), np.append(x + noise, 0)).findings

    assert [(finding.kind, finding.rows) for finding in findings] == [("outlier", (200,))]


def test_a_remote_row_that_tilts_the_line_is_named(line):
    x, noise = line

    findings = linreg.fit(np.append(x, 100), np.append(x + noise, 108)).findings

    assert [(finding.kind, finding.rows) for finding in findings] == [("influence", (200,))]


def test_a_fan_asks_for_robust_errors(line):
    x, noise = line

    assert kinds(x, x + x * noise) == ["spread"]
    assert kinds(x, x + x * noise, robust=True) == []


def test_one_remote_row_does_not_hide_a_fan():
    engel = samples.load("engel").frame

    assert kinds(engel["income"], engel["food"]) == ["outlier", "spread"]


def test_a_missing_intercept_is_not_taken_for_a_curve(line):
    x, noise = line

    assert kinds(x, 20 + x + noise, intercept=False) == ["intercept"]


def test_twin_features_are_named_but_powers_are_not(line):
    x, noise = line
    twins = pd.DataFrame({"metres": x, "feet": (x * 3.28).round(), "other": np.sin(9 * x)})

    [finding] = linreg.fit(twins, x + noise).findings

    assert (finding.columns, finding.actions[0].drop) == (("metres", "feet"), "feet")
    assert kinds(x + 2000, x + noise, degree=4) == []
