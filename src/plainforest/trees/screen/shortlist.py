"""The screen itself: of all a node's questions, the few that might win.

The definition in split.py still parts the rows, measures them and decides. All that is asked of
the screen is never to drop the winner. See spec/trees/screen/shortlist.md.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from math import inf

from plainforest.core.table import Table
from plainforest.trees.criterion import ClassImpurity, Criterion, Node, SquaredError
from plainforest.trees.grow import Screen
from plainforest.trees.screen.bounds import judge
from plainforest.trees.screen.counts import Counts
from plainforest.trees.screen.orders import Orders, dealt, orders_in
from plainforest.trees.screen.second_order import Penalised, SecondOrderSums
from plainforest.trees.screen.sums import NumberSums, Sums
from plainforest.trees.screen.sweep import Sweep, as_question, first_question, precedence
from plainforest.trees.screen.tally import Tally, first_tally
from plainforest.trees.split import every_question
from plainforest.trees.tree import Split

SMALL = 48  # Below this many rows, sorting afresh beats both filtering an order and a tally.


def screen_for(table: Table, criterion: Criterion[object], min_leaf: int) -> Screen:
    """The screen of one tree. A criterion that it does not know is left to the definition."""
    if isinstance(criterion, SquaredError):
        return Shortlist(NumberSums(table, criterion, min_leaf))
    if isinstance(criterion, ClassImpurity):
        return Shortlist(Counts(table, criterion, min_leaf))
    if isinstance(criterion, Penalised):
        return Shortlist(SecondOrderSums(table, criterion, min_leaf))
    return Screen(table, criterion, min_leaf)


class Parent:
    """A large node's orders and tally. The first child to need them parts them for both."""

    def __init__(self, orders: Orders, tally: Tally | None, children: list[Node[object]]) -> None:
        self.orders, self.tally = orders, tally
        self.smaller, self.larger = sorted(children, key=lambda child: len(child.rows))
        self.parts: list[tuple[Orders, Tally | None]] = []

    def part_of(
        self, child: Node[object], table: Table, features: Sequence[int]
    ) -> tuple[Orders, Tally | None]:
        if not self.parts:
            few, many = self.smaller.rows, self.larger.rows
            # A child can filter the orders for itself, and a forest's wants only a few of them.
            mine, theirs = dict(self.orders), dict(self.orders)
            if len(few) >= SMALL and 2 * len(features) > table.n_features:
                mine, theirs = dealt(table, few, many, self.orders)
            part, rest = self.tally.parted(few, many) if self.tally else (None, None)
            self.parts = [(mine, part), (theirs, rest)]
        return self.parts[child is self.larger]


class Shortlist(Screen):
    """The screen of the root, or of two siblings. It deals with one node at a time."""

    # Of the node in hand:
    sweep: Sweep | None
    constant: int  # A bit for each feature that is known to have one value.
    orders: Orders  # These two only if it is large.
    tally: Tally | None

    def __init__(self, sweeper: Sweep, constant: int = 0, parent: Parent | None = None) -> None:
        self.table, self.sweeper = sweeper.table, sweeper
        self.constant_above, self.parent = constant, parent
        self.node: Node[object] | None = None

    def below(self, left: Node[object], right: Node[object]) -> Screen:
        larger = len(left.rows) if len(left.rows) > len(right.rows) else len(right.rows)
        if larger <= 2 or (larger < SMALL and self.constant == self.constant_above):
            return self  # It has found nothing that they could use.
        parent = Parent(self.orders, self.tally, [left, right]) if larger >= SMALL else None
        return Shortlist(self.sweeper, self.constant, parent)

    def questions(self, node: Node[object], features: Sequence[int]) -> Iterable[Split]:
        """The questions that might win, in the definition's order [shortlist.same-tree]."""
        table, rows = self.table, node.rows
        if len(rows) == 2:
            return first_question(table, rows, features)
        if node is not self.node:
            self.node, self.constant = node, self.constant_above
            self.sweep = self.sweeper.load(node)
            if len(rows) >= SMALL:
                self.orders, self.tally = self._inheritance(node, features)
        if (sweep := self.sweep) is None:
            return every_question(table, rows, features)
        if sweep.floor == inf:
            return ()

        sweep.bar, sweep.shortlist = sweep.floor, []
        if len(rows) < SMALL:
            self.constant = sweep.offer_features(rows, features, None, self.constant)
        elif winner := self._search_large(sweep, rows, features):
            return [winner]

        entries, bar = sweep.shortlist, sweep.bar
        entries = [entry for entry in entries if entry[0] >= bar]
        if len(entries) > 1:
            entries.sort(key=lambda entry: precedence(table, entry, features))
            if sweep.is_sure_tie(entries[0][0], max(entries)[0]):
                del entries[1:]  # The others could only tie, and would lose the tie.
        return map(as_question, repeat(table), entries)

    def likeliest(self, node: Node[object], feature: int, count: int) -> Iterable[Split]:
        """About `count` of a feature's questions, with the greatest estimates. For `explain`."""
        table, sweep, self.node = self.table, self.sweeper.load(node), None
        if sweep is None:
            return every_question(table, node.rows, [feature])
        sweep.bar, sweep.shortlist = sweep.floor, []
        sweep.window = inf  # So that no cut is dropped.
        if sweep.floor < inf:
            sweep.offer_features(node.rows, [feature], None, 0)
        entries = sorted(sweep.shortlist, key=lambda entry: precedence(table, entry, [feature]))
        entries.sort(key=lambda entry: -entry[0])
        return list(dict.fromkeys(as_question(table, entry) for entry in entries[: count + 1]))

    def _inheritance(
        self, node: Node[object], features: Sequence[int]
    ) -> tuple[Orders, Tally | None]:
        if self.parent:
            return self.parent.part_of(node, self.table, features)
        return {}, first_tally(self.sweep, node, features) if isinstance(self.sweep, Sums) else None

    def _search_large(self, sweep: Sweep, rows: list[int], features: Sequence[int]) -> Split | None:
        """Fill the shortlist; or give the winner, if the tally is sure of it."""
        features = [feature for feature in features if not self.constant >> feature & 1]
        bounds: dict[int, float] = {}
        leader = None
        if self.tally and isinstance(sweep, Sums):
            bounds, leader = judge(self.tally, sweep, len(rows), features)
            self.constant |= sum(1 << feature for feature in bounds if bounds[feature] == -inf)
        if unbounded := [feature for feature in features if feature not in bounds]:
            self._sweep(sweep, rows, unbounded)
        if leader and not sweep.shortlist:
            return leader
        for feature in sorted(bounds, key=bounds.__getitem__, reverse=True):
            if bounds[feature] >= sweep.bar:
                self._sweep(sweep, rows, [feature])
        return None

    def _sweep(self, sweep: Sweep, rows: list[int], features: Sequence[int]) -> None:
        self.orders |= orders_in(self.table, rows, features, self.orders)
        self.constant = sweep.offer_features(rows, features, self.orders, self.constant)
