from unittest.mock import patch

import pytest

import plainforest as pf
from plainforest.boosting import gradient
from tests.support import noisy_table


def test_exponential_loss_needs_two_classes():
    with pytest.raises(ValueError, match="needs 2 classes, and y has 3"):
        pf.GradientBoostingClassifier(loss="exponential").fit([[0]] * 3, [0, 1, 2])


@pytest.mark.parametrize("scale", [2.0**-200, 2.0**200])
@pytest.mark.parametrize("loss, degree", [("squared_error", 2), ("huber", 2), ("quantile", 1)])
def test_parameters_keep_their_meaning_at_any_scale(scale, loss, degree):
    X, y = noisy_table("regression", 40)

    def fit(s):
        price = 0.004 * s ** (2 * degree - 2)
        model = pf.GradientBoostingRegressor(
            loss=loss,
            n_estimators=30,
            min_impurity_decrease=price,
            ccp_alpha=price,
            n_iter_no_change=1,
            tol=0.01 * s**degree,
        )
        scaled = [value * s for value in y]
        assert pf.audit(model.fit(X, scaled), X, scaled).verdict == "pass"
        return [p / s for p in model.predict(X)], [
            value / s**degree for value in model.train_score_
        ]

    assert fit(scale) == fit(1.0)


def test_a_warm_start_does_the_work_of_the_new_rounds_alone():
    X, y = noisy_table("classification", 40)
    warm = pf.GradientBoostingClassifier(n_estimators=1, subsample=0.7, warm_start=True)
    with patch.object(gradient, "stepped", wraps=gradient.stepped) as added:
        for n in (1, 2, 3, 3, 4):
            warm.set_params(n_estimators=n).fit(X, y)
    assert added.call_count == 4 * 3
    cold = pf.GradientBoostingClassifier(n_estimators=4, subsample=0.7).fit(X, y)
    assert (warm.predict_proba(X), warm.train_score_) == (cold.predict_proba(X), cold.train_score_)
