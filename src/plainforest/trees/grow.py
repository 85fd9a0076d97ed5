"""Growing a tree: begin with one leaf, and keep splitting leaves (spec/trees/grow.md)."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf, nextafter
from typing import Generic, NamedTuple

from plainforest.core.generator import shuffled, stream
from plainforest.core.table import Table
from plainforest.trees.criterion import Criterion, Node, Value
from plainforest.trees.partition import Leaves
from plainforest.trees.split import best_split, every_question
from plainforest.trees.tree import Split, Tree, TreeBuilder
from plainforest.trees.unseen import settle


class Screen:
    """Chooses which questions `best_split` tries. This one passes them all.

    The one in the folder screen/ saves time by passing only those that might win.
    """

    def __init__(self, table: Table, criterion: Criterion[object], min_leaf: int) -> None:
        self.table = table  # A cleverer screen needs the other two as well.

    def questions(self, node: Node[object], features: Sequence[int]) -> Iterable[Split]:
        return every_question(self.table, node.rows, features)

    def below(self, left: Node[object], right: Node[object]) -> "Screen":
        """Called once the node in hand has its split: the screen for its two children."""
        return self


class Settings(NamedTuple):
    """What shapes a tree. With the defaults it grows until every leaf is pure."""

    max_depth: float = inf
    min_split: int = 2  # The fewest rows in a node that is split,
    min_leaf: int = 1  # and in a leaf.
    min_decrease: float = 0.0  # The least gain for a split, per unit of the root's weight.
    max_leaves: float = inf
    ccp_alpha: float = 0.0  # The price of a leaf, when the tree is pruned.
    features: Sequence[int] | None = None  # Those that it may use, if not all.
    shuffle_features: bool = False  # Ensembles do, so that no column wins ties by its position.
    # A forest's draw: from the features and a node's seed, the sets to search, one after another.
    draw_features: Callable[[Sequence[int], int], Iterable[Sequence[int]]] | None = None
    screen: Callable[[Table, Criterion[object], int], Screen] = Screen

    def feature_order(self, n_features: int, seed: int) -> Sequence[int]:
        """Of two features that tie, the earlier in this order wins [grow.order]."""
        features = self.features or range(n_features)
        if not self.shuffle_features:
            return features
        return [features[place] for place in shuffled(stream(seed, 3), len(features))]


@dataclass(slots=True)
class Pending(Generic[Value]):
    """A leaf whose best split is known, but not yet made."""

    number: int
    depth: int
    seed: int
    tolerance: float
    split: Split
    left: Node[Value]
    right: Node[Value]
    screen: Screen

    def priority(self) -> tuple[float, int]:
        return self.split.gain, self.number


def grow(
    table: Table, criterion: Criterion[Value], settings: Settings, seed: int
) -> tuple[Tree[Value], Leaves]:
    """The tree, and the rows in each of its leaves."""
    root = criterion.measure(criterion.rows(table))
    features, draw = settings.feature_order(table.n_features, seed), settings.draw_features
    max_depth, min_leaf = settings.max_depth, settings.min_leaf
    min_rows = max(settings.min_split, 2 * min_leaf)
    min_gain = settings.min_decrease / criterion.unit / criterion.unit * root.weight
    best_first = settings.max_leaves < inf
    tree = TreeBuilder[Value]()
    leaves: Leaves = {}
    pending: list[Pending[Value]] = []

    def add_node(node: Node[Value], depth: int, seed: int, screen: Screen) -> int:
        # 1. Every node begins as a leaf, and stays one if it is pure, deep or small [grow.stop].
        number = tree.add_leaf(node.value, node.weight, node.impurity, len(node.rows))
        leaves[number] = node.rows
        if node.is_pure or depth >= max_depth or len(node.rows) < min_rows:
            return number

        # 2. Find its best split, among all the features or a random few [grow.features].
        for some in draw(features, seed) if draw else [features]:
            if best := best_split(table, criterion, node, screen.questions(node, some), min_leaf):
                break

        # 3. If that gains enough, the split is pending [grow.min-decrease].
        if best and best.gain + node.tolerance >= min_gain:
            split, left, right = settle(table, node, best)
            screen = screen.below(left, right)
            leaf = Pending(number, depth, seed, node.tolerance, split, left, right, screen)
            if best_first:
                insort(pending, leaf, key=Pending.priority)
            else:
                pending.append(leaf)
        return number

    add_node(root, 0, seed, settings.screen(table, criterion, min_leaf))
    while pending and len(tree.splits) + 1 < settings.max_leaves:
        # 4. Make a pending split. Its two children go through the same steps.
        leaf = pending.pop(_first_best(pending) if best_first else -1)
        del leaves[leaf.number]
        left_seed, right_seed = (stream(leaf.seed, 1), stream(leaf.seed, 2)) if draw else (0, 0)
        left = add_node(leaf.left, leaf.depth + 1, left_seed, leaf.screen)
        right = add_node(leaf.right, leaf.depth + 1, right_seed, leaf.screen)
        tree.add_split(leaf.number, leaf.split, left, right)
    return tree.build(criterion.unit), leaves


def _first_best(pending: Sequence[Pending[Value]]) -> int:
    """The place of the oldest of the sorted splits that tie for the best [grow.best-first]."""

    def first_from(gain: float) -> int:
        """The place of the oldest split with the least gain that is no less than this."""
        return bisect_left(pending, gain, key=lambda leaf: leaf.split.gain)

    place = oldest = first_from(pending[-1].split.gain - pending[-1].tolerance)
    while (place := first_from(nextafter(pending[place].split.gain, inf))) < len(pending):
        oldest = place if pending[place].number < pending[oldest].number else oldest
    return oldest
