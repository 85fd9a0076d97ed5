"""The estimators for gradient boosting (spec/estimators/gradient.md)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from plainforest.boosting import losses
from plainforest.boosting.gradient import Fitted, FitTree, Round, residual_tree
from plainforest.boosting.stopping import until_stalled
from plainforest.core.extremes import Scale
from plainforest.core.table import Data
from plainforest.estimators.additive import AdditiveClassifier, AdditiveEstimator, Problem
from plainforest.estimators.estimator import Estimator
from plainforest.estimators.parameters import RandomState, one_of
from plainforest.estimators.progress import counted
from plainforest.estimators.staged import StagedRegressor
from plainforest.estimators.trees import DecisionTreeRegressor, TreeParameters
from plainforest.trees.tree import Tree


@dataclass(eq=False, repr=False, kw_only=True)
class GradientBoosting(AdditiveEstimator, TreeParameters):
    n_estimators: int = 100
    learning_rate: float = 0.1
    subsample: float = 1.0
    max_depth: int | None = 3
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1
    tol: float = 1e-4
    warm_start: bool = False
    random_state: RandomState = 0

    def problem(self, data: Data) -> Problem:
        return self._problem(data, Scale.of(data), bool(self.n_iter_no_change))

    def tree(self, problem: Problem) -> DecisionTreeRegressor:
        """An estimator with the trees' parameters. Two are squared residuals, so have a scale."""
        scale, power = problem.scale, 2 * (1 - problem.loss.degree)
        return replace(
            DecisionTreeRegressor(**self.tree_parameters()).with_counts(problem.training),
            min_impurity_decrease=scale.times_unit(self.min_impurity_decrease, power),
            ccp_alpha=scale.times_unit(self.ccp_alpha, power),
        )

    def tree_fitter(self, problem: Problem) -> FitTree:
        settings = self.tree(problem).settings(problem.training)
        return partial(residual_tree, settings, float(self.learning_rate))

    def learn(self, data: Data, earlier: Estimator | None) -> None:
        scale, _, watched, loss, start = problem = self.problem(data)
        fit_tree, tree = self.tree_fitter(problem), self.tree(problem)
        members: list[DecisionTreeRegressor] = []
        train_losses: list[float] = []
        warm = None
        if isinstance(earlier, GradientBoosting):
            last = earlier.scores_
            if last and earlier.n_estimators_ <= self.n_estimators and not watched:
                warm = earlier.n_estimators_, last
                members += cast("list[DecisionTreeRegressor]", earlier.members_)
                train_losses += earlier.train_losses_ or ()
            else:  # The scores must be worked out again, but the trees need not be.
                old = (tree for trees in earlier.model_.rounds for tree in trees)
                fit_tree = _reusing(old, fit_tree)
        done, scores = warm or (0, None)
        rounds: Iterable[Round] = counted(
            self.rounds(problem, fit_tree, warm), self.n_estimators - done
        )
        if watched and self.n_iter_no_change:
            tol = scale.times_unit(self.tol, -loss.degree)
            rounds = until_stalled(rounds, loss, watched, self.n_iter_no_change, tol)
        for m, (trees, sample, gradients, scores) in enumerate(rounds, done):
            members += self._members(tree, m, trees)
            mean_loss = loss.reported(sample, scores, gradients)
            train_losses.append(scale.times_unit(mean_loss, loss.degree))
        if earlier:
            kept = cast("list[DecisionTreeRegressor]", earlier.members_[: len(members)])
            members[: len(kept)] = kept
        self.hold(members, start, float(self.learning_rate), loss, scale)
        self.train_losses_, self.scores_ = train_losses, scores if self.warm_start else None

    @property
    def train_score_(self) -> list[float]:
        """After each round, the mean loss of the rows that it was fitted to."""
        if (found := self.check_fitted().train_losses_) is None:
            raise AttributeError("an imported model has no train_score_")
        return self._result(found)


def _reusing(old: Iterable[Tree[float]], fit_tree: FitTree) -> FitTree:
    """A warm start hands back the last fit's trees, and then grows new ones."""
    left: Iterator[Fitted] = ((tree, {}) for tree in old)
    return lambda sample, gradients, seed: next(left, None) or fit_tree(sample, gradients, seed)


@dataclass(eq=False, repr=False, kw_only=True)
class GradientBoostingRegressor(GradientBoosting, StagedRegressor):
    """Boosted trees for a number, under squared, absolute, Huber or quantile loss."""

    loss: str = "squared_error"
    alpha: float = 0.9

    def loss_for(self, n_classes: int) -> losses.Loss:
        return {
            "squared_error": losses.SquaredLoss(),
            "absolute_error": losses.ABSOLUTE,
            "huber": losses.HuberLoss(self.alpha),
            "quantile": losses.QuantileLoss(self.alpha),
        }[self.loss]


@dataclass(eq=False, repr=False, kw_only=True)
class GradientBoostingClassifier(GradientBoosting, AdditiveClassifier):
    """Boosted trees for the log-odds of classes."""

    loss: str = "log_loss"

    _legal = AdditiveEstimator._legal | {"loss": one_of("log_loss", "exponential")}

    def loss_for(self, n_classes: int) -> losses.Loss:
        if n_classes == 2:
            return losses.LogisticLoss() if self.loss == "log_loss" else losses.ExponentialLoss()
        if self.loss == "exponential":
            raise ValueError(f"loss='exponential' needs 2 classes, and y has {n_classes}")
        return losses.SoftmaxLoss(n_classes)
