"""Coded rows that are stored by column, to save turning the table over (spec/core/rows.md)."""

from collections.abc import Iterator, Sequence
from typing import TypeVar, overload

Row = Sequence[float]
Cell = TypeVar("Cell")
DOUBLES = [float(byte) for byte in range(256)]


class Rows(Sequence[Row]):
    """It reads as a list of tuples, which are not made until one is asked for [rows.list]."""

    def __init__(self, columns: Sequence[Sequence[float]]) -> None:
        self.columns = columns  # One of whole numbers from 0 to 255 may be `bytes`.
        self._made: list[Row] = []

    def _tuples(self) -> list[Row]:
        self._made = self._made or list(zip(*_as_doubles(self.columns)))
        return self._made

    def __len__(self) -> int:
        return len(self.columns[0])

    def __iter__(self) -> Iterator[Row]:
        return iter(self._tuples())

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> "Rows": ...
    def __getitem__(self, index: int | slice) -> "Row | Rows":
        if isinstance(index, slice):
            is_whole = index.indices(len(self)) == (0, len(self), 1)
            return self if is_whole else Rows([column[index] for column in self.columns])
        return self._tuples()[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | Rows) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(self._tuples())


def _as_doubles(columns: Sequence[Sequence[float]]) -> list[Sequence[float]]:
    return [[DOUBLES[byte] for byte in c] if type(c) is bytes else c for c in columns]


def by_column(X: Sequence[Row]) -> Sequence[Sequence[float]]:
    """For each feature, each row's value."""
    return X.columns if isinstance(X, Rows) else transposed(X)


def transposed(rows: Sequence[Sequence[Cell]]) -> list[list[Cell]]:
    """The columns of rows of one length. This is twice as quick as `zip(*rows)`."""
    cells: list[Cell] = []
    for row in rows:
        cells.extend(row)
    width = len(rows[0]) if rows else 0
    return [cells[j::width] for j in range(width)]
