"""Data that the pages load as scripts, such as the search index."""

import json
from typing import Any


def data_script(name: str, data: Any) -> str:
    """A script that sets `lootsmith.NAME`.

    Parsing JSON is quicker than parsing the same as code, and there `__proto__` is a key like any other.
    """
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    quoted = text.replace("\\", "\\\\").replace("'", "\\'")
    return f"lootsmith.{name} = JSON.parse('{quoted}');\n"
