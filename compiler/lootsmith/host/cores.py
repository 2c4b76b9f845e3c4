"""Runs independent tasks in parallel, on the machine's cores.

Workers are forks, so they need no copy of the game sent to them. They only compute: the parent does all the writing,
and a worker whose parent is killed ends at its next result.
"""

import os
import pickle
import selectors
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MAX_WORKERS = 3  # Past this, the parent cannot take results in as fast as they are made.
_MAX_BATCHES = 256  # A batch is claimed by reading its number, one byte, from a pipe.


def parallel_map(
    work: Callable[[T], R], tasks: Sequence[T], is_large: bool, jobs: int | None = None
) -> Iterator[tuple[T, R]]:
    """Yield each task with its result, in any order. `work` must have no side effects and a picklable result.

    Workers are started only if `is_large`. The parent takes tasks too, and counts as one of the `jobs`.
    """
    workers = _spare_cores(_MAX_WORKERS if jobs is None else jobs - 1) if is_large and len(tasks) > 1 else 0
    if not workers:
        yield from ((task, work(task)) for task in tasks)
        return
    batches = [tasks[start::_MAX_BATCHES] for start in range(min(len(tasks), _MAX_BATCHES))]
    unfinished = set(range(len(batches)))
    done = _run_batches(lambda number: [work(task) for task in batches[number]], len(batches), workers)
    for number, results in done:
        unfinished.remove(number)
        yield from zip(batches[number], results, strict=True)
    # A batch that a worker did not finish is run again here, where its error can be raised.
    yield from ((task, work(task)) for number in sorted(unfinished) for task in batches[number])


def _spare_cores(most: int) -> int:
    """How many workers to start. It is 0 where forking is unsafe: outside Linux, and in a process with threads."""
    if sys.platform == "linux":
        with suppress(OSError), os.scandir("/proc/self/task") as threads:
            if len(list(threads)) == 1:
                return min(len(os.sched_getaffinity(0)) - 1, most)
    return 0


def _run_batches(work: Callable[[int], R], count: int, workers: int) -> Iterator[tuple[int, R]]:
    """Yield the number and result of each batch that the parent or a worker finishes."""
    queue, queue_writer = os.pipe()
    os.write(queue_writer, bytes(range(count)))
    os.close(queue_writer)
    running: dict[BinaryIO, int] = {}
    try:
        with suppress(OSError):  # If the system refuses another process, go on with those that started.
            for _ in range(workers):
                _start_worker(work, queue, running)
        pipes = selectors.PollSelector()
        for pipe in running:
            pipes.register(pipe, selectors.EVENT_READ, pipe)
        while (claimed := os.read(queue, 1)) or pipes.get_map():
            if claimed:
                yield claimed[0], work(claimed[0])
            while pipes.get_map() and (ready := pipes.select(0 if claimed else None)):
                pipe = ready[0][0].data
                try:
                    yield pickle.load(pipe)
                except (EOFError, pickle.UnpicklingError):
                    pipes.unregister(pipe)
    finally:
        os.close(queue)
        for pipe, process in running.items():
            pipe.close()
            with suppress(ChildProcessError, ProcessLookupError):  # A program may reap its children itself.
                if not os.waitpid(process, os.WNOHANG)[0]:
                    os.kill(process, signal.SIGKILL)  # After Ctrl-C, its batch is of no use.
                    os.waitpid(process, 0)


def _start_worker(work: Callable[[int], object], queue: int, running: dict[BinaryIO, int]) -> None:
    import fcntl

    read_end, write_end = os.pipe()
    results = os.fdopen(read_end, "rb")
    with os.fdopen(write_end, "wb") as sender:
        with suppress(OSError):
            fcntl.fcntl(write_end, fcntl.F_SETPIPE_SZ, 2**20)  # Room for a batch, so that a worker need not wait.
        if process := os.fork():
            running[results] = process
            return
        try:
            for pipe in (results, *running):
                pipe.close()
            while claimed := os.read(queue, 1):
                sender.write(pickle.dumps((claimed[0], work(claimed[0])), pickle.HIGHEST_PROTOCOL))
                sender.flush()
        finally:
            os._exit(0)
