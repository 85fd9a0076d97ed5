"""Estimates that need the weight of each class: Gini and entropy (spec/trees/screen/counts.md).

A row that crosses a cut changes one class, so a running sum over the classes gives a rough figure
for each cut's gain. The few cuts that might be best are then estimated from their class weights.
"""

from collections.abc import Container, Sequence
from math import fsum, inf, log2
from typing import cast

from plainforest.core.sparse import Sparse
from plainforest.core.table import Table
from plainforest.trees.criterion import ClassImpurity, Node
from plainforest.trees.impurity import gini
from plainforest.trees.screen.sums import FAINT, TwoClassSums
from plainforest.trees.screen.sweep import Origin, Sweep

SLACK = 1e-7  # Times the node's weight, this is more than a rough figure is off by [counts.slack].
FAR = 1 - 1e-5  # Past this share of the weight, that no longer holds.

# A rough figure, the row just after the cut, and the class weights before it.
Rough = list[tuple[float, int, list[float]]]


class Counts(Sweep):
    def __init__(self, table: Table, criterion: ClassImpurity, min_leaf: int) -> None:
        super().__init__(table, criterion.weights, min_leaf)
        self.classes = criterion.labels
        self.labels, self.impurity = self.classes[:], criterion.impurity
        self.two_classes = TwoClassSums(table, self.labels, self.weights, min_leaf)

    def load(self, node: Node[object]) -> Sweep | None:
        shares = cast("Sequence[float]", node.value)
        if type(shares) is Sparse:  # Of many classes, number just those that are here.
            number = dict(zip(shares.places, range(len(shares.places))))
            for i in node.rows:
                self.labels[i] = number[self.classes[i]]
            shares = shares.values
        self.n_classes = len(shares)
        if self.impurity is gini and shares.count(0) == self.n_classes - 2:
            return self.two_classes.load_shares(node, shares)
        self.counts = [share * node.weight for share in shares]
        self.set_scale(node, node.cost)
        self.floor = -self.window
        self.slack = SLACK * node.weight if node.weight > 1e-100 else inf
        return self if node.cost > FAINT else None

    def totals(self, rows: Sequence[int]) -> list[float]:
        labels, weights, counts = self.labels, self.weights, [0.0] * self.n_classes
        for i in rows:
            counts[labels[i]] += weights[i]
        return [*counts, fsum(counts)]

    def offer_side(self, totals: Sequence[float], origin: Origin, row: int) -> None:
        self.offer(self._estimate(totals[:-1], totals[-1]), origin, row, row)

    def _estimate(self, near: Sequence[float], weight: float) -> float:
        far = [all_ - part if all_ > part else 0.0 for all_, part in zip(self.counts, near)]
        return self.ceiling - weight * self.impurity(near) - fsum(far) * self.impurity(far)

    def scan(
        self,
        order: list[int],
        rank: list[int],
        reach: float,
        skipped: Container[int],
        origin: Origin,
    ) -> int | None:
        rough = self._rough_gini if self.impurity is gini else self._rough_entropy
        found, bar = rough(order, rank, skipped)
        position = 0
        for figure, i, near in found:
            if figure >= bar:
                position = order.index(i, position)
                last, weight = order[position - 1], fsum(near)
                if weight > reach * self.weight:
                    return last
                self.offer(self._estimate(near, weight), origin, last, i)
        return None

    def _rough_gini(
        self, order: list[int], rank: list[int], skipped: Container[int]
    ) -> tuple[Rough, float]:
        """sum(L^2) / w + sum(R^2) / (W - w) is the gain plus a constant [counts.running]."""
        labels, weights, counts, total = self.labels, self.weights, self.counts, self.weight
        squares = (total - self.ceiling) * total  # sum(T^2)
        near, w, near_squares, cross = [0.0] * self.n_classes, 0.0, 0.0, 0.0
        bar, last, far = self.bar + total - self.ceiling - self.slack, rank[order[0]], FAR * total
        found: Rough = []
        for i in order:
            if rank[i] != last:
                if w > far:
                    return [*found, (inf, i, near)], bar
                figure = near_squares / w + (squares - 2 * cross + near_squares) / (total - w)
                if figure >= bar and i not in skipped:
                    found.append((figure, i, near[:]))
                    bar = max(bar, figure - 2 * self.slack - self.window)
                last = rank[i]
            c, weight = labels[i], weights[i]
            before = near[c]
            near[c] = after = before + weight
            w += weight
            near_squares += weight * (before + after)
            cross += weight * counts[c]
        return found, bar

    def _rough_entropy(
        self, order: list[int], rank: list[int], skipped: Container[int]
    ) -> tuple[Rough, float]:
        """So is sum(L log L + R log R) - w log w - (W - w) log(W - w)."""
        labels, weights, counts, total = self.labels, self.weights, self.counts, self.weight
        terms = [count * log2(count) if count else 0.0 for count in counts]
        near, w, all_terms = [0.0] * self.n_classes, 0.0, fsum(terms)
        bar, last, far = self.bar - self.ceiling - self.slack, rank[order[0]], FAR * total
        found: Rough = []
        for i in order:
            if rank[i] != last:
                if w > far:
                    return [*found, (inf, i, near)], bar
                figure = all_terms - w * log2(w) - (total - w) * log2(total - w)
                if figure >= bar and i not in skipped:
                    found.append((figure, i, near[:]))
                    bar = max(bar, figure - 2 * self.slack - self.window)
                last = rank[i]
            c = labels[i]
            near[c] = left = near[c] + weights[i]
            right = counts[c] - left
            term = left * log2(left) + (right * log2(right) if right > 0 else 0.0)
            all_terms += term - terms[c]
            terms[c] = term
            w += weights[i]
        return found, bar
