"""A start plus a sum of shrunken trees: the model that both gradient boosters build.

See spec/boosting/additive.md.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from operator import add

from plainforest.boosting.losses import Loss, Scores
from plainforest.core.extremes import Scale
from plainforest.core.learner import Output
from plainforest.core.schema import Row
from plainforest.trees.screen.bulk import added_up, predict_each
from plainforest.trees.tree import Tree


@dataclass(frozen=True)
class Additive:
    start: list[float]  # One score; or with many classes, one for each.
    rounds: Sequence[Sequence[Tree[float]]]  # For each round, a tree for each score.
    learning_rate: float
    loss: Loss  # It turns scores into a number, or into probabilities.
    scale: Scale  # It does nothing unless the targets are extreme.

    def predict(self, X: Sequence[Row]) -> Sequence[Output]:
        """Each score is its start plus the steps of all its trees [additive.sum]."""
        steps = predict_each(list(chain(*zip(*self._shrunken))), X)  # One score after another.
        return self.outputs(
            [added_up([start] * len(X), islice(steps, len(self.rounds))) for start in self.start]
        )

    def stages(self, X: Sequence[Row]) -> Iterator[Scores]:
        """The scores of the rows after each round. The last are the model's."""
        steps = predict_each(list(chain(*self._shrunken)), X)  # One round after another.
        scores = [[start] * len(X) for start in self.start]
        for _ in self.rounds:
            scores = [list(map(add, F, next(steps))) for F in scores]
            yield scores

    def outputs(self, scores: Scores) -> Sequence[Output]:
        return self.loss.outputs([self.scale.to_targets(column) for column in scores])

    @cached_property
    def _shrunken(self) -> list[list[Tree[float]]]:
        """The rounds, with the learning rate multiplied into their trees' values."""
        return [
            [tree.with_values([self.learning_rate * v for v in tree.value]) for tree in trees]
            for trees in self.rounds
        ]


def add_tree(
    scores: list[float], tree: Tree[float], learning_rate: float, X: Sequence[Row]
) -> list[float]:
    """F(x) + learning_rate * tree(x), for each row, while a booster is still growing."""
    return [score + learning_rate * step for score, step in zip(scores, tree.predict(X))]
