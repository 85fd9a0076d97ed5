"""Summing for every question of every few-valued feature at once (spec/trees/screen/lanes.md).

A row becomes one long integer with a 32-bit lane for each question, which is 1 if the row goes
left. Multiply each row by its term, add the rows up, and every lane holds its left side's sum.
"""

from collections.abc import Sequence
from struct import Struct, pack

from plainforest.core.table import Table
from plainforest.trees.split import every_question

FEW = 32  # The most questions that a feature with lanes may have.
FEWEST = 3  # With fewer such features than this, sweeping them is as quick as rounding the rows.
MOST_LANES = 20_000_000  # For all the rows together, at a little over four bytes each.
HALF = 2**31  # Added to every lane before it is read, so that a negative sum borrows nothing.


class Lanes:
    def __init__(self, table: Table) -> None:
        n_rows, self.count, columns = len(table.X), 0, []
        self.readers: dict[int, Struct] = {}  # For each feature that has lanes.
        self.widths: dict[int, int] = {}
        for feature, ranks in enumerate(table.ranks):
            if len(table.values[feature]) > FEW:
                continue
            examples = dict(zip(ranks, range(n_rows)))  # A row for each value.
            questions = list(every_question(table, [*examples.values()], [feature]))
            if len(examples) == 1 or len(questions) > FEW:
                continue
            if (self.count + len(questions)) * n_rows > MOST_LANES:
                continue
            column, layout = table.columns[feature], f"<{len(questions)}I"
            answers = {
                rank: pack(layout, *[question.goes_left(column[i]) for question in questions])
                for rank, i in examples.items()
            }
            columns.append(map(answers.__getitem__, ranks))
            self.readers[feature] = Struct(f"<{4 * self.count}x{len(questions)}i")
            self.widths[feature] = len(questions)
            self.count += len(questions)
        self.rows = [int.from_bytes(b"".join(parts), "little") for parts in zip(*columns)]
        self.rows = self.rows or [0] * n_rows
        self.total = sum(self.rows)  # How many of the table's rows each question sends left.
        self.halves = int.from_bytes(pack("<I", HALF) * self.count, "little")

    def are_worth_adding(self, features: Sequence[int]) -> bool:
        """A sum pays for every lane, even if a forest's node searches only a few features."""
        served = sum(feature in self.readers for feature in features)
        return served >= FEWEST and self.count <= 2 * FEW * served

    def as_bytes(self, total: int) -> bytes:
        """Each lane as a signed number."""
        return ((total + self.halves) ^ self.halves).to_bytes(4 * self.count, "little")
