"""Summing by value, for a feature with too many values for lanes (spec/trees/screen/bins.md).

A feature has a *bin* for each of its values, which holds the total of the rows with that value.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter, sub
from typing import NamedTuple

from plainforest.core.table import Table
from plainforest.trees.screen.orders import table_order

DENSE = 8  # Bins beat a sweep where a node has at least this many rows for each of them.


class Bins(NamedTuple):
    terms: list[int]
    weights: list[int]

    def without(self, part: "Bins") -> "Bins":
        return Bins(
            list(map(sub, self.terms, part.terms)), list(map(sub, self.weights, part.weights))
        )


def binned(rows: Iterable[tuple[int, ...]], n_values: int) -> Bins:
    """From the rank, the term and the weight of each of some rows [bins.totals]."""
    term_of, weight_of = [0] * n_values, [0] * n_values
    for rank, term, weight in rows:
        term_of[rank] += term
        weight_of[rank] += weight
    return Bins(term_of, weight_of)


class Groups:
    """The whole table's rows by their value of one feature, so that a root needs no loop."""

    def __init__(self, table: Table, feature: int) -> None:
        self.counts = [count for _, count in sorted(Counter(table.ranks[feature]).items())]
        self.gather = itemgetter(*table.once(table_order, feature))
        self.slices = [slice(*ends) for ends in pairwise(accumulate(self.counts, initial=0))]

    def totals(self, numbers: Sequence[int]) -> list[int]:
        """For each value, from a number for every row of the table [bins.totals]."""
        return list(map(sum, map(self.gather(numbers).__getitem__, self.slices)))
