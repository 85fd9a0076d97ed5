import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainforest import LogisticRegression, Ridge
from plainforest.combining.design import dot
from tests.support import CELLS, noisy_table, outputs, tables

PENALTIES = st.sampled_from([0.1, 1, 10])


def pulls(t, residuals):
    """At the minimum, each coefficient's penalty balances the pull of the weighted residuals."""
    weighted = [w * r for w, r in zip(t["weights"], residuals)]
    return [sum(weighted), *(dot(column, weighted) for column in zip(*t["X"]))]


@given(tables(st.just("regression"), cells=CELLS[:2]), PENALTIES | st.just(0))
def test_ridge_is_at_its_minimum(t, alpha):  # [linear.ridge]
    model = Ridge(alpha).fit(t["X"], t["y"], t["weights"])
    predicted = model.predict(t["X"])
    assert predicted == pytest.approx(
        [model.intercept_ + dot(row, model.coef_) for row in t["X"]], abs=1e-7
    )
    found = pulls(t, [a - b for a, b in zip(t["y"], predicted)])
    assert found == pytest.approx([0, *(alpha * b for b in model.coef_)], abs=1e-7)


@given(tables(st.just("classification"), cells=CELLS[:2]), PENALTIES)
def test_logistic_regression_is_at_its_minimum(t, C):  # [linear.logistic]
    assert_at_minimum(t, C)


@pytest.mark.parametrize("copies", [1, 4])
@pytest.mark.parametrize("y", [[0, 0, 1, 0], [0, 2, 1, 0]])
def test_a_row_whose_probability_vanishes_still_counts(y, copies):
    X, weights = [[-1], [0], [1], [1e4]], [1, 1, 1, 5e-5]
    assert_at_minimum({"X": X * copies, "y": y * copies, "weights": weights * copies}, 10)


def assert_at_minimum(t, C):
    model = LogisticRegression(C=C).fit(t["X"], t["y"], t["weights"])
    chances = model.predict_proba(t["X"])
    for k, row in enumerate(model.coef_, len(model.classes_) == 2):
        found = pulls(t, [(label == model.classes_[k]) - p[k] for label, p in zip(t["y"], chances)])
        assert found == pytest.approx([0, *(b / C for b in row)], abs=1e-4)


@pytest.mark.parametrize(
    "task, kind", [("regression", Ridge), ("classification", LogisticRegression)]
)
def test_only_a_standardised_penalty_ignores_scale(task, kind):  # [linear.penalty]
    X, y = noisy_table(task, 40)
    small = [[x / 1000 for x in row] for row in X]
    for standardize in (True, False):
        a, b = (outputs(kind(standardize=standardize).fit(rows, y), rows) for rows in (X, small))
        assert (a == pytest.approx(b, abs=1e-6)) == standardize
