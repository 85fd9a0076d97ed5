"""Where a tree's audit has got to, and what rounding can excuse there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import NoReturn

from plainforest.bagging.forest import draw_features
from plainforest.core.learner import Output
from plainforest.tools.audit.attempt import SHORT, Attempt, Diverged
from plainforest.tools.audit.growth import Growth, Node
from plainforest.tools.audit.report import Finding
from plainforest.trees.partition import partition
from plainforest.trees.tree import Split, Tree

TIE = 1e-11  # Gains this close, as a share of the node's cost, are equal.
ROUNDING = "rounding"  # The one excuse that leaves no doubt.


@dataclass
class Walk:
    attempt: Attempt
    growth: Growth
    tree: Tree[Output]
    at: int = 0  # The number of the node.
    greatest_gain: float = 0.0

    def finding(self, rule: str, what: str, found: object, expected: object) -> Finding:
        above = {}
        for number in filter(self.tree.split.__getitem__, range(self.at)):
            above[self.tree.left[number]] = number, "left"
            above[self.tree.right[number]] = number, "right"
        number, steps = self.at, []
        while number:
            number, side = above[number]
            steps.append(side)
        path = ".".join(["root", *reversed(steps)])
        return Finding(rule, what, found, expected, tree=self.attempt.tree, path=path)

    def fail(self, rule: str, what: str, found: object, expected: object) -> NoReturn:
        raise Diverged(self.finding(rule, what, found, expected))

    def missed(
        self, rule: str, what: str, split: Split | None, best: Split, excuse: str | None
    ) -> None:
        """The model has `split`, or a leaf, where `best` gains more. Only an excuse saves it."""
        if excuse == ROUNDING and self.attempt.allows("rounding"):
            return
        found = self.growth.words(split) if split else "a leaf"
        finding = self.finding(rule, excuse or what, found, self.growth.words(best))
        finding = finding._replace(gain=split.gain if split else None, best_gain=best.gain)
        if not excuse:
            raise Diverged(finding)
        self.attempt.doubt(finding)

    def best(self, node: Node) -> tuple[Split | None, Sequence[int]]:
        """The best split among the features that the node saw, and those [grow.features]."""
        growth = self.growth
        draws: Iterable[Sequence[int]] = [growth.features]
        if node.seed is not None:
            draws = draw_features(growth.n_drawn, growth.features, node.seed)
        for features in draws:
            if split := growth.best_of(node, features):
                return self.as_recorded(node, split), features
        return None, growth.features

    def as_recorded(self, node: Node, split: Split) -> Split:
        """What our nodes never saw goes with the heavier side [unseen.category] [split.unseen]."""
        if not self.attempt.library.is_ours:
            return split
        column, weights = self.growth.table.columns[split.feature], self.growth.measure.weights
        left, right = partition(self.growth.table, node.rows, split)
        share = sum(map(weights.__getitem__, left)) / node.stats.weight
        if split.categories:
            others = frozenset(int(column[i]) for i in right if column[i] == column[i])
            if (2 * share > 1 + 1e-12 or not others) and not self.attempt.follows("category-side"):
                split = split._replace(categories=others, missing_left=not split.missing_left)
                share = 1 - share
        if all(column[i] == column[i] for i in node.rows):
            return split._replace(missing_left=2 * share >= 1 - 1e-12)
        return split

    def tie(self, node: Node, gain: float) -> float:
        """The sweep's running sums lose a little with each row."""
        return (TIE + 2e-16 * len(node.rows)) * (node.stats.tie_scale + abs(gain)) + 1e-300

    def margin(self, node: Node, gain: float) -> float:
        """How wrong another program's figure for a gain may be."""
        stats, growth = node.stats, self.growth
        size = (stats if growth.is_newton else node.parent).gain_scale
        size += growth.score_scale * sqrt(stats.tie_scale * stats.weight)
        return self.tie(node, gain) + self.attempt.library.gain_rounding * (size + abs(gain))

    def excuse(self, node: Node, gain: float, best: Split, features: Sequence[int]) -> str | None:
        """Why `best` might be missed for a lower gain: `ROUNDING`, or a doubt."""
        growth, library, margin = self.growth, self.attempt.library, self.margin(node, best.gain)
        self.greatest_gain = max(self.greatest_gain, best.gain)
        if library.is_ours:
            return None
        if best.gain - gain <= margin:
            is_slight = best.gain - gain <= 1e-3 * self.greatest_gain
            return ROUNDING if is_slight else "rounding hides which choice is best"
        if growth.search == "binned":
            return "a better cut exists, but the bins are not recorded (was tree_method exact?)"

        # Search again, among only the cuts that the library is certain to have seen as legal.
        weights = list(filter(None, growth.measure.weights))
        edge = 1 + (library.gain_rounding + 1e-9) * any(weight % 0.25 for weight in weights)
        strict = replace(growth, min_weight=growth.min_weight * edge, least_gap=library.least_gap)
        if not (sure := strict.best_of(node, features)) or sure.gain - gain <= margin:
            return ROUNDING
        if max(weights) > library.weight_span * min(weights):
            return "the weights span so many orders of size that rounding decides"
        is_blurred = self.attempt.facts.get("short") and self.attempt.report.undecided
        size = node.parent.gain_scale + node.stats.tie_scale
        if is_blurred and best.gain - gain <= SHORT * size:
            return "the file's few digits hide which choice is best"
        return None
