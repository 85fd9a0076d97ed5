"""A sweep estimates gains cheaply, and keeps a shortlist (spec/trees/screen/sweep.md).

It moves a node's rows across a cut one at a time, in a feature's order, with running sums. This
module lists the cuts and keeps the shortlist; sums.py and counts.py hold the arithmetic.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import groupby
from operator import add

from plainforest.core.arithmetic import LARGEST, TOLERANCE
from plainforest.core.table import MISSING, Table
from plainforest.trees.criterion import Node
from plainforest.trees.split import midpoint
from plainforest.trees.tree import Split

# A cut is never estimated from a side that holds more of the weight than this: what is left for
# the other side, found by subtraction, could be lost to rounding [split.light-side].
REACH = 15 / 16
LONG = 100  # Rows from which `offer_cuts` may know a quicker way than the plain scan.

# Where a cut was met: the feature, and whether missing values go left.
Origin = tuple[int, bool]
# An estimate, its origin, and the two rows that the cut lies between, in either order. For a
# category they are both one of its rows, or one that lacks the feature for "is it missing?".
Entry = tuple[float, Origin, int, int]

# A feature's ranks, the same as a key for sorting, the origin of its cuts, and whether one scan
# tries all its questions.
Column = tuple[list[int], Callable[[int], int], Origin, bool]


def _columns(table: Table) -> list[Column]:
    columns: list[Column] = []
    for feature, rank in enumerate(table.ranks):
        has_order = not table.is_category[feature] or len(table.values[feature]) <= 2
        is_simple = has_order and not table.has_missing[feature]
        columns.append((rank, rank.__getitem__, (feature, False), is_simple))
    return columns


class Sweep:
    """Serves one node at a time. Its estimates may be in any unit, the same for the whole node."""

    # Set by `load`:
    is_filled: bool
    weight: float  # The node's.
    ceiling: float  # No cut can gain more.
    tolerance: float  # The node's, in the sweep's unit.
    window: float  # The tolerance, plus all that rounding can do to two estimates [sweep.window].
    floor: float  # A cut that is estimated below this is not legal.

    bar: float  # A cut that is estimated below this cannot win.
    shortlist: list[Entry]

    def __init__(self, table: Table, weights: list[float], min_leaf: int) -> None:
        self.table, self.weights, self.min_leaf = table, weights, min_leaf
        self.columns, self.floor = table.once(_columns), 0.0

    def load(self, node: Node[object]) -> "Sweep | None":
        """The sweep that is ready for this node; None if its numbers defeat estimates."""
        raise NotImplementedError

    def fill(self, rows: list[int]) -> None:
        """Work out what a scan needs of each row. A tally can often spare a node this."""

    def fill_once(self, rows: list[int]) -> None:
        if not self.is_filled:
            self.fill(rows)
            self.is_filled = True

    def totals(self, rows: Sequence[int]) -> list[float]:
        """All that an estimate needs of some of the node's rows. The last is their weight."""
        raise NotImplementedError

    def offer_side(self, totals: Sequence[float], origin: Origin, row: int) -> None:
        """Shortlist the parting of rows with these totals from the rest, if that might win."""
        raise NotImplementedError

    def scan(
        self,
        order: list[int],
        rank: list[int],
        reach: float,
        skipped: Container[int],
        origin: Origin,
    ) -> int | None:
        """Shortlist each cut of `order` that might win, but none just before a `skipped` row.

        At one with more than `reach` of the weight behind it, stop, and return the row before it.
        """
        raise NotImplementedError

    def set_scale(self, node: Node[object], cost: float) -> None:
        """`cost` is the node's, in the sweep's unit."""
        self.weight, self.ceiling, self.tolerance = node.weight, cost, cost * TOLERANCE
        self.window, self.is_filled = self.tolerance * (2 + len(node.rows) / 100), False

    def is_sure_tie(self, estimate: float, best: float) -> bool:
        """Whether the definition is sure to find a cut legal, and tied with the best."""
        return estimate >= best - self.tolerance / 2

    def offer(self, estimate: float, origin: Origin, row: int, other: int) -> None:
        if estimate >= self.bar:
            self.shortlist.append((estimate, origin, row, other))
            if estimate - self.window > self.bar:
                self.bar = estimate - self.window

    def offer_features(
        self,
        rows: list[int],
        features: Sequence[int],
        orders: Mapping[int, list[int]] | None,
        constant: int,
    ) -> int:
        """Every question about these features. Those with one value join the bits of `constant`."""
        self.fill_once(rows)
        columns, is_short = self.columns, len(rows) < LONG and self.min_leaf == 1
        perfect = self.ceiling - self.tolerance / 100 - self.window
        for feature in features:
            if constant >> feature & 1:
                continue
            rank, key, origin, is_simple = columns[feature]
            order = orders[feature] if orders else sorted(rows, key=key)
            if rank[order[0]] == rank[order[-1]]:
                constant |= 1 << feature
                continue
            if not (is_simple and is_short):
                self.offer_feature(order, rank, feature)
            elif (last := self.scan(order, rank, REACH, (), origin)) is not None:
                self.offer_far_cuts(order, rank, last, origin)
            if self.bar >= perfect:
                break  # A later feature could only tie, and would lose the tie.
        return constant

    def offer_feature(self, order: list[int], rank: list[int], feature: int) -> None:
        """Every question about a feature that is not constant. `order` is sorted by it."""
        highest, key = rank[order[-1]], rank.__getitem__
        if self.table.is_category[feature]:
            second = order[bisect_right(order, rank[order[0]], key=key)]
            if highest == MISSING or rank[second] != highest:  # A cut can part just two.
                return self.offer_categories(order, rank, feature)
        self.offer_cuts(order, rank, (feature, False))
        if highest == MISSING:  # They sort last; try them first too.
            present = bisect_left(order, MISSING, key=key)
            self.offer_cuts(order[present:] + order[:present], rank, (feature, True))

    def offer_cuts(self, order: list[int], rank: list[int], origin: Origin) -> None:
        """Every cut between two different values, with enough rows on each side."""
        min_leaf = self.min_leaf
        near_an_end = {*order[:min_leaf], *order[1 - min_leaf :]} if min_leaf > 1 else ()
        if (last := self.scan(order, rank, REACH, near_an_end, origin)) is not None:
            self.offer_far_cuts(order, rank, last, origin)

    def offer_far_cuts(self, order: list[int], rank: list[int], last: int, origin: Origin) -> None:
        """The cuts after row `last` are estimated from the other end."""
        min_leaf = self.min_leaf
        near_an_end = {*order[: min_leaf - 1], *order[-min_leaf:]}
        self.scan(order[order.index(last) :][::-1], rank, 1.0, near_an_end, origin)

    def offer_categories(self, order: list[int], rank: list[int], feature: int) -> None:
        """Each category against the rest, with the missing values on either side."""
        groups = {code: list(rows) for code, rows in groupby(order, rank.__getitem__)}
        missing = groups.pop(MISSING, [])
        if missing:
            groups[MISSING] = []  # No category at all, so that the missing values go left alone.
        min_leaf = self.min_leaf
        most_rows, most_weight = len(order) - min_leaf, REACH * self.weight
        for joined in ([], missing) if missing else ([],):  # Those that go left with the category.
            origin, joined_totals = (feature, bool(joined)), self.totals(joined)
            for code, rows in groups.items():
                if not min_leaf <= len(rows) + len(joined) <= most_rows:
                    continue
                totals = self.totals(rows)
                if joined:
                    totals = list(map(add, totals, joined_totals))
                if totals[-1] > most_weight:
                    others = [i for other, group in groups.items() if other != code for i in group]
                    totals = self.totals(others if joined else others + missing)
                self.offer_side(totals, origin, (rows or joined)[0])


