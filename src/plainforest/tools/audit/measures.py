"""The value and the cost of some rows, by the auditor's own formulas.

A cost is impurity times weight, or minus a score. A split gains the cost that it saves.
"""

from bisect import insort
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress
from math import fsum, inf, log, log1p
from operator import add, itemgetter, mul
from typing import NamedTuple

from plainforest.core.arithmetic import mean, quantile
from plainforest.core.extremes import tree_unit

Terms = list[Mapping[int, float] | Sequence[float]]  # For each sum, what each row adds to it.
Sums = list[list[float]]  # For each sum, its value on one side of each cut.


class Stats(NamedTuple):
    value: Sequence[float]  # Each class's share; or the lowest and the highest right number.
    cost: float
    weight: float
    is_pure: bool
    tie_scale: float  # The size of the numbers by which two gains are tied,
    gain_scale: float  # of those that another program rounds in a gain,
    value_scale: float  # and of those that it rounds in the value.


class Measure:
    weights: list[float]
    unit = 1.0  # Costs are in multiples of its square.

    def stats(self, rows: list[int]) -> Stats:
        raise NotImplementedError

    def terms(self, rows: list[int], stats: Stats) -> Terms:
        return []

    def costs(self, sums: Sums) -> list[float]:
        """The cost of each side. It may leave out a sum over the rows, which no split changes."""
        raise NotImplementedError

    def side_weights(self, sums: Sums) -> list[float]:
        return sums[0]

    def running_sums(self, terms: Terms, order: list[int], is_cut: list[bool]) -> tuple[Sums, Sums]:
        """The sums before and after each cut. Each side's sum runs from its own end."""
        take, left, right = itemgetter(*order), [], []
        for term in terms:
            values = take(term)
            left.append([*compress(accumulate(values), is_cut)])
            right.append([*compress(accumulate(reversed(values)), reversed(is_cut))][::-1])
        return left, right


@dataclass
class Classes(Measure):
    """Gini, entropy, or the weight that the majority class gets wrong."""

    y: list[int]
    weights: list[float]
    n_classes: int
    name: str

    def stats(self, rows: list[int]) -> Stats:
        counts, y, weights = [0.0] * self.n_classes, self.y, self.weights
        for i in rows:
            counts[y[i]] += weights[i]
        total, is_pure = fsum(counts), counts.count(0) == self.n_classes - 1
        cost = 0.0 if is_pure else self.costs([[count] for count in counts if count])[0]
        return Stats([c / total for c in counts], cost, total, is_pure, cost, total, 1.0)

    def terms(self, rows: list[int], stats: Stats) -> Terms:
        return [self._class_weights[c] for c in set(map(self.y.__getitem__, rows))]

    @cached_property
    def _class_weights(self) -> list[list[float]]:
        """For each class, the weights of its own rows, and 0 for the others."""
        by_class = [[0.0] * len(self.y) for _ in range(self.n_classes)]
        for i, (c, weight) in enumerate(zip(self.y, self.weights)):
            by_class[c][i] = weight
        return by_class

    def costs(self, sums: Sums) -> list[float]:
        """The classes are added one at a time. Nothing is subtracted, so no digits are lost."""
        if self.name == "error":
            return [fsum(sorted(counts)[:-1]) for counts in zip(*sums)]
        costs = [0.0] * len(sums[0])
        totals = sums[0] if len(sums) > 1 else costs
        for counts in sums[1:-1]:
            mixed = map(mul if self.name == "gini" else _entropy_of_two, totals, counts)
            costs, totals = list(map(add, costs, mixed)), list(map(add, totals, counts))
        if self.name == "gini":  # The chance that two rows are of different classes.
            return [2 * (pairs + a * b) / (a + b) for pairs, a, b in zip(costs, totals, sums[-1])]
        return list(map(add, costs, map(_entropy_of_two, totals, sums[-1])))

    def side_weights(self, sums: Sums) -> list[float]:
        return list(map(fsum, zip(*sums)))


def _entropy_of_two(a: float, b: float) -> float:
    few, many = (a, b) if a < b else (b, a)
    return few and (few * (log(a + b) - log(few)) + many * log1p(few / many)) / log(2)


@dataclass
class Numbers(Measure):
    y: list[float]
    weights: list[float]

    def take(self, rows: list[int]) -> tuple[list[float], list[float]]:
        return [self.y[i] for i in rows], [self.weights[i] for i in rows]


