from math import nan

import pytest
from hypothesis import given

from plainforest.combining.design import Design, centres_and_spreads, dot
from plainforest.core.table import Data
from tests.support import tables


def test_missing_values_have_no_say_in_the_scale():  # [design.scale]
    assert centres_and_spreads([[0, nan], [nan, nan], [4, nan]], [1, 9, 1]) == ([2, 0], [2, 0])


@pytest.mark.parametrize("size", [1e-300, 1, 1.7e308])
@pytest.mark.parametrize("weights", [[1, 1, 1, 1], [1, 4, 4, 1]])
def test_the_spread_neither_overflows_nor_vanishes(size, weights):  # [design.scale]
    centres, spreads = centres_and_spreads([[-size], [-size], [size], [size]], weights)
    assert (centres, spreads) == ([0], [pytest.approx(size, rel=1e-15, abs=0)])


@given(tables())
def test_products_are_those_of_the_written_out_matrix(t):  # [design.coding]
    table = Data.check(t["X"], [0] * len(t["X"]), None, False).table
    design = Design(table.schema, table.X, [1.0] * 4, [2.0] * 4)
    matrix = [[1.0] for _ in t["X"]]
    for full, row in zip(matrix, t["X"]):
        for x, column in zip(row, table.schema.columns):
            number = column.kind == "number"
            full += (
                [0 if x is None else (x - 1) / 2] if number else [x == c for c in column.categories]
            )
    v, u = list(range(1, design.width + 1)), t["weights"]
    assert design.written_out == list(map(list, zip(*matrix)))
    assert design.times(v) == pytest.approx([dot(row, v) for row in matrix])
    assert design.transposed(u) == pytest.approx([dot(column, u) for column in zip(*matrix)])
    assert design.transposed(u, True) == pytest.approx(
        [dot([x * x for x in c], u) for c in zip(*matrix)]
    )
