from collections import deque
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from math import inf, isnan, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainforest.core.columns import columns_of
from plainforest.core.schema import Column, Schema


def learn(X):
    return Schema.learn(columns_of(X))


@given(
    st.one_of(
        *(st.lists(st.none() | kind, min_size=1) for kind in (st.text(), st.integers(-99, 99)))
    )
)
def test_coding_can_be_undone(cells):  # [schema.coding]
    schema = learn({"a": cells})
    assert [schema.columns[0].decode(code) for (code,) in schema.rows({"a": cells})] == cells


NUMBERS = [
    st.integers(0, 255),
    st.integers(-300, 300) | st.booleans(),
    st.floats(allow_infinity=False) | st.integers(-(10**308), 10**308),
]


@pytest.mark.parametrize("times", [1, 40])
@given(st.one_of(*(st.lists(kind | gap) for kind in NUMBERS for gap in (st.nothing(), st.none()))))
def test_a_number_is_its_nearest_double(times, cells):  # [schema.coding]
    cells = [1, *cells] * times
    doubles = [(nan if cell is None else float(cell),) for cell in cells]
    assert repr(learn({"a": cells}).rows({"a": cells})) == repr(doubles)


def test_kinds():  # [schema.kinds]
    X = [[None, nan, None, None], [True, "x", date(1970, 1, 2), None]]
    schema = learn(X)
    assert [column.kind for column in schema.columns] == ["number", "category", "date", "category"]
    east = datetime(1970, 1, 1, 2, tzinfo=timezone(timedelta(hours=1)))
    rows = schema.rows([[Decimal("0.5"), "new", east, "any"], [Fraction(1, 4), "x", X[1][2], 7]])
    assert rows == [(0.5, -1, 3600, -1), (0.25, 0, 86400, -1)]
    assert all(map(isnan, schema.rows(X)[0]))


@pytest.mark.parametrize(
    "cells",
    [[1, "two"], ["one", 2], [1.0, inf], [None, -inf], [1, 10**400], [1, [2]], [date.min, 1]],
)
def test_an_odd_cell_is_named(cells):
    with pytest.raises(ValueError, match="row 1, column 'a'"):
        learn({"a": cells}).rows({"a": cells})


def test_columns_are_matched_by_name():  # [schema.by-name]
    schema = learn([{"a": 1, "b": "blue"}, {"a": 2, "b": "red"}])
    assert schema.rows([{"z": 0, "b": "red", "a": 5}]) == schema.rows([[5, "red"]]) == [(5, 1)]
    with pytest.raises(ValueError, match="no column 'b'"):
        schema.rows([{"a": 1}])
    with pytest.raises(ValueError, match="1 features"):
        schema.rows([[1]])


@pytest.mark.parametrize("kind", [list, deque])
@pytest.mark.parametrize("number", [float, int])
def test_coded_rows_do_not_share_the_callers_column(kind, number):
    column = kind(map(number, range(100)))
    rows = Schema((Column("a", "number"),)).rows({"a": column})
    column.reverse()
    assert rows[:50] == [(float(x),) for x in range(50)]


def test_a_cell_that_only_acts_as_an_index_is_no_number():
    class Index:
        def __index__(self):
            return 3

    with pytest.raises(ValueError, match="row 99"):
        Schema((Column("a", "number"),)).rows([[0]] * 99 + [[Index()]])
