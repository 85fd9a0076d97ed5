"""The definitions of AdaBoost: SAMME for classes, and AdaBoost.R2 for numbers."""

from collections.abc import Sequence
from itertools import accumulate, compress, permutations, product
from math import exp, log
from operator import itemgetter, ne
from random import Random

from plainforest.tools.check.cart import cuts, grow
from plainforest.tools.check.measures import Impurity, likeliest
from plainforest.tools.check.probe import Value
from plainforest.tools.check.run import CLOSE, Run, Undecided


def samme(run: Run) -> list[Value]:
    """Each class's share of the vote. Halving every alpha changes no share."""
    y, K = run.probe.y, run.probe.n_classes
    weights = _normalised(run.weights())
    tallies = [[0.0] * K for _ in run.probe.queries]
    for m in range(run.rounds()):
        run.note(0, f"round {m + 1}: the weights are {{}}", weights)
        votes, error = _member(run, weights)
        run.note(1, "the member predicts {}, and its error is {}", votes[: len(y)], error)
        if error < 1e-9:
            if m:
                raise Undecided  # It may decide alone, or be outvoted.
            return [tuple(float(k == vote) for k in range(K)) for vote in votes]
        if error > 1 - 1 / K - CLOSE and not run.uses("same weights"):
            raise Undecided  # A program may stop here, or go on, or refuse.
        odds = (1 - error) / error * (1 if K == 2 or run.uses("no ln(K-1)") else K - 1)
        alpha = run.number("learning_rate", 1) * log(odds)
        run.note(1, "alpha is {}", alpha)
        for tally, vote in zip(tallies, votes):
            tally[vote] += 1 - vote / 100 if run.uses("equal alphas") else alpha  # With no ties.

        # Wrong rows gain a factor of exp(alpha) on right ones.
        alpha *= run.pick({"half update": 0.5, "double update": 2.0}, _direction(run))
        is_product = K == 2 and run.uses("0/1 labels")
        agreement = [a * b if is_product else 1 if a == b else -1 for a, b in zip(votes, y)]
        shift = run.uses("grown sum")
        weights = [w * exp(alpha * (shift - a) / 2) for w, a in zip(weights, agreement)]
        if not (shift or run.uses("shrunk sum")):
            weights = _normalised(weights)
    return [tuple(share / (sum(map(abs, tally)) or 1) for share in tally) for tally in tallies]


def _member(run: Run, weights: list[float]) -> tuple[Sequence[int], float]:
    """A weak learner's class for each query, and the weight of the rows that it gets wrong."""
    probe = run.probe
    if len(set(probe.X)) == 1:
        raise Undecided  # There is no stump.
    is_stump = run.number("max_depth", 1) == 1 and not run.has("criterion")
    if is_stump and (run.uses("error") or run.uses("two-sided")):
        return run.choose(run.recall(("stump", *weights), lambda: _best_stumps(run, weights)))
    values = grow(run, range(len(probe.y)), Impurity(run, probe.y, weights, probe.n_classes), 1)
    vote_of = {value: run.choose(likeliest(value)) for value in sorted(set(values))}
    votes = [vote_of[value] for value in values]
    return votes, _error(votes, probe.y, weights)


def _error(votes: Sequence[int], y: Sequence[float], weights: list[float]) -> float:
    return sum(compress(weights, map(ne, votes, y)))


def _best_stumps(run: Run, weights: list[float]) -> list[tuple[Sequence[int], float]]:
    """The votes and the error of each stump that ties for the least error."""
    probe, classes = run.probe, range(run.probe.n_classes)
    pairs = list(permutations(classes, 2) if run.uses("two-sided") else product(classes, classes))
    stumps: dict[tuple[int, ...], float] = {}
    for cut in cuts(run, range(len(probe.y))):
        by_side = itemgetter(*cut.sends_left(run, range(len(probe.queries))))
        for left, right in pairs:
            stump = by_side({True: left, False: right})
            error = _error(stump, probe.y, weights)
            if (left > right or left == right == 0) and run.uses("flipped"):
                column = probe.columns[cut.feature]
                edge = cut.lower if run.uses("lower value") else cut.upper
                edge = edge if left > right else min(column)  # A constant is a cut at the end.
                wrong = (right if edge == cut.lower else left) if left > right else 1
                stump = tuple(wrong if x == edge else v for v, x in zip(stump, column))
            stumps[stump] = min(error, stumps.get(stump, error))
    least = min(stumps.values())
    return [(s, error) for s, error in stumps.items() if error <= least + CLOSE * sum(weights)]


def r2(run: Run, draw: Random | None = None) -> list[Value]:
    """Each tree is fitted under the weights or, given `draw`, to rows that are drawn by them.

    In that case a row's given weight is its number of copies.
    """
    y = run.probe.y
    rows, weights = range(len(y)), _normalised(run.weights())
    members: list[tuple[list[Value], float]] = []
    for m in range(run.rounds()):
        run.note(0, f"round {m + 1}: the weights are {{}}", weights)
        counts = weights
        if draw:
            bag = draw.choices(rows, weights, k=int(sum(run.weights())))
            counts = [bag.count(i) for i in rows]
        values = grow(run, [i for i in rows if counts[i]], Impurity(run, y, counts), 3)
        errors = [abs(value[0] - target) for value, target in zip(values, y)]
        if max(errors) < 1e-9:
            if m:
                raise Undecided
            return values
        losses = [_loss(run, error / max(errors)) for error in errors]
        error = sum(w * loss for w, loss in zip(weights, losses))
        if error > 0.5 - CLOSE:
            if draw and members:
                break
            raise Undecided
        alpha = run.number("learning_rate", 1) * log((1 - error) / error)
        run.note(1, "the error is {}, and alpha {}", error, alpha)
        members.append((values, 1 if run.uses("equal alphas") else alpha))
        alpha *= _direction(run)
        weights = _normalised([w * exp(alpha * loss) for w, loss in zip(weights, losses)])
    if not members:
        raise Undecided
    shares = _normalised([alpha for _, alpha in members])
    return [_median(run, query, shares) for query in zip(*(values for values, _ in members))]


def _loss(run: Run, error: float) -> float:
    return run.pick({"square loss": error * error, "exponential loss": 1 - exp(-error)}, error)


def _median(run: Run, values: Sequence[Value], shares: list[float]) -> Value:
    if run.uses("mean"):
        return (sum(value[0] * share for value, share in zip(values, shares)),)
    ranked = sorted(zip(values, shares))
    below = list(accumulate(share for _, share in ranked))
    place = next(i for i, total in enumerate(below) if total >= 0.5 - CLOSE)
    if below[place] < 0.5 + CLOSE and ranked[place][0] != ranked[place + 1][0]:
        raise Undecided
    return ranked[place][0]


def _direction(run: Run) -> float:
    return run.pick({"wrong sign": -1.0, "same weights": 0.0}, 1.0)


def _normalised(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]
