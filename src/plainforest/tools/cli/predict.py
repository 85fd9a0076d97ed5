"""`plainforest predict`: a saved model's predictions, as CSV."""

import argparse
import csv
import io
import re
import sys
from collections.abc import Sequence

from plainforest.core.learner import Output, as_probabilities
from plainforest.core.schema import Row
from plainforest.estimators.estimator import BATCH, Estimator
from plainforest.estimators.parallel import Workers
from plainforest.estimators.parameters import checked, number
from plainforest.estimators.predictors import Classifier
from plainforest.tools.cli import models, options
from plainforest.tools.models.model_file import load
from plainforest.tools.output.atomic import write_bytes
from plainforest.tools.output.destination import PREDICTIONS, check_output
from plainforest.tools.output.text import printable
from plainforest.tools.tables.numerals import plain_numbers

MANY_ROWS = 50_000  # From here on, it pays to send the model to other processes.
_REPORTED = ("warning:", "skipped")  # The notes that the user must see.
_PROBABILITY = number("a probability from 0 to 1, such as 0.2", lambda v: 0 <= v <= 1)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s MODEL FILE [--proba] [--keep COL] [-o FILE] [options]"
    add = parser.add_argument
    add("model", metavar="MODEL", help="a file that `fit -o` or `convert` saved")
    add("file", metavar="FILE", help="a CSV file, or - for standard input")
    add("-o", "--output", metavar="FILE", help="write this file, and not standard output")
    add("--proba", action="store_true", help="add each class's probability")
    add(
        "--threshold",
        metavar="[CLASS=]P",
        help="of two classes, predict this one (default: the second) from this probability up",
    )
    add("--keep", action="append", default=[], metavar="COL,COL", help="copy these columns, as IDs")
    add("--drop", action="append", metavar="COL,COL", help="ignore these columns")
    add("--n-jobs", default="-1", metavar="N", help="processes (default: -1, one for each core)")
    options.add_format_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.output is not None:
        check_output(args.output, PREDICTIONS, args.file)
    model, n_jobs = load(args.model), models.take_n_jobs(args)
    if args.proba and not model.is_classifier:
        raise ValueError("--proba needs a classifier, and this model predicts a number")
    cut = None if args.threshold is None else _threshold(args.threshold, model)
    dataset = options.read_for(model, args.file, args, keep=args.keep)
    outputs = _outputs(model, model.coded(dataset.columns), n_jobs)

    # In a file, or beside other columns, a prediction must not pass for the truth.
    name = f"predicted_{dataset.target}" if args.keep or args.output else dataset.target
    columns: list[tuple[str, Sequence[object]]] = [*dataset.kept]
    if isinstance(model, Classifier):
        classes, shares = model.classes_, as_probabilities(outputs)
        labels = model.labels_for(shares)
        if cut:
            place, least = cut
            labels = [classes[place if row[place] >= least else 1 - place] for row in shares]
            _say(f"predicting {classes[place]} where p({classes[place]}) is at least {least}")
        columns.append((name, labels))
        columns += zip((f"p({label})" for label in classes), zip(*shares) if args.proba else ())
    else:
        columns.append((name, outputs))
    for note in dataset.notes:
        if note.startswith(_REPORTED):
            _say(note)
    _write(columns, args.output)
    return 0


def _threshold(text: str, model: Estimator) -> tuple[int, float]:
    """The place of the class that it is for, and the probability."""
    names = [str(label) for label in model.class_labels_ or ()]
    if len(names) != 2:
        has = f"has {len(names):,}" if names else "predicts a number"
        raise ValueError(f"--threshold needs two classes, and this model {has}")
    name, is_named, value = (part.strip() for part in text.rpartition("="))
    if is_named and name not in names:
        raise ValueError(f"--threshold names {name!r}; the classes are {names[0]} and {names[1]}")
    least = checked("--threshold", models.value_of(value), _PROBABILITY)
    return names.index(name) if is_named else 1, least


def _outputs(model: Estimator, X: Sequence[Row], n_jobs: int) -> list[Output]:
    batches = [X[start : start + BATCH] for start in range(0, len(X), BATCH)]
    run = Workers(n_jobs if len(X) >= MANY_ROWS else 1, None, 0)
    return [output for found in run(model.model_.predict, batches) for output in found]


def _say(note: str) -> None:
    print(f"plainforest: {printable(note)}", file=sys.stderr)


def _write(columns: Sequence[tuple[str, Sequence[object]]], path: str | None) -> None:
    stream = sys.stdout if path is None else io.StringIO()
    on_terminal = stream.isatty()
    if isinstance(stream, io.TextIOWrapper) and not on_terminal:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    rows = zip(*((name, *values) for name, values in columns))
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerows([_cell(value, on_terminal) for value in row] for row in rows)
    if isinstance(stream, io.StringIO) and path is not None:
        write_bytes(path, stream.getvalue().encode(errors="backslashreplace"))


def _cell(value: object, on_terminal: bool) -> object:
    """Text that a spreadsheet would run gets an apostrophe first."""
    if not isinstance(value, str):
        return value
    if not plain_numbers([value], "point"):
        # Where the list separator is a semicolon or a tab, a cell begins after each of those too.
        value = re.sub(
            r"(^|[;\t\r\n])(?=[^\S\t\r\n]*\"?[-+=@\uff0b\uff0d\uff1d\uff20])", r"\1'", value
        )
    return printable(value) if on_terminal else value.replace("\r", "\n")
