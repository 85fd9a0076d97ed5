"""What all estimators share: parameters, `fit`, and what a fit leaves behind.

An estimator is a dataclass of its parameters. Its `learn` hands checked data to an algorithm, and
keeps the frozen model that comes back as `model_`. See spec/estimators/estimator.md.
"""

from collections.abc import Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

import plainforest
from plainforest.core import bridge
from plainforest.core.generator import seed_from
from plainforest.core.learner import Model, Output
from plainforest.core.schema import Row, Schema
from plainforest.core.table import Data
from plainforest.estimators.parameters import PARAMETERS, Values, checked
from plainforest.estimators.scoring import score_against

Self = TypeVar("Self", bound="Estimator")
Kept = TypeVar("Kept")

BATCH = 4096  # Rows predicted at a time, which bounds what an ensemble holds in memory.
BULK_BATCH = 4 * BATCH  # Trees that answer together are quicker on more rows.
# Parameters that have no say in what any one member comes out as.
_NOT_IN_A_MEMBER = (
    "n_estimators",
    "n_jobs",
    "executor",
    "oob_score",
    "voting",
    "aggregation",
    "trim",
)


class NotFittedError(ValueError, AttributeError):
    """The estimator was used before `fit`."""


class SupportsFit(Protocol):
    """What an ensemble asks of a learner, ours or another library's."""

    def fit(self, X: Any, y: Any, /) -> object: ...
    def predict(self, X: Any, /) -> object: ...


