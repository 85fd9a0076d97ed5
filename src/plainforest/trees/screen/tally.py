"""The left side of every question about the few-valued features, with no sorting.

The terms and weights of sums.py are rounded to whole numbers and added up in lanes or bins. Whole
numbers subtract exactly, so the larger of two children gets its sums from its parent and its
sibling. See spec/trees/screen/tally.md.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import floor, hypot, sqrt
from operator import mul
from typing import NamedTuple

from plainforest.core.table import Table
from plainforest.trees.criterion import Node
from plainforest.trees.screen.bins import DENSE, Bins, Groups, binned
from plainforest.trees.screen.lanes import Lanes
from plainforest.trees.screen.orders import gatherer
from plainforest.trees.screen.sums import Sums

WIDE = 40  # Lanes from which a multiplication costs more than sorting a row into a group.
STEPS = 2**30  # The root's terms, and its weights, add up to no more than this many units.

# A feature; and for each of its questions the terms, and then the weights, that go left.
Sides = tuple[int, Sequence[int], Sequence[int]]


class Rounded(NamedTuple):
    """Every row of the table in whole units. They serve all the nodes of one tree."""

    table: Table
    lanes: Lanes
    centre: float  # The root's.
    terms: list[int]
    term_unit: float
    weights: list[int]
    weight_unit: float
    weights_are_exact: bool
    unweighted: bool


@dataclass(slots=True)
class Tally:
    """The sums of one node."""

    rounded: Rounded
    terms: int  # A sum in each lane.
    weights: int
    weight: int  # Of the whole node.
    bins: dict[int, Bins]

    def parted(self, few: list[int], many: list[int]) -> "tuple[Tally, Tally]":
        """The tallies of its two children. Only the one with few rows is added up."""
        rounded, take = self.rounded, gatherer(few)
        part = _in_lanes(rounded, few)
        terms, weights = self.terms - part.terms, self.weights - part.weights
        rest = Tally(rounded, terms, weights, self.weight - part.weight, {})
        for feature, bins in self.bins.items():
            if DENSE * len(bins.terms) <= len(many):
                columns = rounded.table.ranks[feature], rounded.terms, rounded.weights
                part.bins[feature] = binned(zip(*map(take, columns)), len(bins.terms))
                rest.bins[feature] = bins.without(part.bins[feature])
        return part, rest

    def sides(self, features: Sequence[int], n_rows: int) -> Iterator[Sides]:
        """Of those features that it holds, and that have fewer questions than there are rows."""
        table, lanes = self.rounded.table, self.rounded.lanes
        terms, weights = lanes.as_bytes(self.terms), lanes.as_bytes(self.weights)
        for feature in features:
            if (reader := lanes.readers.get(feature)) and lanes.widths[feature] < n_rows:
                yield feature, reader.unpack_from(terms), reader.unpack_from(weights)
            elif (bins := self.bins.get(feature)) and len(bins.terms) < n_rows:
                if table.is_category[feature]:
                    yield feature, bins.terms, bins.weights
                else:
                    yield feature, list(accumulate(bins.terms)), list(accumulate(bins.weights))


def first_tally(sweep: Sums, root: Node[object], features: Sequence[int]) -> Tally | None:
    """The root's tally. None if one would not pay, or the numbers are beyond rounding."""
    table, rows = sweep.table, root.rows
    lanes = table.once(Lanes)
    with_bins = [
        feature
        for feature in (features if 2 * len(features) > table.n_features else ())
        if 1 < len(table.values[feature]) <= len(rows) / DENSE
        and not (feature in lanes.readers or table.has_missing[feature])
    ]
    if not (with_bins or lanes.are_worth_adding(features)):
        return None
    if not (rounded := _rounded(sweep, root, lanes)):
        return None
    if is_plain := rounded.unweighted and len(rows) == len(table.X):
        # Every row weighs 1, as in each round of a booster, so the table has the weights' sums.
        tally = Tally(rounded, sum(map(mul, rounded.terms, lanes.rows)), lanes.total, len(rows), {})
    else:
        tally = _in_lanes(rounded, rows)
    for feature in with_bins:
        groups = table.once(Groups, feature)
        weights = groups.counts if is_plain else groups.totals(rounded.weights)
        tally.bins[feature] = Bins(groups.totals(rounded.terms), weights)
    return tally


def _rounded(sweep: Sums, root: Node[object], lanes: Lanes) -> Rounded | None:
    """[tally.rounding]"""
    table, n_rows = sweep.table, len(root.rows)
    if sweep.centre != sweep.centre:
        return None
    sweep.fill_once(root.rows)
    size = sqrt(n_rows) * hypot(*sweep.terms)  # No less than the sum of the terms' sizes.
    if not (1e-50 < size < 1e50 and 1e-50 < root.weight < 1e50 and sweep.total < 1e6 * root.weight):
        return None
    weights, weight_scale, are_exact = [1] * n_rows, 1.0, True
    if not sweep.unweighted or n_rows < len(table.X):
        own = gatherer(root.rows)(sweep.weights)
        if root.weight >= STEPS or any(weight % 1 for weight in set(own)):
            weight_scale, are_exact = STEPS / root.weight, False
        if min(own) * weight_scale < 1:
            return None  # A side that held only such rows would look empty.
        weights = [0] * len(table.X)
        for i, weight in zip(root.rows, own):
            weights[i] = floor(weight * weight_scale)
    scale = STEPS / size
    terms = [floor(term * scale) for term in sweep.terms]
    of_weights = weights, 1 / weight_scale, are_exact, sweep.unweighted
    return Rounded(table, lanes, sweep.centre, terms, 1 / scale, *of_weights)


def _in_lanes(rounded: Rounded, rows: list[int]) -> Tally:
    take = gatherer(rows)
    terms, parts = take(rounded.terms), take(rounded.lanes.rows)
    if rounded.unweighted:
        return Tally(rounded, sum(map(mul, terms, parts)), sum(parts), len(rows), {})
    weights = take(rounded.weights)
    weight = sum(weights)
    if rounded.lanes.count > WIDE and 2 * len(set(terms)) < len(terms):
        # Rows with the same term and weight are added first, which saves multiplying each.
        alike = defaultdict(list)
        for both, part in zip(zip(terms, weights), parts):
            alike[both].append(part)
        terms, weights = zip(*alike)
        parts = list(map(sum, alike.values()))
    return Tally(rounded, sum(map(mul, terms, parts)), sum(map(mul, weights, parts)), weight, {})
