from decimal import Context, Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainforest.trees import impurity
from tests.reference import trees
from tests.support import UNEVEN, WILD


@given(st.lists(UNEVEN | WILD, min_size=1).filter(any), st.sampled_from(["gini", "entropy"]))
def test_every_digit_is_right_however_lopsided(counts, name):  # [impurity.gini] [impurity.entropy]
    exact = float(trees.impurity(counts, name))
    assert getattr(impurity, name)(counts) == pytest.approx(exact, rel=1e-13, abs=0)


def test_a_class_too_rare_to_divide_by():
    assert 0 < impurity.entropy([1e20, 1e-300]) < 1e-310


def test_the_lectures_figures():
    assert (impurity.gini([5, 5]), impurity.entropy([5, 5]), impurity.gini([3, 0])) == (0.5, 1, 0)
    assert impurity.squared_error([0, 10], [1, 3], mean=7.5) == 75


@given(st.lists(st.floats(-1e6, 1e6).map(lambda x: round(x, 6)), min_size=1), st.randoms())
def test_the_distance_is_the_exact_one_rounded_once(y, random):
    """So it is the same on every Python version, and in whatever order the rows come."""
    squares = sum(Fraction(target - 0.3) ** 2 for target in y)
    with localcontext(Context(prec=200)):
        distance = float((Decimal(squares.numerator) / squares.denominator).sqrt())
    random.shuffle(y)
    assert impurity.unweighted_squared_error(y, 0.3) == distance * distance
