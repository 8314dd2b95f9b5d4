"""Update rules. Each turns a gradient g into a step, and may remember earlier gradients."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Vector

Memory = tuple[Vector, ...]

MOMENTUM = 0.9
ADAM_MEAN, ADAM_SQUARE, ADAM_FLOOR = 0.9, 0.999, 1e-8


def plain(gradient: Vector, memory: Memory, rate: float, count: int) -> tuple[Vector, Memory]:
    """θ ← θ - α·g"""
    return -rate * gradient, memory


def momentum(gradient: Vector, memory: Memory, rate: float, count: int) -> tuple[Vector, Memory]:
    """v ← 0.9·v + g, then θ ← θ - α·v"""
    velocity = MOMENTUM * memory[0] + gradient
    return -rate * velocity, (velocity,)


def adam(gradient: Vector, memory: Memory, rate: float, count: int) -> tuple[Vector, Memory]:
    """θ ← θ - α·m̂ / (√v̂ + ε), with m̂ and v̂ the unbiased running means of g and g²."""
    mean = ADAM_MEAN * memory[0] + (1 - ADAM_MEAN) * gradient
    square = ADAM_SQUARE * memory[1] + (1 - ADAM_SQUARE) * gradient**2
    size = np.sqrt(square / (1 - ADAM_SQUARE**count)) + ADAM_FLOOR
    return -rate / (1 - ADAM_MEAN**count) * mean / size, (mean, square)


@dataclass(frozen=True)
class Optimizer:
    """A rule, and how many vectors it remembers.

    A rule that is linear in the gradient is stable on squared loss while α·λ_max < `stable_below`.
    """

    rule: Callable[[Vector, Memory, float, int], tuple[Vector, Memory]]
    remembers: int
    stable_below: float | None = None


OPTIMIZERS = {
    "plain": Optimizer(plain, 0, stable_below=2),
    "momentum": Optimizer(momentum, 1, stable_below=2 * (1 + MOMENTUM)),
    "adam": Optimizer(adam, 2),
}
