"""Shows progress on standard error, unless the run is short."""

import sys
import time
from collections.abc import Callable
from typing import Any, Self

_BAR_AFTER = 1.0  # Seconds.
_LINE_EVERY = 5.0


class ProgressDisplay:
    """A bar on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._due = time.monotonic() + (_BAR_AFTER if self._on_terminal else _LINE_EVERY)
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._bar:
            self._bar.stop()

    def __call__(self, stage: str, steps: int) -> Callable[[], None]:
        done = 0

        def tick() -> None:
            nonlocal done
            done += 1
            if time.monotonic() >= self._due:
                self._show(stage, min(done, steps), steps)

        return tick

    def _show(self, stage: str, done: int, steps: int) -> None:
        if not (self._on_terminal and steps):
            print(f"{stage}: {done:,} of {steps:,}" if steps else stage, file=sys.stderr)
            self._due = time.monotonic() + _LINE_EVERY
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
            self._bar.add_task(stage)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=stage, completed=done, total=steps, refresh=True)
        self._due = time.monotonic() + 0.1
