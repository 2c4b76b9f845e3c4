"""Loads a build ready to play: its skills and class paths know what the project's variables mean."""

import os

from . import bundles
from .bundles import Content
from .frozen import FrozenDict


def load(build: str | os.PathLike[str] = "build", *, allow_errors: bool = False) -> Content:
    """Load a build folder, after checking its version and hashes. `allow_errors` accepts a `--keep-going` build."""
    content = bundles.load(build, allow_errors=allow_errors)
    for kind in ("skills", "classPaths"):
        for entry in content.get(kind, {}).values():
            if isinstance(entry, FrozenDict):
                entry.variables = content.variables  # So that `skills.create(entry, owner)` needs nothing more.
    return content
