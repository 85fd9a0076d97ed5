"""Every right answer to a probe, and whether a program's answer is one of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from plainforest.tools.check.adaboost import r2, samme
from plainforest.tools.check.averaging import bagged, tree
from plainforest.tools.check.cart import leaves_of
from plainforest.tools.check.conventions import Ways
from plainforest.tools.check.gradient import boosted
from plainforest.tools.check.measures import likeliest
from plainforest.tools.check.memo import Memo
from plainforest.tools.check.probe import ADDITIVE, Answer, Probe, Scope, Value
from plainforest.tools.check.run import CLOSE, Run, Steps, Undecided

FEW_TIES, MOST_TIES, MOST_BAGS = 4, 24, 800  # Runs of a definition, for one probe.


class Outcome(NamedTuple):
    values: list[Value]
    picks: list[int]  # The choices at ties that lead to it.


Results = tuple[Memo[list[Outcome]], Steps]


class Reference:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.definition: Callable[[Run], list[Value]] = tree
        if scope.is_bagged:
            self.definition = bagged
        elif scope.model in ADDITIVE:
            self.definition = boosted
        elif scope.model == "adaboost":
            self.definition = samme if scope.is_classes else r2
        self.effort = 0  # Rows fitted so far. It bounds a search alike on every machine.
        self._known: dict[str, Results] = {}
        self._by_identity: dict[int, tuple[Probe, Results]] = {}
        self._matches: dict[tuple[int, int], tuple[Answer, bool]] = {}

    def is_clear(self, probe: Probe, ways: Ways) -> bool:
        """Whether the probe has few ties, and one right answer or two."""
        return 0 < len(self.outcomes(probe, ways, FEW_TIES)) <= 2

    def _results(self, probe: Probe) -> Results:
        if id(probe) not in self._by_identity:
            key = repr(replace(probe, topic="", seed=0))  # Unlike ==, this tells 1 from 1.0.
            results = self._known.setdefault(key, (Memo(), defaultdict(Memo)))
            self._by_identity[id(probe)] = probe, results
        return self._by_identity[id(probe)][1]

    def outcomes(self, probe: Probe, ways: Ways, most: int = MOST_TIES) -> list[Outcome]:
        """One for each way of settling the ties, or none if the probe can show nothing.

        Most ways do not bear on most probes, so a result is kept under the ways that it asked for.
        """
        known, steps = self._results(probe)
        if (memo := known.under(ways)).result is not None:
            return memo.result
        is_drawn = self.scope.is_bagged and probe.is_drawn
        found, asked = self._enumerate(probe, ways, steps, MOST_BAGS if is_drawn else most)
        if found or most == MOST_TIES:
            memo.keep(found, ways, asked)
        return found

    def _enumerate(
        self, probe: Probe, ways: Ways, steps: Steps, most: int
    ) -> tuple[list[Outcome], Iterable[str]]:
        found: dict[object, Outcome] = {}
        asked: dict[str, object] = {}
        picks: list[int] = []
        for _ in range(most):
            run = Run(self.scope, probe, ways, picks, steps=steps)
            try:
                values = self.definition(run)
            except (Undecided, ArithmeticError, ValueError):  # A mistake may lead to log(0).
                return [], asked | run.asked
            finally:
                self.effort += len(probe.y) * max(len(run.gains), 1)
            asked |= run.asked
            found.setdefault((*values, self._tied_leaves(probe, values)), Outcome(values, picks))
            if (following := run.next_picks()) is None:
                return list(found.values()), asked
            picks = following
        return [], asked

    def _tied_leaves(self, probe: Probe, values: list[Value]) -> tuple[tuple[int, int], ...]:
        """Pairs of queries that share a leaf whose classes tie, and so must share a label.

        Some bag nearly always has such a leaf, which would otherwise allow any labels at all.
        """
        if not (self.scope.is_bagged and self.scope.is_classes and probe.is_drawn):
            return ()
        pairs = enumerate(leaves_of(values))
        return tuple((a, b) for a, b in pairs if a != b and len(likeliest(values[a])) > 1)

    def explains(self, probe: Probe, answer: Answer, ways: Ways) -> bool | None:
        """None if the probe shows nothing under these ways."""
        outcomes = self.outcomes(probe, ways)
        if not outcomes:
            return None
        key = id(outcomes), id(answer)
        if key not in self._matches:
            is_right = any(self.agrees(probe, answer, outcome.values) for outcome in outcomes)
            self._matches[key] = answer, is_right  # Holding the answer keeps its id its own.
        return self._matches[key][1]

    def agrees(self, probe: Probe, answer: Answer, values: list[Value]) -> bool:
        if not self.scope.is_classes:
            room = CLOSE * (max(map(abs, probe.y)) or 1)
            return all(abs(a - b[0]) <= room for a, b in zip(answer.predictions, values))
        if not all(label in likeliest(value) for label, value in zip(answer.predictions, values)):
            return False
        labels = answer.predictions
        if any(labels[a] != labels[b] for a, b in self._tied_leaves(probe, values)):
            return False
        if answer.probabilities is None:
            return True
        if self.scope.model == "adaboost":  # They have no agreed scale, but must rank the classes.
            pairs = zip(answer.predictions, answer.probabilities)
            return all(label in likeliest(p) and abs(sum(p) - 1) < CLOSE for label, p in pairs)
        rows = zip(answer.probabilities, values)
        return all(abs(a - b) <= CLOSE for found, right in rows for a, b in zip(found, right))

    def as_answer(self, values: list[Value], has_probabilities: bool) -> Answer:
        if not self.scope.is_classes:
            return Answer(tuple(value[0] for value in values))
        is_shown = has_probabilities and self.scope.model != "adaboost"
        labels = tuple(likeliest(value)[0] for value in values)
        return Answer(labels, tuple(values) if is_shown else None)

    def replay(self, probe: Probe, ways: Ways, outcome: Outcome) -> Run:
        """The run that gave this outcome, with its working."""
        run = Run(self.scope, probe, ways, outcome.picks, shown=True)
        self.definition(run)
        return run
