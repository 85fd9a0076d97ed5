"""One function over many items, on processes or an executor (spec/estimators/parallel.md)."""

import os
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from plainforest.core.learner import Item, Result
from plainforest.estimators.progress import counted, listening

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.connection import Connection

LARGE = 50_000  # Cells of data from which processes are sure to pay.
# Seconds of remaining work from which they do on smaller data. A process that is not forked must
# first import the package.
WORTHWHILE = 0.2 if sys.platform == "linux" and sys.version_info < (3, 14) else 1.0
BATCHES = 8  # Tasks given to an executor, unless n_jobs says otherwise.
CPU_QUOTA = "/sys/fs/cgroup/cpu.max"  # A container's: microseconds allowed, and in what period.

_default_jobs: ContextVar[int | None] = ContextVar("default_jobs", default=None)


@contextmanager
def default_jobs(n_jobs: int | None) -> Iterator[None]:
    """What `n_jobs=None` means in the enclosed code. No estimator changes [parallel.default]."""
    token = _default_jobs.set(n_jobs)
    try:
        yield
    finally:
        _default_jobs.reset(token)


class Workers(NamedTuple):
    """A `map` that runs wherever is quickest [parallel.same-result]."""

    n_jobs: int | None
    executor: "Executor | None"
    cells: int  # The size of the data.

    def __call__(self, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        with closing(self._finished(function, items)) as finished:
            results = dict(counted(finished, len(items)))
        return [results[index] for index in range(len(items))]

    def _finished(
        self, function: Callable[[Item], Result], items: Sequence[Item]
    ) -> Generator[tuple[int, Result], None, None]:
        """Each result with its item's index, as it is ready."""
        if self.executor is not None:
            n_batches = self.n_jobs if self.n_jobs and self.n_jobs > 0 else BATCHES
            yield from _on_executor(function, items, min(len(items), n_batches), self.executor)
            return
        workers, started = _how_many_workers(self.n_jobs or _default_jobs.get()), perf_counter()
        for done, item in enumerate(items):
            useful, spent = len(items) - done, perf_counter() - started
            if self.cells < LARGE:  # The first item alone may mislead, for it fills the caches.
                is_timed = done > 1 or (done == 1 and spent > WORTHWHILE)
                remaining = spent / done * useful if is_timed else 0.0
                useful = min(useful, int(2 * remaining / WORTHWHILE))
            if (count := min(workers, useful)) > 1:
                if (yield from _on_processes(function, list(enumerate(items))[done:], count)):
                    return
                workers = 1  # None could start, so the work goes on here [parallel.fallback].
            yield done, function(item)


def _how_many_workers(n_jobs: int | None) -> int:
    if n_jobs is None or n_jobs == 1:
        return 1
    return min(n_jobs, 4 * usable_cores()) if n_jobs > 0 else usable_cores() + 1 + n_jobs


def usable_cores() -> int:
    """The cores that this process may run on, or its container's quota if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError), open(CPU_QUOTA) as file:  # With no quota it says "max".
        quota, period = map(int, file.read().split())
        return min(cores or 1, -(-quota // period))
    return cores or 1


def _batch(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [function(item) for item in items]


def _on_executor(
    function: Callable[[Item], Result], items: Sequence[Item], n_batches: int, executor: "Executor"
) -> Iterator[tuple[int, Result]]:
    """The function, and the data inside it, travels once for each batch [parallel.batches]."""
    with ExitStack() as cleanup:
        futures = []
        for first in range(n_batches):
            futures.append(executor.submit(partial(_batch, function, items[first::n_batches])))
            cleanup.callback(futures[-1].cancel)
        for first, future in enumerate(futures):
            yield from zip(range(first, len(items), n_batches), future.result())


def _on_processes(
    function: Callable[[Item], Result], tasks: list[tuple[int, Item]], workers: int
) -> Generator[tuple[int, Result], None, bool]:
    """Hand out tasks one at a time, and return whether processes could start at all.

    However this ends, no worker is left [parallel.clean-end]. The standard pools cannot stop a
    busy worker before Python 3.14, and need semaphores.
    """
    with ExitStack() as cleanup:
        try:
            import multiprocessing
            import pickle
            from multiprocessing.connection import wait

            job = pickle.dumps(function)
            pipes = []
            for _ in range(workers):
                ours, theirs = multiprocessing.Pipe()
                cleanup.enter_context(ours)
                with theirs:
                    process = multiprocessing.Process(target=_work, args=(theirs,), daemon=True)
                    process.start()
                cleanup.callback(process.join)
                cleanup.callback(process.kill)
                pipes.append(ours)
        except (ImportError, OSError, AssertionError, NotImplementedError):
            return False  # No processes here, or this one is a daemon and may have no children.
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise TypeError(f"n_jobs needs a learner that can be pickled: {error}") from None
        waiting = tasks[::-1]
        try:
            for pipe in pipes:
                pipe.send_bytes(job)  # After the start, so that a stillborn worker cannot block it.
                pipe.send(waiting.pop())
            while pipes:
                for ready in wait(pipes):
                    pipe = pipes[pipes.index(ready)]  # type: ignore[arg-type]
                    index, result, failure = pipe.recv()
                    if failure:
                        raise failure
                    if waiting:
                        pipe.send(waiting.pop())
                    else:
                        pipes.remove(pipe)
                    yield index, result
        except (EOFError, ConnectionError):
            raise ChildProcessError(
                "a worker process ended early: it was killed, ran out of memory, or the script"
                ' starts the fit outside `if __name__ == "__main__":`'
            ) from None
    return True


def _work(pipe: "Connection") -> None:
    import multiprocessing
    import signal
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=end_with_parent, daemon=True).start()
    function = pipe.recv()
    with listening(None), default_jobs(None):
        while True:
            index, item = pipe.recv()
            try:
                pipe.send((index, function(item), None))
            except Exception as error:
                pipe.send((index, None, error))
