"""Lootsmith, a content compiler for games. docs/commands.md lists what is public.

The compiler is imported on first use, so that a game which imports `lootsmith.runtime` loads none of its libraries.
"""

from importlib import import_module

TYPE_CHECKING = False  # Importing typing would lengthen the start, when the program cannot yet catch Ctrl-C.

if TYPE_CHECKING:
    from .api import Problem, Result, build, check, rule
    from .base.errors import UsageError
    from .base.findings import Finding

__all__ = ["Finding", "Problem", "Result", "UsageError", "build", "check", "rule"]


def __getattr__(name: str) -> object:
    if name in __all__:
        return getattr(import_module(".api", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
