"""Schemas of content as it is written, with parents and operators, and the settings that give them to VS Code.

A kind's own schema describes a finished entry, so an editor that used it would flag every abstract entry and `$mod`.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...base.names import upper_first, words
from ...project.settings import Project
from ...read.discovery import ContentFile, find_files
from ...read.formats import all_formats
from ...runtime._core.durations import TIME_PATTERN
from ...schema.drafts import Schema
from ...schema.kinds import Kind
from ...schema.shape import ANY, TEXT, Shape
from ...schema.xsd import generate_xsd

SCHEMA_FOLDER = ".lootsmith"
_PATTERN = {"type": "string", "pattern": r"\{.+\}"}  # As a family writes {metal.weight}.


def editor_files(kinds: list[Kind]) -> Iterator[tuple[str, str]]:
    for kind in kinds:
        yield f"{SCHEMA_FOLDER}/{kind.name}.schema.json", json.dumps(tree_schema(kind), separators=(",", ":")) + "\n"
        yield f"{SCHEMA_FOLDER}/{kind.name}.xsd", generate_xsd(kind)
    extensions = {"recommendations": ["redhat.vscode-yaml", "redhat.vscode-xml"]}
    yield ".vscode/extensions.json", json.dumps(extensions, indent=2) + "\n"


def editor_settings(project: Project) -> dict[str, Any]:
    files: dict[str, list[ContentFile]] = {}
    for file in find_files(project, []):
        if file.kind and not file.convention:
            files.setdefault(file.kind, []).append(file)

    def globs(kind: str, format_name: str) -> list[str]:
        """An editor's globs heed letter case, so they list the usual spellings, and then each file that those miss."""
        endings = next(each.suffixes for each in all_formats() if each.name == format_name)
        spaced = words(kind)
        names = dict.fromkeys([kind, upper_first(kind), spaced.replace(" ", "-"), spaced.replace(" ", "_")])
        usual = [f"{name}{below}{ending}" for name in names for below in ("", "/**/*") for ending in endings]
        others = [
            file.name
            for file in files.get(kind, ())
            if file.format.name == format_name
            and not (file.name.endswith(endings) and file.name.removesuffix(file.path.suffix).split("/")[0] in names)
        ]
        return [f"**/content/{glob}" for glob in usual + others]

    schemas = {f"./{SCHEMA_FOLDER}/{kind}.schema.json": kind for kind in project.kinds}
    return {
        "yaml.schemas": {url: globs(kind, "YAML") for url, kind in schemas.items()},
        "json.schemas": [{"url": url, "fileMatch": globs(kind, "JSON")} for url, kind in schemas.items()],
        "xml.fileAssociations": [
            {
                "pattern": glob,
                "systemId": f"content/{kind.own_xsd.name}" if kind.own_xsd else f"{SCHEMA_FOLDER}/{name}.xsd",
            }
            for name, kind in project.kinds.items()
            for glob in globs(name, "XML")
        ],
    }


def tree_schema(kind: Kind) -> Schema:
    """The schema of a YAML or JSON file, in draft 7: the newest that every version of the YAML extension reads."""
    builder = _SchemaBuilder()
    entry = builder.entry_schema(kind)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"Lootsmith {words(kind.name)}",
        "allowComments": True,  # These two are VS Code's own keywords.
        "allowTrailingCommas": True,
        "type": ["object", "array", "null"],
        # With an `id` at its top, the file is one entry.
        "if": {"type": "object", "required": ["id"], "properties": {"id": {"type": ["string", "number"]}}},
        "then": entry,
        "else": {"properties": {"$schema": {"type": "string"}}, "additionalProperties": entry, "items": entry},
        "definitions": builder.definitions,
    }


class _SchemaBuilder:
    def __init__(self) -> None:
        self.definitions: Schema = {}
        self._names: dict[Shape, str] = {}

    def entry_schema(self, kind: Kind) -> Schema:
        """An entry's own `$schema` is no field of it, and `closed` in the project file closes it as a schema can."""
        shape = kind.written_shape
        shape = replace(shape, fields=shape.fields | {"$schema": TEXT}, closed=shape.closed or kind.closed)
        return self.value_schema(shape)

    def value_schema(self, shape: Shape) -> Schema:
        """The schema of a value that is not an operator, though any field inside it may be one."""
        if shape not in self._names:
            self._names[shape] = name = str(len(self._names))  # Named first, since a schema may contain itself.
            self.definitions[name] = self._forms(shape) if shape.types and not shape.is_loose else {}
        return {"$ref": f"#/definitions/{self._names[shape]}"}

    def _forms(self, shape: Shape) -> Schema:
        forms: list[Schema] = []
        types = set(shape.types)
        if "object" in types:
            names = {name: name for name in shape.fields} | shape.aliases
            fields = {written: self._field_schema(shape.fields[name]) for written, name in names.items()}
            is_open = not shape.closed or bool(shape.patterns or shape.narrow)
            rest = self._field_schema(shape.rest) if shape.rest and not (shape.patterns or shape.narrow) else is_open
            forms.append({"type": ["object", "null"], "properties": fields, "additionalProperties": rest})
        if "array" in types:
            *first, further = [self.value_schema(each) for each in shape.positions or [shape.members or ANY]]
            members = {"items": first, "additionalItems": further} if first else {"items": further}
            forms.append({"type": ["array", "null"], **members})
        if shape.one_or_more and shape.members and not shape.members.is_scalar:
            forms.append(self.value_schema(shape.members))
        if shape.one_or_more or shape.shorthand:
            types.add("string")
        if shape.options:
            forms.append({"enum": [*{json.dumps(each): each for each in (*shape.options, *shape.choices)}.values()]})
            types -= {"string"} if shape.only_options else set()
        if "boolean" in types:
            forms.append({"type": "string", "pattern": "^([Yy]es|[Nn]o|[Oo]n|[Oo]ff)$"})
        if shape.unit:
            forms.append({"type": "string", "pattern": f"^{TIME_PATTERN}$"})
        if "string" in types:
            types |= {"number", "boolean"}  # `name: 1984` and `name: true` are text.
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
            operators["$calc"] = {"description": "A formula of fields and constants.", "type": ["string", "number"]}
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
