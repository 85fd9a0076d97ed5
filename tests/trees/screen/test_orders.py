from hypothesis import given
from hypothesis import strategies as st

from plainforest.core.table import Data
from plainforest.trees.screen.orders import dealt, orders_in
from tests.support import tables


@given(tables(rows=(3, 30)), st.data())
def test_however_an_order_is_found_it_is_the_rows_sorted(t, draw):  # [partition.orders]
    table = Data.check(t["X"], [0] * len(t["X"]), None, False).table
    features, everyone = range(table.n_features), range(len(t["X"]))
    rows = sorted(draw.draw(st.sets(st.sampled_from(everyone), min_size=2)))
    few = sorted(draw.draw(st.sets(st.sampled_from(rows), min_size=1, max_size=len(rows) - 1)))
    many = [i for i in rows if i not in few]

    def by_sorting(own):
        return {j: sorted(own, key=table.ranks[j].__getitem__) for j in features}

    known = orders_in(table, rows, features, {})
    assert known == by_sorting(rows)
    assert orders_in(table, few, features, known) == by_sorting(few)
    assert dealt(table, few, many, known) == (by_sorting(few), by_sorting(many))


def test_only_a_parents_own_orders_are_dealt():
    table = Data.check([[3], [2], [1]], [0] * 3, None, False).table
    assert dealt(table, [0], [1], {0: [2, 1, 0]}) == ({}, {})
