import pytest

import plainforest as pf
from plainforest import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    GradientBoostingRegressor,
    RandomForestRegressor,
)
from plainforest.estimators.estimator import BATCH, BULK_BATCH
from plainforest.tools.models.model_file import dumps, loads
from tests.support import KINDS, fitted, outputs


def test_a_tie_goes_to_the_first_class():  # [predictors.likeliest]
    model = DecisionTreeClassifier().fit([[0]] * 3, ["a", "b", "b"], [0.3, 0.1, 0.2])
    assert model.predict([[0]]) == ["a"]


def test_more_rows_than_a_batch():
    X = [[i % 3] for i in range(BATCH + 2)]
    assert DecisionTreeRegressor().fit(X[:3], [0, 1, 2]).predict(X) == [x for (x,) in X]


@pytest.mark.parametrize("kind", [RandomForestRegressor, GradientBoostingRegressor])
def test_more_rows_than_a_batch_for_trees_that_answer_together(kind):
    X = [[0], [1], [2]]
    model, times = kind(n_estimators=5).fit(X, [0, 1, 2]), BULK_BATCH // 3 + 1
    assert model.predict(X * times) == model.predict(X) * times


def test_scores_are_weighted_and_checked():
    X = [[0], [1]]
    model = DecisionTreeClassifier().fit(X, [0, 1])
    assert model.score(X, [0, 0], [3, 1]) == 0.75
    assert DecisionTreeRegressor().fit(X, [100, 104]).score(X, [101, 105]) == 0.75
    with pytest.raises(ValueError, match="labels like '0'"):
        model.score(X, ["0", "1"])


@pytest.mark.parametrize("kind", KINDS)
def test_a_class_weight_is_a_sample_weight(kind):  # [predictors.class-weight]
    model, X, y = fitted(kind, "classification", class_weight={0: 3, 2: 0.5})
    plain, weights = pf.clone(model).set_params(class_weight=None), [[3, 1, 0.5][c] for c in y]
    assert outputs(model, X) == outputs(plain.fit(X, y, weights), X)
    assert outputs(loads(dumps(model)), X) == outputs(model, X)
    assert str(pf.audit(model, X, y)) == str(pf.audit(plain, X, y, weights))
    working = pf.explain_fit(model, X, y), pf.explain_fit(plain, X, y, weights)
    assert working[0].splitlines()[1:] == working[1].splitlines()[1:]


@pytest.mark.parametrize("kind", KINDS)
def test_a_class_of_weight_0_is_never_predicted(kind):
    if kind in ("gradient", "regularized"):
        with pytest.raises(ValueError, match="class_weight above 0"):
            fitted(kind, "classification", class_weight={1: 0})
    else:
        model, X, _ = fitted(kind, "classification", class_weight={1: 0})
        assert (model.classes_, set(model.predict(X))) == ([0, 1, 2], {0, 2})
