"""A start plus a sum of shrunken trees: the model that both gradient boosters build.

See spec/boosting/additive.md.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from operator import add

from plainforest.boosting.losses import Loss, Scores
from plainforest.core.arithmetic import running_sum
from plainforest.core.extremes import Scale
from plainforest.core.learner import Output
from plainforest.core.schema import Row
from plainforest.trees.screen.bulk import predict_each
from plainforest.trees.tree import Tree

TREES_AT_ONCE = 100  # When only the last stage is wanted, it is quicker to add many at a time.


@dataclass(frozen=True)
class Additive:
    start: list[float]  # One score; or with many classes, one for each.
    rounds: Sequence[Sequence[Tree[float]]]  # For each round, a tree for each score.
    learning_rate: float
    loss: Loss  # It turns scores into a number, or into probabilities.
    scale: Scale  # It does nothing unless the targets are extreme.

    def predict(self, X: Sequence[Row]) -> Sequence[Output]:
        every = max(1, TREES_AT_ONCE // len(self.start))
        return self.outputs(deque(self.stages(X, every), maxlen=1).pop())

    def stages(self, X: Sequence[Row], every: int = 1) -> Iterator[Scores]:
        """The scores of the rows after each round, or each few. The last are the model's."""
        scores = [[constant] * len(X) for constant in self.start]
        steps = predict_each(self._shrunken, X)
        for _ in range(0, len(self.rounds), every):
            newest = list(islice(steps, every * len(scores)))
            scores = [_moved(F, newest[k :: len(scores)]) for k, F in enumerate(scores)]
            yield scores

    @cached_property
    def _shrunken(self) -> list[Tree[float]]:
        """The trees, round by round, with the learning rate multiplied into their values."""
        trees = chain.from_iterable(self.rounds)
        return [tree.with_values([self.learning_rate * v for v in tree.value]) for tree in trees]

    def outputs(self, scores: Scores) -> Sequence[Output]:
        return self.loss.outputs([self.scale.to_targets(column) for column in scores])


def _moved(scores: list[float], steps: Sequence[Sequence[float]]) -> list[float]:
    """Each row's score, plus each tree's step for that row in turn."""
    if len(steps) > 10:  # One call for each row is then quicker.
        return list(map(running_sum, zip(*steps), scores))
    for of_one_tree in steps:
        scores = list(map(add, scores, of_one_tree))
    return scores


def add_tree(
    scores: list[float], tree: Tree[float], learning_rate: float, X: Sequence[Row]
) -> list[float]:
    """F(x) + learning_rate * tree(x), for each row [additive.sum]."""
    return [score + learning_rate * step for score, step in zip(scores, tree.predict(X))]
