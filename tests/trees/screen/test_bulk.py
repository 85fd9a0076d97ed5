from math import inf, nan, nextafter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plainforest as pf
from plainforest.core.generator import uniforms
from plainforest.core.rows import Rows
from plainforest.trees.screen import bulk
from plainforest.trees.tree import Split, TreeBuilder

EDGES = [-1.7e308, -1.0, -5e-324, -0.0, 0.0, 0.5, nextafter(1, 0), 1.0, 2.0, 3.0, 255.0, 1.7e308]
SPLITS = st.builds(
    Split,
    st.integers(0, 1),
    st.sampled_from([-inf, *EDGES, inf]),
    st.booleans(),
    st.just(0.0),
    st.none() | st.frozensets(st.integers(0, 3)),
)


@st.composite
def trees(draw):
    """Any shape, whose nodes' values are their numbers."""
    tree = TreeBuilder()
    leaves = [tree.add_leaf(0, 1.0, 0.0, 1)]
    for split in draw(st.lists(SPLITS, max_size=12)):
        node = leaves.pop(draw(st.integers(0, len(leaves) - 1)))
        leaves += [tree.add_leaf(len(tree.value), 1.0, 0.0, 1) for _ in range(2)]
        tree.add_split(node, split, *leaves[-2:])
    return tree.build()


def assert_same(way, forest, X):
    assert list(map(list, way(forest, X))) == [tree.predict(X) for tree in forest]


CELLS = st.sampled_from([*EDGES, nan])


@given(st.lists(trees(), max_size=3), st.lists(st.tuples(CELLS, CELLS), min_size=2, max_size=20))
def test_sets_reach_the_leaves_that_the_walk_does(forest, X):  # [bulk.same]
    assert_same(bulk.in_bulk, forest, X)


@given(st.lists(trees(), max_size=3), st.sampled_from([2, 256, 300]))
def test_columns_of_bytes(forest, n):
    columns = [bytes(i % modulus for i in range(n)) for modulus in (256, 5)]
    assert_same(bulk.in_bulk, forest, Rows(columns))


@pytest.mark.parametrize("n_leaves", [255, 256, 257, 258, 513])
def test_more_thresholds_and_leaves_than_a_byte_can_count(n_leaves):
    values = [i / 2 for i in range(n_leaves)]
    tree = pf.DecisionTreeRegressor().fit([[x] for x in values], values).model_
    assert tree.n_leaves == n_leaves
    assert_same(bulk.in_bulk, [tree], [[x + shift] for x in values for shift in (0, 0.25)])
    assert_same(bulk.in_bulk, [tree], Rows([bytes(range(256)) * 2]))


@pytest.mark.parametrize("most_bits, groups", [(2**29, [5]), (30_000, [2, 2, 1]), (100, [])])
def test_trees_are_taken_in_groups_that_fit_in_memory(monkeypatch, most_bits, groups):
    X, in_bulk, seen = [[x] for x in uniforms(0, 1000)], bulk.in_bulk, []
    model = pf.RandomForestRegressor(5, max_depth=3).fit(X[:99], [x for (x,) in X[:99]])
    monkeypatch.setattr(bulk, "MOST_BITS", most_bits)
    monkeypatch.setattr(bulk, "_pays", lambda *_: True)
    monkeypatch.setattr(bulk, "in_bulk", lambda g, X: seen.append(len(g)) or in_bulk(g, X))
    assert_same(bulk.predict_each, [member.model_ for member in model.estimators_], X)
    assert seen == groups


@pytest.mark.parametrize("max_features", [1.0, 2])
def test_many_rows_are_predicted_as_each_is_alone(max_features):
    columns = zip(*(uniforms(seed, 600) for seed in range(3)))
    X = [[None if a < 0.1 else a, "xyz"[int(3 * b)], int(9 * c)] for a, b, c in columns]
    model = pf.BaggingRegressor(max_features=max_features).fit(X[:30], uniforms(9, 30))
    assert model.predict(X) == [model.predict([row])[0] for row in X]


@pytest.mark.parametrize("n_categories, is_in_bulk", [(3, True), (4000, False)])
def test_splits_that_name_too_many_categories_are_walked(n_categories, is_in_bulk):
    stump = TreeBuilder()
    root, left, right = (stump.add_leaf(value, 1, 0, 1) for value in (0, 1, 2))
    stump.add_split(root, Split(0, 0, False, 0, frozenset(range(n_categories))), left, right)
    assert bulk._pays([stump.build()] * 50, [[1.0]] * 100_000) == is_in_bulk
