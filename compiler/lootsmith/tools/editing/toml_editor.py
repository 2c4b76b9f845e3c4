"""Edits the strings of the project file."""

import json

from ...base.model import Span
from .editor import Edit, Editor


class TomlEditor(Editor):
    def replace_scalar(self, span: Span, old: str, new: str) -> list[Edit]:
        is_literal = self.text[span[0]] == "'" and "'" not in new and new.isprintable()
        return [Edit(*span, f"'{new}'" if is_literal else json.dumps(new, ensure_ascii=False))]
