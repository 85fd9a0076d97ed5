"""Regularised boosting, as in XGBoost (Chen and Guestrin 2016).

It is gradient boosting (`boost`, in gradient.py) with another kind of tree: start from a constant,
and in each round fit a tree and add it, shrunk. The tree uses each row's gradient g and its
hessian h, the first and second derivatives of its loss. If a leaf's rows have the sums G and H,
adding v to their scores changes the penalised loss by about

    G v  +  (H + lambda) v^2 / 2  +  alpha |v|

With alpha = 0, that is lowest at v = -G / (H + lambda), which is the leaf's value. The splits are
those that lower it most, and each must also earn `gamma`. So the penalties are on the size and the
number of the leaves. See spec/boosting/regularized.md.
"""

from math import copysign, fsum
from typing import NamedTuple

from plainforest.boosting.gradient import Fitted
from plainforest.boosting.losses import Gradients
from plainforest.core.arithmetic import TOLERANCE
from plainforest.core.sampling import sample_features
from plainforest.core.table import Data
from plainforest.trees.criterion import Criterion, Node
from plainforest.trees.grow import Settings, grow
from plainforest.trees.partition import leaves_of
from plainforest.trees.prune import prune_by_gain

MIN_HESSIAN = 1e-16


class Penalties(NamedTuple):
    reg_lambda: float = 1.0  # Ridge (L2), on the leaves' values.
    reg_alpha: float = 0.0  # Lasso (L1), on the leaves' values.
    gamma: float = 0.0  # The gain that a split must reach.
    min_child_weight: float = 1.0  # The least H in a leaf.


def regularized_tree(
    settings: Settings,
    penalties: Penalties,
    n_features: int,  # How many the tree may use: usually all.
    sample: Data,
    gradients: Gradients,
    seed: int,
) -> Fitted:
    """[regularized.tree]"""
    # 1. Find each row's g and h. Under squared error they are F - y and 1.
    g, h = derivatives(gradients, sample.weights)

    # 2. Grow a tree to `max_depth` on the penalised gain, with no thought of gamma yet.
    features = sample_features(sample.table.n_features, n_features, seed)
    criterion = SecondOrder(g, h, penalties)
    settings = settings._replace(features=features, shuffle_features=True)
    tree, leaves = grow(sample.table, criterion, settings, seed)

    # 3. From the leaves up, cut back the splits that gain less than gamma.
    if penalties.gamma:
        tree = prune_by_gain(tree, penalties.gamma)
        leaves = leaves_of(tree, sample.table, sample.rows)  # Pruning has joined some.
    return tree, leaves


def derivatives(gradients: Gradients, weights: list[float]) -> tuple[list[float], list[float]]:
    """Each row's gradient and hessian, times its weight [regularized.round]."""
    g = [-w * residual for w, residual in zip(weights, gradients.residuals)]
    # XGBoost doubles the hessians when there are many classes. That is the leverage, else 1.
    hessians = (gradients.leverage * hessian for hessian in gradients.hessians or ())
    h = [w * (x if x > MIN_HESSIAN else MIN_HESSIAN) for w, x in zip(weights, hessians)]
    return g, h if any(h) else weights  # Weights can be so small that every product vanishes.


class SecondOrder(Criterion[float]):
    """A node's cost is minus its "structure score", so a split gains [newton.gain]

    G_left^2 / (H_left + lambda)  +  G_right^2 / (H_right + lambda)  -  G^2 / (H + lambda)

    Under lasso each G is first pulled towards 0.
    The paper halves this. XGBoost's library does not, and its `gamma` is ours.
    """

    def __init__(self, g: list[float], h: list[float], penalties: Penalties) -> None:
        self.gradients, self.weights = g, h  # In this tree, a row's weight is its hessian.
        self.reg_lambda, self.reg_alpha = penalties.reg_lambda, penalties.reg_alpha
        self.min_weight = penalties.min_child_weight * (1 - TOLERANCE)

    def leaf_value(self, G: float, H: float) -> float:
        """The best v: -G / (H + lambda), after lasso has pulled G towards 0 [newton.leaf]."""
        if abs(G) <= self.reg_alpha:
            return 0.0
        return -(G - copysign(self.reg_alpha, G)) / (H + self.reg_lambda)

    def score(self, G: float, H: float) -> float:
        """G^2 / (H + lambda), which is twice what the best v saves [newton.score]."""
        value = self.leaf_value(G, H)
        return value * (H + self.reg_lambda) * value

    def measure(self, rows: list[int]) -> Node[float]:
        g = [self.gradients[i] for i in rows]
        G, H = fsum(g), fsum([self.weights[i] for i in rows])
        value = self.leaf_value(G, H) if self.min_weight <= H else 0.0
        sum_abs_g = fsum(map(abs, g))  # It sets the allowance for rounding.
        tolerance = sum_abs_g / (H + self.reg_lambda) * sum_abs_g * TOLERANCE
        return Node(
            rows, H, value, is_pure=not sum_abs_g, cost=-self.score(G, H), tolerance=tolerance
        )

    def allows(self, node: Node[object], left: Node[object], right: Node[object]) -> bool:
        """A split must gain something, and leave each child enough H."""
        gains = node.cost - (left.cost + right.cost) >= node.tolerance  # [newton.positive]
        return gains and min(left.weight, right.weight) >= self.min_weight  # [newton.min-child]
