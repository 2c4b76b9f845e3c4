"""Schemas of content as it is written, with parents and operators, and the settings that give them to VS Code.

A kind's own schema describes a finished entry, so an editor that used it would flag every abstract entry and `$mod`.
"""

import json
from collections.abc import Iterator
from typing import Any

from ...base.names import upper_first, words
from ...schema.kinds import Kind
from ...schema.shape import ANY, Schema, Shape
from ...schema.xsd import generate_xsd

SCHEMA_FOLDER = ".lootsmith"
_PATTERN = {"type": "string", "pattern": r"\{.+\}"}  # As a family writes {metal.weight}.


def editor_files(kinds: list[Kind]) -> Iterator[tuple[str, str]]:
    for kind in kinds:
        yield f"{SCHEMA_FOLDER}/{kind.name}.schema.json", json.dumps(tree_schema(kind), separators=(",", ":")) + "\n"
        yield f"{SCHEMA_FOLDER}/{kind.name}.xsd", generate_xsd(kind)
    extensions = {"recommendations": ["redhat.vscode-yaml", "redhat.vscode-xml"]}
    yield ".vscode/extensions.json", json.dumps(extensions, indent=2) + "\n"


def editor_settings(kinds: list[Kind]) -> dict[str, Any]:
    def globs(kind: Kind, *endings: str) -> list[str]:
        names = dict.fromkeys([kind.name, words(kind.name).replace(" ", "-")])
        return [f"**/content/{name}{below}.{end}" for name in names for below in ("", "/**/*") for end in endings]

    schemas = {f"./{SCHEMA_FOLDER}/{kind.name}.schema.json": kind for kind in kinds}
    return {
        "yaml.schemas": {url: globs(kind, "yaml", "yml") for url, kind in schemas.items()},
        "json.schemas": [{"url": url, "fileMatch": globs(kind, "json")} for url, kind in schemas.items()],
        "xml.fileAssociations": [
            {"pattern": f"**/{upper_first(kind.name)}.xml", "systemId": f"{SCHEMA_FOLDER}/{kind.name}.xsd"}
            for kind in kinds
        ],
    }


def tree_schema(kind: Kind) -> Schema:
    """The schema of a YAML or JSON file, in draft 7: the newest that every version of the YAML extension reads."""
    builder = _SchemaBuilder()
    entry = builder.value_schema(kind.written_shape)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"Lootsmith {words(kind.name)}",
        "type": ["object", "array", "null"],
        "additionalProperties": entry,
        "items": entry,
        "definitions": builder.definitions,
    }


class _SchemaBuilder:
    def __init__(self) -> None:
        self.definitions: Schema = {}
        self._names: dict[Shape, str] = {}

    def value_schema(self, shape: Shape) -> Schema:
        """The schema of a value that is not an operator, though any field inside it may be one."""
        if shape not in self._names:
            self._names[shape] = name = str(len(self._names))  # Named first, since a schema may contain itself.
            self.definitions[name] = self._forms(shape) if shape.types else {}
        return {"$ref": f"#/definitions/{self._names[shape]}"}

    def _forms(self, shape: Shape) -> Schema:
        forms: list[Schema] = []
        types = set(shape.types)
        if "object" in types:
            names = {name: name for name in shape.fields} | shape.aliases
            fields = {written: self._field_schema(shape.fields[name]) for written, name in names.items()}
            rest = self._field_schema(shape.rest) if shape.rest else not shape.closed or bool(shape.patterns)
            forms.append({"type": ["object", "null"], "properties": fields, "additionalProperties": rest})
        if "array" in types:
            forms.append({"type": "array", "items": self.value_schema(shape.members or ANY)})
        if shape.one_or_more or shape.shorthand:
            types.add("string")
        if shape.options:
            forms.append({"enum": list(dict.fromkeys([*shape.options, *shape.choices]))})
            types.discard("string")
        if "boolean" in types:
            forms.append({"type": "string", "pattern": "^([Yy]es|[Nn]o|[Oo]n|[Oo]ff)$"})
        if "string" in types:
            types.add("number")  # `name: 1984` is text.
        if scalars := sorted(types - {"object", "array"}):
            forms.append({"type": scalars})
        return {"anyOf": [*forms, *[_PATTERN] * shape.is_scalar]}

    def _field_schema(self, shape: Shape) -> Schema:
        value = self.value_schema(shape)
        operators: Schema = {
            "$replace": {"description": "Sets the value without merging.", "allOf": [value]},
            "$delete": {"description": "Takes the inherited field away.", "const": True},
        }
        if not shape.types.isdisjoint(("number", "integer")):
            operators["$mod"] = {"description": 'Adds a number, or "+20%".', "type": ["number", "string"]}
        if "array" in shape.types:
            member = self.value_schema(shape.members or ANY)
            operators |= {
                "$add": {"description": "Appends to the inherited list.", "anyOf": [value, member]},
                "$remove": {"description": "Takes out these members, or those with these ids."},
                "$each": {"description": "Merges this into every member.", "anyOf": [member, {"type": "object"}]},
                "$edit": {"description": "Merges each patch into the member with that id.", "type": "object"},
            }
        operator = {"type": "object", "properties": operators, "additionalProperties": False}
        return {"description": shape.description, "anyOf": [value, operator]}
