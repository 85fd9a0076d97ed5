"""One run of a definition: its conventions and mistakes, its choices at ties, and its working."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from math import inf
from typing import TypeVar, cast

from plainforest.tools.check.conventions import Ways
from plainforest.tools.check.memo import Memo
from plainforest.tools.check.mistakes import HIDDEN
from plainforest.tools.check.probe import Probe, Scope

T = TypeVar("T")
Steps = defaultdict[Hashable, Memo[object]]  # What the runs on one probe have worked out.
# Closer than this, relative to their scale, two numbers are tied. It leaves room for float32,
# and for the small constants that programs add to a denominator.
CLOSE = 1e-4
FIXED_AT = {name: {f"{name}={value}": value for value in HIDDEN[name]} for name in HIDDEN}


class Undecided(Exception):
    """Right programs differ on this table in ways that we do not list, so it shows nothing."""


class Run:
    def __init__(
        self,
        scope: Scope,
        probe: Probe,
        ways: Ways,
        picks: Sequence[int] = (),
        shown: bool = False,
        steps: Steps | None = None,
    ) -> None:
        self.scope, self.probe, self.ways, self.picks = scope, probe, ways, picks
        self.asked: dict[str, object] = {}  # In order. No other way can change the result.
        self.steps = defaultdict(Memo) if steps is None else steps
        self.widths: list[int] = []  # The number of options at each tie that was met.
        self.gains: list[float] = []  # Each split's, as it is compared with a limit.
        self.is_shown = shown
        self.working: list[str] = []

    def uses(self, way: str) -> bool:
        self.asked[way] = None
        return way in self.ways

    def pick(self, by_way: dict[str, T], otherwise: T) -> T:
        """The value for whichever of these ways is in use."""
        for way, value in by_way.items():
            if self.uses(way):
                return value
        return otherwise

    def recall(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` gave an earlier run on this probe, if the ways that it asked for are alike.

        `key` has all else that it depends on. It may not `choose`.
        """
        if self.is_shown:
            return work()  # It has working to write.
        memo = self.steps[key].under(self.ways)
        if memo.result is None:
            before, self.asked = self.asked, {}
            try:
                memo.keep(work(), self.ways, self.asked)
            finally:
                self.asked = before | self.asked
        else:
            self.asked |= memo.asked
        return cast(T, memo.result)

    def choose(self, options: Sequence[T]) -> T:
        """Any of these is right. Other runs take the others."""
        if len(options) == 1:
            return options[0]
        place = len(self.widths)
        self.widths.append(len(options))
        return options[self.picks[place] if place < len(self.picks) else 0]

    def next_picks(self) -> list[int] | None:
        """The choices of the next run, counting like an odometer; None after the last."""
        picks = [*self.picks, *[0] * (len(self.widths) - len(self.picks))]
        while picks and picks[-1] + 1 == self.widths[len(picks) - 1]:
            picks.pop()
        return [*picks[:-1], picks[-1] + 1] if picks else None

    def has(self, name: str) -> bool:
        return name in self.probe.params

    def number(self, name: str, assumed: float) -> float:
        """A parameter: as it was sent, or as the program may have fixed it, or else as assumed."""
        if self.has(name):
            value = self.probe.params[name]
            return value if isinstance(value, int | float) else inf  # None is no limit.
        return self.pick(FIXED_AT.get(name, {}), assumed)

    def weights(self) -> list[float]:
        given = self.probe.weights
        return list(given) if given and not self.uses("no weights") else [1.0] * len(self.probe.y)

    def rounds(self) -> int:
        return int(self.number("n_estimators", 1)) + self.uses("one over") - self.uses("one short")

    def note(self, depth: int, words: str, *values: float | Sequence[float]) -> None:
        """Add a line of working. The values fill the braces, and only if it will be read."""
        if self.is_shown:
            self.working.append("  " * depth + words.format(*map(figures, values)))


def figures(value: float | Sequence[float]) -> str:
    if isinstance(value, Sequence):
        return ", ".join(map(figures, value))
    return f"{value + 0.0:.6g}"
