"""Results that are kept under the ways that they asked for. No other way can change them."""

from collections.abc import Iterable
from itertools import count
from typing import Generic, TypeVar

from plainforest.tools.check.conventions import Ways

T = TypeVar("T")


class Memo(Generic[T]):
    """The results of one piece of work, as a tree.

    Under two sets of ways the work goes alike until it asks for a way that only one of them has.
    That way names the branch from the one result to the other.
    """

    def __init__(self) -> None:
        self.ways: Ways = frozenset()
        self.asked: dict[str, int] = {}  # Each way's place in the order of asking.
        self.result: T | None = None
        self._branches: dict[str, Memo[T]] = {}

    def under(self, ways: Ways) -> "Memo[T]":
        """The place of the result for these ways. Its `result` is None until one is kept."""
        memo = self
        while unlike := memo.asked.keys() & (ways ^ memo.ways):
            first = min(unlike, key=memo.asked.__getitem__)
            if first not in memo._branches:
                memo._branches[first] = Memo()
            memo = memo._branches[first]
        return memo

    def keep(self, result: T, ways: Ways, asked: Iterable[str]) -> None:
        self.result, self.ways, self.asked = result, ways, dict(zip(asked, count()))
