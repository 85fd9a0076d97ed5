"""Bagging (Breiman 1996): fit one learner to many samples of the rows, and average the models.

A deep tree changes a great deal when the data changes a little. The average of many, each fitted
to a sample of its own, has the same bias and far less variance. See spec/bagging/bagging.md.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from plainforest.bagging.bootstrap import bootstrap
from plainforest.bagging.pasting import paste, paste_disjoint
from plainforest.core.generator import FEATURES, MEMBER, ROWS, seed_for
from plainforest.core.learner import Learner, Model
from plainforest.core.sampling import counts, given_rows, sample_features
from plainforest.core.schema import Row
from plainforest.core.table import Data, take
from plainforest.trees.screen.bulk import predict_each

Output = TypeVar("Output")  # A number, or a probability for each class.


@dataclass(frozen=True)
class Bags:
    """A bag is one member's rows. Any bag can be drawn again from this, so none is stored."""

    weights: list[float]  # Of the table's rows. One of weight 0 is in no bag.
    n_bags: int
    size: int
    method: str = "bootstrap"  # Or "pasting", or "disjoint".
    seed: int = 0
    given: Sequence[Sequence[int]] | None = None  # The user's own rows, in place of draws.

    def rows(self, b: int) -> list[int]:
        """Member b's rows, in the order drawn [bags.rows]."""
        seed = seed_for(self.seed, b, ROWS)
        if self.given is not None:
            return given_rows(self.given, b, self.weights)
        if self.method == "bootstrap":
            return bootstrap(len(self.weights), self.size, seed, self.weights)
        if self.method == "pasting":
            return [self._rows[place] for place in paste(len(self._rows), self.size, seed)]
        return [self._rows[place] for place in self._disjoint_samples[b]]

    def sample(self, data: Data, b: int) -> Data:
        """The data of member b. A row that was drawn twice has weight 2 [bags.weights]."""
        times = counts(self.rows(b), len(self.weights))
        if self.method == "bootstrap" and self.given is None:
            return data.reweighted(times)  # The rows' own weights set their chances in the draw.
        return data.weighted([count * weight for count, weight in zip(times, self.weights)])

    @cached_property
    def _rows(self) -> list[int]:
        return [i for i, weight in enumerate(self.weights) if weight]

    @cached_property
    def _disjoint_samples(self) -> list[list[int]]:
        return paste_disjoint(len(self._rows), self.size, self.n_bags, self.seed)


@dataclass(frozen=True)
class Member(Generic[Output]):
    model: Model[Output]
    features: list[int]  # The columns that it sees.

    def predict(self, X: Sequence[Row]) -> Sequence[Output]:
        return self.model.predict(X if len(self.features) == len(X[0]) else take(X, self.features))


@dataclass(frozen=True)
class Bagged(Generic[Output]):
    """The fitted model, of bagging or of a random forest."""

    members: Sequence[Member[Output]]
    bags: Bags
    aggregate: Callable[[Sequence[Output]], Output]  # A vote, or a mean: see aggregation.py.

    def predict(self, X: Sequence[Row]) -> list[Output]:
        """Ask every member, and combine their answers for each row [bagging.predict]."""
        if self._fewest_features == len(X[:1][0]):  # X[0] would turn all of `Rows` into tuples.
            answers = predict_each([member.model for member in self.members], X)  # Only quicker.
        else:
            answers = (member.predict(X) for member in self.members)
        return [self.aggregate(row) for row in zip(*answers)]

    @cached_property
    def _fewest_features(self) -> int:
        return min(len(member.features) for member in self.members)


def bagging(
    data: Data,
    learner: Learner[Output],
    bags: Bags,
    n_features: int,  # How many columns a member sees: usually all.
    aggregate: Callable[[Sequence[Output]], Output],
    numbers: Iterable[int],  # Which members to fit: range(100) for the first hundred.
) -> Bagged[Output]:
    """No member depends on another, so they can be fitted in any order [bagging.member]."""
    members = []
    for b in numbers:
        sample = bags.sample(data, b)
        seed = seed_for(bags.seed, b, FEATURES)
        features = sample_features(data.table.n_features, n_features, seed)
        model = learner(sample.select(features), seed_for(bags.seed, b, MEMBER))
        members.append(Member(model, features))
    return Bagged(members, bags, aggregate)
