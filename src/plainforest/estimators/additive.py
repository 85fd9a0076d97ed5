"""What the estimators of both gradient boosters share (spec/estimators/additive.md)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, cast

from plainforest.bagging.bagging import Bags
from plainforest.boosting.additive import Additive
from plainforest.boosting.gradient import FitTree, Round, boost
from plainforest.boosting.losses import Loss, Scores
from plainforest.boosting.stopping import set_aside
from plainforest.core.arithmetic import shares
from plainforest.core.extremes import Scale
from plainforest.core.generator import MEMBER, seed_for
from plainforest.core.learner import Output
from plainforest.core.sampling import how_many
from plainforest.core.table import Data
from plainforest.estimators.estimator import BULK_BATCH
from plainforest.estimators.members import seeded_copy
from plainforest.estimators.parameters import SEED_OR_ROWS, RandomState, given_samples
from plainforest.estimators.staged import Stage, Staged, StagedClassifier
from plainforest.estimators.trees import DecisionTreeRegressor
from plainforest.trees.tree import Tree, gain_by_feature


class Problem(NamedTuple):
    """A booster's data as its algorithm gets it."""

    scale: Scale
    training: Data  # Its targets are rescaled, if they are extreme.
    watched: Data | None  # The rows that early stopping holds out.
    loss: Loss
    start: list[float]


@dataclass(eq=False, repr=False)
class AdditiveEstimator(Staged):
    _legal = {"random_state": SEED_OR_ROWS}
    model_: Additive = field(init=False)
    train_losses_: list[float] | None = field(init=False)
    scores_: Scores | None = field(
        init=False
    )  # The training rows', for a warm start to go on from.

    if TYPE_CHECKING:  # Each booster declares these parameters, with defaults of its own.
        n_estimators: int = field(init=False)
        learning_rate: float = field(init=False)
        subsample: float = field(init=False)
        validation_fraction: float = field(init=False)
        random_state: RandomState = field(init=False)

    def loss_for(self, n_classes: int) -> Loss:
        raise NotImplementedError

    def problem(self, data: Data) -> Problem:
        raise NotImplementedError

    def tree_fitter(self, problem: Problem) -> FitTree:
        raise NotImplementedError

    def _batch_size(self) -> int:
        return BULK_BATCH

    def _problem(self, data: Data, scale: Scale, holds_out: bool) -> Problem:
        training, watched = scale.applied(data), None
        if holds_out:
            training, watched = set_aside(training, self.validation_fraction, self.seed_)
        loss, rows = self.loss_for(len(data.classes or ())), training.rows
        start = loss.start([training.y[i] for i in rows], [training.weights[i] for i in rows])
        return Problem(scale, training, watched, loss, start)

    def subsamples(self, training: Data) -> Bags | None:
        """Each round's rows: drawn without replacement, or as given [additive.subsample]."""
        given = given_samples(self.random_state)
        if given is None and self.subsample == 1:
            return None
        size = how_many(float(self.subsample), len(training.rows))
        return Bags(training.weights, self.n_estimators, size, "pasting", self.seed_, given)

    def rounds(
        self, problem: Problem, fit_tree: FitTree, warm: tuple[int, Scores] | None = None
    ) -> Iterator[Round]:
        _, data, _, loss, start = problem
        how = self.n_estimators, float(self.learning_rate), self.subsamples(data), self.seed_
        return boost(data, loss, start, fit_tree, *how, warm)

    def _members(
        self, like: DecisionTreeRegressor, m: int, trees: Sequence[Tree[float]]
    ) -> Iterator[DecisionTreeRegressor]:
        """The trees of round m, as estimators with the parameters of `like`."""
        for k, tree in enumerate(trees):
            seed = seed_for(self.seed_, m, MEMBER + k)
            yield seeded_copy(like, seed).adopt(self.schema_, None, seed).hold(tree)

    def hold(
        self,
        members: Sequence[DecisionTreeRegressor],  # Round by round.
        start: list[float],
        learning_rate: float,
        loss: Loss,
        scale: Scale = Scale(),  # noqa: B008
    ) -> None:
        """Become the sum of these fitted trees."""
        trees, width = [cast("Tree[float]", member.model_) for member in members], len(start)
        rounds = [trees[first : first + width] for first in range(0, len(trees), width)]
        self.members_, self.train_losses_, self.scores_ = tuple(members), None, None
        self.model_ = Additive(start, rounds, learning_rate, loss, scale)

    @property
    def estimators_(self) -> list[list[DecisionTreeRegressor]]:
        """For each round, a tree for each score."""
        members, width = cast("list[DecisionTreeRegressor]", self.members_), len(self.start_)
        return [list(members[first : first + width]) for first in range(0, len(members), width)]

    @property
    def n_estimators_(self) -> int:
        """The number of rounds, which early stopping may have cut short."""
        return len(self.check_fitted().model_.rounds)

    @property
    def learning_rate_(self) -> float:
        return self.check_fitted().model_.learning_rate

    @property
    def start_(self) -> list[float]:
        return list(self.check_fitted().model_.start)

    @property
    def unit_(self) -> float:
        return self.check_fitted().model_.scale.unit

    @property
    def offset_(self) -> float:
        return self.check_fitted().model_.scale.offset

    @property
    def feature_importances_(self) -> list[float]:
        """Each feature's share of the gain of all the trees [additive.importance]."""
        trees = [tree for trees in self.check_fitted().model_.rounds for tree in trees]
        return self._result(shares(gain_by_feature(trees, self.n_features_in_)))


class AdditiveClassifier(StagedClassifier):
    def weighted(self, data: Data) -> Data:
        weighted = super().weighted(data)
        if weighted.without_absent_classes().classes != data.classes:  # Its log-odds are infinite.
            raise ValueError("boosting needs a class_weight above 0 for each class: drop its rows")
        return weighted

    def _decisions(self, scores: Stage) -> Sequence[Output]:
        if len(scores) == 2:  # The regularised softmax objective, on two classes.
            return [second - first for first, second in zip(*scores)]
        return scores[0] if len(scores) == 1 else [list(row) for row in zip(*scores)]
