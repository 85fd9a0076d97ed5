"""`python -m tests.benchmarks [GROUP ...] [--repeats N]`. It needs the peers extra."""

import argparse
import os
import platform

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Child processes get bytecode, as an install has.

from tests.benchmarks import features, fits, processes, tables

GROUPS = {
    "tuned-tables": tables.tuned,
    "unseen-tables": tables.unseen,
    "free-screen": tables.free_screen,
    "forests": fits.forests,
    "boosting": fits.boosting,
    "regularized": fits.regularized,
    "predict": fits.predict,
    "processes": processes.whole,
    "jobs": processes.jobs,
    "memory": processes.memory,
    "scaling": processes.scaling,
    "tuning": features.tuning,
    "features": features.library,
    "commands": features.commands,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    if unknown := set(args.groups) - set(GROUPS):
        parser.error(f"no such group: {unknown.pop()}")
    print(f"CPython {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("Times are medians. A ratio is ours over theirs: median (lowest to highest).")
    for name in args.groups or GROUPS:
        print(f"\n## {name}", flush=True)
        GROUPS[name](args.repeats)
