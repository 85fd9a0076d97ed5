"""An ensemble's error as its members are added."""

from dataclasses import replace

from plainforest.bagging.bagging import Bags
from plainforest.bagging.oob import oob_curve
from plainforest.core import targets
from plainforest.core.table import Data, Table
from plainforest.estimators.bagged import BaggedEstimator
from plainforest.estimators.estimator import Estimator
from plainforest.estimators.staged import Staged
from plainforest.evaluation.metrics import score_outputs

Curve = list[float | None]  # None where no row could be judged yet.


def error_curves(model: Estimator, X: object, y: object, test: object = None) -> dict[str, Curve]:
    """1 less the score, on the training rows or out of the bag, and on `test`."""
    if not isinstance(model, BaggedEstimator | Staged):
        name = type(model).__name__
        raise ValueError(f"a {name} has no error curve: only bagging, forests and boosting do")
    if X is None or y is None:
        raise ValueError("an error curve needs the X and y that the model was fitted with")
    if test is not None and not (isinstance(test, tuple | list) and len(test) == 2):
        raise TypeError("test must be a pair, (X_test, y_test)")
    scores = {}
    if isinstance(model, BaggedEstimator) and (found := model.oob_curve(X, y))[-1] is not None:
        scores["out of bag"] = found
    else:
        scores["training rows"] = _scores(model, X, y)
    if isinstance(test, tuple | list):
        scores["test rows"] = _scores(model, *test)
    return {name: [None if s is None else 1 - s for s in each] for name, each in scores.items()}


def coded_targets(model: Estimator, y: object, n_rows: int) -> list[float]:
    """Numbers, or places in the model's classes; -1 for a class that it has never seen."""
    if not model.class_labels_:
        return targets.numbers(y, "y", n_rows)
    places = {label: k for k, label in enumerate(model.class_labels_)}
    labels = targets.check_labels(y, n_rows)
    if not any(label in places for label in labels):
        raise ValueError(
            f"y has labels like {labels[0]!r}, the model like {model.class_labels_[0]!r}"
        )
    return [places.get(label, -1) for label in labels]


def _scores(model: BaggedEstimator | Staged, X: object, y: object) -> Curve:
    rows = list(model.coded(X))
    coded, weights = coded_targets(model, y, len(rows)), [1.0] * len(rows)
    if isinstance(model, Staged):
        return [score_outputs(coded, found, weights) for found in model.staged_outputs(rows)]
    # This is the out-of-bag curve, if every member is taken to have left out every row.
    empty = Bags(weights, len(model.members_), 0)
    data = Data(Table(model.schema_, rows, ()), coded, weights, model.class_labels_)
    return oob_curve(replace(model.model_, bags=empty), data, score_outputs)
