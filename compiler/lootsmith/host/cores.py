"""Shares independent tasks among the machine's cores.

Helpers are forks, so they need no copy of the game sent to them. They only compute: the parent does all the writing,
and a helper whose parent is killed ends at its next result.
"""

import os
import pickle
import selectors
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_HELPERS = 3  # Past this, the parent cannot take results in as fast as they are made.
_MOST_BATCHES = 256  # A batch is claimed by reading its number, one byte, from a pipe.


def spread(
    work: Callable[[T], R], tasks: Sequence[T], is_worth_it: bool, meanwhile: Callable[[], object] = lambda: None
) -> Iterator[tuple[T, R]]:
    """Each task with its result, in any order. `work` must change nothing that matters, and give what pickles.

    If helpers are started, the parent does `meanwhile` before it joins in.
    """
    helpers = _spare_cores() if is_worth_it and len(tasks) > 1 else 0
    if not helpers:
        yield from ((task, work(task)) for task in tasks)
        return
    batches = [tasks[start::_MOST_BATCHES] for start in range(min(len(tasks), _MOST_BATCHES))]
    left = set(range(len(batches)))
    done = _shared(lambda number: [work(task) for task in batches[number]], len(batches), helpers, meanwhile)
    for number, results in done:
        left.remove(number)
        yield from zip(batches[number], results, strict=True)
    # What a helper failed at is done again here, where its error can be raised.
    yield from ((task, work(task)) for number in sorted(left) for task in batches[number])


def _spare_cores() -> int:
    """None where forking is unsafe: on other systems, and in a process with threads."""
    if sys.platform == "linux":
        with suppress(OSError), os.scandir("/proc/self/task") as threads:
            if len(list(threads)) == 1:
                return min(len(os.sched_getaffinity(0)) - 1, _MOST_HELPERS)
    return 0


def _shared(
    work: Callable[[int], R], count: int, helpers: int, meanwhile: Callable[[], object]
) -> Iterator[tuple[int, R]]:
    tickets, issuing = os.pipe()
    os.write(issuing, bytes(range(count)))
    os.close(issuing)
    running: dict[BinaryIO, int] = {}
    try:
        with suppress(OSError):  # With no room for another process, those that started will do.
            for _ in range(helpers):
                _start(work, tickets, running)
        meanwhile()
        pipes = selectors.PollSelector()
        for pipe in running:
            pipes.register(pipe, selectors.EVENT_READ, pipe)
        while (ticket := os.read(tickets, 1)) or pipes.get_map():
            if ticket:
                yield ticket[0], work(ticket[0])
            while pipes.get_map() and (ready := pipes.select(0 if ticket else None)):
                pipe = ready[0][0].data
                try:
                    yield pickle.load(pipe)
                except (EOFError, pickle.UnpicklingError):
                    pipes.unregister(pipe)
    finally:
        os.close(tickets)
        for pipe, process in running.items():
            pipe.close()
            with suppress(ChildProcessError):  # A program that uses the library may reap children itself.
                os.waitpid(process, 0)


def _start(work: Callable[[int], object], tickets: int, running: dict[BinaryIO, int]) -> None:
    import fcntl

    reading, writing = os.pipe()
    results = os.fdopen(reading, "rb")
    with os.fdopen(writing, "wb") as sending:
        with suppress(OSError):
            fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 2**20)  # Room for a batch, so that a helper need not wait.
        if process := os.fork():
            running[results] = process
            return
        try:
            for pipe in (results, *running):
                pipe.close()
            while ticket := os.read(tickets, 1):
                sending.write(pickle.dumps((ticket[0], work(ticket[0])), pickle.HIGHEST_PROTOCOL))
                sending.flush()
        finally:
            os._exit(0)
