"""What each column holds, and its values coded as doubles (spec/core/schema.md)."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from functools import cached_property
from itertools import chain
from math import inf, isfinite, nan
from operator import countOf, itemgetter
from types import NoneType
from typing import cast

from plainforest.core.bridge import plain
from plainforest.core.columns import Columns, columns_of
from plainforest.core.rows import Row as Row
from plainforest.core.rows import Rows

UNSEEN = -1.0  # The code of a category that training never saw.
EPOCH = datetime(1970, 1, 1)
_INFINITE = 2**1024 - 2**970  # The least number that rounds to infinity.
_FEW = 32  # With no more rows than this, calls cost more than cells do.
_WHOLE = {int, bool}
_NUMBERS = _WHOLE | {float, NoneType}
_SIMPLE = _NUMBERS | {str}  # Among these, equal values are of one kind.


@dataclass(frozen=True)
class Column:
    name: str
    kind: str = "number"  # Or "date", or "category".
    categories: tuple[object, ...] = ()

    @cached_property
    def _codes(self) -> dict[object, float]:
        return {category: float(code) for code, category in enumerate(self.categories)}

    def encode(self, cells: Sequence[object]) -> Sequence[float]:
        """The cells as doubles, with NaN for missing [schema.coding]."""
        types = types_in(cells)
        if self.kind == "number" and (doubles := _quick_doubles(cells, types)):
            return doubles
        # Each distinct value is coded once, where that is safe.
        try:
            if types <= _SIMPLE:
                coded = {cell: self._encode(cell) for cell in dict.fromkeys(cells)}
                return itemgetter(*cells)(coded) if len(cells) > 1 else [*coded.values()]
            return [self._encode(cell) for cell in cells]
        except _BadCell as bad:
            row = next(i for i, cell in enumerate(cells) if cell is bad.args[0])
            raise ValueError(f"row {row}, column {self.name!r}: {bad.args[1]}") from None

    def compact(self, cells: Sequence[object]) -> Sequence[float]:
        """`encode`, but flags and small counts stay whole, as bytes."""
        if self.kind == "number" and type(cells[0]) in _WHOLE and types_in(cells) <= _WHOLE:
            with suppress(ValueError):  # Some number is not from 0 to 255.
                return bytes(cast("list[int]", list(cells)))
        return self.encode(cells)

    def _encode(self, given: object) -> float:
        kind, cell = kind_of(given), plain(given)
        if kind is None:
            return nan
        if self.kind == "category":
            if not self.categories:
                return UNSEEN
            if kind == kind_of(self.categories[0]):
                return self._codes.get(cell, UNSEEN)
        elif kind == self.kind == "date":
            return _seconds(cell)
        elif kind == self.kind == "number":
            if not -_INFINITE < cell < _INFINITE:
                raise _BadCell(given, "the value is infinite; None or NaN marks a missing one")
            return float(cell)
        held = kind_of(self.categories[0]) if self.categories else self.kind
        raise _BadCell(given, f"expected {_WORDS[held or kind]}, found {cell!r:.60}")

    def decode(self, code: float) -> object:
        """The value that a code stands for; None if it is missing or unseen."""
        if code != code or (self.kind == "category" and code == UNSEEN):
            return None
        if self.kind == "date":
            return EPOCH + timedelta(seconds=code)
        return self.categories[int(code)] if self.kind == "category" else code


@dataclass(frozen=True)
class Schema:
    columns: tuple[Column, ...]
    named: bool = False  # Without names from the user, the columns are called x0, x1, ...
    numbered: bool = False  # The fit was on a frame with the labels 0, 1, 2, ...

    @classmethod
    def learn(cls, found: Columns) -> "Schema":
        """Decide each column's kind from its first value that is not missing [schema.kinds]."""
        columns = []
        for j, cells in enumerate(found.cells):
            name = found.names[j] if found.names else f"x{j}"
            kind = next(filter(None, map(kind_of, cells)), "category")
            if kind in ("category", "other") or j in found.declared_categorical:
                kind = "category" if kind == "other" else kind
                if types_in(cells) <= _SIMPLE:
                    cells = list(dict.fromkeys(cells))
                seen = {plain(cell) for cell in cells if kind_of(cell) == kind}
                odd = next((cell for cell in cells if kind_of(cell) == "other"), None)
                if odd is not None:
                    raise TypeError(f"column {name!r}: {odd!r:.60} is not a number, date or text")
                columns.append(Column(name, "category", tuple(sorted(seen))))
            else:
                columns.append(Column(name, kind))
        return cls(tuple(columns), found.names is not None, found.numbered)

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def encode(self, found: Columns) -> list[Row]:
        return list(self._coded(found))

    def rows(self, X: object, model: str = "the model") -> Sequence[Row]:
        """New input as coded rows."""
        return self._coded(self.find(X, model))

    @cached_property
    def _holds_only_numbers(self) -> bool:
        return all(column.kind == "number" for column in self.columns)

    def _coded(self, found: Columns) -> Rows:
        if (n := len(found.cells[0])) <= _FEW and self._holds_only_numbers:
            cells = list(chain.from_iterable(found.cells))
            if doubles := _quick_doubles(cells, types_in(cells)):
                return Rows([doubles[start : start + n] for start in range(0, len(doubles), n)])
        return Rows(list(map(Column.compact, self.columns, found.cells)))

    def find(self, X: object, model: str = "the model") -> Columns:
        """The model's columns in new input; named ones are matched by name [schema.by-name]."""
        found = columns_of(X, self.names if self.named else None)
        if self.numbered and found.names and all(map(str.isdecimal, found.names)):
            found = found.named([str(j) for j in range(len(self.columns))])
        if len(found.cells) != len(self.columns):
            raise ValueError(
                f"X has {len(found.cells)} features, but {model} is expecting"
                f" {len(self.columns)} features as input"
            )
        return found

    def select(self, features: Sequence[int]) -> "Schema":
        """Only these columns, which must rise."""
        if len(features) == len(self.columns):
            return self
        return Schema(tuple(self.columns[j] for j in features), self.named)


