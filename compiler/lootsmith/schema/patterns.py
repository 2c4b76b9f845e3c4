"""Matches a schema's regular expressions with the validator's own engine.

Python's `re` has another syntax, and takes exponential time on a pattern as ordinary as `^([a-z]+_?)+$`.
"""

from collections.abc import Callable
from functools import lru_cache

import jsonschema_rs


@lru_cache(4096)
def pattern_matcher(pattern: str) -> Callable[[str], bool]:
    """A function that says whether a text has a match. Raises ValueError for a pattern that is not valid."""
    return jsonschema_rs.Draft202012Validator({"pattern": pattern}).is_valid
