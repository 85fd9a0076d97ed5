"""The simulated data of the lessons, for bias and noise can be measured only if the truth is known.

These functions are copied into a lesson's printed source, so they use nothing of the package.
"""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean


def simulate(
    rng: Random, n_rows: int, n_features: int, truth: Callable[[list[float]], float], noise: float
) -> tuple[list[list[float]], list[float]]:
    """Features drawn evenly from 0 to 1; the target is the truth plus Gaussian noise."""
    X = [[rng.random() for _ in range(n_features)] for _ in range(n_rows)]
    return X, [truth(row) + rng.gauss(0, noise) for row in X]


def additive(x: list[float]) -> float:
    """Three features matter, each on its own."""
    return 4 * x[0] + 12 * (x[1] - 0.5) ** 2 + 2 * (x[2] > 0.5)


def squared_error(predicted: Sequence[float], y: Sequence[float]) -> float:
    return fmean([(a - b) ** 2 for a, b in zip(predicted, y)])
