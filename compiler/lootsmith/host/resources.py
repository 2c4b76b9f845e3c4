"""Finds the data folders, which sit inside an installed package and beside `compiler` in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def resource(name: str) -> Path:
    """The `schemas`, `templates` or `kits` folder."""
    installed = PACKAGE / name
    return installed if installed.is_dir() else PACKAGE.parent.parent / name
