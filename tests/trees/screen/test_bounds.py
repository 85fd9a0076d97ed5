import random
from math import inf
from unittest.mock import patch

import pytest
from hypothesis import given

import plainforest as pf
from plainforest.boosting.regularized import Penalties, SecondOrder
from plainforest.core.table import Data
from plainforest.trees.criterion import SquaredError
from plainforest.trees.decision_tree import criterion_for
from plainforest.trees.grow import Settings, grow
from plainforest.trees.screen import lanes, shortlist, tally
from plainforest.trees.screen.bounds import judge
from plainforest.trees.screen.shortlist import screen_for
from plainforest.trees.screen.sums import NumberSums
from plainforest.trees.screen.sweep import Sweep
from plainforest.trees.screen.tally import first_tally
from plainforest.trees.split import best_split, every_question
from tests.support import tables


@given(tables(rows=(8, 30)))
def test_a_bound_is_just_above_the_best_gain_and_a_leader_has_it(t):
    y = [float(sum(map(ord, str(y))) % 7) for y in t["y"]]
    data = Data.check(t["X"], y, t["weights"], False)
    table, criterion = data.table, SquaredError(data.y, data.weights)
    root, sweep = criterion.measure(data.rows), NumberSums(table, criterion, 1)
    features = range(table.n_features)
    with patch.object(lanes, "FEWEST", 1):
        whole = None if root.is_pure else first_tally(sweep.load(root), root, features)
    if not whole:
        return
    some, rest = root.rows[::3], [i for i in root.rows if i not in root.rows[::3]]
    for rows, found in zip([root.rows, some, rest], [whole, *whole.parted(some, rest)]):
        if (node := criterion.measure(rows)).is_pure:
            continue
        sweep.load(node).bar = 0.0
        bounds, leader = judge(found, sweep, len(rows), features)
        for feature, bound in bounds.items():  # [tally.bound]
            best = best_split(table, criterion, node, every_question(table, rows, [feature]))
            if bound == -inf:
                assert best is None
            else:
                assert -node.tolerance <= bound - best.gain < 1e-6 * root.cost
        best = best_split(table, criterion, node, every_question(table, rows, bounds))
        assert sweep.bar <= (best.gain if best else 0)
        assert leader is None or leader == best.question  # [bounds.winner]


@pytest.mark.parametrize("seed", range(24))
def test_the_tree_is_the_same_however_coarse_the_rounding(seed):
    draw = random.Random(seed)
    holes = [None] * (seed % 5 == 0)
    X = [
        [draw.choice([*range(k), *holes]) for k in (1, 2, 5, 9)]
        + [draw.choice("abc"), draw.choice("defghi")]
        for _ in range(120)
    ]
    y = [(row[1] or 0) + draw.randrange(2) > 1 for row in X]
    weights = [draw.choice([1, 2, 0.7][: 1 + seed % 3]) for _ in X]
    data = Data.check(X, y, weights, is_classifier=seed % 2 == 0)
    criterion, limits = criterion_for(data), Settings(min_leaf=1 + 3 * (seed % 7 == 0))
    if seed % 4 == 1:
        gradients = [(0.3 - target) * weight for target, weight in zip(y, weights)]
        criterion = SecondOrder(gradients, data.weights, Penalties(seed - 1, 0, 0, seed % 8))
    plain = grow(data.table, criterion, limits, 0)
    for steps, wide, few in [(2**30, 0, 32), (2**30, 1000, 4), (2**11, 0, 4), (2**9, 0, 32)]:
        table = Data.check(X, y, weights, False).table  # A table keeps its lanes.
        with (
            patch.multiple(tally, STEPS=steps, WIDE=wide, DENSE=1),
            patch.object(lanes, "FEW", few),
            patch.object(shortlist, "SMALL", 8),
        ):
            assert grow(table, criterion, limits._replace(screen=screen_for), 0) == plain


def test_where_one_question_is_clearly_best_nothing_is_swept():
    draw = random.Random(0)
    X = [[draw.randrange(k) for k in (2, 5, 9, 40)] + [draw.choice("ab")] for _ in range(1000)]
    y = [sum(row[:4]) + 30 * (row[4] == "a") + draw.random() for row in X]
    with patch.object(Sweep, "offer_features") as swept:
        assert pf.DecisionTreeRegressor(max_depth=2).fit(X, y).get_n_leaves() == 4
    assert not swept.called
