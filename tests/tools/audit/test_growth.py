from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plainforest as pf
from plainforest.core.table import Data
from plainforest.tools.audit.growth import Growth
from plainforest.trees import grow
from plainforest.trees.partition import partition
from plainforest.trees.split import every_question
from tests.tools.audit.student import dataset
from tests.tools.audit.test_measures import measures

CELLS = st.none() | st.integers(0, 4), st.sampled_from(["a", "b", "c", None])
ROW = st.tuples(*CELLS, st.integers(0, 3), st.floats(0.1, 9))


@given(st.lists(ROW, min_size=2, max_size=12), st.integers(1, 3), st.sampled_from([0, 3.14159]))
def test_the_sweep_finds_each_legal_split_and_its_gain(rows, min_leaf, min_weight):
    data = Data.check([r[:2] for r in rows], [r[2] for r in rows], [r[3] for r in rows], False)
    for measure in measures([row[2] for row in rows], data.weights):
        growth = Growth(data.table, measure, [0, 1], min_leaf=min_leaf, min_weight=min_weight)
        root, expected = growth.root(), {}
        for question in every_question(data.table, root.rows, [0, 1]):
            sides = partition(data.table, root.rows, question)
            if min(map(len, sides)) >= min_leaf:
                left, right = map(measure.stats, sides)
                if min(left.weight, right.weight) >= min_weight and left.cost + right.cost < inf:
                    expected[question] = root.stats.cost - left.cost - right.cost
        found = {s._replace(gain=0.0): s.gain for s in growth.near_best(root, [0, 1], 1e9)}
        assert list(found) == list(expected)  # In the order that settles ties.
        assert found == pytest.approx(expected, abs=1e-7)


class Blinkered(grow.Screen):
    """A screen that drops every question but those on the first feature."""

    def questions(self, node, features):
        return every_question(self.table, node.rows, [min(features)])


def break_the_screen(monkeypatch):
    for module in ("trees", "regularized"):
        name = f"plainforest.estimators.{module}.screen_for"
        monkeypatch.setattr(name, Blinkered)


def break_best_split(monkeypatch):
    def first_only(table, criterion, node, questions, *rest, right=grow.best_split):
        return right(table, criterion, node, every_question(table, node.rows, [0]), *rest)

    monkeypatch.setattr(grow, "best_split", first_only)
    monkeypatch.setattr("plainforest.trees.split.best_split", first_only)


@pytest.mark.parametrize("plant", [break_the_screen, break_best_split])
@pytest.mark.parametrize("task", ["Regressor", "Classifier"])
@pytest.mark.parametrize(
    "family",
    ["DecisionTree", "RandomForest", "AdaBoost", "GradientBoosting", "RegularizedBoosting"],
)
def test_a_fault_in_our_own_search_fails_the_audit(plant, task, family, monkeypatch):
    X, y = dataset(2 * (task == "Classifier"))
    model = getattr(pf, family + task)(**{} if family == "DecisionTree" else {"n_estimators": 4})
    assert pf.audit(model.fit(X, y), X, y).verdict == "pass"
    plant(monkeypatch)  # It stays in place during the audit.
    assert pf.audit(model.fit(X, y), X, y).verdict == "fail"
