"""Where a character is, as (x, y)."""

from typing import Any

from .._data import paths

Position = tuple[float, float]


def position(character: Any, x_path: str | None = None, y_path: str | None = None) -> Position | None:
    """From the paths if it has them, else from its `get_position()`, else from its `x` and `y`. None if unknown."""
    if x_path and y_path and (found := _point(character, x_path, y_path)):
        return found
    locate = paths.field(character, "get_position")
    if not callable(locate):
        return _point(character, "x", "y")
    point = locate()
    return _point(point, "x", "y") or _point(point, "0", "1")


def _point(holder: Any, x_path: str, y_path: str) -> Position | None:
    x, y = paths.find(holder, x_path.split("/")), paths.find(holder, y_path.split("/"))
    return (x, y) if paths.is_number(x) and paths.is_number(y) else None
