"""What boosting minimises: where to start, which way to go, how far (spec/boosting/losses.md).

A model gives each row one score F, or one for each class: `scores[k][i]`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from math import exp, floor, fsum, isfinite, log, log1p
from operator import mul
from typing import NamedTuple

from plainforest.core.arithmetic import TOLERANCE, mean, quantile, sigmoid, softmax
from plainforest.core.learner import Output
from plainforest.core.table import Data, class_totals

Scores = list[list[float]]


class Gradients(NamedTuple):
    """The loss near the present scores, for one of a round's trees."""

    residuals: list[float]  # Minus the first derivative, for each row.
    hessians: list[float] | None = None  # The second derivative, where there is one.
    # A leaf's value, from its rows and their weights. None if the mean residual is already right.
    best_step: Callable[[list[int], list[float]], float] | None = None
    # Where that is only Newton's guess: the loss of a leaf's rows, if their score moved this far.
    loss_after: Callable[[list[int], list[float], float], float] | None = None
    # Under softmax the other classes' scores move too, which can double the effect of a step.
    leverage: float = 1.0


class Loss:
    degree = 2  # Doubling the errors multiplies the loss by 2 to this power.

    def start(self, y: Sequence[float], weights: Sequence[float]) -> list[float]:
        """The best constant scores for these rows, which all have weight."""
        raise NotImplementedError

    def gradients(
        self, y: Sequence[float], scores: Scores, weights: Sequence[float]
    ) -> list[Gradients]:
        raise NotImplementedError

    def values(self, y: Sequence[float], scores: Scores, weights: Sequence[float]) -> list[float]:
        """Each row's loss."""
        raise NotImplementedError

    def mean(self, data: Data, scores: Scores) -> float:
        return _finite_mean(self.values(data.y, scores, data.weights), data.weights)

    def reported(self, data: Data, scores: Scores, gradients: list[Gradients]) -> float:
        """The mean loss after a round, in scikit-learn's terms [losses.reported]."""
        return self.mean(data, scores)

    def of_leaf(
        self, y: Sequence[float], scores: Scores, k: int
    ) -> Callable[[list[int], list[float], float], float]:
        """The `loss_after` of score k."""

        def loss_after(rows: list[int], weights: list[float], move: float) -> float:
            moved = [[F[i] + move * (j == k) for i in rows] for j, F in enumerate(scores)]
            return fsum(map(mul, self.values([y[i] for i in rows], moved, weights), weights))

        return loss_after

    def outputs(self, scores: Scores) -> Sequence[Output]:
        """Each row's prediction, or its probabilities."""
        return scores[0]


def _finite_mean(losses: list[float], weights: Sequence[float]) -> float:
    """The weighted mean, which is also how divergence is noticed [additive.diverged]."""
    if not isfinite(loss := fsum(compress(map(mul, losses, weights), weights)) / fsum(weights)):
        raise OverflowError
    return loss


def errors(y: Sequence[float], scores: Scores) -> list[float]:
    return [target - score for target, score in zip(y, scores[0])]


class SquaredLoss(Loss):
    """The residual is the plain error, and the best step is its mean [losses.squared]."""

    def start(self, y: Sequence[float], weights: Sequence[float]) -> list[float]:
        return [mean(y, weights)]

    def gradients(
        self, y: Sequence[float], scores: Scores, weights: Sequence[float]
    ) -> list[Gradients]:
        return [Gradients(errors(y, scores), [1.0] * len(y))]

    def values(self, y: Sequence[float], scores: Scores, weights: Sequence[float]) -> list[float]:
        return [error * error for error in errors(y, scores)]


@dataclass
class QuantileLoss(Loss):
    """An error costs `alpha` for each unit too low, 1 - `alpha` too high [losses.quantile]."""

    alpha: float
    scale: float = 1.0
    degree = 1

    def start(self, y: Sequence[float], weights: Sequence[float]) -> list[float]:
        if any(weight % 1 for weight in weights) or not 1 < (n := fsum(weights)) < 1e11:
            return [quantile(y, weights, self.alpha)]
        # The weights are counts: interpolate between two of the rows that they stand for.
        place = self.alpha * (n - 1)
        low, high = (quantile(y, weights, min(floor(place) + k, n) / n) for k in (1, 2))
        return [low + (high - low) * (place % 1)]

    def gradients(
        self, y: Sequence[float], scores: Scores, weights: Sequence[float]
    ) -> list[Gradients]:
        error = errors(y, scores)
        up, down = self.scale * self.alpha, self.scale * (self.alpha - 1)
        # Rows that are exactly right count as too low, unless so many that they would hide those.
        exact = fsum([w for e, w in zip(error, weights) if e == 0])
        too_low = fsum([w for e, w in zip(error, weights) if e > 0])
        level = 0.0 if exact >= self.alpha * (exact + too_low) * (1 - TOLERANCE) and too_low else up

        def best_step(rows: list[int], weights: list[float]) -> float:
            return quantile([error[i] for i in rows], weights, self.alpha)

        return [
            Gradients([up if e > 0 else down if e < 0 else level for e in error], None, best_step)
        ]

    def values(self, y: Sequence[float], scores: Scores, weights: Sequence[float]) -> list[float]:
        up, down = self.scale * self.alpha, self.scale * (self.alpha - 1)
        return [up * e if e >= 0 else down * e for e in errors(y, scores)]


ABSOLUTE = QuantileLoss(alpha=0.5, scale=2.0)  # [losses.absolute]


