"""Splits by brute force, growth, and pruning by weakest links.

A criterion maps rows to (weight, value, cost, tolerance). A gain is a fall in cost.
"""

import math
import sys
from fractions import Fraction as Q
from functools import cache
from itertools import pairwise

from tests.reference.arithmetic import (
    EPS,
    first_largest,
    having,
    how_many,
    ln,
    mean,
    shares,
    shuffle,
    stream,
)


def impurity(counts, criterion):
    p = [share for share in shares(counts) if share]
    return 1 - sum(x * x for x in p) if criterion == "gini" else sum(-x * ln(x) for x in p) / ln(2)


def plain_criterion(name, y, w, n_classes):
    @cache  # Many questions part a small node alike.
    def measure(rows):
        total = sum(Q(w[i]) for i in rows)
        if name == "squared_error":
            value = mean([y[i] for i in rows], [w[i] for i in rows])
            cost = sum(Q(w[i]) * (Q(y[i]) - value) ** 2 for i in rows)
        else:
            value = shares([sum(Q(w[i]) for i in rows if y[i] == k) for k in range(n_classes)])
            cost = total * impurity(value, name)
        return total, value, cost, cost * EPS

    return lambda rows: measure(tuple(rows))


def newton_leaf(G, H, reg_lambda, reg_alpha):
    T = max(abs(Q(G)) - Q(reg_alpha), 0) * (1 if G > 0 else -1)
    return {"value": -T / (Q(H) + Q(reg_lambda)), "score": T * T / (Q(H) + Q(reg_lambda))}


def newton_criterion(g, h, reg_lambda, reg_alpha, least):
    def measure(rows):
        H, size = sum(h[i] for i in rows), sum(abs(g[i]) for i in rows)
        leaf = newton_leaf(sum(g[i] for i in rows), H, reg_lambda, reg_alpha)
        value = leaf["value"] if least <= H else Q(0)
        return H, value, -leaf["score"], EPS * size * size / (H + Q(reg_lambda))

    return measure


def goes_left(split, row):
    x = row[split["feature"]]
    if x is None:
        return split["missing_left"]
    return x in split["categories"] if "categories" in split else x <= split["threshold"]


def candidates(X, rows, feature):
    """In the order of the tie-break."""
    values = sorted({X[i][feature] for i in rows} - {None})
    sides = [False, True] if any(X[i][feature] is None for i in rows) else [None]
    if values and isinstance(values[0], str):
        found = [{"categories": [v], "missing_left": side} for v in values for side in sides]
        return found + [{"categories": [], "missing_left": True}] * (len(sides) - 1)
    middles = [(a, float((Q(a) + Q(b)) / 2), b) for a, b in pairwise(values)]
    cuts = [middle if middle < b else float(a) for a, middle, b in middles]
    found = [{"threshold": cut, "missing_left": side} for cut in cuts for side in sides]
    return found + [{"threshold": sys.float_info.max, "missing_left": False}] * (len(sides) - 1)


def find_split(X, rows, measure, features, min_leaf=1, least=None):
    total, _, cost, tolerance = measure(rows)
    found = []
    for feature in features:
        for split in candidates(X, rows, feature):
            split = {"feature": feature} | split
            left = [i for i in rows if goes_left(split, X[i])]
            right = [i for i in rows if i not in left]
            if min(len(left), len(right)) < min_leaf:
                continue
            a, b = measure(left), measure(right)
            split["gain"] = cost - a[2] - b[2]
            if least is not None and (min(a[0], b[0]) < least or split["gain"] < tolerance):
                continue
            if split.get("categories"):
                others = sorted({X[i][feature] for i in right} - {None})
                if 2 * a[0] > total * (1 + EPS) or not others:
                    side = split["missing_left"]
                    split, a = split | {"categories": others}, b
                    split["missing_left"] = None if side is None else not side
            if split["missing_left"] is None:
                split["missing_left"] = 2 * a[0] >= total * (1 - EPS)
            found.append(split)
    best = max((split["gain"] for split in found), default=0)
    winner = next((split for split in found if split["gain"] >= best - tolerance), None)
    return winner and winner | {"gain": winner["gain"] * (winner["gain"] > tolerance)}


def grow(X, rows, measure, p, seed, features=None, least=None):
    n_features, pending, orders = len(X[0]), [], {}
    width = how_many(p.get("max_features"), n_features)
    min_split, min_leaf = (
        size if isinstance(size, int) else math.ceil(Q(size) * len(rows) * (1 - EPS))
        for size in (p.get("min_samples_split", 2), p.get("min_samples_leaf", 1))
    )
    features = features or range(n_features)
    if p.get("shuffle_features"):
        features = [features[place] for place in shuffle(stream(seed, 3), len(features))]
    needed = Q(p.get("min_impurity_decrease", 0)) * measure(rows)[0]

    def leaf(rows, path, key):
        weight, value, cost, tolerance = measure(rows)
        node = {"value": value, "rows": rows, "weight": weight, "cost": cost}
        if not tolerance or len(path) >= (p.get("max_depth") or math.inf) or len(rows) < min_split:
            return node
        offers = [features]
        if width < n_features:
            order = orders[path] = [features[at] for at in shuffle(stream(key, 0), n_features)]
            offers = [sorted(order[:width], key=features.index)] + [[j] for j in order[width:]]
        splits = (find_split(X, rows, measure, offer, min_leaf, least) for offer in offers)
        split = next(filter(None, splits), None)
        if split and split["gain"] + tolerance >= needed:
            pending.append((split["gain"], tolerance, node, split, path, key))
        return node

    root, n_leaves = leaf(rows, "", seed), 1
    while pending and n_leaves < (p.get("max_leaf_nodes") or math.inf):
        gain, tolerance = max(reversed(pending), key=lambda entry: entry[0])[:2]
        first = [entry[0] >= gain - tolerance for entry in pending].index(True)
        _, _, node, split, path, key = pending.pop(first)
        left = [i for i in node["rows"] if goes_left(split, X[i])]
        right = [i for i in node["rows"] if i not in left]
        node.update(split, left=leaf(left, path + "L", stream(key, 1)))
        node["right"], n_leaves = leaf(right, path + "R", stream(key, 2)), n_leaves + 1
    if p.get("ccp_alpha"):
        price = Q(p["ccp_alpha"]) * root["weight"] * (1 + EPS)
        while (link := weakest_link(root)) and link[0] <= price:
            cut(link[1])
    return root | {"orders": orders, "order": list(features) if p.get("shuffle_features") else None}


