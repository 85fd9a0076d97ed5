"""Reading `X` as XGBoost or LightGBM would, for a model that came from one of them.

Their trees see only numbers, and what number a cell becomes depends on what holds it. So a cell is
first turned into the library's number, and then that number into our code.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf, nan
from typing import Any

from plainforest.core.bridge import plain
from plainforest.core.columns import Columns, check_size
from plainforest.core.rows import Rows
from plainforest.core.schema import UNSEEN, Column, Row, Schema, kind_of
from plainforest.tools.models.imported import single, singles

Labels = Sequence[object]  # A feature's categories, in the order of the library's codes.
HOW_TO_LABEL = "import the model with categories={name: labels} (--categories NAME=A,B)"


@dataclass(frozen=True, kw_only=True)
class LibrarySchema(Schema):
    library: str  # "xgboost" or "lightgbm"
    labels: Mapping[int, Labels] = field(default_factory=dict)  # By feature, where they are known.
    unlabelled: Sequence[int] = ()  # The features that may have had labels, which are lost.
    missing: float | None = None  # The number that XGBoost was told to read as missing.
    frame_labels: Sequence[Labels] | None = None  # LightGBM's, for each category column in turn.
    rounds_frames: bool = False  # LightGBM 3 reads some frames as float32.

    def rows(self, X: object, model: str = "the model") -> Sequence[Row]:
        if self.library == "xgboost" and hasattr(X, "tocoo"):
            X, is_array = _with_gaps(X), True
        else:
            is_array = not isinstance(X, list | tuple) and not hasattr(X, "columns")
        found = self.find(X, model)
        labels = self._labels_in(found, is_array)
        is_single = self.library == "lightgbm" and self._is_single(found, hasattr(X, "iloc"))
        columns = []
        for j, (column, cells) in enumerate(zip(self.columns, found.cells)):
            numbers = self._numbers(column, cells, labels.get(j))
            if is_single:
                numbers = singles(numbers)
            if self.missing is not None:
                numbers = [nan if single(x) == self.missing else x for x in numbers]
            columns.append(self._codes(j, numbers) if column.kind == "category" else numbers)
        return Rows(columns)

    def _labels_in(self, found: Columns, is_array: bool) -> dict[int, Labels]:
        """The features whose cells are labels, and not the library's numbers."""
        if self.frame_labels and len(found.categories) == len(self.frame_labels):
            return dict(zip(sorted(found.categories), self.frame_labels))
        # Where the library kept no labels, it takes the frame's own codes.
        labels = dict(found.categories) if self.frame_labels is None else {}
        is_table = bool(found.names or found.numbered)
        if is_table and (lost := [j for j in self.unlabelled if j not in {*labels, *self.labels}]):
            raise ValueError(
                f"the model's file does not say whether column {self.names[lost[0]]!r} had labels,"
                f" or which: pass pandas category columns as in training, or {HOW_TO_LABEL}"
            )
        for j, own in self.labels.items():
            kind = next(filter(None, map(kind_of, found.cells[j])), None)
            if is_table or kind != "number":
                labels[j] = own
            elif not is_array and kind_of(own[0]) == kind and [*own] != [*range(len(own))]:
                raise ValueError(
                    f"in rows without names, the numbers of column {self.names[j]!r} could be its"
                    " labels or its codes: pass dicts or a frame for labels, or an array for codes"
                )
        return labels

    def _is_single(self, found: Columns, is_frame: bool) -> bool:
        """LightGBM rounds to float32 whatever numpy does not already hold as floats."""
        if is_frame and self.rounds_frames:
            kinds = {type(x[0]) for j, x in enumerate(found.cells) if j not in found.categories}
            has_gaps = any(kind_of(x) is None for j in found.categories for x in found.cells[j])
            return bool in kinds or not (float in kinds or has_gaps)
        if found.names or found.numbered:
            return False
        return all(isinstance(plain(cell), int) for cells in found.cells for cell in cells)

    def _numbers(self, column: Column, cells: Sequence[object], labels: Labels | None) -> Row:
        if labels is not None:
            codes = Column(column.name, "category", tuple(labels)).encode(cells)
            unseen = nan if self.library == "lightgbm" else UNSEEN
            return [unseen if code == UNSEEN else code for code in codes]
        if column.kind == "category":  # The CSV reader gives infinity for a code that is unseen.
            cells = [UNSEEN if plain(cell) == inf else cell for cell in cells]
        return Column(column.name).encode(cells)

    def _codes(self, j: int, numbers: Row) -> Row:
        """Both libraries drop a code's fraction: LightGBM before it looks at the sign."""
        categories = self.columns[j].categories
        theirs = range(len(categories)) if j in self.labels else categories
        ours = {code: float(place) for place, code in enumerate(theirs)}
        least = 0 if self.library == "xgboost" else -1
        return [
            x if x != x else ours.get(int(x), UNSEEN) if least <= x < inf else UNSEEN
            for x in numbers
        ]


def _with_gaps(sparse: Any) -> list[list[float]]:
    """To XGBoost, a cell that a sparse matrix does not store is missing, and not 0."""
    n_rows, n_columns = sparse.shape
    check_size(n_rows, n_columns)
    rows, cells = [[nan] * n_columns for _ in range(n_rows)], sparse.tocsr().tocoo()
    for i, j, value in zip(plain(cells.row), plain(cells.col), plain(cells.data)):
        rows[i][j] = value
    return rows


def given_labels(
    categories: Mapping[str, Labels] | None, names: Sequence[str]
) -> dict[int, list[object]]:
    """The caller's `categories`, by feature."""
    labels = {}
    for name, given in (categories or {}).items():
        if str(name) not in names:
            raise ValueError(f"categories names {name!r}, which is not a feature of the model")
        own = [plain(label) for label in plain(given)]
        kinds = set(map(kind_of, own))
        if isinstance(given, str) or kinds not in ({"number"}, {"category"}, {"date"}):
            raise ValueError(f"the categories of {name!r} must be a list of labels of one kind")
        if len(set(own)) < len(own):
            raise ValueError(f"the categories of {name!r} have a label twice")
        labels[names.index(str(name))] = own
    return labels
