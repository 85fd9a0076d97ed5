"""A large node's rows in each feature's order, mostly without sorting.

A sorted list is still sorted after some rows are taken out [partition.orders]. See
spec/trees/screen/orders.md.
"""

from collections.abc import Callable, Sequence
from itertools import compress
from operator import itemgetter
from typing import TypeVar

from plainforest.core.table import Table

Item = TypeVar("Item")
Orders = dict[int, list[int]]  # For some features, the rows of a node or an ancestor, sorted.
SPARSE = 5  # Sorting afresh beats filtering an order that is this many times too long.


def table_order(table: Table, feature: int) -> list[int]:
    return sorted(table.numbers, key=table.ranks[feature].__getitem__)


def orders_in(table: Table, rows: list[int], features: Sequence[int], known: Orders) -> Orders:
    """The orders of these rows, from the known ones or else from the table's."""
    orders, is_inside = {}, None
    for feature in features:
        if SPARSE * len(rows) < len(known.get(feature, table.X)):
            order = sorted(rows, key=table.ranks[feature].__getitem__)
        else:
            order = known.get(feature) or table.once(table_order, feature)
        if len(order) > len(rows):
            is_inside = is_inside or marked(table, rows)
            order = list(compress(order, gatherer(order)(is_inside)))
        orders[feature] = order
    return orders


def dealt(table: Table, few: list[int], many: list[int], known: Orders) -> tuple[Orders, Orders]:
    """The orders of two siblings, by one pass over each of their parent's."""
    orders = {j: order for j, order in known.items() if len(order) == len(few) + len(many)}
    is_inside = marked(table, few) if orders else []
    inside: Orders = {}
    outside: Orders = {}
    for feature, order in orders.items():
        inside[feature], outside[feature] = mine, theirs = [], []
        for i in order:
            if is_inside[i]:
                mine.append(i)
            else:
                theirs.append(i)
    return inside, outside


def marked(table: Table, rows: list[int]) -> list[bool]:
    is_inside = [False] * len(table.X)
    for i in rows:
        is_inside[i] = True
    return is_inside


def gatherer(rows: list[int]) -> Callable[[Sequence[Item]], Sequence[Item]]:
    """Takes these rows' items from a column. For one row `itemgetter` would give a bare item."""
    return itemgetter(*rows) if len(rows) > 1 else itemgetter(slice(rows[0], rows[0] + 1))
