"""`lootsmith rename`: changes an id and every mention of it, and proves by compiling that nothing else changes."""

from .planning import Plan, plan_rename
from .summary import describe

__all__ = ["Plan", "describe", "plan_rename"]
