import random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plainforest as pf
from plainforest.tools.models.model_file import dumps
from plainforest.trees.screen import sums, sweep
from tests.support import SEEDS, UNEVEN, WILD, check_model, noisy_table, tables

NUMBERS = st.just("regression")


@given(tables(NUMBERS, weights=[UNEVEN, WILD]))
def test_the_scan_finds_what_brute_force_does(t):  # [sums.squared-error] [sums.gain] [sums.test]
    check_model("tree", t, {})


@given(tables(st.just("classification"), weights=[UNEVEN, WILD]))
def test_two_classes(t):  # [sums.two-class]
    check_model("tree", t | {"y": [label in "npq" for label in t["y"]]}, {})


@given(
    SEEDS, st.sampled_from([0, 1, 9]), st.sampled_from([None, "counts", "wild"]), st.integers(1, 9)
)
def test_scanning_from_both_ends_changes_no_bit(seed, digits, weighting, min_leaf):  # [sums.skip]
    rng, (X, y) = random.Random(seed), noisy_table("regression", 150, seed)
    X = [[round(x, digits) if x < 1.5 else None for x in row] for row in X]
    y[0] *= rng.choice([1, 30])
    weights = weighting and [
        rng.randint(0, 3) if weighting == "counts" else 10 ** rng.uniform(-9, 0) for _ in y
    ]
    for model in (
        pf.DecisionTreeRegressor(max_depth=3, min_samples_leaf=min_leaf),
        pf.RegularizedBoostingRegressor(n_estimators=1, max_depth=3, reg_alpha=min_leaf % 2),
    ):
        with patch.object(sweep, "LONG", 3), patch.object(sums, "RISE", 1 + seed % 20):
            from_both_ends = dumps(model.fit(X, y, weights))
        with patch.object(sweep, "LONG", 1000):
            assert from_both_ends == dumps(model.fit(X, y, weights))


@pytest.mark.parametrize("n", [8, 9])
def test_the_two_halves_leave_out_no_cut(n):
    for cut in range(1, n):
        X, y = [[i] for i in range(n)], [float(i < cut) for i in range(n)]
        with patch.object(sweep, "LONG", 3):
            assert pf.DecisionTreeRegressor().fit(X, y).tree_.split[0].threshold == cut - 0.5


def test_few_cuts_of_a_long_order_are_offered():
    X, y = noisy_table("regression", 2500)
    with patch.object(
        sums.Sums, "offer_sums", autospec=True, side_effect=sums.Sums.offer_sums
    ) as offer:
        pf.DecisionTreeRegressor(max_depth=1).fit(X, y)
    assert 0 < offer.call_count < 10
