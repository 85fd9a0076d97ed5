"""Fits on six real tables from the ISLP package. The screen is tuned on the first three alone."""

from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import xgboost
from sklearn import ensemble, model_selection

import plainforest as pf
from plainforest.estimators import trees
from plainforest.trees.grow import Screen
from plainforest.trees.screen.shortlist import screen_for
from tests.benchmarks.timing import race, summarise

# Each table's target, and then the columns that would give it away.
TUNED = {"Wage": ["wage", "logwage"], "Caravan": ["Purchase"], "Carseats": ["Sales"]}
UNSEEN = {
    "Bikeshare": ["bikers", "casual", "registered"],
    "OJ": ["Purchase"],
    "College": ["Private"],
}
FAMILIES = {
    "RandomForest": 30,
    "GradientBoosting": 100,
    "AdaBoost": 50,
    "RegularizedBoosting": 30,
}


def real(name):
    """Whether it has classes; then its split for us, with text, and for them, with codes."""
    X = pd.read_csv(Path(find_spec("ISLP").origin).parent / f"data/{name}.csv")
    target, *leaks = (TUNED | UNSEEN)[name]
    y = X.pop(target)
    X = X.drop(columns=[*leaks, "Unnamed: 0"], errors="ignore")
    has_classes = not pd.api.types.is_numeric_dtype(y)
    y = pd.factorize(y)[0] if has_classes else y.to_numpy(float)
    codes = X.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else pd.factorize(c)[0])
    ours, theirs = (
        model_selection.train_test_split(*data, test_size=0.2, random_state=0)
        for data in [(X.to_numpy(object).tolist(), y.tolist()), (codes.to_numpy(float), y)]
    )
    return has_classes, ours, theirs


def race_on(name, family, repeats):
    has_classes, (X, X_test, y, y_test), (codes, codes_test, *_) = real(name)
    kind, n = "Classifier" if has_classes else "Regressor", FAMILIES[family]
    ours = getattr(pf, family + kind)(n_estimators=n)
    if family == "RegularizedBoosting":
        peer = "XGBoost exact"
        theirs = getattr(xgboost, "XGB" + kind)(n_estimators=n, tree_method="exact", n_jobs=1)
    else:
        peer, theirs = (
            "scikit-learn",
            getattr(ensemble, family + kind)(n_estimators=n, random_state=0),
        )
    return race(
        f"{name}, {family}",
        repeats,
        {"ours": lambda: ours.fit(X, y), peer: lambda: theirs.fit(codes, y)},
        {
            "ours": lambda: ours.score(X_test, y_test),
            peer: lambda: theirs.score(codes_test, y_test),
        },
    )


def tuned(repeats):
    for family in FAMILIES:
        summarise([race_on(name, family, repeats) for name in TUNED])


def unseen(repeats):
    for family in FAMILIES:
        summarise([race_on(name, family, repeats) for name in UNSEEN])


class Recording(Screen):
    def __init__(self, screen, tape):
        self.screen, self.tape = screen, tape

    def questions(self, node, features):
        self.tape.append(list(self.screen.questions(node, features)))
        return self.tape[-1]

    def below(self, left, right):
        return Recording(self.screen.below(left, right), self.tape)


class Replaying(Screen):
    def __init__(self, tape):
        self.tape = iter(tape)

    def questions(self, node, features):
        return next(self.tape)


def race_with_a_free_screen(name, repeats):
    has_classes, (X, _, y, _), (codes, *_) = real(name)
    kind, tape = "RandomForestClassifier" if has_classes else "RandomForestRegressor", []
    ours, theirs = (getattr(library, kind)(FAMILIES["RandomForest"]) for library in (pf, ensemble))
    with patch.object(trees, "screen_for", lambda *tree: Recording(screen_for(*tree), tape)):
        ours.fit(X, y)

    def replay():
        screen = Replaying(tape)
        with patch.object(trees, "screen_for", lambda *tree: screen):
            ours.fit(X, y)

    contenders = {"ours": replay, "scikit-learn": lambda: theirs.fit(codes, y)}
    return race(f"{name}, RandomForest", repeats, contenders)


def free_screen(repeats):
    """What no screen can save: a forest whose screen only repeats what it said in a first fit."""
    for names in UNSEEN, TUNED:
        summarise([race_with_a_free_screen(name, repeats) for name in names])
