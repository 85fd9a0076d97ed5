"""The checked training data that every algorithm receives (spec/core/table.md)."""

from array import array
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, filterfalse, repeat
from math import fsum, isnan
from struct import pack
from typing import Any, TypeVar, cast
from zlib import crc32

from plainforest.core import targets
from plainforest.core.arithmetic import LARGEST
from plainforest.core.columns import columns_of
from plainforest.core.rows import transposed
from plainforest.core.schema import Row, Schema

ClassWeight = Mapping[Any, float] | str | None  # A factor for each label, or "balanced".
Made = TypeVar("Made")
MISSING = 2**29  # The rank of a missing value: above every other.


class Table:
    """The coded rows, and what is worth working out only once for all the trees of a fit."""

    def __init__(self, schema: Schema, X: list[Row], tie_breakers: Sequence[Row]) -> None:
        self.schema, self.X, self._tie_breakers = schema, X, tie_breakers
        self.n_features = len(schema.columns)
        self.is_category = [column.kind == "category" for column in schema.columns]
        self._made: dict[object, object] = {}

    @cached_property
    def numbers(self) -> list[int]:
        """0, 1, 2 and so on, for the rows. One set of integer objects serves every list of them."""
        return list(range(len(self.X)))

    @cached_property
    def columns(self) -> list[list[float]]:
        """For each feature, each row's value. NaN marks a missing one."""
        return transposed(self.X)

    @cached_property
    def values(self) -> list[Sequence[float]]:
        """For each feature, its distinct values in rising order."""
        # Packed side by side in memory, numbers hash and sort much quicker.
        distinct = (set(array("d", column)) for column in self.columns)
        return [array("d", sorted(filterfalse(isnan, values))) for values in distinct]

    @cached_property
    def ranks(self) -> list[list[int]]:
        """For each feature, each row's place in `values` [table.ranks]."""
        return [
            list(map(dict(zip(values, self.numbers)).get, column, repeat(MISSING)))
            for values, column in zip(self.values, self.columns)
        ]

    @cached_property
    def has_missing(self) -> list[bool]:
        return [isnan(sum(column)) for column in self.columns]

    @cached_property
    def order(self) -> list[int]:
        """The rows sorted by their contents, so that the order given is moot [table.row-order]."""
        may_lack_values = isnan(sum(map(sum, self.X)))  # NaN cannot be sorted, but its rank can.
        contents = zip(*self.ranks) if may_lack_values else map(tuple, self.X)
        keys = list(zip(contents, *self._tie_breakers))
        return sorted(range(len(keys)), key=keys.__getitem__)

    def once(self, make: Callable[..., Made], *arguments: Hashable) -> Made:
        """`make(table, *arguments)`, which is kept for the next tree that asks [table.once]."""
        if (make, arguments) not in self._made:
            self._made[make, arguments] = make(self, *arguments)
        return cast("Made", self._made[make, arguments])

    def select(self, features: Sequence[int]) -> "Table":
        """The same rows with only these columns."""
        if list(features) == list(range(self.n_features)):
            return self
        part = Table(self.schema.select(features), take(self.X, features), self._tie_breakers)
        part.columns = [self.columns[j] for j in features]
        part.values = [self.values[j] for j in features]
        part.ranks = [self.ranks[j] for j in features]
        part.order = self.order
        return part

    def __reduce__(self) -> tuple[object, ...]:
        return Table, (self.schema, self.X, self._tie_breakers)  # A worker ranks for itself.


