"""Data that the pages load as scripts, such as the search index."""

import json
from typing import Any


def data_script(name: str, data: Any) -> str:
    """A script that sets `lootsmith.NAME`.

    Parsing JSON is quicker than parsing the same as code, and there `__proto__` is a key like any other.
    """
    return f"lootsmith.{name} = JSON.parse('{_quoted(data)}');\n"


def script_text(text: str) -> str:
    """A text as it stands within one of the strings of such a script."""
    return _quoted(text)[1:-1]


def _quoted(data: Any) -> str:
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return text.replace("\\", "\\\\").replace("'", "\\'")
