"""Checking and coding `y` and `sample_weight` (spec/core/targets.md)."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from plainforest.core.arithmetic import unit_of
from plainforest.core.bridge import plain
from plainforest.core.columns import as_list
from plainforest.core.schema import Column, kind_of, types_in

MAX_CLASSES = 1000
_PLAIN = {str, int, float, bool}


def one_per_row(values: object, name: str, n_rows: int) -> Sequence[Any]:
    """Python values, one for each row and none missing. A one-column table will do."""
    if values is None:
        raise ValueError("a model requires y to be passed, but the target y is None")
    cells = as_list(values, name, "a list with one value for each row")
    if len(cells) != n_rows:
        raise ValueError(f"X has {n_rows} rows, but {name} has {len(cells)} values")
    types = types_in(cells)
    if types <= {str, int, bool} or (types == {float} and not any(map(isnan, cells))):
        return cells
    if not types <= _PLAIN:
        cells = [plain(cell) for cell in cells]
        cells = [c[0] if isinstance(c, list | tuple) and len(c) == 1 else c for c in cells]
    for i, cell in enumerate(cells):
        if isinstance(cell, list | tuple | dict | set):
            raise ValueError(f"row {i} of {name} has several values; only one is supported")
        if cell is None or cell != cell:
            raise ValueError(f"row {i} of {name} is missing (None or NaN)")
    return cells


def numbers(values: object, name: str, n_rows: int) -> list[float]:
    """Finite doubles, one for each row [targets.numbers]."""
    return list(Column(name).encode(one_per_row(values, name, n_rows)))


def check_weights(sample_weight: object, n_rows: int) -> list[float]:
    """Weights of zero or more, not all zero, and safe to add up [targets.weights]."""
    return within_range(given_weights(sample_weight, n_rows))


def given_weights(sample_weight: object, n_rows: int) -> list[float]:
    if sample_weight is None:
        return [1.0] * n_rows
    weights = numbers(sample_weight, "sample_weight", n_rows)
    if min(weights) < 0:
        raise ValueError(f"row {weights.index(min(weights))} of sample_weight is negative")
    if not any(weights):
        raise ValueError("every sample_weight is zero, which leaves no rows")
    return weights


def within_range(weights: list[float]) -> list[float]:
    """Rescale weights whose largest is astronomical or vanishing; ratios are kept."""
    unit = unit_of(max(weights))
    edge = 2.0**99 if unit > 1 else 2.0**-99
    return weights if unit == 1 else [weight / unit * edge for weight in weights]


def check_labels(y: object, n_rows: int) -> Sequence[Any]:
    """Class labels of one kind, and not measurements [targets.labels]."""
    labels = one_per_row(y, "y", n_rows)
    kind = kind_of(labels[0])
    for label in dict.fromkeys(labels):
        if kind_of(label) != kind:
            raise ValueError(f"y mixes kinds of label: {labels[0]!r} and {label!r}")
        if kind == "number" and label % 1 != 0:
            raise ValueError(
                f"y looks continuous (row {labels.index(label)} is {label!r}): use a regressor,"
                " or give the classes whole numbers or names"
            )
    return labels


def code_labels(labels: Sequence[Any], weights: Sequence[float]) -> tuple[list[object], list[int]]:
    """The sorted classes that have weight, and each row's place among them [targets.classes]."""
    seen = dict.fromkeys(label for label, weight in zip(labels, weights) if weight)
    if len(seen) > MAX_CLASSES:
        raise ValueError(
            f"y has {len(seen):,} classes; the limit is {MAX_CLASSES:,}. Is it a number to regress?"
        )
    try:
        classes = sorted(seen)
    except TypeError:
        raise TypeError(f"labels such as {labels[0]!r} cannot be put in order") from None
    codes = {label: code for code, label in enumerate(classes)}
    return classes, [codes.get(label, 0) for label in labels]
