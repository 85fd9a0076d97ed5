from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainforest.core.table import Data
from plainforest.trees.criterion import SquaredError
from plainforest.trees.partition import partition
from plainforest.trees.screen import lanes, tally
from plainforest.trees.screen.sums import NumberSums
from plainforest.trees.screen.tally import first_tally
from plainforest.trees.split import every_question
from tests.support import tables


def tally_of(data, rows):
    criterion = SquaredError(data.y, data.weights)
    root = criterion.measure(rows)
    with patch.object(lanes, "FEWEST", 1), patch.object(tally, "DENSE", 1):
        sweep = NumberSums(data.table, criterion, 1).load(root)
        return first_tally(sweep, root, range(data.table.n_features))


@given(tables(rows=(8, 30)), st.sampled_from([2, 32]), st.booleans())
def test_it_holds_each_questions_left_side(t, few, is_whole_table):  # [tally.sides]
    data = Data.check(t["X"], range(len(t["X"])), t["weights"], False)
    table, rows = data.table, data.rows if is_whole_table else data.rows[1:]
    with patch.object(lanes, "FEW", few):
        if len(rows) < 2 or not (whole := tally_of(data, rows)):
            return
    some, rest = rows[::3], [i for i in rows if i not in rows[::3]]
    with patch.object(tally, "DENSE", 0):
        parts = whole.parted(some, rest)
    for own, found in zip([rows, some, rest], [whole, *parts]):
        assert found.weight == sum(whole.rounded.weights[i] for i in own)
        for feature, terms, weights in found.sides(range(table.n_features), 1000):
            questions = every_question(table, list(range(len(table.X))), [feature])
            for question, s, w in zip(questions, terms, weights):
                left, _ = partition(table, own, question)
                assert s == sum(whole.rounded.terms[i] for i in left)
                assert w == sum(whole.rounded.weights[i] for i in left)


@pytest.mark.parametrize(("weights", "are_exact"), [([1, 2, 3], True), ([1, 2, 0.5], False)])
def test_numbers_are_rounded_down(weights, are_exact):  # [tally.rounding]
    data = Data.check([[0], [1], [2]], [0, 1, 5], weights, False)
    rounded = tally_of(data, data.rows).rounded
    assert rounded.weights_are_exact == are_exact
    for y, weight, term, whole in zip(data.y, weights, rounded.terms, rounded.weights):
        assert 0 <= weight * (y - rounded.centre) / rounded.term_unit - term < 1
        assert 0 <= weight / rounded.weight_unit - whole < 1


def test_a_row_too_light_to_round_leaves_no_tally():
    data = Data.check([[0], [1], [2]], [0, 1, 5], [1, 1, 1e-12], False)
    assert tally_of(data, data.rows) is None
