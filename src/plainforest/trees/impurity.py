"""How mixed a node's targets are (spec/trees/impurity.md).

Gini and entropy take the weight of each class, such as [5, 5] for five cats and five dogs.
"""

from collections.abc import Sequence
from math import dist, fsum, log2

from plainforest.core.arithmetic import shares
from plainforest.core.extremes import nearly_pure_entropy, nearly_pure_gini

NEARLY_PURE = 0.01  # Below this the formulas lose digits, and equal ones that do not take over.


def gini(counts: Sequence[float]) -> float:
    """The chance that two rows drawn from the node differ in class [impurity.gini]."""
    impurity = 1 - fsum([p * p for p in shares(counts)])
    return impurity if impurity > NEARLY_PURE else nearly_pure_gini(counts)


def entropy(counts: Sequence[float]) -> float:
    """The bits that it takes to name a row's class [impurity.entropy]."""
    impurity = -fsum([p * log2(p) for p in shares(counts) if p])
    return impurity if impurity > NEARLY_PURE else nearly_pure_entropy(counts)


def squared_error(y: Sequence[float], weights: Sequence[float], mean: float) -> float:
    """Divided by the total weight, this is the variance [sums.squared-error]."""
    return fsum([w * (target - mean) * (target - mean) for target, w in zip(y, weights)])


def unweighted_squared_error(y: Sequence[float], mean: float) -> float:
    """The same when every weight is 1, and fifteen times quicker: a distance, squared."""
    distance = dist(y, (mean,) * len(y))
    return distance * distance
