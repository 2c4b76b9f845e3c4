"""Finds the value that a validation error is about.

jsonschema-rs gives the keys "1", "01" and "+1" all as the number 1, and leaves an empty key out of the path.
"""

import re
from collections.abc import Iterator
from typing import Any

from jsonschema_rs import ValidationError

from ..base.model import Steps

_NUMBER = re.compile(r"\+?0*([0-9]{1,20})")


class ErrorPaths:
    def __init__(self, root: Any) -> None:
        self._root = root
        self._numbered: dict[int, dict[int, list[str]]] = {}  # By the id of a mapping, its keys for each number.

    def of(self, error: ValidationError) -> list[Steps]:
        """The error's path as it is written. There are several where the same value is under both "1" and "01"."""
        found = list(self._follow(self._root, error.instance_path, ()))
        if len(found) > 1:
            found = [(path, value) for path, value in found if value == error.instance] or found
        return [path for path, _ in found]

    def _follow(self, value: Any, steps: list[str | int], path: Steps) -> Iterator[tuple[Steps, Any]]:
        if not steps:
            yield path, value
        else:
            for key in self._keys(value, steps[0]):
                yield from self._follow(value[key], steps[1:], (*path, key))
        if isinstance(value, dict) and "" in value:
            yield from self._follow(value[""], steps, (*path, ""))

    def _keys(self, value: Any, step: str | int) -> list[str] | list[int]:
        if isinstance(step, str):
            return [step] if isinstance(value, dict) and step in value else []
        if not isinstance(value, dict):
            return [step] if isinstance(value, list) and step < len(value) else []
        if id(value) not in self._numbered:
            numbered = self._numbered[id(value)] = {}
            for found in filter(None, map(_NUMBER.fullmatch, value)):
                numbered.setdefault(int(found[1]), []).append(found[0])
        return self._numbered[id(value)].get(step, [])
