"""Meeting numpy, pandas, polars and scikit-learn, importing none (spec/core/bridge.md).

Each library is reached only through an object of its own that the caller handed us.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar, cast

Wrap = Callable[..., Any]
Frame = tuple[list[object], list[list[object]], dict[int, list[object]]]
Results = TypeVar("Results")
Plain = Sequence[object] | Mapping[Any, object]  # Rows, or columns by name.
_OWN = {str, int, float, bool, type(None), list, tuple}


class ArrayLike(Protocol):
    def __array__(self) -> object: ...


def plain(value: Any) -> Any:
    """Python's own value for an array, series or scalar; None for pandas' missing markers."""
    kind = type(value)
    if kind in _OWN:
        return value
    if kind.__name__ in ("NAType", "NaTType"):
        return None
    if kind.__module__ == "numpy" and value.dtype.kind == "M":
        value = value.astype("datetime64[us]")  # Finer times would come back as whole numbers.
    for method in ("tolist", "to_list"):
        if hasattr(kind, method):
            return getattr(value, method)()
    return value


def frame_columns(X: Any) -> Frame | None:
    """A data frame's labels, its columns, and the categories of those that declare some."""
    if not (hasattr(X, "columns") and hasattr(X, "dtypes")):
        return None
    labels = [plain(label) for label in X.columns]
    columns = [plain(X.iloc[:, j] if hasattr(X, "iloc") else X[n]) for j, n in enumerate(labels)]
    categories = {}
    for j, dtype in enumerate(X.dtypes):
        if str(dtype) == "category":
            columns[j], categories[j] = _spelt(columns[j]), _spelt(plain(dtype.categories))
    return labels, columns, categories


def array_columns(X: Any) -> list[Sequence[object]] | None:
    """The columns of a 2-D numpy array, without making its rows first."""
    if type(X).__module__ != "numpy" or getattr(X, "ndim", 0) != 2 or record_fields(X):
        return None
    return list(plain(X.T))


def _spelt(cells: list[object]) -> list[object]:
    """`pandas.cut` makes categories that are intervals, which we keep as text."""
    return [str(cell) if hasattr(cell, "closed") else cell for cell in cells]


def record_fields(value: object) -> list[object] | None:
    """The names in a numpy record, or in an array of them."""
    return list(getattr(getattr(value, "dtype", None), "names", None) or ()) or None


def row_labels(row: object) -> list[object] | None:
    """The labels of a pandas or database row, a named tuple or a record; None if it has none."""
    if hasattr(row, "_fields"):
        return list(row._fields)
    return list(row.keys()) if hasattr(row, "keys") else record_fields(row)


def array_maker(X: Any) -> Wrap | None:
    """numpy's `array`, if `X` is an array or a frame."""
    if isinstance(X, list | tuple | Mapping) or not hasattr(X, "__array__"):
        return None
    try:
        # An array of X's own making guarantees that numpy is loaded. One cell is enough.
        (X[X.columns[0]].head(1) if len(getattr(X, "columns", ())) else X).__array__()
    except ImportError:  # polars runs without numpy.
        return None
    array: Wrap = sys.modules["numpy"].array
    return array


def like(X: object, results: Results) -> Results:
    """The results as they are, or as an array if `X` is one, or a frame [bridge.same-kind]."""
    array = array_maker(X)
    return cast(Results, array(results)) if array else results


def sklearn_tags(is_classifier: bool) -> object:
    """What scikit-learn's tools ask of an estimator. Only they call it, so it is loaded."""
    utils = sys.modules["sklearn.utils"]
    return utils.Tags(
        estimator_type="classifier" if is_classifier else "regressor",
        target_tags=utils.TargetTags(required=True),
        classifier_tags=utils.ClassifierTags() if is_classifier else None,
        regressor_tags=None if is_classifier else utils.RegressorTags(),
        input_tags=utils.InputTags(allow_nan=True, string=True),
    )
