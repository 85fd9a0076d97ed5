from itertools import combinations

from plainforest.tools.check.memo import Memo


def work(ways):
    """It asks for "b" or for "c", as "a" decides, and never for "d"."""
    asked = ["a", "b" if "a" in ways else "c"]
    return [way for way in asked if way in ways], asked


def test_work_is_done_once_for_each_path_through_its_questions():
    known, runs = Memo(), 0
    for ways in (
        frozenset(some) for size in (2, 0, 4, 1, 3) for some in combinations("abcd", size)
    ):
        result, asked = work(ways)
        if (memo := known.under(ways)).result is None:
            memo.keep(result, ways, asked)
            runs += 1
        assert known.under(ways).result == result
    assert runs == 4
