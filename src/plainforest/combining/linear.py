"""Ridge and logistic regression: learners that are not trees (spec/combining/linear.md)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum, hypot, sqrt
from operator import mul

from plainforest.boosting.losses import LogisticLoss, SoftmaxLoss
from plainforest.combining.design import Design, Vector, centres_and_spreads, dot, widths
from plainforest.combining.gram import Gram, is_narrow
from plainforest.combining.solve import plus, solve
from plainforest.core.arithmetic import clamp, mean, shares, sigmoid, softmax, unit_of
from plainforest.core.learner import Output
from plainforest.core.rows import Rows, by_column
from plainforest.core.schema import Row, Schema
from plainforest.core.table import Data


@dataclass(frozen=True)
class Linear:
    """The fitted model: one linear score, or one for each class."""

    schema: Schema
    n_classes: int  # 0 if it predicts a number.
    centres: Vector
    scales: Vector
    coefficients: list[Vector]  # For each score, a coefficient for each column of the design.
    unit: float = 1.0  # Scores are in multiples of this.

    def design(self, X: Sequence[Row]) -> Design:
        return Design(self.schema, X, self.centres, self.scales)

    def predict(self, X: Sequence[Row]) -> Sequence[Output]:
        scores = list(map(self.design(X).times, self.coefficients))
        if self.n_classes == 2:
            scores.insert(0, [0.0] * len(X))
        if self.n_classes:
            return list(map(softmax, zip(*scores)))
        return [clamp(score * self.unit) for score in scores[0]]

    def unscaled(self) -> list[Vector]:
        """For each score, the intercept and then the coefficients, in the user's own units."""
        centres, scales = [0.0], [1.0]
        for j, (column, width) in enumerate(zip(self.schema.columns, widths(self.schema))):
            is_number = column.kind != "category"
            centres += [self.centres[j] if is_number else 0.0] * width
            scales += [self.scales[j] if is_number else 1.0] * width
        rows = [[b / s * self.unit for b, s in zip(row, scales)] for row in self.coefficients]
        return [[row[0] - dot(row, centres), *row[1:]] for row in rows]


def ridge(data: Data, alpha: float, standardize: bool) -> Linear:
    """Least squares, plus `alpha` times the sum of the squared coefficients [linear.ridge]."""
    model, design, y, weights, penalties = _prepare(data, alpha, standardize)
    unit = unit_of(max(map(abs, y)))
    centre = mean(y, weights) / unit

    def curvature(v: Vector) -> Vector:
        pull = design.transposed(list(map(mul, weights, design.times(v))))
        return plus(pull, 1, list(map(mul, penalties, v)))

    downhill = design.transposed([w * (value / unit - centre) for w, value in zip(weights, y)])
    found = Gram(design, weights, penalties).solve_fully(downhill) if is_narrow(design) else None
    if found is None:
        diagonal = plus(design.transposed(weights, squared=True), 1, penalties)
        found = solve(curvature, downhill, diagonal, 1e-13)
    return replace(model, coefficients=[[found[0] + centre, *found[1:]]], unit=unit)


def logistic_regression(data: Data, C: float, standardize: bool) -> Linear:
    """Log loss, plus the sum of the squared coefficients over 2 `C` [linear.logistic]."""
    model, design, y, weights, penalties = _prepare(data, 1 / C, standardize)
    n_classes, width = model.n_classes, design.width
    scored = range(n_classes == 2, n_classes)  # Of two classes, only the second has a score.
    loss = LogisticLoss() if n_classes == 2 else SoftmaxLoss(n_classes)
    penalties *= len(scored)

    def by_score(v: Vector) -> list[Vector]:
        return [v[start : start + width] for start in range(0, len(v), width)]

    def gathered(by_row: list[Vector], squared: bool = False) -> Vector:
        weighted = (list(map(mul, weights, column)) for column in by_row)
        return [total for column in weighted for total in design.transposed(column, squared)]

    def objective(v: Vector) -> tuple[float, list[Vector]]:
        scores = [design.times(part) for part in by_score(v)]
        mean_loss = dot(weights, loss.values(y, scores, weights))
        return mean_loss + dot(penalties, list(map(mul, v, v))) / 2, scores

    def curvature(v: Vector) -> Vector:
        moves = [list(map(mul, p, design.times(part))) for p, part in zip(chances, by_score(v))]
        together = list(map(fsum, zip(*moves)))
        bends = [[m - p * t for m, p, t in zip(*pair, together)] for pair in zip(moves, chances)]
        return plus(gathered(bends), 1, list(map(mul, penalties, v)))

    # Newton's method, halving any step that does not lower the objective.
    found = [0.0] * len(penalties)
    value, scores = objective(found)
    for _ in range(100):
        chances = _chances(scores, n_classes)
        residuals = [[(t == k) - p for t, p in zip(y, ps)] for k, ps in zip(scored, chances)]
        downhill = plus(gathered(residuals), -1, list(map(mul, penalties, found)))
        spreads = [[p * (1 - p) for p in column] for column in chances]
        if n_classes == 2 and is_narrow(design):
            gram = Gram(design, list(map(mul, weights, spreads[0])), penalties)
            step = gram.solve(downhill, 1e-4)
        else:
            step = solve(curvature, downhill, plus(gathered(spreads, True), 1, penalties), 0.1)
        fall, share = dot(downhill, step), 1.0
        # It is over when the fall, or the step itself, would be lost in rounding.
        while share * fall > 1e-15 * value and (trial := plus(found, share, step)) != found:
            if (tried := objective(trial))[0] < value:
                found, (value, scores) = trial, tried
                break
            share /= 2
        else:
            break
    return replace(model, coefficients=by_score(found))


def _prepare(
    data: Data, penalty: float, standardize: bool
) -> tuple[Linear, Design, Vector, Vector, Vector]:
    """A model with no coefficients yet, its design, the targets, weights that sum to 1, and each
    column's penalty [linear.penalty]."""
    rows, schema = [i for i in data.table.order if data.weights[i]], data.table.schema
    X, weights = Rows(by_column([data.table.X[i] for i in rows])), [data.weights[i] for i in rows]
    root = sqrt(min(data.in_weight_units(penalty) / fsum(weights), 1e300))
    centres, spreads = centres_and_spreads(X, weights)
    # Scaling a column changes only the arithmetic, if its penalty is scaled to match.
    scales = [s or 1.0 if standardize else clamp(hypot(s, root)) or 1.0 for s in spreads]
    penalties = [0.0]
    for column, scale, width in zip(schema.columns, scales, widths(schema)):
        as_given = standardize or column.kind == "category"
        penalties += [(root if as_given else root / scale) ** 2] * width
    model = Linear(schema, len(data.classes or ()), centres, scales, [])
    return model, model.design(X), [data.y[i] for i in rows], shares(weights), penalties


def _chances(scores: list[Vector], n_classes: int) -> list[Vector]:
    """For each score, each row's probability of that class."""
    if n_classes == 2:
        return [list(map(sigmoid, scores[0]))]
    return list(map(list, zip(*map(softmax, zip(*scores)))))
