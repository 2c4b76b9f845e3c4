"""The game rules. Standard library and relative imports only: a build copies this folder beside the bundles."""

from .bundles import BundleError, Content, load
from .errors import LootsmithError

__all__ = ["BundleError", "Content", "LootsmithError", "load"]
