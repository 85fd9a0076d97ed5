"""Estimates of XGBoost's gain, by the scan of squared error (spec/trees/screen/second_order.md).

Ridge acts as one more row on each side of a cut, with gradient 0 and hessian lambda. With those
two rows counted in, the gain is the scan's formula plus a constant of the node. Lasso can only
lower the children's scores, so under lasso the formula is a bound.
"""

from collections.abc import Sequence
from math import fsum, inf
from typing import Protocol, runtime_checkable

from plainforest.core.arithmetic import TOLERANCE
from plainforest.core.table import Table
from plainforest.trees.criterion import Node
from plainforest.trees.screen.sums import FAINT, Sums
from plainforest.trees.screen.sweep import Origin, Sweep

EPSILON = 2.0**-52


@runtime_checkable
class Penalised(Protocol):
    """The criterion in boosting/regularized.py."""

    gradients: list[float]
    weights: list[float]
    reg_lambda: float
    reg_alpha: float
    min_weight: float

    def score(self, G: float, H: float) -> float: ...


class SecondOrderSums(Sums):
    def __init__(self, table: Table, criterion: Penalised, min_leaf: int) -> None:
        super().__init__(table, criterion.weights, min_leaf)
        self.criterion = criterion
        least = inf if criterion.reg_alpha else criterion.min_weight  # Lasso makes it only a bound.
        self.sure_weight = max(self.sure_weight, least)

    def load(self, node: Node[object]) -> Sweep | None:
        gradients, ridge, H = self.criterion.gradients, self.criterion.reg_lambda, node.weight
        self.G, self.total = fsum([gradients[i] for i in node.rows]), H + 2 * ridge
        self.centre = centre = self.G / self.total
        self.start = (-centre * ridge, ridge)
        self.set_scale(node, node.tolerance / TOLERANCE)
        self.ceiling, self.n_rows, self.has_doubts = inf, len(node.rows), False
        self.no_gain = -node.cost - centre * self.G  # The estimate of a cut that gains nothing.
        blur = self.n_rows * 50 * EPSILON * abs(self.no_gain)
        self.floor = self.no_gain + self.tolerance / 2 - blur
        if 2 * self.criterion.min_weight > H * (1 + TOLERANCE):
            self.floor = inf
        return self if node.tolerance > FAINT or self.floor == inf else None

    def fill(self, rows: list[int]) -> None:
        terms, gradients, hessians = self.terms, self.criterion.gradients, self.weights
        for i in rows:
            terms[i] = gradients[i] - self.centre * hessians[i]

    def is_sure_tie(self, estimate: float, best: float) -> bool:
        # A child with little weight can score so much that its rounding passes the tolerance.
        is_exact = 50 * EPSILON * abs(best) < self.tolerance and not self.has_doubts
        is_legal = estimate > self.no_gain + 2 * self.tolerance
        return is_exact and is_legal and super().is_sure_tie(estimate, best)

    def offer_side(self, totals: Sequence[float], origin: Origin, row: int) -> None:
        s, H = totals
        self._offer(s, H, H, origin, row, row)

    def offer_sums(self, s: float, w: float, origin: Origin, row: int, other: int) -> None:
        self._offer(s - self.start[0], w - self.start[1], w, origin, row, other)

    def _offer(
        self, s: float, H: float, summed: float, origin: Origin, row: int, other: int
    ) -> None:
        """One side has terms s and hessians H, from a running sum as large as `summed`."""
        criterion = self.criterion
        G, rest = s + self.centre * H, self.weight - H
        estimate = criterion.score(G, H) + criterion.score(self.G - G, rest) - self.centre * self.G
        if estimate < self.bar:
            return
        if least := criterion.min_weight:
            blur = self.n_rows * EPSILON
            if self.unweighted and H % 1 == 0 and blur * summed < 0.5:
                blur = 0.0  # H counts rows, and is off by too little to be another count.
            if H + blur * summed < least or rest + blur * self.total < least:
                return
            if H - blur * summed < least or rest - blur * self.total < least:
                self.has_doubts = True  # Only the definition can tell, so the bar stays.
                return self.shortlist.append((estimate, origin, row, other))
        self.shortlist.append((estimate, origin, row, other))
        self.bar = max(
            self.bar, estimate - abs(estimate) * self.n_rows * 50 * EPSILON - self.window
        )
