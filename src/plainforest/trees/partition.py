"""Sending a table's rows down a tree, many at a time (spec/trees/partition.md)."""

from collections.abc import Iterator

from plainforest.core.table import Table
from plainforest.trees.tree import Split, Tree

Leaves = dict[int, list[int]]  # For each leaf of a tree, the rows that reach it.


def partition(table: Table, rows: list[int], split: Split) -> tuple[list[int], list[int]]:
    """The rows that go left, and those that go right [partition.rows]."""
    feature, threshold, missing_left, _, categories = split
    column, left, right = table.columns[feature], [], []
    missing_left = missing_left and table.has_missing[feature]
    for i in rows:
        x = column[i]
        if (x <= threshold if categories is None else x in categories) or (missing_left and x != x):
            left.append(i)
        else:
            right.append(i)
    return left, right


def descend(tree: Tree[object], table: Table, rows: list[int]) -> Iterator[tuple[int, list[int]]]:
    """Each node with the rows that reach it: parents first, left before right."""
    waiting = [(0, rows)]
    while waiting:
        node, rows = waiting.pop()
        yield node, rows
        if split := tree.split[node]:
            left, right = partition(table, rows, split)
            waiting += [(tree.right[node], right), (tree.left[node], left)]


def leaves_of(tree: Tree[object], table: Table, rows: list[int]) -> Leaves:
    return {node: own for node, own in descend(tree, table, rows) if tree.split[node] is None}
