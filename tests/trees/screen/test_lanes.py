from unittest.mock import patch

from hypothesis import given

from plainforest.core.table import Data
from plainforest.trees.partition import partition
from plainforest.trees.screen import lanes
from plainforest.trees.screen.lanes import Lanes
from plainforest.trees.split import every_question
from tests.support import tables


def table_of(X):
    return Data.check(X, [0] * len(X), None, False).table


@given(tables())
def test_each_lane_sums_the_rows_that_go_left(t):  # [lanes.rows]
    table = table_of(t["X"])
    made, rows = Lanes(table), list(range(len(table.X)))
    total = made.as_bytes(sum((-2) ** i * row for i, row in enumerate(made.rows)))
    for feature, reader in made.readers.items():
        lefts = (partition(table, rows, q)[0] for q in every_question(table, rows, [feature]))
        assert list(reader.unpack_from(total)) == [sum((-2) ** i for i in left) for left in lefts]


def test_only_few_valued_features_have_lanes_and_only_within_the_memory():
    table = table_of([[i, 0, i % 3, i % 2] for i in range(100)])
    assert Lanes(table).widths == {2: 2, 3: 1}
    with patch.object(lanes, "MOST_LANES", 200):
        assert Lanes(table).widths == {2: 2}
