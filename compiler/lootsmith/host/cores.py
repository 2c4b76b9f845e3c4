"""Runs independent tasks on several cores, in a pool of worker processes.

Where it is safe, workers are forks, which start at once with the whole game in memory. Elsewhere they are spawned and
sent a copy of the work. They end when the parent does.
"""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

T = TypeVar("T")
R = TypeVar("R")

_USUAL_MOST = 6  # Past this, the parent cannot take results in as fast as they are made.
_MOST = 61  # All that a pool can have on Windows.
_BATCHES = 100  # Tasks are sent in about this many batches,
_LARGEST_BATCH = 50  # or more where there are very many.
_BATCHES_AHEAD = 64  # Results wait in memory until those before them are done.
_TRIAL_SECONDS = 0.05
_SECONDS_WORTH_SPAWNING = 1.0
_WORKER_NAME = "Lootsmith worker"

_jobs: ContextVar[int | None] = ContextVar("jobs", default=None)
_work: Callable[[slice], list[Any]]  # In a worker.


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _USUAL_MOST)


def is_worker() -> bool:
    """True from its start, while a spawned worker is still importing the main module."""
    import multiprocessing

    return multiprocessing.current_process().name == _WORKER_NAME


@contextmanager
def using_jobs(jobs: int | None) -> Iterator[None]:
    """Set the number of workers for this block. With None, it stays as it is.

    Until one is set, no worker is spawned, since that runs the main module again and a program may not guard it.
    """
    token = _jobs.set(jobs or _jobs.get())
    try:
        yield
    finally:
        _jobs.reset(token)


def parallel_map(
    work: Callable[[T], R], tasks: Sequence[T], is_large: bool, jobs: int | None = None
) -> Iterator[tuple[T, R]]:
    """Yield each task with its result, in order. Workers are started only if `is_large`.

    `work` must be safe to do twice. It may be a closure, but all that it holds and gives must be picklable.
    """
    can_fork = is_large and _can_fork()
    jobs = min(jobs or _jobs.get() or (usual_jobs() if can_fork else 1), _MOST) if is_large else 1
    done, start = 0, time.monotonic()
    while done < len(tasks):
        left, spent = len(tasks) - done, time.monotonic() - start
        is_slow = done > 0 and spent > _TRIAL_SECONDS and spent / done * left > _SECONDS_WORTH_SPAWNING
        if min(jobs, left) > 1 and (can_fork or is_slow):
            for result in _in_workers(work, tasks[done:], min(jobs, left), can_fork):
                yield tasks[done], result
                done += 1
            jobs = 1  # What the workers failed to do is done here, where an error in the work can be raised.
        else:
            yield tasks[done], work(tasks[done])
            done += 1


def _can_fork() -> bool:
    """Forking is unsafe outside Linux, and in a process with threads."""
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    return False


def _in_workers(work: Callable[[T], R], tasks: Sequence[T], jobs: int, can_fork: bool) -> Iterator[R]:
    """Yield the results in order, and stop early if a task fails, a worker dies, or the system has none to give."""
    size = max(1, min(len(tasks) // _BATCHES, _LARGEST_BATCH))
    sent: deque[Future[list[R]]] = deque()
    with suppress(Exception), _pool(lambda batch: [work(task) for task in tasks[batch]], jobs, can_fork) as pool:
        for start in range(0, len(tasks), size):
            sent.append(pool.submit(_run_batch, slice(start, start + size)))
            while sent and (len(sent) > _BATCHES_AHEAD or sent[0].done()):
                yield from sent.popleft().result()
        while sent:
            yield from sent.popleft().result()


@contextmanager
def _pool(work: Callable[[slice], list[Any]], jobs: int, can_fork: bool) -> Iterator["ProcessPoolExecutor"]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context: Any = copy(multiprocessing.get_context("fork" if can_fork else "spawn"))
    context.Process = partial(context.Process, name=_WORKER_NAME)
    given: Any = work
    if not can_fork:
        import cloudpickle

        # In shared memory, since a long argument would hold this process up until each worker had read it.
        data = cloudpickle.dumps(work)
        given = context.RawArray("c", len(data))
        given.raw = data
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (given,))
    try:
        yield pool
    except BaseException as error:
        # After Ctrl-C, the batches under way are of no use. After an error, they must end before they are done again.
        pool.shutdown(wait=isinstance(error, Exception), cancel_futures=True)
        raise
    pool.shutdown()


def _start_worker(given: Any) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl-C too, and it alone reports it.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()
    _jobs.set(1)
    _work = given if callable(given) else pickle.loads(given.raw)


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_batch(batch: slice) -> list[Any]:
    return _work(batch)
