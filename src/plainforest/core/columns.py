"""`X`, in any of the shapes that users have it, as a list of columns (spec/core/columns.md)."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple, TypeVar

from plainforest.core import bridge
from plainforest.core.rows import transposed

MAX_CELLS = 100_000_000
Label = TypeVar("Label")


class Columns(NamedTuple):
    names: list[str] | None
    cells: list[Sequence[object]]
    declared_categorical: Collection[int] = ()
    categories: Mapping[int, Sequence[object]] = {}  # A frame's, in the order of its own codes.
    numbered: bool = False  # There are no names, but the labels 0, 1, 2, ... that pandas gives.

    def named(self, wanted: Sequence[str]) -> "Columns":
        """The columns with these names, in this order."""
        place_of = {name: j for j, name in enumerate(self.names or ())}
        if absent := [name for name in wanted if name not in place_of]:
            raise ValueError(f"X has no column {absent[0]!r}, which the model was fitted with")
        places = [place_of[name] for name in wanted]
        categories = {k: self.categories[j] for k, j in enumerate(places) if j in self.categories}
        return Columns(list(wanted), [self.cells[j] for j in places], categories.keys(), categories)


def columns_of(X: object, wanted: Sequence[str] | None = None) -> Columns:
    """Check the shape of `X`. If it has names, and some are `wanted`, take those, in that order."""
    if hasattr(X, "toarray"):
        raise TypeError(
            "X is sparse, which is not supported: if its absent cells mean 0, pass X.toarray()"
        )
    if len(shape := getattr(X, "shape", ())) == 2:
        check_size(*shape)
    if frame := bridge.frame_columns(X):
        labels, cells, categories = frame
        found = Columns(_names(labels), [*cells], categories.keys(), categories)
        found = _unless_numbered(found, labels, wanted)
    elif columns := bridge.array_columns(X):
        found = Columns(None, columns)
    elif isinstance(X, Mapping):
        found = _from_mapping(X)
    else:
        found = _from_rows(X, wanted)
    return found if wanted is None or found.names is None else found.named(wanted)


def as_list(values: object, name: str, expected: str) -> Sequence[Any]:
    """A list, tuple, array or series as a sequence; anything else is refused by `name`."""
    if isinstance(values, (list, tuple)):
        return values
    if hasattr(values, "__array__") and not {"tolist", "to_list"} & set(dir(values)):
        values = values.__array__()
    values = bridge.plain(values)
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Collection):
        raise TypeError(f"{name} must be {expected}, not {type(values).__name__}")
    return values if isinstance(values, Sequence) else list(values)


def check_size(n_rows: int, n_columns: int) -> None:
    """Refuse a table that is empty or past the limit, before it is copied [columns.size]."""
    if not n_rows or not n_columns:
        raise ValueError(f"X has no {'columns' if n_rows else 'rows'}")
    if n_rows * n_columns > MAX_CELLS:
        raise ValueError(f"X has {n_rows:,} x {n_columns:,} cells; the limit is {MAX_CELLS:,}")


def _names(labels: Iterable[object]) -> list[str]:
    names = [str(label) for label in labels]
    if len(set(names)) < len(names):
        raise ValueError(f"X has two columns named {Counter(names).most_common(1)[0][0]!r}")
    return names


def _unless_numbered(found: Columns, labels: list[object], wanted: Sequence[str] | None) -> Columns:
    """The labels 0, 1, 2, ... are names only to a model that has such names [columns.names]."""
    if labels != list(range(len(labels))) or (wanted and all(map(str.isdecimal, wanted))):
        return found
    return found._replace(names=None, numbered=True)


def _from_mapping(X: Mapping[Label, object]) -> Columns:
    expected = "a list of values (a single row goes inside a list)"
    cells = [as_list(column, f"column {name!r} of X", expected) for name, column in X.items()]
    check_size(len(cells[0]) if cells else 1, len(cells))
    for name, column in zip(X, cells):
        if len(column) != len(cells[0]):
            raise ValueError(f"column {name!r} has {len(column)} values, not {len(cells[0])}")
    return Columns(_names(X), cells)


def _from_rows(X: object, wanted: Sequence[str] | None) -> Columns:
    rows = as_list(X, "X", "a list of rows")
    if not rows:
        raise ValueError("X has no rows")
    if fields := bridge.record_fields(X):
        return _from_plain_rows(rows)._replace(names=_names(fields))
    if isinstance(rows[0], Mapping):
        return _from_named_rows(rows, wanted)
    if (labels := bridge.row_labels(rows[0])) is None:
        return _from_plain_rows(rows)
    names = _names(labels)
    is_numbered = _unless_numbered(Columns(names, []), labels, wanted).numbered
    found = _from_named_rows(rows, None if is_numbered else wanted)
    return found._replace(names=None, numbered=True) if is_numbered else found


def _from_named_rows(given: Sequence[object], wanted: Sequence[str] | None) -> Columns:
    first = _by_label(given[0], 0)
    check_size(len(given), len(first))
    rows = [_by_label(row, i) for i, row in enumerate(given)]
    names = set(wanted or map(str, first))
    keys = [key for key in first if str(key) in names]
    needed = set(keys)
    for i, row in enumerate(rows):
        if odd := (needed - row.keys() if wanted else needed ^ row.keys()):
            key = min(odd, key=str)
            raise ValueError(f"column {key!r} is in only one of rows 0 and {i}; None marks a gap")
    return Columns(_names(keys), [[row[key] for row in rows] for key in keys])


def _by_label(row: object, i: int) -> Mapping[object, object]:
    if isinstance(row, Mapping):
        return row
    if (labels := bridge.row_labels(row)) is None:
        raise TypeError(f"row {i} of X has no names, but row 0 has")
    return dict(zip(labels, as_list(row, f"row {i} of X", "a list of values")))


def _from_plain_rows(given: Sequence[object]) -> Columns:
    if isinstance(bridge.plain(given[0]), str | int | float):
        raise ValueError(
            "X is a flat list. Reshape your data: one feature is [[1], [2]], one row is [[1, 2]]"
        )
    width = len(_plain_row(given[0], 0))
    check_size(len(given), width)
    rows = [
        row if type(row) is list or type(row) is tuple else _plain_row(row, i)
        for i, row in enumerate(given)
    ]
    for i, row in enumerate(rows):
        if len(row) != width:
            raise ValueError(f"row {i} of X has {len(row)} values, but row 0 has {width}")
    return Columns(None, [*transposed(rows)])


def _plain_row(row: object, i: int) -> Sequence[object]:
    if (labels := bridge.row_labels(row)) and labels != list(range(len(labels))):
        raise TypeError(f"row {i} of X has names, but row 0 has none")
    return as_list(row, f"row {i} of X", "a list of values")
