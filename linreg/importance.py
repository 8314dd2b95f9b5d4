"""How much each feature matters, whatever its units and however many terms it has."""

import math

import numpy as np
import pandas as pd

from linreg.arrays import Vector
from linreg.design import Design
from linreg.design.features import fill_terms
from linreg.diagnostics import Diagnostics

# Past this variance inflation, the other features explain over 80% of a feature.
RELIABLE = 5


def importance(diagnostics: Diagnostics, working: Vector) -> pd.DataFrame:
    """Return one row for each feature, the most important first.

    `importance` is the standard deviation of the feature's part of ŷ, over that of y: for a single
    term, the size of its standardized coefficient. `unique_share` is the R² that least squares
    loses without the feature.
    """
    design = diagnostics.design
    y_spread = float((design.y - design.offset).std()) or math.inf
    total = math.hypot(diagnostics.explained_length, diagnostics.residual_length) or math.inf
    groups = design.groups.values()
    table = pd.DataFrame(
        {
            "importance": [_part(design, terms, working).std() / y_spread for terms in groups],
            "unique_share": [(_unique_length(design, terms) / total) ** 2 for terms in groups],
            "inflation": list(diagnostics.feature_inflation.values()),
        },
        index=[design.features[at].name for at in design.groups],
    )
    table["reliable"] = table["inflation"] <= RELIABLE
    return table.sort_values("importance", ascending=False, kind="stable")


def _part(design: Design, terms: list[int], working: Vector) -> Vector:
    part, column = np.zeros(len(design.y)), np.empty((1, len(design.y)))
    for at in terms:
        fill_terms(column, [design.terms[at]], design.features, design.values)
        part += working[at] * column[0]
    return part


def _unique_length(design: Design, terms: list[int]) -> float:
    """Return the length of ŷ along what only these terms can reach: their rows of R⁻¹."""
    directions = np.linalg.qr(design.inverse_factor[terms].T).Q
    return math.hypot(*design.factor[:-1, -1] @ directions)
