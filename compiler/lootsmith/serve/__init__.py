"""`lootsmith serve`: watches the content, compiles it again on each save, and serves the result on loopback."""

import gc
from collections.abc import Callable
from pathlib import Path
from threading import Thread

import watchfiles

from ..api import Result
from .preview import Preview
from .server import Server

_TICK_MILLISECONDS = 200
_IDLE_TICKS = 25


def serve(preview: Preview, port: int, announce: Callable[[str], None], report: Callable[[Result], None]) -> None:
    """Run until interrupted."""
    with Server(preview, port) as server:
        saves = watchfiles.watch(
            *preview.folders,
            watch_filter=lambda _change, path: preview.is_affected_by(Path(path)),
            step=15,
            rust_timeout=_TICK_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        next(saves)  # The watch starts here, so a save during the first compile is not missed.
        report(preview.refresh())
        Thread(target=server.serve_forever, daemon=True).start()
        announce(server.address)
        idle = 0
        for changes in saves:
            idle = 0 if changes else idle + 1
            if changes:
                report(preview.refresh())
            elif idle == _IDLE_TICKS:
                gc.collect()  # It walks the whole game, so it waits until nobody is waiting for a page.