@dataclass
class HuberLoss(Loss):
    """Squared for the share `alpha` of smallest errors, absolute beyond them [losses.huber]."""

    alpha: float

    def start(self, y: Sequence[float], weights: Sequence[float]) -> list[float]:
        return ABSOLUTE.start(y, weights)

    def gradients(
        self, y: Sequence[float], scores: Scores, weights: Sequence[float]
    ) -> list[Gradients]:
        error = errors(y, scores)
        delta = quantile([abs(e) for e in error], weights, self.alpha)

        def clipped(values: list[float]) -> list[float]:
            return [delta if v > delta else -delta if v < -delta else v for v in values]

        def best_step(rows: list[int], weights: list[float]) -> float:
            median = quantile([error[i] for i in rows], weights, 0.5)
            return median + mean(clipped([error[i] - median for i in rows]), weights)

        return [Gradients(clipped(error), None, best_step)]

    def values(self, y: Sequence[float], scores: Scores, weights: Sequence[float]) -> list[float]:
        sizes = [abs(e) for e in errors(y, scores)]
        return _huber(sizes, quantile(sizes, weights, self.alpha))

    def reported(self, data: Data, scores: Scores, gradients: list[Gradients]) -> float:
        delta = max(map(abs, gradients[0].residuals))  # As the round began.
        return _finite_mean(_huber([abs(e) for e in errors(data.y, scores)], delta), data.weights)


def _huber(sizes: list[float], delta: float) -> list[float]:
    return [a * a / 2 if a <= delta else delta * (a - delta / 2) for a in sizes]


def with_newton_step(
    residuals: list[float], hessians: list[float], damping: float = 1.0
) -> Gradients:
    """A leaf takes one step of Newton's method: its residuals over its hessians [losses.newton]."""

    def best_step(rows: list[int], weights: list[float]) -> float:
        curvature = fsum([weight * hessians[i] for i, weight in zip(rows, weights)])
        if curvature <= 1e-150 * fsum(weights):
            return 0.0
        return (
            damping * fsum([weight * residuals[i] for i, weight in zip(rows, weights)]) / curvature
        )

    return Gradients(residuals, hessians, best_step)


class LogisticLoss(Loss):
    """Log loss for two classes. The score is the log-odds of the second [losses.logistic]."""

    def start(self, y: Sequence[float], weights: Sequence[float]) -> list[float]:
        zeros, ones = class_totals(y, weights, 2)
        return [log(ones) - log(zeros)]

    def gradients(
        self, y: Sequence[float], scores: Scores, weights: Sequence[float]
    ) -> list[Gradients]:
        residuals = [sigmoid(-f) if label else -sigmoid(f) for label, f in zip(y, scores[0])]
        found = with_newton_step(residuals, [r * (1 - r) for r in map(abs, residuals)])
        return [found._replace(loss_after=self.of_leaf(y, scores, 0))]

    def values(self, y: Sequence[float], scores: Scores, weights: Sequence[float]) -> list[float]:
        against = [-f if label else f for label, f in zip(y, scores[0])]
        return [log1p(exp(f)) if f < 40 else f for f in against]

    def reported(self, data: Data, scores: Scores, gradients: list[Gradients]) -> float:
        return 2 * self.mean(data, scores)  # The binomial deviance.

    def outputs(self, scores: Scores) -> Sequence[Output]:
        return [(sigmoid(-f), sigmoid(f)) for f in scores[0]]


class ExponentialLoss(LogisticLoss):
    """AdaBoost's loss. The score is half the log-odds [losses.exponential]."""

    def start(self, y: Sequence[float], weights: Sequence[float]) -> list[float]:
        return [super().start(y, weights)[0] / 2]

    def gradients(
        self, y: Sequence[float], scores: Scores, weights: Sequence[float]
    ) -> list[Gradients]:
        losses = self.values(y, scores, weights)
        found = with_newton_step([v if label else -v for label, v in zip(y, losses)], losses)
        return [found._replace(loss_after=self.of_leaf(y, scores, 0))]

    def values(self, y: Sequence[float], scores: Scores, weights: Sequence[float]) -> list[float]:
        rows = zip(y, scores[0], weights)
        return [exp(-f if label else f) if weight else 0.0 for label, f, weight in rows]

    def reported(self, data: Data, scores: Scores, gradients: list[Gradients]) -> float:
        return self.mean(data, scores)

    def outputs(self, scores: Scores) -> Sequence[Output]:
        return super().outputs([[2 * f for f in scores[0]]])


@dataclass
class SoftmaxLoss(Loss):
    """Log loss for any number of classes, with a score and a tree for each [losses.softmax]."""

    n_classes: int

    def start(self, y: Sequence[float], weights: Sequence[float]) -> list[float]:
        logs = [log(total) for total in class_totals(y, weights, self.n_classes)]
        centre = mean(logs)
        return [value - centre for value in logs]

    def gradients(
        self, y: Sequence[float], scores: Scores, weights: Sequence[float]
    ) -> list[Gradients]:
        damping = (self.n_classes - 1) / self.n_classes
        gradients = []
        for k, chances in enumerate(zip(*map(softmax, zip(*scores)))):
            residuals = [(label == k) - p for label, p in zip(y, chances)]
            own = with_newton_step(residuals, [p * (1 - p) for p in chances], damping)
            gradients.append(own._replace(loss_after=self.of_leaf(y, scores, k), leverage=2.0))
        return gradients

    def values(self, y: Sequence[float], scores: Scores, weights: Sequence[float]) -> list[float]:
        return [
            top - row[int(label)] + log(fsum([exp(f - top) for f in row]))
            for label, row, top in zip(y, zip(*scores), map(max, zip(*scores)))
        ]

    def outputs(self, scores: Scores) -> Sequence[Output]:
        return [softmax(row) for row in zip(*scores)]
