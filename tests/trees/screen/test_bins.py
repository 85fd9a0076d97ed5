from hypothesis import given
from hypothesis import strategies as st

from plainforest.core.table import Data
from plainforest.trees.screen.bins import Groups, binned

ROWS = st.lists(st.tuples(st.integers(0, 5), st.integers(-9, 9), st.integers(0, 3)), min_size=2)


@given(ROWS)
def test_both_ways_total_each_value(rows):  # [bins.totals]
    column, terms, weights = zip(*rows)
    table = Data.check([[x] for x in column], terms, None, False).table
    values, groups = sorted(set(column)), Groups(table, 0)
    expected = tuple([sum(r[k] for r in rows if r[0] == x) for x in values] for k in (1, 2))
    assert binned(zip(table.ranks[0], terms, weights), len(values)) == expected
    assert (groups.totals(terms), groups.totals(weights)) == expected
    assert groups.counts == [column.count(x) for x in values]


@given(ROWS, ROWS)
def test_the_whole_without_a_part_is_the_rest(part, rest):
    assert binned(part + rest, 6).without(binned(part, 6)) == binned(rest, 6)
