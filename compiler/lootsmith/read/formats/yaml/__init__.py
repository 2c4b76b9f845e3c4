"""The YAML format."""

from .. import Format
from .reader import parse_yaml

FORMAT = Format(
    "YAML",
    (".yaml", ".yml"),
    parse_yaml,
    list_hint="Start each member of the list with a dash, or put them between [ and ].",
)
