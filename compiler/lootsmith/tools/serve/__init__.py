"""`lootsmith serve`: watches the content, compiles it again on each save, and serves the result on loopback."""

import gc
from collections.abc import Callable
from threading import Thread

from ...driver import Run
from .preview import Preview
from .server import Server
from .watching import watch

_IDLE_TICKS = 25


def serve_preview(preview: Preview, port: int, announce: Callable[[str], None], report: Callable[[Run], None]) -> None:
    """Run until interrupted."""
    with Server(preview, port) as server:
        changes = watch(preview.folders, preview.is_affected_by)
        next(changes)  # The watch starts here, so a save during the first compile is not missed.
        report(preview.refresh())
        Thread(target=server.serve_forever, daemon=True).start()
        announce(server.address)
        idle_ticks = 0
        for has_changed_content in changes:
            has_changed = has_changed_content or preview.has_changed_plugin()
            idle_ticks = 0 if has_changed else idle_ticks + 1
            if has_changed:
                report(preview.refresh())
            elif idle_ticks == _IDLE_TICKS:
                gc.collect()  # It walks the whole game, so it waits until nobody is waiting for a page.
