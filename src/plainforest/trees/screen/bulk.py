"""Sending many rows down many trees at once (spec/trees/screen/bulk.md).

It gives just what `Tree.predict` gives, so a reader may skip it. A set of rows is one long integer
with a bit for each row, and a split parts a whole set with one `&`.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, islice, repeat
from math import inf, isnan, nextafter
from operator import itemgetter, methodcaller, or_
from struct import pack, unpack
from typing import TypeVar, cast

from plainforest.core.arithmetic import running_sum
from plainforest.core.learner import Model
from plainforest.core.rows import Row, by_column
from plainforest.trees.tree import Tree

Value = TypeVar("Value")
RowSet = int  # The first row is the highest bit.
Question = float | frozenset[int]  # A threshold, or the categories that go left.
# Of one feature: the rows that answer yes to each question, and the rows that lack a value.
Answers = tuple[dict[Question, RowSet], RowSet]

FEWEST_ROWS = 64
STEPS_AT_ONCE = 100  # Of a sum. One call adds that many trees to a row.
MOST_BITS = 2**29  # Nodes times rows, for the trees that are taken together. It bounds the memory.
# For each bit of a byte, a table that turns the byte into "1" if that bit is 0, and else into "0".
IS_CLEAR = [(b"1" * 2**bit + b"0" * 2**bit) * 2 ** (7 - bit) for bit in range(8)]


def predict_each(models: Sequence[Model[Value]], X: Sequence[Row]) -> Iterator[Sequence[Value]]:
    """`model.predict(X)` for each model in turn, by whichever way is quicker [bulk.same]."""
    if len(X) < FEWEST_ROWS or set(map(type, models)) != {Tree}:
        return _walked(models, X)
    trees = cast("Sequence[Tree[Value]]", models)
    size = MOST_BITS // (len(X) * max(map(len, trees)))
    if not size:
        return _walked(trees, X)
    groups = (trees[first : first + size] for first in range(0, len(trees), size))
    return chain.from_iterable((in_bulk if _pays(g, X) else _walked)(g, X) for g in groups)


def summed(starts: list[float], trees: list[Tree[float]], X: Sequence[Row]) -> list[list[float]]:
    """For each start, a running sum over its equal share of the trees, for each row."""
    steps, sums = predict_each(trees, X), []
    for start in starts:
        own, totals = islice(steps, len(trees) // len(starts)), [start] * len(X)
        while some := list(islice(own, STEPS_AT_ONCE)):
            totals = list(map(running_sum, zip(*some), totals))
        sums.append(totals)
    return sums


def _walked(models: Sequence[Model[Value]], X: Sequence[Row]) -> Iterator[Sequence[Value]]:
    rows = list(X)
    return map(methodcaller("predict", rows), models)


def _pays(trees: Sequence[Tree[object]], X: Sequence[Row]) -> bool:
    """Compare rough costs, as measured in the walk's steps. One on categories counts as four."""
    n_rows, n_nodes = len(X), sum(map(len, trees))
    steps = [1 if s.categories is None else 4 for tree in trees for s in tree.split[:4] if s] or [1]
    depths = sum(len(tree).bit_length() + 1 for tree in trees)
    walking = n_rows * depths * sum(steps) / len(steps)
    first_row = by_column(X[:1])
    per_row = sum(0.3 if isinstance(column, bytes) else 3 for column in first_row) / len(first_row)
    ranking = min(len(first_row), n_nodes // 2) * (per_row * n_rows + 400)
    parting = n_nodes * (11 + n_rows / 1000) + len(trees) * (n_rows + 100)
    if ranking + parting >= walking:
        return False
    # Each category that a split names needs two more sets, and is joined to the split's others.
    named = {(s.feature, s.categories) for t in trees for s in t.split if s and s.categories}
    n_codes = len({(feature, code) for feature, codes in named for code in codes})
    joining = (2 * n_codes + sum(len(codes) for _, codes in named)) * (3 + n_rows / 1000)
    return 2 * n_codes * n_rows <= MOST_BITS // 2 and ranking + parting + joining < walking


def in_bulk(trees: Sequence[Tree[Value]], X: Sequence[Row]) -> Iterator[Sequence[Value]]:
    """The same, always by sets. There must be at least two rows."""
    asked: defaultdict[int, set[Question]] = defaultdict(set)
    for tree in trees:
        for feature, threshold, _, _, categories in filter(None, tree.split):
            asked[feature].add(threshold if categories is None else categories)
    columns = by_column(X)
    answers = {j: _answers(columns[j], questions) for j, questions in asked.items()}
    return (_descend(tree, answers, len(X)) for tree in trees)


def _answers(column: Sequence[float], questions: set[Question]) -> Answers:
    """A row is in a category if it is at most that code, and not at most the double below it."""
    subsets = {question for question in questions if isinstance(question, frozenset)}
    below = {code: nextafter(code, -inf) for codes in subsets for code in codes}
    cuts = cast("set[float]", questions - subsets).union(below, below.values())
    yes: dict[Question, RowSet] = dict(_rows_at_most(column, sorted(cuts)))
    for codes in subsets:
        yes[codes] = reduce(or_, [yes[code] ^ yes[below[code]] for code in codes], 0)
    may_lack_values = not isinstance(column, bytes) and isnan(sum(column))
    return yes, _rows_without(bytes([x == x for x in column]), 0) if may_lack_values else 0


def _rows_at_most(column: Sequence[float], cuts: list[float]) -> Iterator[tuple[float, RowSet]]:
    """For each of these rising cuts, the rows whose value is not above it.

    A row's rank is the number of cuts below its value. `sets[k]` holds the rows whose rank is at
    most k, going by the rank's lowest bits alone, and each pass takes in one more bit.
    """
    rank_bytes = _rank_bytes(column, cuts)
    sets = [(1 << len(column)) - 1]
    for bit in range(len(cuts).bit_length()):
        clear = _rows_without(rank_bytes[bit // 8], bit % 8)
        sets = [clear & s for s in sets] + [clear | s for s in sets[: len(cuts) - len(sets)]]
    return zip(cuts, sets)


def _rank_bytes(column: Sequence[float], cuts: list[float]) -> list[bytes]:
    """The lowest byte of each row's rank, then the next byte of each, and so on."""
    if isinstance(column, bytes) and len(column) > 256:
        return [column.translate(table) for table in _rank_bytes(range(256), cuts)]
    ranks = pack(f"<{len(column)}I", *map(bisect_left, repeat(cuts), column))
    return [ranks[bit // 8 :: 4] for bit in range(0, len(cuts).bit_length(), 8)]


def _rows_without(byte_of_row: bytes, bit: int) -> RowSet:
    return int(byte_of_row.translate(IS_CLEAR[bit]), 2)


def _descend(tree: Tree[Value], answers: dict[int, Answers], n_rows: int) -> Sequence[Value]:
    """A parent comes before its children, so one pass takes every row to its leaf."""
    reached = [0] * len(tree)
    reached[0] = (1 << n_rows) - 1
    leaves, values = [], []
    for rows, split, left, right, value in zip(
        reached, tree.split, tree.left, tree.right, tree.value
    ):
        if not rows:
            continue
        if split:
            feature, threshold, missing_left, _, categories = split
            yes, missing = answers[feature]
            going_left = rows & yes[threshold if categories is None else categories]
            if missing:
                going_left = going_left | rows & missing if missing_left else going_left & ~missing
            reached[left], reached[right] = going_left, rows ^ going_left
        else:
            leaves.append(rows)
            values.append(value)
    found: Sequence[Value] = itemgetter(*_places(leaves, n_rows))(values)
    return found


def _places(sets: list[RowSet], n_rows: int) -> Sequence[int]:
    """For each row, the place in the list of the one set that holds it.

    The rows of every second set have the lowest bit of their place set. Joining the sets in pairs
    then brings the next bit down.
    """
    bits = []
    while len(sets) > 1:
        bits.append(reduce(or_, sets[1::2]))
        sets = list(map(or_, sets[::2], [*sets[1::2], 0]))
    if len(bits) <= 8:
        return _as_bytes(bits, n_rows)
    packed = bytearray(4 * n_rows)
    for first in range(0, len(bits), 8):
        packed[first // 8 :: 4] = _as_bytes(bits[first : first + 8], n_rows)
    return unpack(f"<{n_rows}I", packed)


def _as_bytes(bits: list[RowSet], n_rows: int) -> bytes:
    """A byte for each row, whose bit k says whether the row is in `bits[k]`."""
    total, zeros = 0, int.from_bytes(b"0" * n_rows, "big")
    for k, rows in enumerate(bits):
        total |= (int.from_bytes(f"{rows:0{n_rows}b}".encode(), "big") ^ zeros) << k
    return total.to_bytes(n_rows, "big")