def precedence(table: Table, entry: Entry, features: Sequence[int]) -> tuple[int, int, bool]:
    """Its place among `every_question`. One that parts the missing from the rest comes last."""
    _, (feature, missing_left), row, other = entry
    a, b = table.ranks[feature][row], table.ranks[feature][other]
    return features.index(feature), MISSING if MISSING in (a, b) else min(a, b), missing_left


def as_question(table: Table, entry: Entry) -> Split:
    _, (feature, missing_left), row, other = entry
    a, b = table.columns[feature][row], table.columns[feature][other]
    if table.is_category[feature]:
        lower = b if b < a else a
        return Split(feature, 0.0, missing_left, 0.0, frozenset({int(lower)} if a == a else ()))
    if a != a or b != b:
        return Split(feature, LARGEST, False)
    return Split(feature, midpoint(a, b) if a < b else midpoint(b, a), missing_left)


def first_question(table: Table, pair: list[int], features: Sequence[int]) -> list[Split]:
    """Two rows need no sweep: every question that parts them does so alike, and the first wins."""
    ranks, (a, b) = table.ranks, pair
    for feature in features:
        rank = ranks[feature]
        if rank[a] != rank[b]:
            lower, higher = (a, b) if rank[a] < rank[b] else (b, a)
            return [as_question(table, (0.0, (feature, False), lower, higher))]
    return []
