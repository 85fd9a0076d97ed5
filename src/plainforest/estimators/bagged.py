"""What bagging's and the forests' estimators share (spec/estimators/bagged.md)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import nan
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from plainforest.bagging import aggregation, oob
from plainforest.bagging.bagging import Bagged, Bags, Member
from plainforest.core.columns import MAX_CELLS
from plainforest.core.learner import Output, as_probabilities
from plainforest.core.sampling import how_many
from plainforest.core.table import Data
from plainforest.estimators.estimator import BATCH, BULK_BATCH, Estimator, SupportsFit
from plainforest.estimators.members import importances, model_of
from plainforest.estimators.parallel import Workers
from plainforest.estimators.parameters import SEED_OR_ROWS, RandomState, given_samples
from plainforest.estimators.predictors import Classifier, Regressor
from plainforest.evaluation.metrics import score_outputs
from plainforest.evaluation.scorers import Scorer, scorer_named
from plainforest.trees.tree import Tree

if TYPE_CHECKING:
    from concurrent.futures import Executor

FEW_TREES = 250  # All their answers for a batch are held at once: about 32 MB for this many.

Self = TypeVar("Self", bound="BaggedEstimator")
Aggregate = Callable[[Sequence[Output]], Output]
Algorithm = Callable[[Aggregate, Sequence[int]], Bagged[Output]]  # It fits the members named.


class OutOfBag(NamedTuple):
    outputs: list[Output | None]  # None for a row that no member left out.
    score: float
    coverage: float  # The share of the rows that were scored.


@dataclass(eq=False, repr=False, kw_only=True)
class BaggedEstimator(Estimator):
    max_samples: int | float | None = None
    bootstrap: bool = True
    disjoint: bool = False
    oob_score: bool = False
    warm_start: bool = False
    n_jobs: int | None = None
    executor: "Executor | None" = None
    random_state: RandomState = 0

    _legal = {"random_state": SEED_OR_ROWS}
    model_: Bagged[Output] = field(init=False)
    oob_: OutOfBag | None = field(init=False)
    checksum_: int | None = field(init=False)  # By which `oob_curve` knows the data again.

    def aggregate(self) -> Aggregate:
        raise NotImplementedError

    def hold(
        self, members: Sequence[SupportsFit], features: Sequence[list[int]], bags: Bags
    ) -> None:
        """Become the ensemble of these fitted members, each of which sees its `features`."""
        models = [
            Member(model_of(member, self.schema_.select(own), self.class_labels_), own)
            for member, own in zip(members, features)
        ]
        self.members_, self.model_ = tuple(members), Bagged(models, bags, self.aggregate())
        self.oob_ = self.checksum_ = None

    def fit_data(self: Self, data: Data, earlier: Estimator | None = None) -> Self:
        """Class weights shape the bags, and have no part in the out-of-bag score."""
        Estimator.fit_data(self, data, earlier)
        self.checksum_ = data.checksum()
        if self.oob_score:
            self.oob_ = out_of_bag(self.model_, data)
        return self

    def _batch_size(self) -> int:
        members = self.model_.members
        are_few_trees = len(members) <= FEW_TREES and isinstance(members[0].model, Tree)
        return BULK_BATCH if are_few_trees else BATCH

    def _bags(self, data: Data, n_members: int) -> Bags:
        n_rows, given = len(data.rows), given_samples(self.random_state)
        size = how_many(self.max_samples, n_rows)
        if self.disjoint and self.max_samples is None:
            size = n_rows // n_members
        method = "disjoint" if self.disjoint else "bootstrap" if self.bootstrap else "pasting"
        return checked_bags(Bags(data.weights, n_members, size, method, self.seed_, given))

    def _fit_members(
        self,
        data: Data,
        bags: Bags,
        algorithm: Algorithm,
        as_estimator: Callable[[int, Member[Output]], SupportsFit],
        earlier: Estimator | None,
    ) -> None:
        """Fit the members that a warm start lacks, each wherever is quickest."""
        members, features = [], []
        if isinstance(earlier, BaggedEstimator):
            members = list(earlier.members_[: bags.n_bags])
            features = [member.features for member in earlier.model_.members[: bags.n_bags]]
        numbers = range(len(members), bags.n_bags)
        run = Workers(self.n_jobs, self.executor, data.cells)
        for b, new in zip(numbers, run(partial(_one_member, algorithm, self.aggregate()), numbers)):
            members.append(as_estimator(b, new))
            features.append(new.features)
        self.hold(members, features, bags)

    def oob_curve(
        self, X: object, y: object, sample_weight: object = None, *, scoring: str | None = None
    ) -> list[float | None]:
        """The out-of-bag score as members are added. Pass the data that `fit` was given."""
        fitted_on = (self.check_fitted().schema_, self.class_labels_, len(self.model_.bags.weights))
        data = Data.check(X, y, sample_weight, self.is_classifier)
        same_targets = self.checksum_ in (None, data.checksum())
        if (data.table.schema, data.classes, len(data.y)) != fitted_on or not same_targets:
            raise ValueError("oob_curve needs the same X and y, and weights, that fit was given")
        curve = oob.oob_curve(self.model_, data, scorer_named(scoring, data.classes))
        if curve[-1] is None:
            _refuse_hidden_classes(self.model_, oob.oob_predictions(self.model_, data), data)
        return curve

    def _out_of_bag(self) -> OutOfBag:
        if found := self.check_fitted().oob_:
            return found
        raise AttributeError(f"this {type(self).__name__} was fitted without oob_score=True")

    @property
    def oob_score_(self) -> float:
        return self._out_of_bag().score

    @property
    def oob_coverage_(self) -> float:
        return self._out_of_bag().coverage

    @property
    def estimators_(self) -> list[Any]:
        return list(self.check_fitted().members_)

    @property
    def estimators_features_(self) -> list[list[int]]:
        return [list(member.features) for member in self.check_fitted().model_.members]

    @property
    def estimators_samples_(self) -> list[list[int]]:
        """Each member's rows, with repeats."""
        bags = self.check_fitted().model_.bags
        return [self._result(bags.rows(b)) for b in range(len(self.members_))]

    @property
    def feature_importances_(self) -> list[float]:
        """The members' importances, averaged [bagging.importance]."""
        return self._result(importances(self, self.estimators_features_))


