"""What a tally says of a node's questions (spec/trees/screen/bounds.md).

Its sums are rounded, so it gives each estimate of sums.py only between a lower and an upper bound.
Often that is enough to name the winner, and then the node's rows are neither sorted nor swept.
"""

from collections.abc import Sequence
from math import inf

from plainforest.core.table import Table
from plainforest.trees.screen.sums import NEARLY, Sums
from plainforest.trees.screen.tally import Tally
from plainforest.trees.split import midpoint
from plainforest.trees.tree import Split


def judge(
    tally: Tally, sweep: Sums, n_rows: int, features: Sequence[int]
) -> tuple[dict[int, float], Split | None]:
    """A bound on each tallied feature's estimates, and the question that beats the rest, if any.

    A feature whose bound is -inf is constant. The sweep's bar is raised as far as is safe.
    """
    if sweep.centre != sweep.centre:
        return {}, None
    rounded = tally.rounded
    term_unit, weight_unit = rounded.term_unit, rounded.weight_unit
    # In the tally's units, a side's s is its terms, less `zero`, less `shift` times its weight.
    shift = (sweep.centre - rounded.centre) * weight_unit / term_unit
    zero, ridge = -sweep.start[0] / term_unit, sweep.start[1] / weight_unit
    # The most that rounding can have taken from a side's weight, and done to its s.
    lost = 0 if rounded.weights_are_exact else n_rows
    blur = n_rows + 1 + lost * abs(shift) + 1e-15 * abs(sweep.centre) * sweep.total / term_unit
    whole, top = tally.weight, tally.weight + ridge
    unit = term_unit / weight_unit * term_unit
    factor = (top + ridge) * unit / NEARLY

    bounds: dict[int, float] = {}
    best = second = -inf
    for feature, terms, weights in tally.sides(features, n_rows):
        figures = [  # [tally.bound]
            (size := abs(s - zero - shift * w) + blur) * size / ((w + ridge) * (top - w))
            if 0 < w < whole
            else -inf
            for s, w in zip(terms, weights)
        ]
        bounds[feature] = bound = max(figures) * factor
        if bound > best:
            best, second, leader = bound, best, (feature, terms, weights, figures)
        elif bound > second:
            second = bound
    if best == -inf or rounded.table.has_missing[leader[0]]:
        return bounds, None

    # The least that the likeliest question can gain [bounds.winner].
    feature, terms, weights, figures = leader
    place = figures.index(max(figures))
    w = weights[place]
    size = max(0.0, abs(terms[place] - zero - shift * w) - blur)
    least = (size * size / (w + ridge + lost) + size * size / (top - w + lost)) * unit * NEARLY
    if min(w, whole - w) * weight_unit * NEARLY < sweep.sure_weight:
        return bounds, None
    sweep.bar = max(sweep.bar, least - sweep.window)

    question, alike = _in_this_node(rounded.table, feature, place, weights)
    for p in alike:
        figures[p] = -inf  # They are no rivals.
    return bounds, question if max(second, max(figures) * factor) < sweep.bar else None


def _in_this_node(
    table: Table, feature: int, place: int, weights: Sequence[int]
) -> tuple[Split, Sequence[int]]:
    """The node's own question for one of the table's, and all of those that part it alike."""
    values = table.values[feature]
    if table.is_category[feature]:
        present = [p for p, weight in enumerate(weights) if weight]
        alike = present if len(present) == 2 else [place]
        return Split(feature, 0.0, False, 0.0, frozenset({int(values[alike[0]])})), alike
    above = place + weights.count(weights[place])  # The next value that the node holds.
    return Split(feature, midpoint(values[place], values[above]), False), range(place, above)
