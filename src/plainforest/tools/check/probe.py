"""One question put to a program, its answer, and the setting in which questions are asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

Row = tuple[float, ...]
Value = tuple[float, ...]  # One number, or a share for each class.
Params = Mapping[str, object]

MODELS = ("tree", "bagging", "forest", "adaboost", "gradient-boosting", "regularized-boosting")
TASKS = ("classification", "regression")
AVERAGED = ("bagging", "forest")
ADDITIVE = ("gradient-boosting", "regularized-boosting")


@dataclass(frozen=True)
class Probe:
    """A table to fit. The program then predicts its rows, and the `unseen` ones."""

    topic: str
    X: tuple[Row, ...]
    y: tuple[float, ...]  # Classes are 0, 1 and so on, whatever labels the program is sent.
    settings: tuple[tuple[str, object], ...] = ()
    unseen: tuple[Row, ...] = ()
    weights: tuple[float, ...] | None = None
    seed: int = 0

    @cached_property
    def params(self) -> dict[str, object]:
        return dict(self.settings)

    @cached_property
    def queries(self) -> tuple[Row, ...]:
        return self.X + self.unseen

    @cached_property
    def columns(self) -> list[Row]:
        """For each feature, its value in each query. The table's own rows come first."""
        return list(zip(*self.queries))

    @property
    def is_drawn(self) -> bool:
        """For an ensemble of bags: whether a bag is anything but the whole table."""
        return bool(self.params.get("bootstrap", True)) or "max_samples" in self.params

    @cached_property
    def n_classes(self) -> int:
        return int(max(self.y)) + 1


@dataclass(frozen=True)
class Answer:
    """What the program predicted, or why it did not."""

    predictions: tuple[float, ...] = ()
    probabilities: tuple[Value, ...] | None = None
    oob_score: float | None = None
    trouble: str = ""  # "crash", "hang", "malformed" or "unsupported"
    detail: str = ""
    where: str = ""  # The program's own line, after a crash.


@dataclass(frozen=True)
class Scope:
    """What is checked, and what the program lets us vary."""

    model: str
    task: str
    free: frozenset[str] = frozenset()
    fixed: Params = field(default_factory=dict)
    # "No limit" is a number, as many programs cannot compare a depth with None. It is past
    # Python's recursion limit, so that endless recursion still shows.
    no_limit: int = 2000
    is_multiclass: bool = True
    resamples: bool = False  # Whether AdaBoost.R2 draws its rows, or weighs them.

    @property
    def is_classes(self) -> bool:
        return self.task == "classification"

    @property
    def is_bagged(self) -> bool:
        return self.model in AVERAGED or self.resamples

    @property
    def hides_features(self) -> bool:
        """Whether it draws as many features as it pleases."""
        return self.model == "forest" and "max_features" not in self.free

    def knows(self, name: str) -> bool:
        return name in self.free or name in self.fixed

    def settings(self, X: tuple[Row, ...], **wanted: object) -> tuple[tuple[str, object], ...]:
        """The wanted parameters that are free, and every other at a value that does nothing."""
        idle: dict[str, object] = {
            "max_depth": self.no_limit,
            "min_samples_split": 2,
            "min_samples_leaf": 1,
            "min_impurity_decrease": 0.0,
            "max_features": len(X[0]),
            "n_estimators": 1,
            "learning_rate": 1.0,
            "subsample": 1.0,
            "colsample_bytree": 1.0,
            "reg_lambda": 1.0,
            "reg_alpha": 0.0,
            "gamma": 0.0,
            "min_child_weight": 0.0,
            "bootstrap": True,
            "oob_score": False,
        }
        chosen = {name: value for name, value in (idle | wanted).items() if name in self.free}
        return tuple((chosen | dict(self.fixed)).items())


_TREE = "max_depth min_samples_split min_samples_leaf min_impurity_decrease max_features criterion"
_BAGS = "n_estimators bootstrap max_samples oob_score"
_ROUNDS = "n_estimators learning_rate sample_weight"
_PENALTIES = "reg_lambda reg_alpha gamma min_child_weight"
PARAMETERS = {
    "tree": f"{_TREE} sample_weight".split(),
    "bagging": f"{_BAGS} {_TREE}".split(),
    "forest": f"{_BAGS} {_TREE}".split(),
    "adaboost": f"{_ROUNDS} {_TREE}".split(),
    "gradient-boosting": f"{_ROUNDS} subsample {_TREE}".split(),
    "regularized-boosting": f"{_ROUNDS} {_PENALTIES} subsample colsample_bytree {_TREE}".split(),
}