_WORDS = {"number": "a number", "date": "a date", "category": "text"}


class _BadCell(Exception):
    """Carries a cell and its fault to where the row number is known."""


def types_in(cells: Sequence[object]) -> set[type]:
    """Most columns have one type, and counting it is quicker than collecting them all."""
    if len(cells) > _FEW and countOf(map(type, cells), first := type(cells[0])) == len(cells):
        return {first}
    return set(map(type, cells))


def _quick_doubles(cells: Sequence[object], types: set[type]) -> Sequence[float] | None:
    """Python's own numbers as doubles. None if there is any other cell, or an infinite one."""
    if not types <= _NUMBERS:
        return None
    numbers = cast("Sequence[float]", cells)
    if types == {float}:
        doubles = list(numbers)  # A copy, as the caller may yet change the column.
    else:
        try:
            doubles = [nan if cell is None else cell * 1.0 for cell in numbers]
        except OverflowError:
            return None
    # A finite sum is quick proof. There is none if values are missing, or huge.
    is_finite = isfinite(sum(doubles)) or (inf not in doubles and -inf not in doubles)
    return doubles if is_finite else None


def kind_of(cell: object) -> str | None:
    """One of "number", "date", "category" (text) and "other"; None if the cell is missing."""
    if type(cell) not in (str, float, int):
        cell = plain(cell)
    if isinstance(cell, str):
        return "category"
    if isinstance(cell, date):
        return "date"
    if hasattr(cell, "as_integer_ratio"):  # int, bool, float, Fraction, Decimal
        return "number" if cell == cell else None
    return None if cell is None else "other"


def _seconds(day: date) -> float:
    """Seconds since 1970. A time with no zone is read as UTC, never as local time."""
    moment = day if isinstance(day, datetime) else datetime(day.year, day.month, day.day)
    epoch = EPOCH if moment.tzinfo is None else EPOCH.replace(tzinfo=timezone.utc)
    return (moment - epoch).total_seconds()
