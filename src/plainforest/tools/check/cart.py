"""A tree by brute force: try every cut, and keep the one that gains most.

Nothing here comes from the package's own trees, so that a fault in them fails the check too.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import compress
from math import inf
from operator import not_
from typing import NamedTuple, Protocol

from plainforest.tools.check.probe import Value
from plainforest.tools.check.run import CLOSE, Run

Rows = Sequence[int]


class Measure(Protocol):
    """What a tree is grown to reduce."""

    key: Hashable  # All that the gains depend on, but for the ways that they ask for.

    def value(self, rows: Rows, depth: int) -> Value: ...

    def scale(self, rows: Rows) -> float:
        """The size beside which a gain is large or small; 0 if there is nothing to gain."""

    def gain(self, rows: Rows, left: Rows, right: Rows, depth: int) -> float | None:
        """None if the cut is not allowed."""

    def splits(self, rows: Rows, gain: float) -> bool: ...

    def prunes(self, rows: Rows, gain: float) -> bool: ...


class Cut(NamedTuple):
    feature: int
    lower: float
    upper: float
    left: Rows
    right: Rows
    is_category: bool = False

    def sends_left(self, run: Run, queries: Rows) -> list[bool]:
        lower, upper = self.lower, self.upper
        values = map(run.probe.columns[self.feature].__getitem__, queries)
        if self.is_category:
            return [x == lower for x in values]
        return [x <= lower or (x < upper and self._is_left_in_gap(run, x)) for x in values]

    def _is_left_in_gap(self, run: Run, x: float) -> bool:
        middle = (self.lower + self.upper) / 2
        sides = {"lower value": False, "upper value": True, "below midpoint": x < middle}
        return run.pick(sides, x <= middle)

    def __str__(self) -> str:
        return f"x{self.feature} between {self.lower:g} and {self.upper:g}"


def cuts(run: Run, rows: Rows) -> Iterator[Cut]:
    """One cut between each pair of neighbouring values of each feature."""
    width = len(run.probe.columns)
    if width > 1:
        width = run.pick({"first feature": 1, "no last feature": width - 1}, width)
    for feature, column in enumerate(run.probe.columns[:width]):
        order = sorted(rows, key=column.__getitem__)
        values = [column[i] for i in order]
        distinct = sorted(set(values))
        if isinstance(values[0], int) and run.uses("categories"):
            for value in distinct:
                left = [i for i in rows if column[i] == value]
                yield Cut(feature, value, value, left, [i for i in rows if i not in left], True)
            continue
        places = [k for k in range(1, len(order)) if values[k - 1] < values[k]]
        places = places[run.uses("no first cut") : len(places) - run.uses("no last cut")]
        if len(distinct) < len(values):
            if run.uses("equal parted") or run.uses("equal scored"):
                places = list(range(1, len(order)))
            if run.uses("skip after"):
                places = [k for k in places if values.count(values[k - 1]) == 1]
            if run.uses("skip before"):
                places = [k for k in places if values.count(values[k]) == 1]
        for k in places:
            yield Cut(feature, values[k - 1], values[k], order[:k], order[k:])


def grow(run: Run, rows: Rows, measure: Measure, assumed_depth: float = inf) -> list[Value]:
    """Fit a tree to the rows, which may repeat, and return its value for each query."""
    max_depth = run.number("max_depth", assumed_depth)
    min_split, min_leaf = run.number("min_samples_split", 2), run.number("min_samples_leaf", 1)
    if run.has("max_depth"):
        max_depth += run.uses("deep") - run.uses("shallow")
    if run.has("min_samples_split"):
        min_split += run.uses("split + 1") - run.uses("split - 1")
    if run.has("min_samples_leaf"):
        min_leaf += run.uses("leaf + 1") - run.uses("leaf - 1")
    is_distinct = (min_split > 2 or min_leaf > 1) and run.uses("distinct rows")
    values: list[Value] = [()] * len(run.probe.queries)

    def size(rows: Rows) -> int:
        return len(set(rows) if is_distinct else rows)

    def scored_cuts(rows: Rows, depth: int) -> Iterator[tuple[float, Cut]]:
        for cut in cuts(run, rows):
            if min(size(cut.left), size(cut.right)) >= max(min_leaf, 1):
                gain = measure.gain(rows, cut.left, cut.right, depth)
                if gain is not None:
                    yield gain, cut

    def best_cuts(rows: Rows, depth: int, scale: float) -> tuple[float, list[Cut]]:
        """The greatest gain, and the cuts that tie for it."""
        if not (scored := list(scored_cuts(rows, depth))):
            return 0.0, []
        _note_cuts(run, rows, scored, depth)
        best = max(gain for gain, _ in scored)
        return best, [cut for gain, cut in scored if gain >= best - CLOSE * scale]

    def visit(rows: Rows, queries: Rows, depth: int) -> bool:
        """Give these queries their values, and say whether the node is a leaf."""
        scale = measure.scale(rows) if depth < max_depth and size(rows) >= min_split else 0
        key = measure.key, min_leaf, is_distinct, depth, *rows
        best, tied = run.recall(key, lambda: best_cuts(rows, depth, scale)) if scale else (0.0, [])
        if tied:
            if measure.splits(rows, best):
                sides = _choose_sides(run, tied, rows, queries)
                are_leaves = [visit(*side, depth + 1) for side in sides if side[0]]
                if not (all(are_leaves) and measure.prunes(rows, best)):
                    return False
            run.note(depth, "that gain is not enough")
        value = measure.value(rows, depth)
        run.note(depth, "rows {}: a leaf of {}", sorted(rows), value)
        for query in queries:
            values[query] = value
        return True

    visit(rows, range(len(values)), 0)
    return values


def leaves_of(values: list[Value]) -> tuple[int, ...]:
    """For each query of `grow`, the first that shares its leaf, and so its very value."""
    first: dict[int, int] = {}
    return tuple(first.setdefault(id(value), query) for query, value in enumerate(values))


def _choose_sides(run: Run, tied: list[Cut], rows: Rows, queries: Rows) -> list[tuple[Rows, Rows]]:
    """Each child's rows and queries. Cuts that part them alike are one option."""
    options = {}
    for cut in tied:
        is_left = cut.sends_left(run, queries)
        left, right = [*compress(queries, is_left)], [*compress(queries, map(not_, is_left))]
        own = cut.left, cut.right
        if cut.lower == cut.upper and not cut.is_category and run.uses("equal scored"):
            own = [i for i in rows if i in left], [i for i in rows if i not in left]
            if not all(own):
                own = cut.left, cut.right
        sides: list[tuple[Rows, Rows]] = [(own[0], left), (own[1], right)]
        options[frozenset((frozenset(a), frozenset(b)) for a, b in sides)] = sides
    return run.choose(list(options.values()))


def _note_cuts(run: Run, rows: Rows, scored: list[tuple[float, Cut]], depth: int) -> None:
    if run.is_shown:
        ranked = sorted(scored, key=lambda pair: -pair[0])
        run.note(
            depth,
            f"rows {{}}: the best cut, {ranked[0][1]}, gains {{}}",
            sorted(rows),
            ranked[0][0],
        )
        for gain, cut in ranked[1:3]:
            run.note(depth + 2, f"({cut} gains {{}})", gain)
