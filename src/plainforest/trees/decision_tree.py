"""A decision tree, as in CART: choose a criterion, grow, prune (spec/trees/decision_tree.md)."""

from collections.abc import Callable, Sequence

from plainforest.core.learner import Output
from plainforest.core.table import Data
from plainforest.trees.criterion import ClassImpurity, Criterion, SquaredError
from plainforest.trees.grow import Settings, grow
from plainforest.trees.impurity import gini
from plainforest.trees.prune import prune_by_cost
from plainforest.trees.tree import Tree

Impurity = Callable[[Sequence[float]], float]


def criterion_for(data: Data, impurity: Impurity = gini) -> Criterion[Output]:
    """Gini or entropy if the targets are classes, and squared error if they are numbers."""
    if data.classes:
        return ClassImpurity(data.labels, data.weights, len(data.classes), impurity)
    return SquaredError(data.y, data.weights)


def decision_tree(
    data: Data, settings: Settings, impurity: Impurity = gini, seed: int = 0
) -> Tree[Output]:
    tree, _ = grow(data.table, criterion_for(data, impurity), settings, seed)
    return prune_by_cost(tree, settings.ccp_alpha)
