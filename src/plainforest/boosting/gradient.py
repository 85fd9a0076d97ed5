"""Gradient boosting (Friedman 2001): keep adding a small tree that is fitted to the residuals.

The model gives each row a score F(x). For a number, F is the prediction, and under squared error
a residual is y - F. For two classes F is the log-odds, and a residual is y - p. With more classes
there is a score, and a tree in each round, for each. See spec/boosting/gradient.md.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from plainforest.bagging.bagging import Bags
from plainforest.boosting.losses import Gradients, Loss, Scores
from plainforest.core.arithmetic import TOLERANCE
from plainforest.core.generator import MEMBER, seed_for
from plainforest.core.table import Data, Table
from plainforest.trees.criterion import SquaredError
from plainforest.trees.grow import Settings, grow
from plainforest.trees.partition import Leaves, leaves_of
from plainforest.trees.prune import prune_by_cost
from plainforest.trees.tree import Tree

Fitted = tuple[Tree[float], Leaves]  # A tree, and the rows that it was fitted to, leaf by leaf.
FitTree = Callable[[Data, Gradients, int], Fitted]  # From rows, their gradients and a seed.


class Round(NamedTuple):
    trees: list[Tree[float]]  # One for each score.
    sample: Data  # The rows that they were fitted to.
    gradients: list[Gradients]
    scores: Scores  # Of every row, after this round.


def boost(
    data: Data,
    loss: Loss,
    start: list[float],  # The best constant, such as the mean of y: see `Loss.start`.
    fit_tree: FitTree,  # `residual_tree` with its first two arguments given; or regularized.py's.
    n_rounds: int,
    learning_rate: float,
    subsamples: Bags | None = None,  # Each round's rows, if not all.
    seed: int = 0,
    warm: tuple[int, Scores] | None = None,  # To go on: the rounds done, and the scores they left.
) -> Iterator[Round]:
    """Yield the rounds one by one. The start and their trees make an `Additive` model."""
    # 1. Start every row at a constant [gradient.start]. scores[k][i] is score k of row i:
    #    there is one score, or with many classes one for each.
    done, scores = warm or (0, [[constant] * len(data.y) for constant in start])

    for m in range(done, n_rounds):
        # 2. A row's residual is minus the gradient of its loss: the way that its score should move.
        gradients = loss.gradients(data.y, scores, data.weights)

        # 3. Fit a small tree to the residuals [gradient.round].
        sample = subsamples.sample(data, m) if subsamples else data  # [additive.subsample]
        fitted = [
            fit_tree(sample, each, seed_for(seed, m, MEMBER + k))
            for k, each in enumerate(gradients)
        ]

        # 4. Add it, shrunk: F(x) += learning_rate * tree(x). Many small steps overfit less.
        scores = [
            stepped(F, tree, leaves, learning_rate, data.table)
            for F, (tree, leaves) in zip(scores, fitted)
        ]
        yield Round([tree for tree, _ in fitted], sample, gradients, scores)


def stepped(
    F: list[float], tree: Tree[float], leaves: Leaves, learning_rate: float, table: Table
) -> list[float]:
    """tree(x) is the value of x's leaf, so all the rows of a leaf take the same step."""
    n_placed = sum(len(rows) for rows in leaves.values())
    if n_placed < len(F):  # Growing the tree placed only the sample's rows, and all must move.
        leaves = leaves_of(tree, table, table.numbers)
    F = list(F)
    for leaf, rows in leaves.items():
        step = learning_rate * tree.value[leaf]
        for i in rows:
            F[i] += step
    return F


def residual_tree(
    settings: Settings, learning_rate: float, sample: Data, gradients: Gradients, seed: int
) -> Fitted:
    """The residuals choose the splits, and the loss chooses each leaf's step."""
    criterion = SquaredError(gradients.residuals, sample.weights)
    tree, leaves = grow(sample.table, criterion, settings._replace(shuffle_features=True), seed)
    if settings.ccp_alpha:
        tree = prune_by_cost(tree, settings.ccp_alpha)
        leaves = leaves_of(tree, sample.table, sample.rows)  # Pruning has joined some.
    if gradients.best_step is None:
        return tree, leaves  # Under squared error a leaf's mean residual is its best step.

    # Otherwise it is the step that most lowers the loss of the leaf's rows [gradient.leaves].
    values = list(tree.value)
    for leaf, rows in leaves.items():
        weights = [sample.weights[i] for i in rows]
        step = gradients.best_step(rows, weights)
        values[leaf] = shortened(step, learning_rate, gradients, rows, weights)
    return tree.with_values(values), leaves


def shortened(
    step: float, learning_rate: float, gradients: Gradients, rows: list[int], weights: list[float]
) -> float:
    """Halve a step for as long as taking it would raise the leaf's loss [gradient.overshoot].

    For classes a step is an estimate: the sum of the residuals over the sum of the loss's second
    derivatives. Where a class is rare that divisor is tiny, and the step goes much too far.
    """
    # The leverage is 1, or 2 with many classes, because the rival classes' scores move too.
    loss_after, rate = gradients.loss_after, learning_rate * gradients.leverage
    if loss_after is None or (rate <= 1 and abs(rate * step) <= 1):
        return step  # The step is exact, or too short to overshoot.
    before = loss_after(rows, weights, 0.0)
    while loss_after(rows, weights, rate * step) > before * (1 + TOLERANCE):
        step /= 2
    return step
