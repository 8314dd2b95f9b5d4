"""Everything that decides a run."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg import limits
from linreg.descent.rules import OPTIMIZERS
from linreg.errors import InputError, is_finite, one_of, whole_number, yes_or_no
from linreg.losses import LOSSES

# Each convention's J, as a multiple of (1/2m) Σ(ŷ - y)².
CONVENTIONS = {"half-mse": 1, "mse": 2}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Plain values that check themselves: equal settings give equal runs.

    `w` and `b` are in the data's own units. The rate at iteration t is alpha·(1 - decay)ᵗ.
    """

    alpha: float
    iterations: int
    w: float | tuple[float, ...] = 0.0
    b: float = 0.0
    standardize: bool = False
    convention: str = "half-mse"
    loss: str = "squared"
    optimizer: str = "plain"
    batch_size: int | None = None
    seed: int = 0
    decay: float = 0.0

    def __post_init__(self) -> None:
        if not (is_finite(self.alpha) and self.alpha > 0):
            raise InputError(
                "The learning rate must be a number above 0, not {alpha}. Try 0.1.",
                alpha=str(self.alpha),
            )
        if not (is_finite(self.decay) and 0 <= self.decay < 1):
            raise InputError(
                "The decay must be at least 0 and below 1, not {decay}. Try 0.01.",
                decay=str(self.decay),
            )
        one_of("convention", self.convention, CONVENTIONS)
        one_of("loss", self.loss, LOSSES)
        one_of("optimizer", self.optimizer, OPTIMIZERS)
        weights = tuple(_finite("w", w) for w in np.ravel(np.asarray(self.w, dtype=object)))
        plain_values = {
            "alpha": float(self.alpha),
            "decay": float(self.decay),
            "iterations": whole_number("iterations", self.iterations, 0, limits.ITERATIONS),
            "w": weights[0] if len(weights) == 1 else weights,
            "b": _finite("b", self.b),
            "standardize": yes_or_no("standardize", self.standardize),
            "seed": whole_number("seed", self.seed, 0, 2**32 - 1),
        }
        if self.batch_size is not None:
            plain_values["batch_size"] = whole_number("batch", self.batch_size, 1, limits.CELLS)
        for name, value in plain_values.items():
            object.__setattr__(self, name, value)

    @property
    def scale(self) -> int:
        """What the convention multiplies the loss and its gradient by."""
        return CONVENTIONS[self.convention] if self.loss == "squared" else 1

    @property
    def decays_away(self) -> bool:
        """Whether the last steps are too short to matter."""
        return self.rate(self.iterations) < self.alpha / 1000

    def plain(self, **changes: Any) -> "Settings":
        """Return these settings as plain descent on squared loss and all rows, with any changes."""
        usual: dict[str, Any] = {
            "loss": "squared",
            "optimizer": "plain",
            "batch_size": None,
            "decay": 0.0,
        }
        return replace(self, **(usual | changes))

    def rate(self, iteration: int) -> float:
        return self.alpha * (1 - self.decay) ** iteration


def _finite(setting: str, value: Any) -> float:
    if not is_finite(value):
        raise InputError(
            "The starting {setting} must be a number, not {value}. Try 0.",
            setting=setting,
            value=str(value),
        )
    return float(value)