@dataclass(eq=False, repr=False)
class Estimator:
    is_classifier: ClassVar[bool]
    takes_empty_classes: ClassVar[bool] = False  # If not, a member is never told of them.
    _legal: ClassVar[dict[str, Values]] = {}

    # What a fit leaves behind:
    model_: Model[Output] = field(init=False)
    members_: tuple[SupportsFit, ...] = field(init=False)  # The estimators inside it, in order.
    schema_: Schema = field(init=False)
    class_labels_: list[object] | None = field(init=False)  # None for a regressor.
    seed_: int = field(init=False)
    params_: dict[str, object] = field(init=False)  # `set_params` may have changed them since.
    metadata_: dict[str, Any] = field(init=False)  # Plain JSON that is saved with the model.
    array_: bridge.Wrap | None = field(init=False)  # numpy's `array`, if the fit was given one.
    signature_: bytes | None = field(init=False)  # Of a fit that a warm start may go on from.

    if TYPE_CHECKING:

        def predict(self, X: Any, /) -> Any: ...

    def score(
        self, X: object, y: object, sample_weight: object = None, *, scoring: str | None = None
    ) -> float:
        """By default accuracy; or for a regressor R squared: 1 is perfect, and 0 the mean's."""
        return self._score(self.outputs(self.coded(X)), y, sample_weight, scoring)

    def _score(
        self, outputs: Sequence[Output], y: object, sample_weight: object, scoring: str | None
    ) -> float:
        return score_against(y, outputs, sample_weight, self.class_labels_, scoring)

    def learn(self, data: Data, earlier: "Estimator | None") -> None:
        """Set `model_`. `earlier` is a fit whose members come out the same, for a warm start."""
        raise NotImplementedError

    def fit(self: Self, X: object, y: object, sample_weight: object = None) -> Self:
        """Learn from the rows `X` and their targets `y`. A weight counts as that many rows."""
        fresh = self.checked_copy()  # A failure leaves `self` as it was [estimator.fresh-fit].
        data = Data.check(X, y, sample_weight, self.is_classifier)
        signature = _signature(fresh, data) if getattr(fresh, "warm_start", False) else None
        is_warm = signature and signature == vars(self).get("signature_")  # [estimator.warm-start]
        fresh.fit_data(data, self if is_warm else None)
        fresh.array_, fresh.signature_ = bridge.array_maker(X), signature
        return self.take_fit_of(fresh)

    def fit_data(self: Self, data: Data, earlier: "Estimator | None" = None) -> Self:
        """Fit in place to data that is already checked. Ensembles enter their members here."""
        seed = earlier.seed_ if earlier else seed_from(getattr(self, "random_state", 0))
        try:
            self.adopt(data.table.schema, data.classes, seed).learn(self.weighted(data), earlier)
        except OverflowError:
            hint = ": lower learning_rate" if hasattr(self, "learning_rate") else ""
            raise ValueError(f"the fit diverged past the largest double{hint}") from None
        return self

    def weighted(self, data: Data) -> Data:
        """The data that `learn` is given. A classifier applies its class weights here."""
        return data

    def adopt(self: Self, schema: Schema, classes: list[object] | None, seed: int = 0) -> Self:
        """Take on the columns and classes of a fit. Loaders and importers begin here too."""
        self.schema_, self.class_labels_, self.seed_ = schema, classes, seed
        self.members_, self.metadata_, self.array_, self.signature_ = (), {}, None, None
        self.params_ = self.get_params(deep=False)
        self.params_.pop("executor", None)
        return self

    def take_fit_of(self: Self, other: "Estimator") -> Self:
        """Forget any fit and take the other's, but keep the parameters as they were given."""
        mine = self.get_params(deep=False)
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        vars(self).update(vars(other) | mine)
        return self

    def checked_copy(self: Self) -> Self:
        """An unfitted copy whose parameters are known to be legal."""
        given = self.get_params(deep=False).items()
        params = {name: checked(name, value, self.legal_values(name)) for name, value in given}
        return type(self)(**{name: clone(value) for name, value in params.items()})

    def as_fitted(self: Self) -> Self:
        """An unfitted estimator with the parameters of this one's fit."""
        return type(self)(**self.check_fitted().params_)

    @classmethod
    def legal_values(cls, name: str) -> Values:
        return cls._legal.get(name) or PARAMETERS[name][1]

    def check_fitted(self: Self) -> Self:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet: call fit first")
        return self

    def coded(self, X: object) -> Sequence[Row]:
        """New input, as the rows of doubles that `model_` takes."""
        return self.check_fitted().schema_.rows(X, type(self).__name__)

    def outputs(self, X: Sequence[Row]) -> list[Output]:
        """For each coded row, a number or the probability of each class."""
        size = self._batch_size()
        batches = (X[start : start + size] for start in range(0, len(X), size))
        return [output for batch in batches for output in self.model_.predict(batch)]

    def _batch_size(self) -> int:
        return BATCH

    def _result(self, values: Sequence[Kept]) -> list[Kept]:
        """A list that comes from the fit, as an array if the fit was given one."""
        result: list[Kept] = self.array_(values) if self.array_ else list(values)
        return result

    @property
    def n_features_in_(self) -> int:
        return len(self.check_fitted().schema_.columns)

    @property
    def feature_names_in_(self) -> list[str]:
        if not self.check_fitted().schema_.named:
            raise AttributeError("feature_names_in_ needs a fit on named columns")
        return self._result(self.schema_.names)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters; with `deep`, also those of inner learners, as `estimator__max_depth`."""
        params = {each.name: getattr(self, each.name) for each in fields(self) if each.init}
        for name, inner in self.inner_learners().items() if deep else ():
            params[name] = inner
            params |= {f"{name}__{key}": value for key, value in inner.get_params().items()}
        return params

    def set_params(self: Self, **params: object) -> Self:
        """Change parameters. The fitted model changes at the next `fit`."""
        own = self.get_params(deep=False)
        for key in sorted(params, key=lambda key: (key not in own, key.count("__"))):  # Outside in.
            value, (name, _, rest) = params[key], key.partition("__")
            if key in own:
                setattr(self, key, value)
            elif name not in self.inner_learners():
                raise ValueError(f"{type(self).__name__} has no parameter {key!r}")
            elif rest:
                self.inner_learners()[name].set_params(**{rest: value})
            else:  # One of the named learners of a voting or stacking model.
                pairs = vars(self)["estimators"]
                vars(self)["estimators"] = [(n, value if n == name else old) for n, old in pairs]
        return self

    def inner_learners(self) -> dict[str, Any]:
        """The learners among the parameters, by the names that `get_params` gives them."""
        params = self.get_params(deep=False)
        if self.legal_values("estimators").allows(params.get("estimators")):
            params |= dict(params["estimators"])
        return {
            name: value
            for name, value in params.items()
            if hasattr(value, "get_params") and not isinstance(value, type)
        }

    def __repr__(self) -> str:
        changed = [
            f"{each.name}={getattr(self, each.name)!r}"
            for each in fields(self)
            if each.init
            and (each.default is MISSING or repr(getattr(self, each.name)) != repr(each.default))
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds the model file's record, and none of our inner classes."""
        return plainforest.from_record, (plainforest.to_record(self),)

    def __sklearn_clone__(self: Self) -> Self:
        return type(self)(**{name: clone(value) for name, value in self.get_params(False).items()})

    def __sklearn_is_fitted__(self) -> bool:
        return "schema_" in vars(self)

    def __sklearn_tags__(self) -> object:
        return bridge.sklearn_tags(self.is_classifier)

    # Before version 1.6, scikit-learn asks for these two instead of the tags.

    @property
    def _estimator_type(self) -> str:
        return "classifier" if self.is_classifier else "regressor"

    def _more_tags(self) -> dict[str, object]:
        return {"requires_y": True, "allow_nan": True, "X_types": ["2darray", "string"]}


def clone(value: Kept) -> Kept:
    """An unfitted copy of a learner, or of the learners in a list; anything else as it is."""
    copy: Any = value
    if type(value) in (list, tuple):
        copy = type(copy)(map(clone, copy))
    elif hasattr(value, "fit") and not isinstance(value, type):
        from copy import deepcopy

        copy = copy.__sklearn_clone__() if hasattr(value, "__sklearn_clone__") else deepcopy(value)
    result: Kept = copy
    return result


def _signature(model: Estimator, data: Data) -> bytes | None:
    """A digest of all that decides what the members come out as; None if that is not known."""
    from array import array
    from hashlib import sha256

    params = model.get_params()
    if params.get("disjoint") and params["max_samples"] is None:
        params["max_samples"] = f"1 / {params['n_estimators']}"
    if any(hasattr(value, "fit") and not hasattr(value, "get_params") for value in params.values()):
        return None
    params = {name: value for name, value in params.items() if name not in _NOT_IN_A_MEMBER}
    digest = sha256(repr((params, data.table.schema, data.classes)).encode())
    for numbers in (*data.table.X, data.y, data.weights):
        digest.update(array("d", numbers))
    return digest.digest()
