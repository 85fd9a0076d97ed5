from hypothesis import given
from hypothesis import strategies as st

from plainforest import DecisionTreeRegressor
from plainforest.core.table import Data
from plainforest.trees.screen.sweep import Sweep
from tests.support import WILD, check_model, check_splits, tables


def test_the_bar_trails_the_best_offer_by_the_window():  # [sweep.window]
    sweep, bars = Sweep(Data.check([[0]], [0], None, False).table, [1.0], min_leaf=1), []
    sweep.window, sweep.bar, sweep.shortlist = 1, 0, []
    for estimate in (5, 4, 3, 9):
        sweep.offer(estimate, (0, False), 0, 1)
        bars.append(sweep.bar)
    assert (bars, [entry[0] for entry in sweep.shortlist]) == ([4, 4, 4, 8], [5, 4, 9])


@given(tables(weights=[WILD]), st.integers(1, 4))
def test_weights_that_span_27_digits(t, min_leaf):  # [split.light-side]
    check_splits(t, {"min_samples_leaf": min_leaf})


def test_a_cut_measured_from_the_far_end_knows_its_heavier_side():
    X, weights = [[0], [1], [2]], [20, 20, 1]
    assert DecisionTreeRegressor().fit(X, [0, 0, 1], weights).predict([[None]]) == [0]
    t = {"task": "regression", "X": [["a"], ["b"]], "y": [0, 1], "weights": [1e9, 1]}
    root = check_model("tree", t, {})["trees"][0]
    assert (root["categories"], root["missing_left"]) == (["b"], False)


def test_faint_categories_are_weighed_alone():
    t = {
        "task": "regression",
        "X": [["a"], ["b"], ["c"], ["c"]],
        "y": [0, 9, 0, 0],
        "weights": [1e-3] * 4,
    }
    root = check_model("regularized_boosting", t, {"n_estimators": 1, "min_child_weight": 0})[
        "trees"
    ][0]
    assert (root["categories"], root["missing_left"]) == (["b"], False)
