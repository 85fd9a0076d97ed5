"""A from-scratch implementation that writes the neutral format, with mistakes to switch on.

It shares no code with the library. `ways` is a set of names: mistakes, or conventions.
"""

import math
import random
from array import array
from functools import lru_cache
from statistics import fmean


def dataset(n_classes=0, n=80, d=4, seed=1, whole=False, scale=1.0):
    draw = random.Random(seed)
    X = [[draw.randint(0, 5) if whole else draw.gauss(0, 1) for _ in range(d)] for _ in range(n)]
    signal = [row[0] - 0.7 * row[1] + 0.4 * row[-1] + draw.gauss(0, 0.8) for row in X]
    if n_classes:
        return X, [sorted(signal).index(s) * n_classes // n for s in signal]
    return X, [scale * (s + 5) for s in signal]


def walk(node, row, ways=()):
    while "left" in node:
        x = row[node["feature"]]
        if "categories" in node:
            is_left = x in node["categories"]
        elif "strict" in ways or ("flipped stump" in ways and node["left"]["value"] == 1):
            is_left = x < node["threshold"]
        else:
            is_left = x <= node["threshold"]
        node = node["left" if is_left else "right"]
    return node["value"]


def candidates(X, rows, j, ways):
    """Each test of feature j, with the rows that it sends left, and right."""
    x = [row[j] for row in X]
    values = sorted({x[i] for i in rows})
    if "integers as categories" in ways:
        for v in values:
            yield (
                {"categories": [v]},
                [i for i in rows if x[i] == v],
                [i for i in rows if x[i] != v],
            )
    elif "equal values" in ways:
        order = sorted(rows, key=x.__getitem__)
        for k in range(1, len(order)):
            test = {"threshold": (x[order[k - 1]] + x[order[k]]) / 2}
            yield test, order[:k], sorted(order[k:], key=rows.index)
    else:
        for a, b in zip(values, values[1:] + values[-1:] * ("empty child" in ways)):
            t = b if "strict" in ways else a if "observed" in ways else (a + b) / 2
            yield {"threshold": t}, [i for i in rows if x[i] <= a], [i for i in rows if x[i] > a]


def grow(X, rows, gain_of, leaf, ways, params, features=None, depth=0):
    """`gain_of(rows, left, right, depth)` is None for a split that is refused."""
    rows = tuple(rows)
    node, best = {"value": leaf(rows, depth)}, None
    min_leaf = params.get("min_samples_leaf", 1) + ("leaf >" in ways) - ("leaf >= - 1" in ways)
    min_split = params.get("min_samples_split", 2) + ("split >" in ways) - ("split - 1" in ways)
    if depth >= params.get("max_depth", 99) + ("deep" in ways) or len(rows) < min_split:
        return node
    for j in features() if features else range(len(X[0])):
        for test, left, right in candidates(X, rows, j, ways):
            if min(len(left), len(right)) >= min_leaf - ("empty child" in ways):
                gain = gain_of(rows, left, right, depth)
                lead = -1e-13 if "last tie" in ways else 1e-13
                if gain is not None and (best is None or gain > best[0] + lead):
                    best = gain, {"feature": j, **test}, left, right
    if best is None:
        return node
    _, test, left, right = best
    sides = (grow(X, r, gain_of, leaf, ways, params, features, depth + 1) for r in (left, right))
    return test | dict(zip(("left", "right"), sides))


def cart(X, y, rows, ways, params, w=None, leaf=None, features=None):
    w, is_classes = w or [1] * len(y), isinstance(y[0], int)
    n_classes = is_classes and max(y) + 1

    def totals(rows):
        counts = [0] * n_classes
        for i in rows:
            counts[y[i]] += w[i]
        return counts

    def cost(rows, about=None):
        if not rows:
            return 0
        if not is_classes:
            centre = fmean([y[i] for i in about or rows])
            return sum([(y[i] - centre) ** 2 for i in rows])
        counts = totals(rows)
        if params.get("criterion") == "error":
            return sum(counts) - max(counts)
        return sum(counts) - sum(c * c for c in counts) / sum(counts)

    @lru_cache(1)
    def parent(rows):
        """Whether a node is pure, and its cost. All its cuts ask in a row."""
        return len({y[i] for i in rows}) == 1, cost(rows)

    def gain_of(rows, left, right, depth):
        is_pure, whole = parent(rows)
        if is_pure and "empty child" not in ways:
            return None
        if "unweighted" in ways:
            return -cost(left) / len(left) - cost(right) / len(right)
        about = rows if "parent's mean" in ways else None
        gain = whole - cost(left, about) - cost(right, about)
        is_refused = ("floor" in ways and gain < 1e-7) or ("no zero gain" in ways and gain < 1e-13)
        return None if is_refused else gain

    def plain_leaf(rows, depth):
        if not is_classes:
            return fmean([y[i] for i in rows] or [0])
        counts = totals(rows)
        return [c / sum(counts) for c in counts] if "shares" in ways else counts.index(max(counts))

    return grow(X, rows, gain_of, leaf or plain_leaf, ways, params, features)


def file(model, y, ways, params, **fields):
    task = "classification" if isinstance(y[0], int) else "regression"
    comparison = "<" if "strict" in ways else "<="
    return {"model": model, "task": task, "params": params, "comparison": comparison, **fields}


def tree(X, y, ways=(), **params):
    root = cart(X, y, list(range(len(y))), ways, params)
    return file("tree", y, ways, params, tree=root, predictions=[walk(root, r, ways) for r in X])


def forest(X, y, ways=(), **params):
    params = {"n_estimators": 12, "max_features": 2} | params
    draw, n, every, k = random.Random(0), len(y), range(len(X[0])), params["max_features"]
    size, trees, bags = params.get("max_samples", n), [], []

    def features():
        if "features once" in ways or "all features" in ways:
            return once if "features once" in ways else every
        return draw.choices(every, k=k) if "features replaced" in ways else draw.sample(every, k)

    for _ in range(params["n_estimators"]):
        once = draw.sample(every, k)
        bag = (draw.choices if params.get("bootstrap", True) else draw.sample)(range(n), k=size)
        bags.append(list(range(size)) if "first rows" in ways else bag)
        trees.append(cart(X, y, bags[-1], ways, params, features=features))

    def combine(row, voters):
        answers = [walk(voter, row) for voter in voters]
        if not answers or isinstance(answers[0], float):
            return fmean(answers) if answers else None
        if "shares" in ways and "hard" not in ways:
            return [fmean(column) for column in zip(*answers)]
        votes = [a.index(max(a)) for a in answers] if "shares" in ways else answers
        return max(votes, key=votes.count)

    oob = [
        combine(X[i], [t for t, bag in zip(trees, bags) if i not in bag or "in-bag" in ways])
        for i in range(n)
    ]
    found = {"predictions": [combine(row, trees) for row in X], "oob_predictions": oob}
    if isinstance(oob[-1], int):
        found["oob_score"] = fmean(a == b for a, b in zip(oob, y) if a is not None)
    return file("forest", y, ways, params, trees=trees, bags=bags, **found)


def sigmoid(score):
    return 1 / (1 + math.exp(-score))


def gradient(X, y, ways=(), **params):
    params = {"n_estimators": 4, "learning_rate": 0.3, "max_depth": 2} | params
    is_logistic, n, trees = isinstance(y[0], int) and "on probabilities" not in ways, len(y), []
    start = 0.0 if "zero start" in ways else fmean(y)
    start = math.log(start / (1 - start)) if is_logistic and start else start
    rate = params["learning_rate"] ** (1 + ("shrunk twice" in ways) - ("unshrunk" in ways))
    F = [start] * n

    def leaf(rows, depth):
        h = sum(p[i] * (1 - p[i]) for i in rows) if is_logistic else len(rows)
        value = sum(residuals[i] for i in rows) / h * (rate if "shrunk leaves" in ways else 1)
        return array("f", [value])[0] if "float32 leaves" in ways else value

    for _ in range(params["n_estimators"] - ("one short" in ways)):
        p = [sigmoid(f) for f in F] if is_logistic else F
        residuals = [(a - b) / (n if "over n" in ways else 1) for a, b in zip(y, p)]
        trees.append(cart(X, residuals, list(range(n)), ways, params, leaf=leaf))
        step = 1 if "shrunk leaves" in ways else rate
        F = [f + step * walk(trees[-1], row) for f, row in zip(F, X)]
        F = array("f", F).tolist() if "float32" in ways else F
    F = [f - start * ("start dropped" in ways) for f in F]
    own = [[1 - sigmoid(f), sigmoid(f)] for f in F] if isinstance(y[0], int) else F
    fields = {"start": start, "trees": trees, "shrunk": "shrunk leaves" in ways, "predictions": own}
    return file("gradient_boosting", y, ways, params, **fields)


def adaboost(X, y, ways=(), **params):
    params = {"n_estimators": 6, "max_depth": 1} | params
    n, K, trees, alphas, errors = len(y), max(y) + 1, [], [], []
    w, half = [1 / n] * n, 0.5 if "half" in ways else 1
    for _ in range(params["n_estimators"]):
        trees.append(cart(X, y, list(range(n)), ways, params, w))
        votes = [walk(trees[-1], row, ways) for row in X]
        errors.append(sum(weight for weight, a, b in zip(w, votes, y) if a != b))
        odds = (1 - errors[-1]) / errors[-1] * (1 if "no ln(K-1)" in ways else K - 1)
        alphas.append(half * math.log(odds))
        agree = [a * b if "0/1 labels" in ways else 1 if a == b else -1 for a, b in zip(votes, y)]
        sign = 1 if "wrong sign" in ways else -1
        w = [weight * math.exp(sign * alphas[-1] / half / 2 * a) for weight, a in zip(w, agree)]
        w = w if "not renormalised" in ways else [weight / sum(w) for weight in w]
    tallies = [
        [sum(a for t, a in zip(trees, alphas) if walk(t, row, ways) == c) for c in range(K)]
        for row in X
    ]
    own = [tally.index(max(tally)) for tally in tallies]
    return file(
        "adaboost", y, ways, params, trees=trees, alphas=alphas, errors=errors, predictions=own
    )


def regularized(X, y, ways=(), **params):
    params = {"n_estimators": 3, "learning_rate": 0.3, "max_depth": 3, "reg_lambda": 4} | params
    is_logistic, n, trees = isinstance(y[0], int), len(y), []
    start = 0.0 if is_logistic else 0.5 if "base 0.5" in ways else fmean(y)
    F = [start] * n

    def sums(rows, depth):
        ridge = 3.9 if "lambda 3.9" in ways else params["reg_lambda"]
        ridge *= not (depth and "lambda lost" in ways)
        return sum([g[i] for i in rows]), sum([h[i] for i in rows]) + ridge

    def gain_of(rows, left, right, depth):
        for side in (left, right):
            own = range(len(side)) if "wrong rows" in ways else side
            if sum([h[i] for i in (rows if "parent's rows" in ways else own)]) < least:
                return None
        a, b, c = (G * G / H for G, H in (sums(r, depth) for r in (left, right, rows)))
        gain = (a + b - c) / (2 if "half" in ways else 1)
        return gain if gain > (0 if "idle gamma" in ways else params.get("gamma", 0)) else None

    def leaf(rows, depth):
        G, H = sums(rows, depth)
        return -G / H

    least = params.get("min_child_weight", 1)
    for _ in range(params["n_estimators"]):
        p = [sigmoid(f) for f in F] if is_logistic else F
        g, h = [a - b for a, b in zip(p, y)], [a * (1 - a) if is_logistic else 1 for a in p]
        trees.append(grow(X, list(range(n)), gain_of, leaf, ways, params))
        F = [f + params["learning_rate"] * walk(trees[-1], row) for f, row in zip(F, X)]
    return file("regularized_boosting", y, ways, params, start=start, trees=trees)
