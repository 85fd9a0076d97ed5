from hypothesis import given
from hypothesis import strategies as st

from plainforest.core.table import Data
from plainforest.trees.decision_tree import criterion_for
from plainforest.trees.grow import Settings, grow
from tests.support import SEEDS, check_model, tables

TABLES = tables(rows=(6, 16))


@given(TABLES, st.integers(1, 4), st.integers(2, 6), st.integers(1, 3))
def test_size_limits(t, depth, min_split, min_leaf):  # [grow.stop]
    check_model(
        "tree",
        t,
        {"max_depth": depth, "min_samples_split": min_split, "min_samples_leaf": min_leaf},
    )


@given(TABLES, SEEDS, st.integers(1, 3), st.integers(1, 2))
def test_drawn_features(t, seed, width, min_leaf):  # [grow.features]
    check_model("tree", t, {"max_features": width, "min_samples_leaf": min_leaf}, seed)


@given(TABLES, st.sampled_from([1 / 32, 0.1, 0.125, 0.5]))
def test_least_decrease(t, decrease):  # [grow.min-decrease]
    check_model("tree", t, {"min_impurity_decrease": decrease})


@given(TABLES, st.integers(2, 7))
def test_best_first(t, n_leaves):  # [grow.best-first]
    check_model("tree", t, {"max_leaf_nodes": n_leaves})


def test_many_tied_leaves_are_split_oldest_first():
    t = {
        "task": "regression",
        "X": [[i] for i in range(16)],
        "y": [i / 10 for i in range(16)],
        "weights": [1] * 16,
    }
    for n_leaves in (6, 11, 14):
        check_model("tree", t, {"max_leaf_nodes": n_leaves})


@given(TABLES, st.integers(2, 9))
def test_each_leaf_comes_with_the_rows_that_reach_it(t, max_leaves):
    data = Data.check(t["X"], t["y"], t["weights"], t["task"] == "classification")
    tree, leaves = grow(data.table, criterion_for(data), Settings(max_leaves=max_leaves), 0)
    reached = tree.apply(data.table.X)
    found = sorted((i, leaf) for leaf, rows in leaves.items() for i in rows)
    assert found == [(i, reached[i]) for i in data.rows]
