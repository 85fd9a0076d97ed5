"""What the manual says of each lesson, against the table and the verdicts that it gives."""

import pytest

from tests.tools.lessons.scripts import lesson

pytestmark = pytest.mark.shares("lessons")


def test_bias_and_variance():
    rows, held, _ = lesson("bias-variance")
    stump, *_, deep = (row for row in rows if row["model"] == "one tree")
    stumps, *_, bagged = (row for row in rows if row["model"] == "bagged")
    assert deep["bias^2"] < stump["bias^2"] / 10 and stumps["bias^2"] > 0.75 * stump["bias^2"]
    assert deep["variance"] == pytest.approx(0.4**2, rel=0.15)  # A full tree repeats the noise.
    assert bagged["variance"] < 0.6 * deep["variance"] and all(held)


def test_more_trees():
    rows, held, _ = lesson("more-trees")
    error = {row["trees"]: row["test error"] for row in rows}
    assert error[1] > 2 * error[100] and error[500] == pytest.approx(error[100], rel=0.02)
    assert all(held)


def test_correlation():
    rows, held, _ = lesson("correlation")
    for row in rows:  # The strong feature wins whenever it is drawn.
        assert row["strong feature at root"] == pytest.approx(row["max_features"] / 9, abs=0.1)
    assert min(rows, key=lambda row: row["test error"])["max_features"] == 3
    assert held == [True, True, True, False]


def test_stability():
    rows, held, _ = lesson("stability")
    assert all(row["the tree moves"] > 2 * row["the forest moves"] > 0 for row in rows)
    assert all(held)


def test_pasting():
    rows, held, _ = lesson("pasting")
    bagging, half, tenth, _ = (row["test error"] for row in rows if row["rows"] == 40)
    assert half == pytest.approx(bagging, rel=0.05) and tenth > 1.3 * bagging
    assert held == [True, False, True, False]


def test_crowd():
    rows, held, _ = lesson("crowd")
    # The mean of n normal guesses misses by sigma sqrt(2 / (pi n)); 5 wild ones add 50,000 / n.
    assert [row["mean misses by"] for row in rows[:2]] == pytest.approx([15.9, 495], rel=0.12)
    assert held == [True, False, True, False]
