"""How a tree chose its splits, worked as on a blackboard."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from plainforest.boosting.regularized import SecondOrder
from plainforest.core.generator import stream
from plainforest.core.learner import Output
from plainforest.core.table import Table
from plainforest.tools.drawing.words import count, figure, indented, listed, question, table
from plainforest.tools.explain.gains import Impurities, Scores
from plainforest.trees.criterion import Criterion, Node
from plainforest.trees.grow import Settings, grow
from plainforest.trees.partition import descend
from plainforest.trees.screen.shortlist import Shortlist, screen_for
from plainforest.trees.split import Candidate, best_split, every_question
from plainforest.trees.tree import Split, Tree
from plainforest.trees.unseen import settle


class Detail(NamedTuple):
    """How much is worked through."""

    trees: int  # Of an ensemble.
    nodes: int  # Of a tree.
    cuts: int  # Of a feature.
    rows: int  # Of a printed table or list.
    depth: int  # Of a printed tree.


class Grown:
    """A tree before it was pruned, with all that it was grown from."""

    def __init__(
        self,
        table: Table,
        criterion: Criterion[Output],
        settings: Settings,
        seed: int,
        tree: Tree[Output] | None,  # None if it was pruned, and so must be grown again.
    ) -> None:
        self.table, self.criterion, self.settings, self.seed = table, criterion, settings, seed
        self.tree = tree or grow(table, criterion, settings, seed)[0]
        self.rows = [i for i in table.order if criterion.weights[i]]

    def ask(self, split: Split, rows: Sequence[int]) -> str:
        column, feature = self.table.schema.columns[split.feature], split.feature
        words = question(split, column, self.table.values[feature])
        lacking = any(x != x for x in (self.table.X[i][feature] for i in rows))
        marked = lacking and split.missing_left and split.categories != frozenset()
        return words + " or missing" * marked

    def candidates(self, node: Node[Output], feature: int, most: int) -> list[Candidate[Output]]:
        """The feature's best `most` questions, best first, each measured by the definition."""
        table, criterion, min_leaf = self.table, self.criterion, self.settings.min_leaf
        if not isinstance(screen := screen_for(table, criterion, min_leaf), Shortlist):
            questions = list(every_question(table, node.rows, [feature]))
        else:  # The others are not worth measuring.
            questions = list(screen.questions(node, [feature]))
            questions += screen.likeliest(node, feature, most) if most > 1 else ()
        best = best_split(table, criterion, node, dict.fromkeys(questions), min_leaf)
        if best is None or most == 1:
            return [best] if best else []
        others = (q for q in dict.fromkeys(questions) if q != best.question)
        found = filter(None, (best_split(table, criterion, node, [q], min_leaf) for q in others))
        return [best, *sorted(found, key=lambda each: -each.gain)][:most]


def board(grown: Grown, classes: Sequence[object] | None, detail: Detail) -> Iterator[str]:
    """The first nodes that were split, each with its candidates."""
    tree, criterion = grown.tree, grown.criterion
    places: dict[int, tuple[list[str], int]] = {0: ([], grown.seed)}
    visits = descend(tree, grown.table, grown.rows)
    splits = ((node, rows, s) for node, rows in visits if (s := tree.split[node]))
    for node, rows, chosen in islice(splits, detail.nodes):
        path, seed = places.pop(node)
        asked = grown.ask(chosen, rows)
        places[tree.left[node]] = [*path[-3:], f"{asked}? yes"], stream(seed, 1)
        places[tree.right[node]] = [*path[-3:], f"{asked}? no"], stream(seed, 2)
        where = "; ".join(["..."] * (len(path) > 3) + path[-3:])
        yield f"After {where}" if path else "At the root"
        yield from indented(_node(grown, criterion.measure(rows), seed, chosen, classes, detail))
        yield ""
    if len(tree) == 1:
        alike = criterion.measure(grown.rows).is_pure and not isinstance(criterion, SecondOrder)
        reason = "its rows all agree" if alike else "no split gains enough within the limits"
        yield from (f"The root stays a leaf: {reason}.", "")


def _searched(
    grown: Grown, node: Node[Output], seed: int, most: int
) -> dict[int, list[Candidate[Output]]]:
    """The candidates of each feature that the node searched."""
    features = grown.settings.feature_order(grown.table.n_features, grown.seed)
    draw = grown.settings.draw_features
    found: dict[int, list[Candidate[Output]]] = {}
    for some in draw(features, seed) if draw else [features]:
        found |= {feature: grown.candidates(node, feature, most) for feature in some}
        if any(found.values()):
            break
    return found


def _node(
    grown: Grown,
    node: Node[Output],
    seed: int,
    chosen: Split,
    classes: Sequence[object] | None,
    detail: Detail,
) -> Iterator[str]:
    criterion, names = grown.criterion, grown.table.schema.names
    found = _searched(grown, node, seed, detail.cuts)
    asked = [chosen._replace(gain=0.0)]
    best = best_split(grown.table, criterion, node, asked) or found[chosen.feature][0]
    sides = best.left.rows, best.right.rows
    others = [each for each in found[chosen.feature] if each.left.rows not in sides]
    found[chosen.feature] = [best, *others][: detail.cuts]
    able = [j for j in sorted(found) if found[j]]
    able.sort(key=lambda j: (j != chosen.feature, -found[j][0].gain))
    shown = [
        (chosen, each.left, each.right) if each is best else settle(grown.table, node, each)
        for j in able[: detail.rows]
        for each in found[j]
    ]
    shown.sort(key=lambda row: (row[0].feature, row[0].threshold, sorted(row[0].categories or ())))

    sums: Scores | Impurities
    if isinstance(criterion, SecondOrder):
        sums = Scores(criterion, node)
    else:
        sums = Impurities(criterion, node, classes)
    yield f"{count(len(node.rows), 'row')}: {sums.summary()}"
    if len(found) < len(names):
        drawn = listed([names[j] for j in sorted(found)], detail.rows)
        yield f"Features drawn, {len(found)} of {len(names)}: {drawn}"
    lines = [
        [
            grown.ask(split, node.rows),
            *sums.side(left),
            *sums.side(right),
            sums.gain(split),
            "<- best" * (split is chosen),
        ]
        for split, left, right in shown
    ]
    yield from table(["question", *sums.header, "gain", ""], lines)
    if len(able) > detail.rows:
        yield f"  ... and {count(len(able) - detail.rows, 'feature')} with no more gain"
    if unable := [names[j] for j in sorted(found) if not found[j]]:
        yield f"No split to offer: {listed(unable, detail.rows)}"
    yield f"Best gain = {sums.sum(best.left, best.right)} = {figure(sums.gain(chosen))}"
