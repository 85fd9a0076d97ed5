"""Every kind of tree is the same with the screen and without it."""

from copy import copy
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainforest.bagging.forest import with_feature_draws
from plainforest.boosting.regularized import Penalties, SecondOrder
from plainforest.core.table import Data
from plainforest.trees.criterion import Criterion, Node
from plainforest.trees.decision_tree import criterion_for
from plainforest.trees.grow import Settings, grow
from plainforest.trees.impurity import entropy, gini
from plainforest.trees.screen import lanes, shortlist, sums, sweep, tally
from plainforest.trees.screen.shortlist import screen_for
from tests.support import CELLS, ORDINARY, SEEDS, WILD, noisy_table, tables

DOUBLES = st.floats(allow_nan=False, allow_infinity=False)
NEIGHBOURS = st.integers(-3, 3).map(lambda k: 1 + k * 2.0**-52)
SIZES = st.sampled_from([0, 0, 1e-9, 0.25, 1, 2.5])
LIMITS = st.builds(
    Settings()._replace,
    min_leaf=st.sampled_from([1, 1, 2, 3]),
    max_leaves=st.sampled_from([float("inf"), float("inf"), 4]),
)
CORNERS = {
    "cells": [*CELLS, DOUBLES, NEIGHBOURS],
    "weights": [*ORDINARY, WILD, st.floats(0, 1e308), st.sampled_from([5e-324, 1e-300, 1])],
    "rows": (2, 30),
}
MORE = settings(max_examples=max(100, settings().max_examples))


def assert_same(table, criterion, limits, seed=0):
    """The screen's ways with large nodes are tried on these small ones too."""
    plain = grow(table, criterion, limits, seed)
    screened = limits._replace(screen=screen_for)
    assert grow(table, criterion, screened, seed) == plain
    with (
        patch.object(shortlist, "SMALL", 0),
        patch.object(sweep, "LONG", 4),
        patch.object(sums, "RISE", 2),
        patch.multiple(lanes, FEWEST=1, FEW=4),
        patch.object(tally, "DENSE", 1),
    ):
        assert grow(copy(table), criterion, screened, seed) == plain


def checked(t):
    return Data.check(t["X"], t["y"], t["weights"], t["task"] == "classification")


@MORE
@given(tables(st.just("classification"), **CORNERS), st.sampled_from([gini, entropy]), LIMITS)
def test_classification_trees(t, impurity, limits):  # [shortlist.same-tree]
    data = checked(t)
    assert_same(data.table, criterion_for(data, impurity), limits)


@MORE
@given(tables(st.just("regression"), **CORNERS), LIMITS, st.data())
def test_regression_trees(t, limits, draw):  # [sums.ideal]
    targets = draw.draw(st.sampled_from([None, DOUBLES, NEIGHBOURS]))
    data = checked(t if targets is None else t | {"y": [draw.draw(targets) for _ in t["y"]]})
    assert_same(data.table, criterion_for(data), limits)


@MORE
@given(tables(st.just("regression"), **CORNERS), st.builds(Penalties, SIZES, SIZES, SIZES, SIZES))
def test_regularized_trees(t, penalties):
    data = checked(t)
    g = [(0.3 - y) * weight for y, weight in zip(data.y, data.weights)]
    assert_same(data.table, SecondOrder(g, data.weights, penalties), Settings())


@given(tables(rows=(6, 30)), st.integers(1, 2), SEEDS)
def test_the_trees_of_a_forest(t, max_features, seed):
    data = checked(t)
    limits = with_feature_draws(Settings(), max_features, data.table.n_features)
    assert_same(data.table, criterion_for(data), limits, seed)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_few_questions_reach_the_definition_however_many_tie(task):
    X, y = noisy_table(task, 400)
    names = [[f"name {i}", i // 2, -(i // 2)] for i in range(400)]
    for rows, targets in [(X, y), (names, [i % 2 for i in range(400)])]:
        data = Data.check(rows, targets, None, task == "classification")
        criterion = criterion_for(data)
        root = criterion.measure(data.table.order)
        screen = screen_for(data.table, criterion, 1)
        assert len(list(screen.questions(root, range(3)))) == 1


def test_a_criterion_of_ones_own_is_left_to_the_definition():
    class Range(Criterion):
        weights = [1.0] * 4

        def measure(self, rows):
            y = [[0, 1, 7, 9][i] for i in rows]
            return Node(rows, len(y), min(y), len(y) == 1, cost=max(y) - min(y))

    table = Data.check([[0], [1], [2], [3]], [0] * 4, None, False).table
    tree, _ = grow(table, Range(), Settings(max_depth=1, screen=screen_for), 0)
    assert tree.split[0].threshold == 1.5
