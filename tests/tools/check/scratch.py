"""From-scratch programs with `fit` and `predict`, and mistakes and conventions to switch on.

They share no code with the package. `ways` is a set of names.
"""

import math
import random
from functools import cache
from statistics import fmean

import plainforest as pf


def shares(y, w, rows, n_classes):
    total = sum([w[i] for i in rows])
    return [sum([w[i] for i in rows if y[i] == c]) / total for c in range(n_classes)]


def argmax(values):
    return values.index(max(values))


class Tree:
    ways, task = frozenset(), "regression"

    def __init__(self, max_depth=None, min_samples_split=2, min_samples_leaf=1):
        self.max_depth, self.min_split, self.min_leaf = (
            max_depth,
            min_samples_split,
            min_samples_leaf,
        )
        self.n_classes, self.features, self.leaf, self.gain = 0, None, self.mean, self.decrease

    def fit(self, X, y, sample_weight=None):
        self.X, self.y, self.w = X, y, sample_weight or [1] * len(y)
        if self.task == "classification":
            self.n_classes = max(self.n_classes, max(y) + 1)
        self.root = self.grow(list(range(len(y))), 0)
        return self

    def mean(self, rows, depth=0):
        if self.n_classes:
            return shares(self.y, self.w, rows, self.n_classes) if rows else [1.0]
        if "median leaf" in self.ways:
            return sorted(self.y[i] for i in rows)[len(rows) // 2]
        return sum([self.w[i] * self.y[i] for i in rows]) / (sum([self.w[i] for i in rows]) or 1)

    def cost(self, rows, about=None):
        centre = self.mean(about or rows)
        if not self.n_classes:
            power = 1 if "absolute error" in self.ways else 2
            return sum([self.w[i] * abs(self.y[i] - centre) ** power for i in rows])
        weight = sum([self.w[i] for i in rows])
        if "entropy" in self.ways:
            return -weight * sum(p * math.log(p) for p in centre if p)
        return weight * (1 - sum(p * p for p in centre))

    def decrease(self, rows, left, right, depth):
        ways = self.ways
        if len({self.y[i] for i in rows}) == 1:
            return None
        if "unweighted" in ways:
            return -sum(self.cost(side) / sum(self.w[i] for i in side) for side in (left, right))
        about = rows if "parent's mean" in ways else None
        rest = self.cost(left, about) + self.cost(right, about)
        gain = self.node_cost - rest
        if ("floor" in ways and gain < 1e-7) or ("no perfect" in ways and rest < 1e-20):
            return None
        is_strict = "no zero gain" in ways or "parent's mean" in ways
        return None if is_strict and gain < 1e-12 else gain

    def cuts(self, rows, j):
        X, ways = self.X, self.ways
        values = sorted({X[i][j] for i in rows})
        if "categories" in ways and isinstance(values[0], int):
            for v in values:
                yield v.__eq__, [i for i in rows if X[i][j] == v]
            return
        order = sorted(rows, key=lambda i: X[i][j])
        column = [X[i][j] for i in order]
        for k in range(1, len(order)):
            a, b = column[k - 1 : k + 1]
            if (a < b or "equal values" in ways) and not ("skips" in ways and column.count(a) > 1):
                t = a if "observed" in ways else a + (b - a) / (4 if "quarter" in ways else 2)
                yield float(b).__gt__ if "strict" in ways else float(t).__ge__, order[:k]
        if ways & {"empty child", "endless"} and len(values) == 1:
            yield float(values[0]).__ge__, rows

    def grow(self, rows, depth):
        ways, best = self.ways, None
        deepest = math.inf if "no depth" in ways else self.max_depth or math.inf
        if depth >= deepest + ("deep" in ways) or len(rows) < self.min_split + ("split >" in ways):
            return self.leaf(rows, depth)
        least, self.node_cost = self.min_leaf + ("leaf >" in ways), self.cost(rows)
        for j in self.features() if self.features else range(len(self.X[0])):
            for test, left in self.cuts(rows, j):
                right = [i for i in rows if i not in left]
                if min(len(left), len(right)) >= least or (not right and least == 1):
                    gain = self.gain(rows, left, right, depth)
                    lead = -1e-13 if "last tie" in ways else 1e-13
                    if gain is not None and (best is None or gain > best[0] + lead):
                        best = gain, j, test, left, right
        if best is None:
            return self.leaf(rows, depth)
        _, j, test, left, right = best
        if not right and "empty child" in ways:
            return j, test, self.leaf(left, depth), self.leaf(right, depth)
        return j, test, self.grow(left, depth + 1), self.grow(right, depth + 1)

    def value(self, row):
        node = self.root
        while isinstance(node, tuple):
            node = node[2] if node[1](row[node[0]]) else node[3]
        return node

    def predict(self, X):
        return [argmax(self.value(row)) if self.n_classes else self.value(row) for row in X]


class Ensemble:
    ways, task = frozenset(), "regression"

    def tree(self, max_depth, task=None):
        tree = Tree(max_depth)
        tree.ways, tree.task = self.ways, task or self.task
        return tree

    def predict(self, X):
        values = [self.value(row) for row in X]
        return [*map(argmax, values)] if self.task == "classification" else values


class Forest(Ensemble):
    def __init__(self, n_estimators, max_depth=None, max_features=None, oob_score=False):
        self.n_estimators, self.max_depth = n_estimators, max_depth
        self.max_features, self.oob_score = max_features, oob_score

    def bag(self, n, draw):
        ways = self.ways
        if ways & {"no bootstrap", "first rows"}:
            return list(range(n if "no bootstrap" in ways else math.ceil(0.65 * n)))
        size = (n + 1) // 2 if "half bags" in ways else n
        bag = draw.choices(range(n - ("no last row" in ways)), k=size)
        return sorted(set(bag)) if "no repeats" in ways else bag

    def fit(self, X, y):
        ways, every = self.ways, range(len(X[0]))
        draw = random.Random(7) if "fixed seed" in ways else random
        k = len(every) if "all features" in ways else self.max_features or len(every)
        self.trees, bags = [], []
        for _ in range(self.n_estimators):
            draw = random.Random(7) if "one seed for all" in ways else draw
            bags.append(self.bag(len(y), draw))
            tree, once = self.tree(self.max_depth), draw.sample(every, k)
            pick = draw.choices if "features replaced" in ways else draw.sample
            tree.features = once.copy if "features once" in ways else lambda p=pick: p(every, k=k)
            tree.n_classes = max(y) + 1 if self.task == "classification" else 0
            self.trees.append(tree.fit([X[i] for i in bags[-1]], [y[i] for i in bags[-1]]))
        if self.oob_score:
            self.score(X, y, bags)

    def score(self, X, y, bags):
        pairs = []
        for i, row in enumerate(X):
            trees = [t for t, bag in zip(self.trees, bags) if i not in bag or "in-bag" in self.ways]
            pairs += [(self.value(row, trees), y[i])] if trees else []
        if self.task == "classification":
            self.oob_score_ = fmean(argmax(value) == target for value, target in pairs)
        else:
            spread = fmean((target - fmean(y)) ** 2 for target in y)
            self.oob_score_ = 1 - fmean((value - target) ** 2 for value, target in pairs) / spread

    def value(self, row, trees=None):
        trees = self.trees[-1:] if "last tree" in self.ways else trees or self.trees
        values = [tree.value(row) for tree in trees]
        if self.task == "regression":
            return fmean(values)
        if "hard" in self.ways:
            values = [[k == argmax(value) for k in range(len(value))] for value in values]
        return [*map(fmean, zip(*values))]


class Bagging(Forest):
    def __init__(self, n_estimators):
        super().__init__(n_estimators)


def sigmoid(score):
    return 1 / (1 + math.exp(-score))


class Gradient(Ensemble):
    def __init__(self, n_estimators, learning_rate, max_depth):
        self.n_estimators, self.rate, self.max_depth = n_estimators, learning_rate, max_depth

    def fit(self, X, y):
        ways, n = self.ways, len(y)
        if self.task == "classification" and max(y) > 1:
            raise ValueError("only two classes")
        is_logistic = self.task == "classification" and "on probabilities" not in ways
        self.start = math.log(fmean(y) / (1 - fmean(y))) if is_logistic else fmean(y)
        self.start = 0.0 if "zero start" in ways else self.start
        self.step = self.rate ** (1 + ("shrunk twice" in ways) - ("unshrunk" in ways))
        self.trees, F = [], [self.start] * n
        for _ in range(self.n_estimators - ("one short" in ways)):
            p = [*map(sigmoid, F)] if is_logistic else F
            r = [(a - b) / (n if "over n" in ways else 1) for a, b in zip(y, p)]
            h = [a * (1 - a) if is_logistic and "gradient step" not in ways else 1 for a in p]
            self.trees.append(self.member(r, h).fit(X, r))
            if "stale residuals" not in ways:
                F = [f + self.step * self.trees[-1].value(row) for f, row in zip(F, X)]

    def member(self, r, h):
        tree = self.tree(self.max_depth, "regression")
        tree.leaf = lambda rows, depth: sum(r[i] for i in rows) / sum(h[i] for i in rows)
        return tree

    def value(self, row):
        score = self.start * ("start dropped" not in self.ways)
        score += self.step * sum(tree.value(row) for tree in self.trees)
        return [1 - sigmoid(score), sigmoid(score)] if self.task == "classification" else score


class Regularized(Gradient):
    def __init__(self, n_estimators, learning_rate, max_depth, reg_lambda, gamma, min_child_weight):
        super().__init__(n_estimators, learning_rate, max_depth)
        self.ridge, self.gamma, self.least = reg_lambda, gamma, min_child_weight

    def member(self, r, h):
        tree, ways = self.tree(self.max_depth, "regression"), self.ways

        def leaf(rows, depth):
            ridge = 0 if depth and "lambda lost" in ways else self.ridge
            return sum(r[i] for i in rows) / (sum(h[i] for i in rows) + ridge)

        def gain(rows, left, right, depth):
            for side in (left, right):
                read = range(len(side)) if "wrong rows" in ways else side
                if sum(h[i] for i in (rows if "parent's rows" in ways else read)) < self.least:
                    return None
            a, b, c = (leaf(s, depth) * sum(r[i] for i in s) for s in (left, right, rows))
            gain = (a + b - c) / (2 if "half" in ways else 1)
            return gain if gain > (0 if "idle gamma" in ways else self.gamma) else None

        tree.leaf, tree.gain = leaf, gain
        return tree


class AdaBoost(Ensemble):
    def __init__(self, n_estimators):
        self.n_estimators = n_estimators

    def stump(self, X, y, w):
        """A function from a row to its class, and its error as the search saw it."""
        if not self.ways & {"least error", "flipped stump"}:
            tree = self.tree(1).fit(X, y, w)
            wrong = [weight for weight, a, b in zip(w, tree.predict(X), y) if a != b]
            return lambda row: argmax(tree.value(row)), sum(wrong)
        error, j, t, low, high = min(
            (
                sum(v for v, r, c in zip(w, X, y) if c != (low if r[j] < t else high)),
                j,
                t,
                low,
                high,
            )
            for row in X
            for j, t in enumerate(row)
            for low in range(self.K)
            for high in range(self.K)
            if low != high
        )
        if low > high and "flipped stump" in self.ways:
            return lambda row: high if row[j] > t else low, error
        return lambda row: low if row[j] < t else high, error

    def fit(self, X, y):
        ways, self.K, self.members = self.ways, max(y) + 1, []
        w = [1 / len(y)] * len(y)
        for _ in range(self.n_estimators):
            stump, error = self.stump(X, y, w)
            error = min(max(error, 0 if "no guard" in ways else 1e-10), 1 - 1e-10)
            alpha = math.log((1 - error) / error * (1 if "no ln(K-1)" in ways else self.K - 1))
            self.members.append((stump, alpha / 2 if "half" in ways else alpha))
            votes = [*map(stump, X)]
            agree = [a * b if "0/1 labels" in ways else 2 * (a == b) - 1 for a, b in zip(votes, y)]
            sign = 1 if "wrong sign" in ways else -1
            w = [weight * math.exp(sign * alpha / 2 * a) for weight, a in zip(w, agree)]
            w = w if "not renormalised" in ways else [weight / sum(w) for weight in w]

    def value(self, row):
        return [sum(a for stump, a in self.members if stump(row) == c) for c in range(self.K)]


class R2(Ensemble):
    def __init__(self, n_estimators, max_depth=3):
        self.n_estimators, self.max_depth = n_estimators, max_depth

    def fit(self, X, y):
        ways, w, self.members = self.ways, [1 / len(y)] * len(y), []
        for _ in range(self.n_estimators):
            if "weighted" in ways:
                tree = self.tree(self.max_depth).fit(X, y, w)
            else:
                bag = random.choices(range(len(y)), w, k=len(y))
                tree = self.tree(self.max_depth).fit([X[i] for i in bag], [y[i] for i in bag])
            errors = [abs(a - b) for a, b in zip(tree.predict(X), y)]
            power = 2 if "square loss" in ways else 1
            losses = [(error / max(*errors, 1e-9)) ** power for error in errors]
            error = sum(weight * loss for weight, loss in zip(w, losses))
            if max(errors) < 1e-9 or error >= 0.5:
                self.members = self.members or [(tree, 1)]
                break
            beta = error / (1 - error)
            self.members.append((tree, -math.log(beta)))
            sign = -1 if "wrong sign" in ways else 0 if "same weights" in ways else 1
            w = [weight * beta ** (sign * (1 - loss)) for weight, loss in zip(w, losses)]
            w = [weight / sum(w) for weight in w]

    def value(self, row):
        ranked = sorted((tree.value(row), alpha) for tree, alpha in self.members)
        total = sum(alpha for _, alpha in ranked)
        if "mean" in self.ways:
            return sum(value * alpha for value, alpha in ranked) / total
        below = 0
        for value, alpha in ranked:
            below += alpha
            if below >= total / 2:
                return value


CLASSES = {
    "tree": Tree,
    "bagging": Bagging,
    "forest": Forest,
    "adaboost": AdaBoost,
    "gradient-boosting": Gradient,
    "regularized-boosting": Regularized,
}
C, R = "classification", "regression"


def program(model, task, *ways):
    base = R2 if (model, task) == ("adaboost", R) else CLASSES[model]
    members = {"ways": frozenset(ways), "task": task}
    if "probabilities" in ways:
        members["predict_proba"] = lambda self, X: [self.value(row) for row in X]
    return type(base.__name__, (base,), members)


@cache
def checked(model, task, *ways, seed=0):
    return pf.check(program(model, task, *ways), model=model, task=task, seed=seed)


def said(report):
    """Each finding's cause, or else what was seen."""
    return [finding.cause or finding.what for finding in report.findings]
