"""Uploads of every kind that a page must cope with, as (link, file)."""

import numpy as np
import pandas as pd

AWKWARD = ['![a](http://x.invalid) "q"', "=1+1", "<b>面积</b> $x$ '''\\", "intercept"]


def as_file(**columns):
    return "table.csv", pd.DataFrame(columns).to_csv(index=False).encode()


def houses(rows=40, names=("area", "city", "sold", "price")):
    random = np.random.default_rng(0)
    area, city = random.uniform(30, 150, rows).round(1), random.choice(["east", "west", "北"], rows)
    sold = pd.Timestamp(2024, 1, 1) + pd.to_timedelta(random.integers(0, 300, rows), "D")
    price = 3 * area + 40 * (city == "west") + random.normal(0, 9, rows)
    return as_file(**dict(zip(names, (area, city, sold, price.round(1)), strict=True)))


def wide(columns=200):
    values = np.random.default_rng(0).normal(size=(2 * columns, columns + 1)).round(3)
    return as_file(**{f"c{at}": column for at, column in enumerate(values.T)})


def own(y, *x):
    return f"data=own&y={y}&x={','.join(map(str, x))}"


HOURS = pd.date_range("2024-03-01 08:30", periods=30, freq="h")
KINDS = {
    "one feature": ("", None),
    "powers": ("degree=4", None),
    "no intercept": ("intercept=0", None),
    "several features": ("data=longley", None),
    "dates": ("data=co2&degree=2", None),
    "one remote row": ("data=anscombe-4", None),
    "no HC3": ("data=anscombe-4&errors=hc3", None),
    "mixed": (own(4, 1, 2, 3), houses()),
    "category": (own(4, 2), houses()),
    "category, no intercept": (own(4, 2, 1) + "&intercept=0", houses()),
    "awkward names": (own(4, 1, 2, 3), houses(names=AWKWARD)),
    "hours": (own(2, 1), as_file(at=HOURS, y=np.sin(np.arange(30)))),
    "two rows": (own(2, 1), as_file(x=[1, 2], y=[3, 7])),
    "three rows": (own(2, 1), as_file(x=[1, 2, 4], y=[3, 7, 8])),
    "perfect": (own(2, 1), as_file(x=range(9), y=range(3, 21, 2))),
    "constant target": (own(2, 1), as_file(x=[1, 2, 4, 9], y=[5] * 4)),
    "constant feature": (own(3, 1, 2), as_file(x=[1, 2, 4, 9], k=["a"] * 4, y=[5, 6, 8, 7])),
}
