"""A table as the matrix of a linear model (spec/combining/design.md).

Column 0 is all ones. A number or date is centred and scaled, with its mean for a missing value.
A categorical feature has a column of 0s and 1s for each category, which is never written out.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import dist, fsum, hypot, inf, isnan, sqrt
from operator import mul

from plainforest.core.arithmetic import clamp, mean, running_sum
from plainforest.core.rows import by_column
from plainforest.core.schema import Row, Schema

Vector = list[float]


def centres_and_spreads(X: Sequence[Row], weights: Sequence[float]) -> tuple[Vector, Vector]:
    """Each feature's mean and standard deviation, over the rows that have it [design.scale]."""
    centres, spreads, are_even = [], [], min(weights) == max(weights)
    for column in by_column(X):
        values, own = column, weights
        if isnan(sum(column)):
            present = [(x, weight) for x, weight in zip(column, weights) if x == x]
            values, own = zip(*present or [(0.0, 1.0)])
        centres.append(centre := mean(values, None if are_even else own))
        # With even weights the spread is a distance, which is quick to find, unless it overflows.
        spread = dist(values, [centre] * len(values)) / sqrt(len(values)) if are_even else inf
        if spread == inf:
            half, total = centre / 2, fsum(own)  # Halves, whose difference cannot overflow.
            gaps = [sqrt(weight / total) * (x / 2 - half) for x, weight in zip(values, own)]
            spread = clamp(2 * hypot(*gaps))
        spreads.append(spread)
    return centres, spreads


def widths(schema: Schema) -> list[int]:
    """How many columns of the matrix each feature takes."""
    return [len(c.categories) if c.kind == "category" else 1 for c in schema.columns]


class Design:
    def __init__(self, schema: Schema, X: Sequence[Row], centres: Vector, scales: Vector) -> None:
        self.n_rows = len(X)
        *firsts, self.width = accumulate(widths(schema), initial=1)
        self.numbers: dict[int, Vector] = {}  # Matrix column: its entries.
        # For each categorical feature and row, the column with its 1 [design.coding].
        self.categories: list[list[int]] = []
        for j, (first, cells) in enumerate(zip(firsts, by_column(X))):
            if schema.columns[j].kind == "category":
                self.categories.append([first + int(x) if x >= 0 else self.width for x in cells])
            else:
                half, scale = centres[j] / 2, scales[j]  # Halves, whose difference cannot overflow.
                z = [(x * 0.5 - half) / scale * 2.0 if x == x else 0.0 for x in cells]
                if hypot(*z) > 1e100:
                    z = [max(-1e100, min(value, 1e100)) for value in z]
                self.numbers[first] = z

    @cached_property
    def number_rows(self) -> Sequence[Row]:
        return list(zip(*self.numbers.values())) or [()] * self.n_rows

    @cached_property
    def written_out(self) -> list[Vector]:
        """Every column, with its zeros. Only a narrow design can afford it."""
        columns = [self.numbers.get(j) or [0.0] * self.n_rows for j in range(self.width + 1)]
        columns[0] = [1.0] * self.n_rows
        for places in self.categories:
            for row, place in enumerate(places):
                columns[place][row] = 1.0
        return columns[:-1]

    def times(self, coefficients: Sequence[float]) -> Vector:
        """The matrix times a vector: a score for each row."""
        first, padded = coefficients[0], [*coefficients, 0.0]
        factors = [coefficients[place] for place in self.numbers]
        scores = [running_sum(map(mul, factors, row), first) for row in self.number_rows]
        for places in self.categories:
            scores = [score + padded[place] for score, place in zip(scores, places)]
        return scores

    def transposed(self, by_row: Vector, squared: bool = False) -> Vector:
        """The transposed matrix, or the squares of its entries, times a value for each row."""
        totals = [fsum(by_row)] + [0.0] * self.width
        for place, column in self.numbers.items():
            totals[place] = dot(by_row, list(map(mul, column, column)) if squared else column)
        for places in self.categories:
            for place, value in zip(places, by_row):
                totals[place] += value
        return totals[:-1]


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return running_sum(map(mul, a, b), 0.0)
