"""Each lesson is run once for all the tests, as the script that it prints."""

import random
import runpy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from plainforest.core import generator
from plainforest.tools.lessons.lessons import lesson_source


@cache
def script(name):
    """The script's global names, and the files that it wrote. Any unseeded draw fails it."""
    seed, state = random.Random.seed, random.getstate()

    def seeded(self, number=None):
        assert number is not None, "a generator has no seed"
        seed(self, number)

    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(random.Random, "seed", seeded)
        patch.setattr(generator, "os", None)  # A model with no seed asks it for one.
        lesson_source(name).save("script.py")
        names = runpy.run_path("script.py")
        files = {path.name: path.read_text("utf-8") for path in Path().glob("*.svg")}
    assert random.getstate() == state, "the shared generator was used"
    return names, files


def lesson(name):
    """A lesson's table as dicts, its verdicts and its plot."""
    names, _ = script(name)
    header, *rows = names["table"]
    return [dict(zip(header, row)) for row in rows], list(names["findings"].values()), names["plot"]