class Squares(Numbers):
    def __init__(self, y: list[float], weights: list[float]) -> None:
        self.y, self.weights, self.unit = y, weights, tree_unit(y, weights)

    def stats(self, rows: list[int]) -> Stats:
        (y, weights), unit = self.take(rows), self.unit
        low, high, total = min(y), max(y), fsum(weights)
        value, cost = low, 0.0
        if low < high:
            value = mean(y, weights)
            gaps = [target / unit - value / unit for target in y]
            terms = list(map(mul, gaps, weights))
            drift = fsum(terms)  # What the rounding of the mean left behind.
            cost = max(0.0, fsum(map(mul, terms, gaps)) - drift / total * drift)
        squares = cost + total * (value / unit) ** 2
        return Stats((value, value), cost, total, low == high, cost, squares, max(high, -low))

    def terms(self, rows: list[int], stats: Stats) -> Terms:
        y, weights, unit, centre = self.y, self.weights, self.unit, stats.value[0] / self.unit
        return [weights, {i: weights[i] * (y[i] / unit - centre) for i in rows}]

    def costs(self, sums: Sums) -> list[float]:
        return [-total / weight * total for weight, total in zip(*sums)]


class Poisson(Numbers):
    def stats(self, rows: list[int]) -> Stats:
        y, weights = self.take(rows)
        value = mean(y, weights)
        logs = (w * t * log(t / value) for t, w in zip(y, weights) if t > 0)
        return _deviance(y, weights, (value, value), fsum(logs) if value > 0 else inf)

    def terms(self, rows: list[int], stats: Stats) -> Terms:
        return [self.weights, {i: self.weights[i] * self.y[i] for i in rows}]

    def costs(self, sums: Sums) -> list[float]:
        return [-total * log(total / w) if total > 0 else inf for w, total in zip(*sums)]


class AbsoluteError(Numbers):
    """A median is made of no terms, so its "sums" are the weight and the cost itself."""

    def stats(self, rows: list[int]) -> Stats:
        y, weights = self.take(rows)
        medians = quantile_range(y, weights, 0.5)
        cost = fsum([w * abs(t - medians[0]) for t, w in zip(y, weights)])
        return _deviance(y, weights, medians, cost)

    def costs(self, sums: Sums) -> list[float]:
        return sums[1]

    def running_sums(self, terms: Terms, order: list[int], is_cut: list[bool]) -> tuple[Sums, Sums]:
        left = zip(*compress(self._running(order), is_cut))
        right = zip(*compress(self._running(order[::-1]), reversed(is_cut)))
        return [[*sums] for sums in left], [[*reversed(sums)] for sums in right]

    def _running(self, order: list[int]) -> Iterator[tuple[float, float]]:
        seen: list[tuple[float, float]] = []
        place, below, below_sum, total, total_sum = 0, 0.0, 0.0, 0.0, 0.0  # Before the median.
        for t, w in zip(*self.take(order)):
            if seen and (t, w) < seen[place]:
                place, below, below_sum = place + 1, below + w, below_sum + t * w
            insort(seen, (t, w))
            total, total_sum = total + w, total_sum + t * w
            while 2 * (below + seen[place][1]) < total and place + 1 < len(seen):
                below, below_sum = below + seen[place][1], below_sum + mul(*seen[place])
                place += 1
            while 2 * below > total and place:
                place -= 1
                below, below_sum = below - seen[place][1], below_sum - mul(*seen[place])
            yield total, total_sum - 2 * below_sum + seen[place][0] * (2 * below - total)


def _deviance(y: list[float], weights: list[float], value: Sequence[float], cost: float) -> Stats:
    size, total = max(map(abs, y)), fsum(weights)
    return Stats(value, cost, total, min(y) == max(y), cost, 1e3 * size * total, size)


@dataclass
class Newton(Measure):
    """Regularised boosting. A row's weight is its hessian."""

    g: list[float]
    weights: list[float]
    ridge: float
    lasso: float
    min_weight: float
    g_rounding: list[float] | None = None  # The size at which each g was rounded, beyond its own.

    def stats(self, rows: list[int]) -> Stats:
        g, H = [self.g[i] for i in rows], fsum([self.weights[i] for i in rows])
        G, total = fsum(g), fsum(map(abs, g))
        cost, size = self.costs([[H], [G]])[0], total / (H + self.ridge)
        is_heavy = self.min_weight * (1 - 1e-12) <= H
        value = -self._shrunk(G) / (H + self.ridge) if is_heavy else 0.0
        lost = fsum([self.g_rounding[i] for i in rows]) if self.g_rounding else 0.0
        wider = size + lost * (1 + abs(value)) / (H + self.ridge)
        return Stats((value, value), cost, H, not total, size * total, lost * size - cost, wider)

    def terms(self, rows: list[int], stats: Stats) -> Terms:
        return [self.weights, self.g]

    def costs(self, sums: Sums) -> list[float]:
        ridge, shrunk = self.ridge, map(self._shrunk, sums[1]) if self.lasso else sums[1]
        return [-G / (H + ridge) * G for H, G in zip(sums[0], shrunk)]

    def _shrunk(self, G: float) -> float:
        return max(G - self.lasso, 0.0) + min(G + self.lasso, 0.0)


def quantile_range(values: Sequence[float], weights: Sequence[float], q: float) -> list[float]:
    """The lowest and the highest value that minimises the quantile loss."""
    return [quantile(values, weights, end) for end in (q * (1 - 1e-9), min(q * (1 + 1e-9), 1))]
