from collections import Counter
from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from plainforest.core.generator import integers, outputs, shuffled, stream
from tests.support import SEEDS, check


@given(SEEDS, st.integers(1, 40))
def test_each_draw_matches_its_definition(seed, n):
    check("stream", seed=seed, count=3)  # [generator.stream]
    check("integers", seed=seed, n=n, size=5)  # [generator.integers]
    check("uniforms", tolerance=0, seed=seed, size=5)  # [generator.uniforms]
    assert sorted(check("shuffle", seed=seed, n=n)) == list(range(n))  # [generator.shuffle]


@given(SEEDS | st.integers(-(2**70), 2**70))
def test_a_batch_is_the_same_as_one_at_a_time(seed):
    assert list(islice(outputs(seed), 50)) == [stream(seed, index) for index in range(50)]


def test_the_outputs_are_those_of_javas_splittable_random():
    assert [stream(1234567, i) for i in range(2)] == [6457827717110365317, 3203168211198807973]


def test_draws_are_even():
    orders = Counter(tuple(shuffled(stream(0, i), 3)) for i in range(6000))
    for counts in (orders, Counter(integers(1, 6, 6000))):
        assert len(counts) == 6
        assert all(880 < count < 1120 for count in counts.values())
