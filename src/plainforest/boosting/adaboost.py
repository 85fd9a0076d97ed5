"""AdaBoost: fit a weak classifier again and again, each time with more weight on its mistakes.

This is SAMME (Zhu, Zou, Rosset and Hastie 2009), which works for any number of classes. With two
it is Freund and Schapire's AdaBoost. See spec/boosting/adaboost.md.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp, log
from typing import Generic

from plainforest.core.arithmetic import TOLERANCE, mean, shares, softmax
from plainforest.core.generator import MEMBER, seed_for
from plainforest.core.learner import Answer, Learner, Model, Probabilities
from plainforest.core.schema import Row
from plainforest.core.table import Data
from plainforest.trees.screen.bulk import predict_each

FLOOR = 1e-60  # No weight falls below this times its first value. At 0 it could never grow again.


@dataclass(frozen=True)
class Round(Generic[Answer]):
    member: Model[Answer]
    sample: Data  # What it was fitted to.
    weights: list[float]  # Of the rows, as the round began.
    losses: list[float]  # For each row, from 0 (right) to 1 (wrong).
    error: float
    alpha: float  # The member's weight in the vote.
    new_weights: list[float] | None = None  # None if boosting stops here.


def samme(
    data: Data, learner: Learner[int], n_rounds: int, learning_rate: float = 1.0, seed: int = 0
) -> Iterator[Round[int]]:
    """`learner` is weak, such as a stump: a tree with one split. Its models predict a class."""
    K = max(2, len(data.classes or ()))
    weights = first_weights = shares(data.weights)  # They sum to 1, and are usually all equal.
    total_alpha = 0.0
    for m in range(n_rounds):
        # 1. Fit a member to the weighted rows.
        sample = data.reweighted(weights)
        member = learner(sample, seed_for(seed, m, MEMBER))

        # 2. Its error is the weight of the rows that it gets wrong [adaboost.error].
        #    A row of weight 0 is no row, and so is never wrong.
        votes = member.predict(data.table.X)
        wrong = [1.0 if w and vote != y else 0.0 for vote, y, w in zip(votes, data.y, weights)]
        error = mean(wrong, weights)

        # 3. Stop at a member that is no better than guessing, or at a perfect one.
        if error >= (1 - 1 / K) * (1 - TOLERANCE):  # [adaboost.useless]
            if m == 0:
                raise ValueError(
                    "AdaBoost cannot start: its first learner is no better than guessing"
                    f" (error {error:.3g}). Give it a stronger estimator, such as a deeper tree"
                )
            return
        if error == 0:  # Its alpha would be infinite: it outvotes all the rest [adaboost.perfect].
            yield Round(member, sample, weights, wrong, error, alpha=1 + 2 * total_alpha)
            return

        # 4. The lower its error, the more its vote counts [adaboost.alpha].
        #    log(K - 1) is 0 for two classes. For more, it keeps alpha above 0 until guessing.
        alpha = learning_rate * (log(1 - error) - log(error) + log(K - 1))
        total_alpha += alpha

        # 5. Move weight to the rows that it got wrong.
        new_weights = reweight(weights, wrong, alpha, first_weights)
        yield Round(member, sample, weights, wrong, error, alpha, new_weights)
        weights = new_weights


def reweight(
    weights: list[float], losses: list[float], alpha: float, first_weights: list[float]
) -> list[float]:
    """Each weight times exp(alpha * loss), scaled to sum to 1 again [adaboost.reweight]."""
    worst = max(losses)  # Subtracted so that exp cannot overflow. The scaling cancels it.
    weights = shares([w * exp(alpha * (loss - worst)) for w, loss in zip(weights, losses)])
    return [w if w > FLOOR * first else FLOOR * first for w, first in zip(weights, first_weights)]


@dataclass(frozen=True)
class WeightedVote:
    """The fitted model: each member votes for a class, and its vote counts alpha."""

    members: Sequence[Model[int]]
    alphas: Sequence[float]
    n_classes: int

    def predict(self, X: Sequence[Row]) -> list[Probabilities]:
        *_, totals = self.stages(X)
        return self.outputs(totals)

    def stages(self, X: Sequence[Row]) -> Iterator[list[list[float]]]:
        """After each member, every row's total vote for each class [adaboost.vote].

        The totals are updated in place, so copy a stage to keep it.
        """
        totals = [[0.0] * self.n_classes for _ in X]
        answers = predict_each(self.members, X)  # `member.predict(X)`, for each in turn.
        for votes, alpha in zip(answers, self.alphas):
            for total, vote in zip(totals, votes):
                total[vote] += alpha
            yield totals

    def margins(self, totals: list[list[float]]) -> list[list[float]]:
        """1 for a class with every vote, and 0 for one with a fair share [adaboost.margin]."""
        K = self.n_classes
        return [[(K * share - 1) / max(K - 1, 1) for share in shares(row)] for row in totals]

    def outputs(self, totals: list[list[float]]) -> list[Probabilities]:
        """softmax(margin / (K - 1)), as in scikit-learn. The most votes make the likeliest."""
        rivals = max(self.n_classes - 1, 1)
        return [softmax([margin / rivals for margin in row]) for row in self.margins(totals)]
