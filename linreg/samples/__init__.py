"""Small tables that each teach something, and a seeded generator of more."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from linreg.errors import InputError, Note, whole_number
from linreg.reading import Table, read_table


@dataclass(frozen=True)
class Sample:
    """A table whose last column is the target and whose other columns are the features."""

    title: Note
    teaches: Note
    credit: str = ""


ANSCOMBE = "F. J. Anscombe, Graphs in Statistical Analysis (1973)"
SAMPLES = {
    "step-bonus": Sample(
        Note("Steps and bonus"),
        Note("A company pays a bonus for walking. Raw steps make the bowl a long narrow valley."),
    ),
    "engel": Sample(
        Note("Income and food (Engel)"),
        Note("Richer households spend more on food, and differ more: the spread is uneven."),
        "E. Engel (1857), via R. Koenker and G. Bassett (1982). Public domain",
    ),
    "stack-loss": Sample(
        Note("Stack loss"),
        Note("Three features and a few odd days at a chemical plant, so the criteria disagree."),
        "K. A. Brownlee (1965). Public domain",
    ),
    "longley": Sample(
        Note("Employment (Longley)"),
        Note("Six features that rise together: descent crawls, and the weights are uncertain."),
        "J. W. Longley (1967). Public domain",
    ),
    "co2": Sample(
        Note("Mauna Loa CO₂"),
        Note("Monthly means against the date. The trend bends, so try degree 2."),
        "C. D. Keeling and T. P. Whorf, Scripps Institution of Oceanography. Public domain",
    ),
    "anscombe-1": Sample(
        Note("Anscombe 1: a line"),
        Note("Four sets share one best line. This is the only one that it suits."),
        ANSCOMBE,
    ),
    "anscombe-2": Sample(
        Note("Anscombe 2: a curve"), Note("The same line, through points that curve."), ANSCOMBE
    ),
    "anscombe-3": Sample(
        Note("Anscombe 3: an outlier"), Note("The same line, tilted by one stray row."), ANSCOMBE
    ),
    "anscombe-4": Sample(
        Note("Anscombe 4: one far row"), Note("The same line, decided by a single row."), ANSCOMBE
    ),
}


def load(name: str) -> Table:
    """Return one of `SAMPLES`.

    >>> load("step-bonus").frame.shape
    (50, 2)
    """
    return read_table(Path(__file__).with_name(f"{name}.csv"), encoding="utf-8")


RANGES = {
    "size": (3, 100_000),
    "noise": (0.0, 10.0),
    "curve": (-1.0, 1.0),
    "outliers": (0, 20),
    "features": (1, 5),
    "scale": (1, 1_000),
    "draw": (0, 9_999),
}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """y = 5 + 2·Σuⱼ + curve·(u₁ - 5)² + noise, with each uⱼ uniform from 0 to 10.

    Feature j is uⱼ·scaleʲ. Outliers are lifted by 30, and `draw` is the seed.
    """

    size: int = 100
    noise: float = 2.0
    curve: float = 0.0
    outliers: int = 0
    features: int = 1
    scale: int = 1
    draw: int = 0

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if isinstance(low, int):
                object.__setattr__(self, name, whole_number(name, value, low, int(high)))
            elif not low <= value <= high:
                raise InputError(
                    "{setting} must be from {low:g} to {high:g}, not {value}.",
                    setting=name,
                    low=low,
                    high=high,
                    value=str(value),
                )


def generate(recipe: Recipe) -> Table:
    """Return made-up data. Equal recipes give equal tables, in every release."""
    # Unlike Generator, RandomState promises the same stream in every version of NumPy.
    random = np.random.RandomState(recipe.draw)
    plain = random.uniform(0, 10, (recipe.size, recipe.features)).round(3)
    y = 5 + 2 * plain.sum(axis=1) + recipe.curve * (plain[:, 0] - 5) ** 2
    y += recipe.noise * random.normal(size=recipe.size)
    y[: recipe.outliers] += 30
    names = ["x"] if recipe.features == 1 else [f"x{j + 1}" for j in range(recipe.features)]
    scales = float(recipe.scale) ** np.arange(1, recipe.features + 1)
    return Table(pd.DataFrame((plain * scales).round(3), columns=names).assign(y=y.round(6)))
