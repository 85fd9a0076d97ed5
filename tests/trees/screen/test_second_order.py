import pytest
from hypothesis import given
from hypothesis import strategies as st

import plainforest as pf
from tests.support import UNEVEN, WILD, check_model, tables

SIZES = st.sampled_from([0, 0.25, 1, 2.5])


@given(tables(rows=(4, 14)), SIZES, SIZES, SIZES)
def test_the_scan_matches_brute_force(t, ridge, lasso, least):
    # [newton.gain] [newton.positive] [newton.min-child]
    params = {"reg_lambda": ridge, "reg_alpha": lasso / 2, "min_child_weight": least}
    check_model("regularized_boosting", t, params | {"n_estimators": 1, "base_score": 0.25})


@given(tables(st.just("regression"), weights=[UNEVEN, WILD]), SIZES, SIZES)
def test_uneven_hessians(t, ridge, lasso):
    params = {"reg_lambda": ridge, "reg_alpha": lasso, "min_child_weight": 0, "base_score": 0}
    check_model("regularized_boosting", t, params | {"n_estimators": 1}, only=["outputs"])


def test_lasso_can_make_a_split_pay_that_ridge_alone_would_not():
    t = {"task": "regression", "X": [[0], [1]], "y": [0.75, -0.25], "weights": [1, 1]}
    params = {"n_estimators": 1, "reg_alpha": 0.5, "base_score": 0}
    assert "left" in check_model("regularized_boosting", t, params)["trees"][0]


@pytest.mark.parametrize("reg_lambda", [1e15, 1e16, 1e17, 1e30])
def test_a_ridge_that_swallows_the_hessians_hides_no_cut(reg_lambda):
    model = pf.RegularizedBoostingRegressor(n_estimators=1, reg_lambda=reg_lambda)
    tree = model.fit([[0], [1], [2], [3]], [0, 0, 2, 2]).model_.rounds[0][0]
    assert [split.threshold for split in tree.split if split] == [1.5]
