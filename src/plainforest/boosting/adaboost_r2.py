"""AdaBoost.R2 (Drucker 1997): AdaBoost for numbers (spec/boosting/adaboost_r2.md).

A number is not simply right or wrong, so a row's loss is its error as a share of the largest.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import exp, log

from plainforest.bagging.bootstrap import bootstrap
from plainforest.boosting.adaboost import Round, reweight
from plainforest.core.arithmetic import TOLERANCE, mean, quantile, shares
from plainforest.core.extremes import relative_errors
from plainforest.core.generator import MEMBER, ROWS, seed_for
from plainforest.core.learner import Learner, Model
from plainforest.core.sampling import counts, given_rows
from plainforest.core.schema import Row
from plainforest.core.table import Data
from plainforest.trees.screen.bulk import predict_each

LOSSES: dict[str, Callable[[float], float]] = {
    "linear": float,
    "square": lambda error: error * error,
    "exponential": lambda error: 1 - exp(-error),
}


def r2(
    data: Data,
    learner: Learner[float],
    n_rounds: int,
    learning_rate: float = 1.0,
    loss: str = "linear",
    seed: int = 0,
    given: Sequence[Sequence[int]] | None = None,  # The user's own rows, in place of draws.
) -> Iterator[Round[float]]:
    weights = first_weights = shares(data.weights)
    total_alpha = 0.0
    for m in range(n_rounds):
        # 1. Fit a member to a sample, drawn with the weights as chances [adaboost.resample].
        if given is None:
            size = len(weights) - weights.count(0)
            rows = bootstrap(len(weights), size, seed_for(seed, m, ROWS), weights)
        else:
            rows = given_rows(given, m, weights)
        sample = data.reweighted(counts(rows, len(weights)))
        member = learner(sample, seed_for(seed, m, MEMBER))

        # 2. Each row's loss runs from 0 to 1, and the error is their mean [adaboost.r2-loss].
        errors = relative_errors(data.y, member.predict(data.table.X), weights)
        losses = list(map(LOSSES[loss], errors))
        error = mean(losses, weights)

        # 3. Stop at a perfect member, or at a useless one, which is kept if there is no other.
        if error == 0 or error >= 0.5 * (1 - TOLERANCE):
            if error == 0 or m == 0:  # It outweighs all the rest, and so is always the median.
                yield Round(member, sample, weights, losses, error, alpha=1 + 2 * total_alpha)
            return

        # 4. The lower its error, the more it counts.
        alpha = learning_rate * (log(1 - error) - log(error))
        total_alpha += alpha

        # 5. Move weight to the rows with large losses.
        new_weights = reweight(weights, losses, alpha, first_weights)
        yield Round(member, sample, weights, losses, error, alpha, new_weights)
        weights = new_weights


@dataclass(frozen=True)
class WeightedMedian:
    """The fitted model: the median of the members' predictions, where each counts alpha."""

    members: Sequence[Model[float]]
    alphas: Sequence[float]

    def predict(self, X: Sequence[Row]) -> list[float]:
        """[adaboost.median]"""
        answers = predict_each(self.members, X)  # `member.predict(X)`, for each in turn.
        return [quantile(row, self.alphas, 0.5) for row in zip(*answers)]
