"""What the manual says of each lesson, against the table and the verdicts that it gives."""

import pytest

from tests.tools.lessons.scripts import lesson

pytestmark = pytest.mark.shares("lessons")


def test_shrinkage():
    (fast, slow, slowest, _, deep, stumps), held, _ = lesson("shrinkage")
    assert 5 * fast["best round"] < slow["best round"] < slowest["best round"] / 5
    assert slowest["best round"] < slowest["rounds"]  # It ran long enough to find its best.
    assert fast["last error"] > 1.05 * fast["best error"]
    assert stumps["best error"] > 1.2 * deep["best error"] and held == [True, True, True, False]


def test_hard_rows():
    rows, held, _ = lesson("hard-rows")
    assert list(rows[0].values()) == pytest.approx([1, 10 / 200, 40 / 200, 150 / 200])
    assert all(sum(row.values()) - row["round"] == pytest.approx(1) for row in rows)
    assert rows[-1]["10 mislabelled"] > 0.25 and all(held)


def test_penalty():
    (none, *rows), held, _ = lesson("penalty")
    assert all(row["training error"] > none["training error"] for row in rows)
    assert all(row["test error"] < none["test error"] for row in rows if row["size"] == 10)
    assert all(row["test error"] > none["test error"] for row in rows if row["size"] == 1000)
    assert held == [True, True, True, False]