@dataclass(frozen=True)
class Data:
    """A table with a target and a weight for each row. Weight 0 is no row [table.weights]."""

    table: Table
    y: list[float]  # Numbers, or places in `classes`.
    weights: list[float]
    classes: list[object] | None = None
    is_whole: bool = True  # If not, it is a bag or a fold that lacks some of the user's classes.
    weight_unit: float = 1.0  # The user's weights are these times it. It is 1 unless extreme.

    @classmethod
    def check(cls, X: object, y: object, sample_weight: object, is_classifier: bool) -> "Data":
        """Check and code what the user passed to `fit`."""
        found = columns_of(X)
        n_rows = len(found.cells[0])
        given = targets.given_weights(sample_weight, n_rows)
        weights = targets.within_range(given)
        classes = None
        if is_classifier:
            classes, places = targets.code_labels(targets.check_labels(y, n_rows), weights)
            coded: list[float] = [*places]
        else:
            coded = [value + 0.0 for value in targets.numbers(y, "y", n_rows)]
        schema = Schema.learn(found)
        table = Table(schema, schema.encode(found), (coded, weights))
        return cls(table, coded, weights, classes, weight_unit=max(given) / max(weights))

    @property
    def labels(self) -> list[int]:
        """`y`, where it holds classes."""
        return cast("list[int]", self.y)

    @property
    def rows(self) -> list[int]:
        """The rows that have weight, in the order given."""
        return list(compress(range(len(self.y)), self.weights))

    @property
    def cells(self) -> int:
        return len(self.y) * self.table.n_features

    def checksum(self) -> int:
        """Of the targets and weights, which is enough to notice other rows, or another order."""
        return crc32(pack(f"<{2 * len(self.y)}d", *self.y, *self.weights))

    def weighted(self, weights: list[float]) -> "Data":
        return replace(self, weights=weights)

    def reweighted(self, weights: list[float]) -> "Data":
        """With weights that are not multiples of the user's, such as counts of draws."""
        return replace(self, weights=weights, weight_unit=1.0)

    def in_weight_units(self, penalty: float) -> float:
        """A penalty that is weighed against the rows' weights, rescaled as they were."""
        return min(penalty / self.weight_unit, 1e300)

    def only(self, rows: Sequence[int]) -> "Data":
        """These rows keep their weights; the others get 0."""
        weights = [0.0] * len(self.y)
        for i in rows:
            weights[i] = self.weights[i]
        return self.weighted(weights)

    def select(self, features: Sequence[int]) -> "Data":
        return replace(self, table=self.table.select(features))

    def without_absent_classes(self) -> "Data":
        if self.classes is None:
            return self
        present, y = targets.code_labels(self.labels, self.weights)
        if len(present) == len(self.classes):
            return self
        classes = [label for place, label in enumerate(self.classes) if place in present]
        return replace(self, y=[*y], classes=classes, is_whole=False)

    def class_weighted(self, class_weight: ClassWeight) -> "Data":
        """Multiply each row's weight by its class's [table.class-weight]."""
        if class_weight is None or self.classes is None:
            return self
        if isinstance(class_weight, str):
            totals = class_totals(self.y, self.weights, len(self.classes))
            fair = fsum(totals) / sum(map(bool, totals))
            weights = [w and w / totals[c] * fair for c, w in zip(self.labels, self.weights)]
            return self.weighted(weights)
        unknown = [label for label in class_weight if label not in self.classes]
        if unknown and self.is_whole and not all(label in class_weight for label in self.classes):
            raise ValueError(f"class_weight names {unknown[0]!r}, which is not a class of y")
        factors = [class_weight.get(label, 1.0) for label in self.classes]
        weights = [min(w * factors[c], LARGEST) for c, w in zip(self.labels, self.weights)]
        if not any(weights):
            raise ValueError("class_weight is zero for every row")
        in_range = targets.within_range(weights)
        unit = min(self.weight_unit * (max(weights) / max(in_range)), LARGEST) or 5e-324
        return replace(self, weights=in_range, weight_unit=unit)


def class_totals(y: Sequence[float], weights: Sequence[float], n_classes: int) -> list[float]:
    """The total weight of each class."""
    by_class: list[list[float]] = [[] for _ in range(n_classes)]
    for code, weight in zip(y, weights):
        by_class[int(code)].append(weight)
    return [fsum(group) for group in by_class]


def take(X: Sequence[Row], features: Sequence[int]) -> list[Row]:
    """The rows with only these columns."""
    return [[row[j] for j in features] for row in X]
