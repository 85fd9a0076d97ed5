"""The curvature of a narrow design, written out as a matrix (spec/combining/gram.md).

It saves passes over the rows and does not move the minimum, so a reader may skip it.
"""

from math import dist, hypot, sqrt
from operator import mul

from plainforest.combining.design import Design, Vector, dot
from plainforest.combining.solve import solve

Floats = tuple[float, ...]  # `dist` would copy a list.


def is_narrow(design: Design) -> bool:
    """Whether the matrix costs no more than a few passes, and is far smaller than the rows."""
    n_features = len(design.numbers) + len(design.categories)
    return design.width**2 <= 100 * n_features and 4 * design.width <= design.n_rows


class Gram:
    """For each two columns, their weighted dot product; plus the penalties [gram.matrix]."""

    def __init__(self, design: Design, weights: Vector, penalties: Vector) -> None:
        roots = list(map(sqrt, weights))
        size = hypot(*roots) or 1.0
        roots = [root / size for root in roots]  # So that most columns have a length near 1.
        columns = [_near_unit(tuple(map(mul, roots, column))) for column in design.written_out]
        self.matrix = [[0.0] * design.width for _ in columns]
        for j, (a, a_square, a_factor) in enumerate(columns):
            for k, (b, b_square, b_factor) in enumerate(columns[: j + 1]):
                # The law of cosines, because `dist` is five times quicker than a dot product.
                gap = dist(a, b) if k < j else 0.0
                product = (a_square + b_square - gap * gap) / 2
                entry = product * (a_factor * size) * (b_factor * size)
                self.matrix[j][k] = self.matrix[k][j] = entry
            self.matrix[j][j] += penalties[j]
        self.diagonal = [row[j] for j, row in enumerate(self.matrix)]

    def solve(self, b: Vector, accuracy: float) -> Vector:
        return solve(lambda v: [dot(row, v) for row in self.matrix], b, self.diagonal, accuracy)

    def solve_fully(self, b: Vector) -> Vector | None:
        """None where large coefficients cancel: the rows then give more digits [gram.sound]."""
        x = self.solve(b, 1e-13)
        pull = list(map(mul, x, self.diagonal))
        return x if dot(x, pull) <= 100 * dot(x, b) else None


def _near_unit(column: Floats) -> tuple[Floats, float, float]:
    """The column over a factor, its squared length, and that factor.

    The law of cosines loses the digits of a column that is much shorter than the other.
    """
    length = hypot(*column)
    if 0.25 <= length <= 4:
        return column, length * length, 1.0
    return tuple([x / (length or 1.0) for x in column]), 1.0, length
