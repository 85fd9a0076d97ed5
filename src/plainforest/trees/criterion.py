"""A criterion measures some rows as a leaf: what it predicts, and what it costs.

Classification trees, regression trees and XGBoost's trees (boosting/regularized.py) differ only
in their criterion. See spec/trees/criterion.md.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from math import fsum
from operator import itemgetter, mul
from typing import Generic, TypeVar

from plainforest.core import arithmetic, extremes
from plainforest.core.learner import Probabilities
from plainforest.core.sparse import divided
from plainforest.core.table import Table
from plainforest.trees.impurity import squared_error, unweighted_squared_error

Value = TypeVar("Value", covariant=True)
MANY = 50  # Rows past which `unweighted_squared_error` saves time.
TIES = 10**12  # Gains are tied if they differ by no more than one part in this of the cost.


@dataclass(slots=True)
class Node(Generic[Value]):
    """Some rows, measured [criterion.node]. The defaults are those of a pure node."""

    rows: list[int]
    weight: float
    value: Value  # What it predicts as a leaf.
    is_pure: bool = True
    impurity: float = 0.0
    cost: float = 0  # Weight times impurity. A split gains as much as it lowers this.
    tolerance: float = 0  # Gains that differ by no more than this are tied.


class Criterion(Generic[Value]):
    weights: list[float]  # Of every row in the table. A row of weight 0 is left out of the tree.
    unit = 1.0  # Costs are in multiples of its square. It is 1 unless the targets are extreme.

    def rows(self, table: Table) -> list[int]:
        """The root's. Sums are rounded only once, so their order is moot [table.row-order]."""
        return list(compress(table.numbers, self.weights))

    def measure(self, rows: list[int]) -> Node[Value]:
        raise NotImplementedError

    def allows(self, node: Node[object], left: Node[object], right: Node[object]) -> bool:
        """Whether the node may be split into these two. Only XGBoost's criterion says no."""
        return True


class ClassImpurity(Criterion[Probabilities]):
    """A node predicts each class's share of its weight [counts.node]."""

    def __init__(
        self,
        labels: list[int],
        weights: list[float],
        n_classes: int,
        impurity: Callable[[Sequence[float]], float],  # Gini or entropy.
    ) -> None:
        self.labels, self.weights = labels, weights
        self.n_classes, self.impurity = n_classes, impurity

    def rows(self, table: Table) -> list[int]:
        """Only whole weights add up exactly. Others are added in an order of the table's own."""
        if all(weight % 1 == 0 and weight < 1e6 for weight in set(self.weights)):
            return super().rows(table)
        return [i for i in table.order if self.weights[i]]

    def measure(self, rows: list[int]) -> Node[Probabilities]:
        labels, weights, counts = self.labels, self.weights, [0.0] * self.n_classes
        for i in rows:
            counts[labels[i]] += weights[i]
        present = [*filter(None, counts)]
        weight = fsum(present)
        shares = divided(counts, weight)
        if len(present) == 1:
            return Node(rows, weight, shares)
        impurity = self.impurity(present)
        cost = weight * impurity
        return Node(rows, weight, shares, False, impurity, cost, cost / TIES)


class SquaredError(Criterion[float]):
    """A node predicts its mean, and its impurity is the variance [sums.squared-error]."""

    def __init__(self, y: list[float], weights: list[float]) -> None:
        self.y, self.weights, self.unit = y, weights, extremes.tree_unit(y, weights)
        self.is_unweighted = {0.0, 1.0}.issuperset(weights)

    def measure(self, rows: list[int]) -> Node[float]:
        if len(rows) == 1:
            return Node(rows, self.weights[rows[0]], self.y[rows[0]])
        take = itemgetter(*rows)
        y = take(self.y)
        weights = (1.0,) * len(y) if self.is_unweighted else take(self.weights)
        weight = fsum(weights)
        if y[0] == y[-1] and y.count(y[0]) == len(y):
            return Node(rows, weight, y[0])
        if is_ordinary := self.unit == 1:
            mean = fsum(y if self.is_unweighted else map(mul, y, weights)) / weight
            if len(y) <= MANY or not self.is_unweighted:
                cost = squared_error(y, weights, mean)
            else:
                cost = unweighted_squared_error(y, mean)
        # Targets that are huge, tiny or very close together need the same done with more care.
        if not is_ordinary or cost < 1e-100 + 1e-15 * weight * mean * mean:
            mean = arithmetic.mean(y, weights)
            cost = extremes.careful_squared_error(y, weights, self.unit)
        return Node(rows, weight, mean, False, cost / weight, cost, cost / TIES)
