from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainforest import LogisticRegression, Ridge
from plainforest.combining import linear
from plainforest.combining.design import Design
from plainforest.combining.gram import Gram, is_narrow
from plainforest.core.generator import uniforms
from plainforest.core.table import Data
from tests.support import ORDINARY, WILD, noisy_table, outputs, tables

SCALES = st.lists(st.sampled_from([1e-40, 0.1, 1, 3, 1e40]), min_size=4, max_size=4)


def design_of(X, scales):
    table = Data.check(X, [0] * len(X), None, False).table
    return Design(table.schema, table.X, [0.0] * len(scales), scales)


@given(tables(weights=[*ORDINARY, WILD]), SCALES)
def test_each_entry_is_a_weighted_dot_product(t, scales):  # [gram.matrix]
    design = design_of(t["X"], scales)
    columns = [list(map(Fraction, column)) for column in design.written_out]
    exact = [
        [sum(Fraction(w) * x * y for w, x, y in zip(t["weights"], a, b)) for b in columns]
        for a in columns
    ]
    penalties = [float(row[j]) for j, row in enumerate(exact)]
    for j, row in enumerate(Gram(design, t["weights"], penalties).matrix):
        for k, entry in enumerate(row):
            error = Fraction(entry) - exact[j][k] * (2 if j == k else 1)
            assert error**2 <= Fraction(1e-28) * exact[j][j] * exact[k][k]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "task, kind, tolerance",
    [("regression", Ridge, 1e-10), ("classification", LogisticRegression, 1e-6)],
)
def test_the_minimum_is_that_of_the_rows(monkeypatch, task, kind, tolerance, standardize):
    X, y = noisy_table(task, 120, n_classes=2)
    X = [[a, a, b * 1e-30, c * 1e30, 7, "xyz"[i % 3]] for i, (a, b, c, _) in enumerate(X)]
    assert is_narrow(design_of(X, [1.0] * 6))
    quick = kind(standardize=standardize).fit(X, y, uniforms(1, 120))
    monkeypatch.setattr(linear, "is_narrow", lambda design: False)
    plain = kind(standardize=standardize).fit(X, y, uniforms(1, 120))
    assert outputs(quick, X) == pytest.approx(outputs(plain, X), abs=tolerance)
    ours, theirs = (model.model_.unscaled()[0] for model in (quick, plain))
    assert ours == pytest.approx(theirs, rel=100 * tolerance, abs=0)


@pytest.mark.parametrize("gap, is_sound", [(1, True), (1e-4, False)])
def test_columns_that_nearly_repeat_are_left_to_the_rows(gap, is_sound):  # [gram.sound]
    x, noise = uniforms(0, 50), uniforms(1, 50)
    design = design_of([[a, a + gap * b] for a, b in zip(x, noise)], [1.0, 1.0])
    found = Gram(design, [1.0] * 50, [0.0] * 3).solve_fully(design.transposed(noise))
    assert found == (pytest.approx([0, -1, 1], abs=1e-12) if is_sound else None)
