"""What the brute-force trees reduce: an impurity, or a penalised second-order loss."""

from collections.abc import Hashable, Sequence
from math import copysign, log2
from operator import mul

from plainforest.tools.check.cart import Rows
from plainforest.tools.check.probe import Value
from plainforest.tools.check.run import CLOSE, Run, Undecided


class Impurity:
    """Squared error, or an impurity of classes. A cost is an impurity times the node's weight."""

    def __init__(
        self, run: Run, y: Sequence[float], weights: Sequence[float], n_classes: int = 0
    ) -> None:
        self.run, self.y, self.weights, self.n_classes = run, y, weights, n_classes
        self.criterion = run.probe.params.get("criterion")
        if n_classes and self.criterion not in ("gini", "entropy"):
            self.criterion = run.pick({"entropy": "entropy", "error": "error"}, "gini")
        self.unweighted = run.pick({"averaged": 0.5, "summed": 1.0}, 0.0)
        self.parent = 0.0
        self.key: Hashable = (*y, *weights, n_classes and self.criterion, self.unweighted)

    def weight(self, rows: Rows) -> float:
        return sum([self.weights[i] for i in rows])

    def value(self, rows: Rows, depth: int) -> Value:
        return self.mean(rows)

    def mean(self, rows: Rows) -> Value:
        weight = self.weight(rows)
        if self.n_classes:
            return tuple(total / weight for total in self.totals(rows))
        return (sum([self.weights[i] * self.y[i] for i in rows]) / weight,)

    def totals(self, rows: Rows) -> list[float]:
        totals = [0.0] * self.n_classes
        for i in rows:
            totals[int(self.y[i])] += self.weights[i]
        return totals

    def cost(self, rows: Rows) -> float:
        if not self.n_classes:
            y, w, (mean,) = self.y, self.weights, self.mean(rows)
            return sum([w[i] * (y[i] - mean) ** 2 for i in rows])
        totals = self.totals(rows)
        weight = sum(totals)
        if self.criterion == "entropy":
            return -sum([total * log2(total / weight) for total in totals if total])
        if self.criterion == "error":
            return weight - max(totals)
        return weight - sum(map(mul, totals, totals)) / weight

    def scale(self, rows: Rows) -> float:
        """The node's own cost, which is kept for the gains that are asked for next."""
        targets = [self.y[i] for i in rows]
        is_pure = max(targets) - min(targets) < 1e-12
        self.parent = 0.0 if is_pure or self.run.uses("no gain") else self.cost(rows)
        return self.parent

    def gain(self, rows: Rows, left: Rows, right: Rows, depth: int) -> float | None:
        costs = self.cost(left), self.cost(right)
        if sum(costs) < 1e-9 * self.parent and self.run.uses("no perfect"):
            return None
        if self.unweighted:
            impurities = costs[0] / self.weight(left) + costs[1] / self.weight(right)
            return self.parent - self.unweighted * impurities * self.weight(rows)
        return self.parent - sum(costs)

    def splits(self, rows: Rows, gain: float) -> bool:
        run = self.run
        if 0 < gain / self.weight(rows) < 1e-7 and run.uses("floor"):
            return False
        run.gains.append(gain / sum(self.weights))
        if least := run.number("min_impurity_decrease", 0):
            weight = self.weight(rows) if run.uses("local decrease") else sum(self.weights)
            return reaches(run, gain / weight, least, least)
        if gain > CLOSE * self.parent:
            return True
        if gain > 1e-12 * self.parent or run.uses("any zero gain"):
            return run.choose([True, False])
        return not run.uses("no zero gain")

    def prunes(self, rows: Rows, gain: float) -> bool:
        return False


class SecondOrder:
    """XGBoost's tree, from each row's weighted residual, which is -g, and its hessian."""

    def __init__(self, run: Run, residuals: Sequence[float], hessians: Sequence[float]) -> None:
        self.run, self.residuals, self.hessians = run, residuals, hessians
        self.ridge, self.lasso = run.number("reg_lambda", 0), run.number("reg_alpha", 0)
        self.least, self.gamma = run.number("min_child_weight", 0), run.number("gamma", 0)
        self.key: Hashable = (*residuals, *hessians, self.ridge, self.lasso, self.least)
        if sum(hessians) < self.least * (1 + CLOSE):
            raise Undecided  # XGBoost gives such a root no value, and others give it one.

    def sums(self, rows: Rows, depth: int, lost: str) -> tuple[float, float]:
        """The residuals' sum, moved towards 0 by alpha, and the hessians', with lambda."""
        total = sum([self.residuals[i] for i in rows])
        is_lost = self.run.uses(lost) or (depth > 0 and self.run.uses("lambda lost"))
        hessian = sum([self.hessians[i] for i in rows]) + (0 if is_lost else self.ridge)
        return copysign(max(abs(total) - self.lasso, 0), total), hessian

    def value(self, rows: Rows, depth: int) -> Value:
        total, hessian = self.sums(rows, depth, "no lambda in leaf")
        return (total / hessian,)

    def score(self, rows: Rows, depth: int) -> float:
        total, hessian = self.sums(rows, depth, "no lambda in gain")
        return total * total / hessian

    def scale(self, rows: Rows) -> float:
        """No cut scores more than the rows would, each in a leaf of its own with no penalty."""
        if self.run.uses("no gain"):
            return 0.0
        return sum([self.residuals[i] ** 2 / self.hessians[i] for i in rows]) / 10

    def gain(self, rows: Rows, left: Rows, right: Rows, depth: int) -> float | None:
        if self.least:
            sides = [rows] if self.run.uses("parent's rows") else [left, right]
            if not all(map(self._is_heavy, sides)):
                return None
        return self.score(left, depth) + self.score(right, depth) - self.score(rows, depth)

    def _is_heavy(self, rows: Rows) -> bool:
        if self.run.uses("idle child"):
            return True
        read = range(len(rows)) if self.run.uses("first rows") else rows
        weight = len(rows) if self.run.uses("counted rows") else sum(self.hessians[i] for i in read)
        is_exact = weight == self.least and not self.run.scope.is_classes
        if abs(weight - self.least) < CLOSE * self.least and not is_exact:
            raise Undecided
        return weight >= self.least

    def splits(self, rows: Rows, gain: float) -> bool:
        self.run.gains.append(gain)
        if self.gamma and self.run.uses("early gamma"):
            return self._pays(rows, gain)
        if gain > 1e-5 + CLOSE * self.scale(rows):  # XGBoost asks for a gain of 1e-6.
            return True
        is_grown = self.run.uses("late gamma") or self.run.uses("losing")
        return is_grown or reaches(self.run, gain, 0, self.scale(rows) + 0.1)

    def prunes(self, rows: Rows, gain: float) -> bool:
        is_late = self.gamma > 0 or (gain < 0 and self.run.uses("late gamma"))
        return is_late and not self._pays(rows, gain)

    def _pays(self, rows: Rows, gain: float) -> bool:
        if not self.gamma or self.run.uses("idle gamma"):
            return gain > 0
        gain /= 2 if self.run.uses("half gain") else 1
        return reaches(self.run, gain, self.gamma, self.scale(rows))


def reaches(run: Run, value: float, limit: float, scale: float) -> bool:
    """Whether a value reaches a limit. Too near it, either answer is right."""
    return run.choose([True, False]) if abs(value - limit) <= CLOSE * scale else value > limit


def likeliest(shares: Sequence[float]) -> list[int]:
    """The class with the largest share, and any that tie with it."""
    return [k for k, share in enumerate(shares) if share >= max(shares) - CLOSE]
