"""How a tree must have been grown, and the best splits of a node, by a plain sweep.

The sweep sorts a node's rows by a feature, and measures every cut from running sums. It shares
nothing with `best_split` or its screen.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, pairwise
from math import fsum, inf
from operator import add, ne
from typing import NamedTuple

from plainforest.core.arithmetic import LARGEST
from plainforest.core.generator import stream
from plainforest.core.table import Table
from plainforest.tools.audit.measures import Measure, Newton, Stats, Sums, Terms
from plainforest.tools.models.imported import single
from plainforest.trees.partition import partition
from plainforest.trees.split import midpoint
from plainforest.trees.tree import Split

Cuts = tuple[Sums, Sums, Callable[[int], Split]]  # The left sums, the right, and cut k's question.
Sweep = tuple[float, list[float], Callable[[int], Split]]  # The least cost, all costs, questions.


class Node(NamedTuple):
    rows: list[int]
    stats: Stats
    depth: int
    seed: int | None  # Of our own feature draws; another program's are unknown.
    parent: Stats  # Many programs find a child's sums by subtraction, and so round at its size.


@dataclass
class Growth:
    table: Table
    measure: Measure
    features: Sequence[int]  # Those that the tree may use, in the order that settles ties.
    max_features: float = inf
    seed: int | None = None
    max_depth: float = inf
    max_leaves: float = inf
    min_split: int = 2
    min_leaf: int = 1
    min_weight: float = 0.0
    min_gain: float = 0.0  # A split that gains less is not made,
    min_gain_rule: str = "grow.min-decrease"  # by this rule.
    price: float = 0.0  # What pruning asks of a split: ccp_alpha times the weight, or gamma.
    pruning_measure: Measure | None = None  # If it is not the one that chose the splits.
    least_gap: float = 0.0  # Values that are this close in float32 are not parted.
    missing_sides: tuple[bool, ...] = (False, True)  # Missing values try the right, then the left.
    may_be_constant: bool = False  # Whether it is a stump that may send every row one way.
    has_hidden_features: bool = False  # If so, it drew more features than `features` shows.
    search: str = "exact"  # Or "binned", on unknown edges; or "random", which seeks no optimum.
    # A booster's trees:
    step: Callable[[Node], Stats] | None = None  # Gives a leaf its value.
    rate: float | None = None
    factor: float = 1.0  # The tree holds each leaf's value times this.
    score_scale: float = 0.0  # The size of the scores that the residuals were taken from.

    def __post_init__(self) -> None:
        self.n_drawn = int(min(self.max_features, len(self.features)))
        self.draws = self.n_drawn < len(self.features)
        self.has_hidden_draws = self.draws and self.seed is None
        self.is_newton = isinstance(self.measure, Newton)
        self.pruning_rule = "prune.gain" if self.is_newton else "prune.cost"

    def root(self) -> Node:
        rows = list(filter(self.measure.weights.__getitem__, self.table.order))
        stats = self.measure.stats(rows)
        return Node(rows, stats, 0, self.seed if self.draws else None, stats)

    def children(self, node: Node, split: Split) -> list[Node]:
        """The left child and the right, or the only one that has rows."""
        seeds = [None if node.seed is None else stream(node.seed, side) for side in (1, 2)]
        return [
            Node(rows, self.measure.stats(rows), node.depth + 1, seed, node.stats)
            for rows, seed in zip(partition(self.table, node.rows, split), seeds)
            if rows
        ]

    def must_stop(self, node: Node) -> bool:
        too_few = len(node.rows) < max(self.min_split, 2 * self.min_leaf)
        return node.stats.is_pure or node.depth >= self.max_depth or too_few

    def pruning_gain(self, node: Node, split: Split) -> float:
        if not (measure := self.pruning_measure):
            return split.gain
        left, right = (measure.stats(rows).cost for rows in partition(self.table, node.rows, split))
        return measure.stats(node.rows).cost - left - right

    def best_of(self, node: Node, features: Sequence[int]) -> Split | None:
        """The first of the splits that tie for the greatest gain [split.tie-break]."""
        if len(node.rows) == 2 and len(features) > 1:  # Every cut parts two rows alike.
            return next(filter(None, (self.best_of(node, [each]) for each in features)), None)
        return next(self.near_best(node, features, 1e-12 * node.stats.tie_scale), None)

    def near_best(self, node: Node, features: Sequence[int], margin: float) -> Iterator[Split]:
        """The legal splits within `margin` of the greatest gain, in the order that settles ties."""
        terms = self.measure.terms(node.rows, node.stats)
        sums = [[fsum(map(term.__getitem__, node.rows))] for term in terms]
        cost = self.measure.costs(sums)[0] if terms else node.stats.cost
        sweeps = [self._sweeps(node.rows, terms, feature) for feature in features]
        best = cost - min([least for each in sweeps for least, _, _ in each], default=inf)
        for each in sweeps if best > -inf else ():
            near = [
                question(k)._replace(gain=cost - rest)
                for least, costs, question in each
                if cost - least >= best - margin
                for k, rest in enumerate(costs)
                if cost - rest >= best - margin
            ]
            yield from sorted(near, key=lambda s: (s.threshold, min(s.categories or [inf]), s[2]))

    def _sweeps(self, rows: list[int], terms: Terms, feature: int) -> list[Sweep]:
        """The cuts of one feature: once with missing values on each side, if there are any."""
        column, measure, missing, sweeps = self.table.columns[feature], self.measure, [], []
        if self.table.has_missing[feature]:
            missing = [i for i in rows if column[i] != column[i]]
            rows = [i for i in rows if column[i] == column[i]]
        cuts = self._categories if self.table.is_category[feature] else self._thresholds
        for missing_left in self.missing_sides if missing else [False]:
            if not (rows and (found := cuts(feature, rows, missing, missing_left, terms))):
                continue
            left, right, question = found
            costs = list(map(add, measure.costs(left), measure.costs(right)))
            if least := self.min_weight * (1 - 1e-12):
                sides = zip(costs, measure.side_weights(left), measure.side_weights(right))
                costs = [cost if a >= least <= b else inf for cost, a, b in sides]
            sweeps.append((min(costs), costs, question))
        return sweeps

    def _thresholds(
        self, feature: int, present: list[int], missing: list[int], missing_left: bool, terms: Terms
    ) -> Cuts | None:
        column = self.table.columns[feature]
        order = sorted(present, key=column.__getitem__)
        x = [column[i] for i in order]
        if gap := self.least_gap:
            is_cut = [high > single(low + single(gap)) for low, high in pairwise(x)]
        else:
            is_cut = list(map(ne, x, x[1:]))  # Between each row and the next.
        if missing_left:
            order, is_cut = missing + order, [False] * len(missing) + is_cut
        elif missing:
            order, is_cut = order + missing, [*is_cut, True] + [False] * (len(missing) - 1)
        if too_few := min(self.min_leaf - 1, len(is_cut)):
            is_cut[:too_few] = is_cut[-too_few:] = [False] * too_few
        if not any(is_cut):
            return None

        def question(k: int) -> Split:
            place = list(compress(range(len(order)), is_cut))[k]
            low, high = column[order[place]], column[order[place + 1]]
            return Split(feature, midpoint(low, high) if high == high else LARGEST, missing_left)

        return *self.measure.running_sums(terms, order, is_cut), question

    def _categories(
        self, feature: int, present: list[int], missing: list[int], missing_left: bool, terms: Terms
    ) -> Cuts | None:
        """One category against the rest. No category at all asks, "Is it missing?"."""
        groups: dict[frozenset[int], list[int]] = {frozenset(): []}
        for i in present:
            groups.setdefault(frozenset([int(self.table.columns[feature][i])]), []).append(i)
        with_left, with_right = (missing, []) if missing_left else ([], missing)
        most = len(present) + len(missing) - self.min_leaf
        is_cut = [self.min_leaf <= len(rows) + len(with_left) <= most for rows in groups.values()]
        if not (names := list(compress(groups, is_cut))):
            return None
        left, right = [], []
        for term in terms:
            own = [fsum(map(term.__getitem__, rows)) for rows in groups.values()]
            extra = [fsum(map(term.__getitem__, rows)) for rows in (with_left, with_right)]
            after = [*accumulate(own[:0:-1], initial=0.0)][::-1]
            left.append([total + extra[0] for total in compress(own, is_cut)])
            right.append([*compress(map(add, accumulate(own, initial=extra[1]), after), is_cut)])
        questions = [Split(feature, 0.0, missing_left, 0.0, name) for name in names]
        if not terms:  # Then each side is measured afresh.
            for side in zip(*(partition(self.table, present + missing, q) for q in questions)):
                stats = list(map(self.measure.stats, side))
                left, right = right, [[s.weight for s in stats], [s.cost for s in stats]]
        return left, right, questions.__getitem__

    def words(self, split: Split) -> str:
        """The question that a split asks."""
        column = self.table.schema.columns[split.feature]
        if split.categories is not None:
            test = f"in {[column.decode(code) for code in sorted(split.categories)]}"
        else:
            test = "is present" if split.threshold == LARGEST else f"<= {split.threshold:.10g}"
        also = split.missing_left and self.table.has_missing[split.feature]
        return f"{column.name} {test}{' or missing' if also else ''}"