def nodes(node):
    return [node, *nodes(node["left"]), *nodes(node["right"])] if "left" in node else [node]


def leaves(node):
    return [below for below in nodes(node) if "left" not in below]


def cut(node):
    for name in node.keys() - {"value", "rows", "weight", "cost", "orders", "order"}:
        del node[name]


def weakest_link(root):
    links = [
        ((node["cost"] - sum(x["cost"] for x in leaves(node))) / (len(leaves(node)) - 1), node)
        for node in nodes(root)
        if "left" in node
    ]
    return min(links, key=lambda link: link[0], default=None)


def prune_by_gain(node, gamma):
    if "left" in node:
        prune_by_gain(node["left"], gamma)
        prune_by_gain(node["right"], gamma)
        if len(leaves(node)) == 2 and node["gain"] < Q(gamma) * (1 - EPS):
            cut(node)


def walk(node, row):
    while "left" in node:
        node = node["left" if goes_left(node, row) else "right"]
    return node["value"]


def shown(node):
    if "left" not in node:
        return {"value": node["value"]}
    names = ("feature", "threshold", "categories", "missing_left", "gain")
    split = {name: node[name] for name in names if name in node}
    return split | {"left": shown(node["left"]), "right": shown(node["right"])}


def gains(trees, n_features):
    splits = [node for tree in trees for node in nodes(tree) if "left" in node]
    return shares([sum(s["gain"] for s in splits if s["feature"] == j) for j in range(n_features)])


def coded(task, y, weights):
    if task == "regression":
        return None, y
    classes = sorted({y[i] for i in having(weights)})
    return classes, [classes.index(label) if label in classes else 0 for label in y]


def class_weighted(classes, y, w, factors):
    if factors == "balanced":
        totals = [sum(Q(v) for c, v in zip(y, w) if c == k) for k in range(len(classes))]
        return [v and Q(v) * sum(totals) / len(having(totals)) / totals[c] for c, v in zip(y, w)]
    return [Q(v) * Q(factors.get(classes[c], 1)) for c, v in zip(y, w)] if factors else w


def fit_tree(X, y, w, classes, p, seed):
    w = class_weighted(classes, y, w, p.get("class_weight"))
    name = p.get("criterion", "gini" if classes else "squared_error")
    return grow(X, having(w), plain_criterion(name, y, w, len(classes or ())), p, seed)


def results(classes, outputs, trees, importances):
    found = {
        "trees": [shown(tree) for tree in trees],
        "importances": importances,
        "outputs": outputs,
    }
    return found | ({"labels": [classes[first_largest(p)] for p in outputs]} if classes else {})


def node_orders(trees):
    orders = [tree["orders"] for tree in trees]
    found = {"node_orders": orders} if any(orders) else {}
    return found | ({"tree_orders": [tree["order"] for tree in trees]} if trees[0]["order"] else {})


def of_member(p, n_rows):
    """The parameters of a tree in an ensemble that was given `n_rows`."""
    sizes = {name: p[name] for name in ("min_samples_split", "min_samples_leaf") if name in p}
    counts = {
        k: v if isinstance(v, int) else math.ceil(Q(v) * n_rows * (1 - EPS))
        for k, v in sizes.items()
    }
    return p | counts | {"shuffle_features": True}


def best_split(task, X, y, weights, criterion, features, min_leaf):
    classes, y = coded(task, y, weights)
    measure = plain_criterion(criterion, y, weights, len(classes or ()))
    rows = having(weights)
    return find_split(X, rows, measure, features, min_leaf) if measure(rows)[3] else None


def tree(task, X, y, weights, params, seed, queries):
    classes, y = coded(task, y, weights)
    root = fit_tree(X, y, weights, classes, params, seed)
    found = results(classes, [walk(root, row) for row in queries], [root], gains([root], len(X[0])))
    return found | {"draws": node_orders([root])}


def pruning_path(task, X, y, weights, params):
    classes, y = coded(task, y, weights)
    root, alphas, impurities, price = fit_tree(X, y, weights, classes, params, 0), [], [], 0
    while True:
        alphas.append(Q(price) / root["weight"])
        impurities.append(sum(leaf["cost"] for leaf in leaves(root)) / root["weight"])
        if not (link := weakest_link(root)):
            return {"alphas": alphas, "impurities": impurities}
        price = link[0]
        cut(link[1])
