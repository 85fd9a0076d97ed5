import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainforest.core.table import MISSING, Data, class_totals
from tests.support import tables


def checked(t):
    return Data.check(t["X"], t["y"], t["weights"], t["task"] == "classification")


@given(tables())
def test_ranks_stand_for_values(t):  # [table.ranks]
    table = pickle.loads(pickle.dumps(checked(t).table))
    for j, (values, ranks) in enumerate(zip(table.values, table.ranks)):
        assert list(values) == sorted(set(values))
        for row, rank in zip(table.X, ranks):
            assert rank == MISSING if row[j] != row[j] else values[rank] == row[j]


def test_what_is_made_once_is_kept_for_that_table_and_those_arguments():  # [table.once]
    def column(table, j):
        return [row[j] for row in table.X]

    first, second = (Data.check([[x, 9]], [0], None, False).table for x in (1, 2))
    assert first.once(column, 0) is first.once(column, 0)
    assert (first.once(column, 0), first.once(column, 1), second.once(column, 0)) == ([1], [9], [2])


@given(tables(st.just("classification")))
def test_balanced_classes_weigh_the_same(t):  # [table.class-weight]
    data = checked(t).class_weighted("balanced")
    fair = sum(t["weights"]) / len(data.classes)
    assert class_totals(data.y, data.weights, len(data.classes)) == pytest.approx(
        [fair] * len(data.classes)
    )


def test_class_weights_are_checked():
    data = Data.check([[0]] * 2, ["a", "b"], [1, 2], True)
    assert data.class_weighted({"b": 3}).weights == [1, 6]
    assert data.class_weighted({"a": 2, "b": 1, "not in this fold": 9}).weights == [2, 2]
    for factors in ({"B": 3}, {"a": 0, "b": 0}):
        with pytest.raises(ValueError, match="class_weight"):
            data.class_weighted(factors)
