"""The difference between two records, and a record with such a difference applied. Nested records merge."""

from collections.abc import Mapping
from typing import Any


def difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """What `patched` needs in order to make `new` of `old`. None stands for a field that is gone."""
    patch: dict[str, Any] = dict.fromkeys(key for key in old if key not in new)
    for key, value in new.items():
        if key not in old or old[key] != value:
            is_nested = isinstance(old.get(key), Mapping) and isinstance(value, Mapping)
            patch[key] = difference(old[key], value) if is_nested else value
    return patch


def patched(old: Mapping[str, Any], patch: Mapping[str, Any]) -> dict[str, Any]:
    new = dict(old)
    for key, value in patch.items():
        if value is None and key in old:
            del new[key]
        elif isinstance(old.get(key), Mapping) and isinstance(value, Mapping):
            new[key] = patched(old[key], value)
        else:
            new[key] = value
    return new
