import pytest
from hypothesis import given
from hypothesis import strategies as st

import plainforest as pf
from tests.support import SEEDS, check_model, noisy_table, tables

BOOSTERS = st.sampled_from(["gradient_boosting", "regularized_boosting"])


@given(BOOSTERS, tables(), SEEDS, st.sampled_from([0.5, 0.8]))
def test_a_round_on_some_rows_moves_all(op, t, seed, share):
    # [additive.sum] [additive.subsample] [additive.importance]
    check_model(op, t, {"n_estimators": 1, "subsample": share, "max_depth": 2}, seed)


@given(BOOSTERS, tables(st.just("regression"), weights=[st.sampled_from([0.5, 2])], rows=(4, 8)))
def test_given_rows(op, t):
    params = {"n_estimators": 2} | ({"loss": "huber", "max_depth": 1} if "gradient" in op else {})
    check_model(op, t, params, only=["outputs"], rows=[[0, 1, 1, 3], [2, 3]])


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_finished_model_has_the_bits_of_one_tree_at_a_time(n_classes):  # [additive.sum]
    X, y = noisy_table("classification", 300, n_classes=n_classes)
    model = pf.GradientBoostingClassifier(n_estimators=105, max_depth=1).fit(X[:30], y[:30]).model_
    *_, scores = model.stages(X)
    assert model.predict(X) == model.outputs(scores)


def test_a_prediction_stops_at_the_largest_double():
    model = pf.GradientBoostingRegressor(n_estimators=1, learning_rate=1.5)
    assert model.fit([[0], [1]], [-1.7e308, 1.7e308]).predict([[1]]) == [1.7976931348623157e308]