def _one_member(algorithm: Algorithm, aggregate: Aggregate, b: int) -> Member[Output]:
    return algorithm(aggregate, [b]).members[0]


def checked_bags(bags: Bags) -> Bags:
    most = MAX_CELLS if bags.method == "bootstrap" else len(bags.weights) - bags.weights.count(0)
    if bags.size > most and bags.given is None:
        raise ValueError(f"max_samples asks for {bags.size:,} rows; the most is {most:,}")
    return bags


def out_of_bag(model: Bagged[Output], data: Data, scorer: Scorer = score_outputs) -> OutOfBag:
    outputs, rows = oob.oob_predictions(model, data), data.rows
    _refuse_hidden_classes(model, outputs, data)
    if (score := oob.oob_score(outputs, data, scorer)) is None:
        raise ValueError(
            "oob_score needs a row that some member left out, and there is none:"
            " use bootstrap=True, a lower max_samples, or more rows"
        )
    return OutOfBag(outputs, score, sum(outputs[i] is not None for i in rows) / len(rows))


def _refuse_hidden_classes(
    model: Bagged[Output], outputs: Sequence[Output | None], data: Data
) -> None:
    if hidden := oob.hidden_classes(model, outputs, data):
        c = min(hidden, key=hidden.__getitem__)
        which = f"class {data.classes[c]!r:.60}" if data.classes else "the heaviest rows"
        raise ValueError(
            f"an out-of-bag score would pass over {which}, of whose weight {1 - hidden[c]:.0%} is"
            " in every bag: use cross_val_score or test rows, or else more members, a lower"
            " max_samples or more even weights"
        )


@dataclass(eq=False, repr=False, kw_only=True)
class BaggedClassifier(BaggedEstimator, Classifier):
    voting: str = "soft"

    def aggregate(self) -> Aggregate:
        is_hard = self.voting == "hard"
        return cast(Aggregate, aggregation.hard_vote if is_hard else aggregation.soft_vote)

    @property
    def oob_decision_function_(self) -> list[list[float]]:
        """Each row's out-of-bag probabilities; NaN if no member left it out."""
        unscored = [nan] * self.n_classes_
        rows = as_probabilities([row or unscored for row in self._out_of_bag().outputs])
        return self._result([list(row) for row in rows])

    @property
    def oob_prediction_(self) -> list[Any]:
        """Each row's out-of-bag class; None if no member left it out."""
        outputs = self._out_of_bag().outputs
        return self._result([row and self.labels_for([row])[0] for row in outputs])


@dataclass(eq=False, repr=False, kw_only=True)
class BaggedRegressor(BaggedEstimator, Regressor):
    aggregation: str = "mean"
    trim: float = 0.1

    def aggregate(self) -> Aggregate:
        if self.aggregation == "trimmed_mean":
            return cast(Aggregate, partial(aggregation.trimmed_mean, trim=self.trim))
        is_median = self.aggregation == "median"
        return cast(Aggregate, aggregation.median if is_median else aggregation.mean)

    @property
    def oob_prediction_(self) -> list[float]:
        """Each row's out-of-bag prediction; NaN if no member left it out."""
        outputs = self._out_of_bag().outputs
        return self._result([found if isinstance(found, float) else nan for found in outputs])
