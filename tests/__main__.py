"""`python -m tests [OPTION ...]` runs pytest once on each core. Each takes the next free file."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

PARTS = min(os.cpu_count() or 1, 8)


def run(part, claims):
    command = [sys.executable, "-m", "pytest", "-q", f"--claims={claims}"]
    command += ["-o", "console_output_style=classic", *sys.argv[1:]]  # No part reaches 100%.
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(f"Part {part} of {PARTS}\n{done.stdout}", flush=True)
    return done.returncode


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every child compiles the package again.
    print(f"Running the tests in {PARTS} parts. Each reports when it ends.", flush=True)
    with TemporaryDirectory() as claims, ThreadPoolExecutor(PARTS) as pool:
        statuses = set(pool.map(run, range(1, PARTS + 1), [claims] * PARTS))
    sys.exit(0 if statuses == {0} else 1)
