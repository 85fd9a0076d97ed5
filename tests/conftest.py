import gc
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest
from hypothesis import HealthCheck, Phase, settings

import plainforest

pytest.register_assert_rewrite("tests.support")

# Seeded, so that a failure repeats. `--hypothesis-profile=deep` searches longer, at random.
common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, max_examples=40, **common)
settings.register_profile("deep", max_examples=1000, **common)
settings.register_profile("unshrunk", settings.get_profile("seeded"), phases=[Phase.generate])
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def interpreter_is_put_back():
    """mypy raises the recursion limit, which some tests need as usual, and slows the collector."""
    limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    yield
    sys.setrecursionlimit(limit)
    if gc.get_threshold() != thresholds:
        gc.set_threshold(*thresholds)
        gc.collect()
        gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--claims", help="a folder in which several runs share out the test files")


def pytest_configure(config):
    config.addinivalue_line("markers", "shares(name): files with a cached result, for one process")


def pytest_collection_finish():
    # Hypothesis draws on the constants of loaded modules. They must not depend on what has run.
    for module in walk_packages(plainforest.__path__, "plainforest."):
        import_module(module.name)
    gc.freeze()  # The collector need not search all this again and again.


def pytest_runtestloop(session):
    """With --claims, run each file that no other process has taken, so that all end together."""
    folder = session.config.getoption("--claims")
    if not folder or session.testsfailed or session.config.option.collectonly:
        return None  # pytest's own loop takes over.
    groups = {}
    for item in session.items:
        mark = item.get_closest_marker("shares")
        groups.setdefault(mark.args[0] if mark else item.path, []).append(item)
    for number, items in enumerate(groups.values()):
        try:
            Path(folder, str(number)).mkdir()  # Only one process can succeed.
        except FileExistsError:
            continue
        for item, following in zip(items, [*items[1:], None]):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            if reason := session.shouldfail or session.shouldstop:
                raise session.Failed(reason)
    return True
