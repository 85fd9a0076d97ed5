"""Estimates that need only a running sum and a running weight (spec/trees/screen/sums.md).

Give each row the term w (y - mean). If the rows on one side of a cut have terms that sum to s
and weights that sum to w, out of W, the cut lowers the squared error by s^2 W / (w (W - w)).
"""

from collections.abc import Container, Sequence
from math import fsum, nan
from operator import itemgetter, length_hint, mul
from typing import cast

from plainforest.core.extremes import deviations
from plainforest.core.table import MISSING, Table
from plainforest.trees.criterion import Node, SquaredError
from plainforest.trees.screen import sweep
from plainforest.trees.screen.orders import gatherer
from plainforest.trees.screen.sweep import REACH, Origin, Sweep

RISE = 20  # After this many better cuts in one half, the scan looks ahead.
TINY = 8  # Up to this many rows, some feature is likely to make the ideal cut.
NEARLY = 1 - 1e-9  # With W shrunk by this, rounding cannot hide a cut from the test [sums.test].
FAINT = 1e-280  # Below this a cost has lost digits, and only the definition can say what follows.


class Sums(Sweep):
    """The scan. A subclass's `load` sets `total` and `centre`, and its `fill` the terms."""

    total: float  # W in the formula.
    centre: float  # A term is w (y - centre). It is NaN if the terms are in another unit.

    def __init__(self, table: Table, weights: list[float], min_leaf: int) -> None:
        super().__init__(table, weights, min_leaf)
        self.terms = [0.0] * len(weights)
        self.start = (0.0, 0.0)  # s and w before the first row.
        self.unweighted = {0.0, 1.0}.issuperset(weights)
        # A cut with this much weight on both sides is sure to be legal, and to gain its estimate.
        self.sure_weight = min_leaf * max(weights) if min_leaf > 1 else 0.0

    def totals(self, rows: Sequence[int]) -> list[float]:
        terms, weights = self.terms, self.weights
        s = w = 0.0
        for i in rows:
            s += terms[i]
            w += weights[i]
        return [s, w]

    def offer_side(self, totals: Sequence[float], origin: Origin, row: int) -> None:
        self.offer_sums(totals[0], totals[1], origin, row, row)

    def offer_sums(self, s: float, w: float, origin: Origin, row: int, other: int) -> None:
        estimate = s / w * s * (self.total / (self.total - w))  # [sums.gain]
        self.offer(estimate, origin, row, other)

    def scan(
        self,
        order: list[int],
        rank: list[int],
        reach: float,
        skipped: Container[int],
        origin: Origin,
    ) -> int | None:
        terms, weights, total = self.terms, self.weights, self.total
        bar, nearly, last = self.bar / total if self.bar > 0 else 0.0, total * NEARLY, order[0]
        s, w = self.start
        for i in order:
            if s * s >= bar * w * (nearly - w) and rank[i] != rank[last] and i not in skipped:
                if w > reach * total:
                    return last
                self.offer_sums(s, w, origin, last, i)
                bar = self.bar / total if self.bar > 0 else 0.0
            s += terms[i]
            w += weights[i]
            last = i
        return None

    def offer_cuts(self, order: list[int], rank: list[int], origin: Origin) -> None:
        """A long order is scanned from each end to its middle, which allows a cheaper test."""
        n, total = len(order), self.total
        if n >= sweep.LONG:
            weights = () if self.unweighted else itemgetter(*order)(self.weights)
            w = self.start[1] + (sum(weights[: n // 2]) if weights else n // 2)
            if total / 8 < w < total * 7 / 8:
                at_middle = w * (total * NEARLY - w)
                self._scan_half(order, order[: n // 2 + 1], weights, at_middle, rank, origin)
                self._scan_half(
                    order, order[: n // 2 - 1 : -1], weights[::-1], at_middle, rank, origin
                )
                return
        super().offer_cuts(order, rank, origin)

    def _scan_half(
        self,
        order: list[int],
        line: list[int],  # The half, from its end inwards, and one row more.
        weights: Sequence[float],  # In the same order; or none, if every row weighs 1.
        at_middle: float,
        rank: list[int],
        origin: Origin,
    ) -> None:
        """w (W - w) rises towards the middle, so one limit on s serves many cuts [sums.skip]."""
        terms, total, sure = self.terms, self.total, (self.sure_weight + self.start[1]) / NEARLY
        bar, nearly, window = max(0.0, self.bar / total), total * NEARLY, self.window / total
        (s, w), limit, weighed, found = self.start, 0.0, 0, []
        count, rest = len(line) - 1, iter(line[:-1])
        for i in rest:
            s += terms[i]
            if s * s >= limit:
                passed = count - length_hint(rest)
                w += sum(weights[weighed:passed]) if weights else passed - weighed
                weighed, room = passed, w * (nearly - w)
                limit = bar * (room if room < at_middle else at_middle)
                if s * s < bar * room or rank[i] == rank[line[passed]] or passed < self.min_leaf:
                    continue
                # Offering each better cut would be slow, so the bar is tracked here.
                found.append((figure := s / w * s / (total - w), s, w, i, line[passed]))
                if figure * NEARLY - window > bar and sure <= w <= total - sure:
                    bar = figure * NEARLY - window
                if len(found) == RISE:
                    bar = max(bar, self._peek(order, rank) / total)
        for figure, s, w, row, other in sorted(found, reverse=True):
            if figure < self.bar / total * NEARLY:
                break
            self.offer_sums(s, w, origin, row, other)

    def _peek(self, order: list[int], rank: list[int]) -> float:
        """Lift the bar by a few cuts spread over the order, which turns away most of a rise."""
        (s, w), step, total = self.start, len(order) // 16 + 1, self.total
        sure = max(total / 16, (self.sure_weight + w) / NEARLY)
        for cut in range(step, len(order), step):
            take = gatherer(order[cut - step : cut])
            s += sum(take(self.terms))
            w += step if self.unweighted else sum(take(self.weights))
            if sure <= w <= total - sure and rank[order[cut - 1]] != rank[order[cut]]:
                self.bar = max(self.bar, s / w * s * (total / (total - w)) * NEARLY - self.window)
        return self.bar

    def offer_categories(self, order: list[int], rank: list[int], feature: int) -> None:
        """Where no corner needs care, one pass totals each category in turn."""
        if self.min_leaf > 1 or rank[order[-1]] == MISSING:
            return super().offer_categories(order, rank, feature)
        terms, weights, total = self.terms, self.weights, self.total
        (s, w), last, sides = self.start, order[0], []
        for i in order:
            if rank[i] != rank[last]:
                sides.append((w, s, last))
                (s, w), last = self.start, i
            s += terms[i]
            w += weights[i]
        sides.append((w, s, last))
        if max(sides)[0] > REACH * total:
            return super().offer_categories(order, rank, feature)
        bar, nearly = self.bar / total, total * NEARLY
        for w, s, row in sides:
            if s * s >= bar * w * (nearly - w):
                self.offer_sums(s, w, (feature, False), row, row)


class NumberSums(Sums):
    """For squared error."""

    def __init__(self, table: Table, criterion: SquaredError, min_leaf: int) -> None:
        super().__init__(table, criterion.weights, min_leaf)
        self.y, self.unit = criterion.y, criterion.unit

    def load(self, node: Node[object]) -> Sweep | None:
        self.total, self.centre = node.weight, cast(float, node.value)
        if self.unit == 1 and 1e-100 < node.cost < 1e100:
            self.set_scale(node, node.cost)
            return self
        # The squares could overflow or vanish, so the terms get a unit of their own.
        own, self.centre = [self.weights[i] for i in node.rows], nan
        gaps, _ = deviations([self.y[i] for i in node.rows], own)
        for i, gap in zip(node.rows, gaps):
            self.terms[i] = self.weights[i] * gap
        self.set_scale(node, fsum(map(mul, map(mul, gaps, own), gaps)))
        self.is_filled = True
        return self if self.ceiling > FAINT else None

    def fill(self, rows: list[int]) -> None:
        y, weights, terms, mean, drift = self.y, self.weights, self.terms, self.centre, 0.0
        for i in rows:
            terms[i] = term = weights[i] * (y[i] - mean)
            drift += term
        if drift / self.ceiling * drift > 1e-27 * self.total:  # The mean's own rounding shows.
            leftover = fsum([terms[i] for i in rows]) / self.total
            for i in rows:
                terms[i] -= weights[i] * leftover
        if len(rows) <= TINY:
            self.ceiling = self._ideal(rows)

    def _ideal(self, rows: list[int]) -> float:
        """No feature can beat the best cut of the targets themselves [sums.ideal]."""
        total, s, w, best = self.total, 0.0, 0.0, 0.0
        for i in sorted(rows, key=self.y.__getitem__)[:-1]:
            s += self.terms[i]
            w += self.weights[i]
            if w > REACH * total:
                return self.ceiling
            if (estimate := s / w * s * (total / (total - w))) > best:
                best = estimate
        return best


class TwoClassSums(Sums):
    """With two classes in a node, Gini is twice the variance of a 0 or 1 label [sums.two-class]."""

    def __init__(
        self, table: Table, labels: list[int], weights: list[float], min_leaf: int
    ) -> None:
        super().__init__(table, weights, min_leaf)
        self.labels = labels

    def load_shares(self, node: Node[object], shares: Sequence[float]) -> Sweep | None:
        if node.cost < FAINT:
            return None
        self.centre, self.other_share = filter(None, shares)
        self.first, self.total = shares.index(self.centre), node.weight
        self.set_scale(node, node.cost / 2)
        return self

    def fill(self, rows: list[int]) -> None:
        labels, weights, terms, first = self.labels, self.weights, self.terms, self.first
        above, below = self.other_share, -self.centre
        for i in rows:
            terms[i] = weights[i] * (above if labels[i] == first else below)
