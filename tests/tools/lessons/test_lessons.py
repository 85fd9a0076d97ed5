import ast
import inspect
import re

import pytest

import plainforest as pf
from plainforest.tools.lessons.lessons import LESSONS, Lesson, lesson_source, run_lesson
from tests.tools.drawing.helpers import check_legible
from tests.tools.lessons.scripts import script

pytestmark = pytest.mark.shares("lessons")


def check_same_code(function, definitions, names):
    """The script has this very function, and each global name in it means the same there."""
    (own,) = ast.parse(inspect.getsource(function)).body
    assert ast.dump(definitions[function.__name__]) == ast.dump(own)
    used = {node.id for node in ast.walk(own) if isinstance(node, ast.Name)}
    for name in used & function.__globals__.keys():
        if name in definitions:
            check_same_code(function.__globals__[name], definitions, names)
        else:
            assert names[name] is function.__globals__[name]


@pytest.mark.parametrize("name", LESSONS)
def test_the_printed_script_repeats_the_lesson_with_public_names(name):
    """It makes the same call of the same code, and `script` lets no unseeded draw pass."""
    source, experiment, (names, files) = lesson_source(name), LESSONS[name].experiment, script(name)
    assert re.findall(r".*plainforest.*", source) == ["import plainforest as pf"]
    assert set(re.findall(r"\bpf\.(\w+)", source)) <= set(pf.__all__) and not re.search(
        r"\._[a-z]", source
    )
    definitions = {n.name: n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)}
    check_same_code(experiment, definitions, names)
    assert f"\ntable, findings, plot = {experiment.__name__}(Random(0))\n" in source
    assert files == {f"my-{name}.svg": names["plot"] + "\n"}
    check_legible(names["plot"])


def test_the_report_says_what_the_experiment_found(monkeypatch):

    def toss(rng):
        x = rng.random()
        return [["x"], [x]], {"It is high": x > 0.5}, None

    monkeypatch.setitem(LESSONS, "toss", Lesson(toss, "", ""))
    assert run_lesson("toss", 0)[0].endswith("0.844\n\n  yes  It is high.")
    assert run_lesson("toss", 1)[0].endswith("0.134\n\n  NO   It is high.")
