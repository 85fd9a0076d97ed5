"""Deriving a fitted model again from its data, to its first wrong step.

Two right programs grow different trees. So each step is derived again, and the audit then carries
on from the model's own choice. The best split comes from the auditor's own sweep (growth.py), so
that a fault in our split search cannot vouch for itself.
"""

import os
from collections.abc import Mapping
from itertools import chain
from math import inf, nan
from operator import itemgetter

from plainforest.core import targets
from plainforest.core.table import Data, Table
from plainforest.estimators.adaboost import AdaBoost
from plainforest.estimators.additive import AdditiveEstimator
from plainforest.estimators.bagged import BaggedEstimator
from plainforest.estimators.committees import Committee, Stacking
from plainforest.estimators.estimator import Estimator
from plainforest.estimators.trees import DecisionTree
from plainforest.tools.audit.adaboost import check_adaboost
from plainforest.tools.audit.attempt import Attempt, Diverged, Params
from plainforest.tools.audit.bagged import check_bagged
from plainforest.tools.audit.boosted import check_additive
from plainforest.tools.audit.libraries import Library, library_of
from plainforest.tools.audit.outputs import check_predictions
from plainforest.tools.audit.plain_trees import check_decision_tree
from plainforest.tools.audit.report import Finding, Report
from plainforest.tools.audit.stated import params_under, stated_params
from plainforest.tools.models.any_model import read_any
from plainforest.tools.models.from_sklearn import from_sklearn
from plainforest.tools.models.imported import single, singles
from plainforest.tools.models.neutral import read_neutral
from plainforest.tools.models.record import Record


def audit(
    model: object, X: object, y: object, sample_weight: object = None, **params: object
) -> Report:
    """Check that `model` is what its algorithm makes of this training data.

    `model` is one of ours, an imported or scikit-learn model, a neutral description, or the path
    of a model file. `params` are those that it does not record, under its library's own names;
    `predictions=` gives the program's own predictions for `X`.
    """
    predictions, facts = params.pop("predictions", None), {}
    if isinstance(model, str | os.PathLike):
        model = read_any(model)
    if isinstance(model, Mapping):
        model = Record(dict(model), "the model")
    if isinstance(model, Record):
        model = read_neutral(model, X, y, sample_weight, params)
        params, facts = model.metadata_.pop("params"), dict(model.metadata_)
    fitted = model.check_fitted() if isinstance(model, Estimator) else from_sklearn(model)
    facts |= {} if predictions is None else {"predictions": predictions}
    library = library_of(fitted)
    stated = stated_params(fitted, library, params)
    data = _training_data(fitted, X, y, sample_weight, library, stated.get("missing", nan))

    # Conventions that change a whole model are tried in combinations, fewest first.
    failures, combinations = [], [frozenset[str]()]
    for variants in combinations:  # The list grows as attempts fail.
        attempt = Attempt(library, facts, variants)
        try:
            return _run(attempt, fitted, data, stated)
        except Diverged as divergence:
            failures.append((attempt, divergence))
        wider = [variants | {name} for name in library.variants if name in attempt.asked]
        combinations += [each for each in wider if each not in combinations]
    # If all fail, the one that passed most trees is reported.
    passed = itemgetter("trees", "bags")
    return _explained(*max(failures, key=lambda failure: passed(failure[0].report.checked)))


def _run(attempt: Attempt, model: Estimator, data: Data, params: Params) -> Report:
    if attempt.library.float32_features:
        attempt.note("float32")
    if attempt.library.is_strict or attempt.facts.get("strict"):
        attempt.note("comparison")
    try:
        check_model(attempt, model, data, params)
        check_predictions(attempt, model, data, params)
    except OverflowError:
        raise ValueError("the model's scores pass the largest double on this data") from None
    return attempt.report


def _explained(attempt: Attempt, divergence: Diverged) -> Report:
    """The report of a failure, with a hint if one of the usual mistakes reproduces it."""
    finding = divergence.finding
    for rule, hint, check in chain(*divergence.suspects):
        if attempt.passes(check):
            finding = finding._replace(rule=rule, hint=hint)
            break
    attempt.report.divergence = finding
    attempt.skip("everything after the first divergence")
    return attempt.report


def check_model(attempt: Attempt, model: object, data: Data, params: Params) -> None:
    """Hand a model, or a member of one, to the checks of its family."""
    for name, usual in attempt.library.required.items():
        if params.get(name) not in (None, usual):
            what = f"the trees are not derived again, because of {name}={params[name]!r:.40}"
            return attempt.doubt(Finding("audit.setting", what))
    if isinstance(model, Estimator) and model.class_labels_ != data.classes:
        data = data.without_absent_classes()
    if isinstance(model, AdaBoost | AdditiveEstimator | Committee):
        data = model.as_fitted().weighted(data)  # Trees and bags go by the stated class weights.
    if isinstance(model, DecisionTree):
        check_decision_tree(attempt, model, data, params)
    elif isinstance(model, BaggedEstimator):
        check_bagged(attempt, model, data, params, check_model)
    elif isinstance(model, AdaBoost):
        check_adaboost(attempt, model, data, params, check_model)
    elif isinstance(model, AdditiveEstimator):
        check_additive(attempt, model, data, params)
    elif isinstance(model, Committee):
        for name, member in model.named_estimators_.items():
            check_model(attempt, member, data, params_under(name, params))
        if isinstance(model, Stacking):
            attempt.skip("the final learner of the stack, and the folds that it learned from")
    else:
        attempt.skip(f"the {type(model).__name__}, which is not made of this library's trees")


def _training_data(
    model: Estimator, X: object, y: object, sample_weight: object, library: Library, missing: float
) -> Data:
    """The data as the model's library saw it."""
    rows, classes = list(model.schema_.rows(X)), model.class_labels_
    given = targets.given_weights(sample_weight, len(rows))
    weights = targets.within_range(given)
    if classes:
        codes: dict[object, float] = {label: code for code, label in enumerate(classes)}
        labels = targets.check_labels(y, len(rows))
        if odd := [label for label, w in zip(labels, weights) if w and label not in codes]:
            raise ValueError(
                f"y has {odd[0]!r}, which is not among the model's classes {classes!r:.60}"
            )
        coded = [codes.get(label, 0) for label in labels]
    else:
        coded = [value + 0.0 for value in targets.numbers(y, "y", len(rows))]
    if library.float32_features:
        marker = single(missing)
        rows = [[nan if x == marker else x for x in singles(row)] for row in rows]
        if any(inf in row or -inf in row for row in rows):
            raise ValueError("X has a value beyond float32, which the library cannot have fitted")
    table = Table(model.schema_, rows, (coded, weights))
    return Data(table, coded, weights, classes, weight_unit=max(given) / max(weights))
