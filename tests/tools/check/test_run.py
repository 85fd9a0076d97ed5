from collections import defaultdict

from plainforest.tools.check.memo import Memo
from plainforest.tools.check.probe import Scope
from plainforest.tools.check.run import Run
from tests.tools.check.asking import R, probe


def test_the_runs_take_every_path_through_the_ties_once():
    seen, picks = [], []
    while picks is not None:
        run = Run(Scope("tree", R), probe([0], [0]), frozenset(), picks)
        first = run.choose("ab")
        seen.append(first + run.choose("xyz" if first == "a" else "w"))
        picks = run.next_picks()
    assert seen == ["ax", "ay", "az", "bw"]


def test_a_parameter_that_was_sent_beats_one_that_may_be_hidden():
    run = Run(Scope("tree", R), probe([0], [0], gamma=3), frozenset({"gamma=1", "max_depth=2"}))
    assert [run.number(name, 9) for name in ("gamma", "max_depth", "reg_lambda")] == [3, 2, 9]


def test_a_recalled_step_is_not_done_again_but_its_ways_still_count_as_asked():
    steps, done = defaultdict(Memo), []

    def step(*ways):
        run = Run(Scope("tree", R), probe([0], [0]), frozenset(ways), steps=steps)
        run.uses("floor")
        return run.recall("key", lambda: done.append(ways) or run.uses("deep")), list(run.asked)

    found = [step(), step("floor"), step("deep")]
    assert found == [(is_deep, ["floor", "deep"]) for is_deep in (False, False, True)]
    assert done == [(), ("deep",)]
