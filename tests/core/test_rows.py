import pickle

from hypothesis import given
from hypothesis import strategies as st

from plainforest.core.rows import Rows, by_column

PAIRS = st.lists(st.tuples(st.floats(allow_nan=False), st.integers(0, 255)), min_size=1)


@given(PAIRS, st.slices(5))
def test_it_reads_as_a_list_of_tuples_of_doubles(pairs, part):  # [rows.list]
    numbers, counts = zip(*pairs)
    X, plain = Rows([numbers, bytes(counts)]), [(x, float(count)) for x, count in pairs]
    assert repr(X[part]) == repr(plain[part])
    assert (len(X), X[-1], X) == (len(plain), plain[-1], plain)
    assert pickle.loads(pickle.dumps(X)) == plain != X[1:]
    assert list(map(list, by_column(X))) == by_column(plain) == list(map(list, zip(*plain)))
