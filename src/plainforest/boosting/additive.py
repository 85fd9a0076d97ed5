"""A start plus a sum of shrunken trees: the model that both gradient boosters build.

See spec/boosting/additive.md.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from plainforest.boosting.losses import Loss, Scores
from plainforest.core.extremes import Scale
from plainforest.core.learner import Output
from plainforest.core.schema import Row
from plainforest.trees.screen.bulk import summed
from plainforest.trees.tree import Tree


@dataclass(frozen=True)
class Additive:
    start: list[float]  # One score; or with many classes, one for each.
    rounds: Sequence[Sequence[Tree[float]]]  # For each round, a tree for each score.
    learning_rate: float
    loss: Loss  # It turns scores into a number, or into probabilities.
    scale: Scale  # It does nothing unless the targets are extreme.

    def stages(self, X: Sequence[Row]) -> Iterator[Scores]:
        """The scores of the rows after each round. The last are the model's."""
        scores = [[constant] * len(X) for constant in self.start]
        for trees in self.rounds:
            scores = [add_tree(s, t, self.learning_rate, X) for s, t in zip(scores, trees)]
            yield scores

    def predict(self, X: Sequence[Row]) -> Sequence[Output]:
        """From the last stage. `summed` gives the same scores, without stopping at the others."""
        return self.outputs(summed(self.start, self._shrunken, X))

    def outputs(self, scores: Scores) -> Sequence[Output]:
        return self.loss.outputs([self.scale.to_targets(column) for column in scores])

    @cached_property
    def _shrunken(self) -> list[Tree[float]]:
        """The first score's trees, then the next's, with the learning rate in their values."""
        trees = [tree for of_one_score in zip(*self.rounds) for tree in of_one_score]
        return [tree.with_values([self.learning_rate * v for v in tree.value]) for tree in trees]


def add_tree(
    scores: list[float], tree: Tree[float], learning_rate: float, X: Sequence[Row]
) -> list[float]:
    """F(x) + learning_rate * tree(x), for each row [additive.sum]."""
    return [score + learning_rate * step for score, step in zip(scores, tree.predict(X))]
