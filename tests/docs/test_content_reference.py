"""The examples and figures in docs/content.md are true, and docs/fields.md is what the schemas say."""

import json
import re

import pytest

from lootsmith.base import limits
from lootsmith.schema.documents import BUILT_IN, SchemaCollector
from lootsmith.schema.kinds import builtin_kinds
from support import ROOT, assert_golden, clean

PAGE = (ROOT / "docs" / "content.md").read_text(encoding="utf-8")
EXAMPLES = {section.partition("\n")[0]: section for section in PAGE.split("\n## ") if "```" in section}


@pytest.mark.parametrize("title", EXAMPLES)
def test_example(tmp_path, title):
    """A section's blocks are named: first the files, and last the entry that they give."""
    *files, (entry, expected) = re.findall(r"```\w+ (\S+)\n(.*?)```", EXAMPLES[title], re.DOTALL)
    kind, entry_id = entry.split("/")
    assert clean(tmp_path, dict(files))[kind][entry_id] == json.loads(expected)


def test_the_stated_limits():
    table = PAGE.partition("## Limits")[2].partition("|---|---|")[2]
    assert [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\d", table)] == [
        *(limits.FILE_BYTES // 2**20, limits.TABLE_CELLS),
        *(limits.NESTING, limits.ALIAS_VALUES, limits.ALIAS_VALUES_PER_CHARACTER),
        *(limits.ENTRY_VALUES, limits.GAME_VALUES, limits.GAME_VALUES_PER_CHARACTER, limits.VARIANTS),
    ]


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


SHARED_PARTS = {
    "entry": "Every entry",
    "named": "Every built-in kind",
    "creature": "Creature",
    "stack": "Stack",
    "requirements": "Requirements",
    "effectFields": "Effect",
    "savingThrows": "Saving throws",
    "modifier": "Modifier",
    "condition": "Condition",
    "step": "Step",
}
WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false", "array": "list", "object": "fields"}


def kinds_of(ref):
    return " or ".join(f"`{kind}`" for kind in ([ref] if isinstance(ref, str) else ref))


def type_of(schema, definitions):
    if "$ref" in schema or "allOf" in schema:
        name = schema.get("allOf", [schema])[0]["$ref"].rpartition("/")[2]
        title = SHARED_PARTS.get(name)
        return (
            f"[{title.lower()}](#{title.lower().replace(' ', '-')})"
            if title
            else type_of(definitions[name], definitions)
        )
    if "x-member" in schema:
        member = type_of(schema.get("items") or schema["additionalProperties"], definitions)
        return f"{'list of' if 'items' in schema else 'mapping to'} {member} (`<{schema['x-member']}>`)"
    if "enum" in schema:
        return ", ".join(f"`{option}`" for option in schema["enum"])
    if "x-ref" in schema or "x-format" in schema:
        return (
            "number, or " * ("x-ref" in schema and "number" in schema["type"]) + f"id in {kinds_of(schema['x-ref'])}"
            if "x-ref" in schema
            else "number or [dice](dice.md)"
        )
    types = schema.get("type", [])
    return schema.get("x-expected") or " or ".join(
        WORDS.get(each, each) for each in ([types] if isinstance(types, str) else types)
    )


def rows(schema, plain, definitions, prefix=""):
    """`plain` is the same schema in a project without [game]."""
    for name, field in schema.get("properties", {}).items():
        notes = " Required." * (name in schema.get("required", ()))
        notes += f" Default: `{json.dumps(field['default']).strip(chr(34))}`." if "default" in field else ""
        without = plain.get("properties", {}).get(name)
        if without is None:
            notes += " Only with `[game]`."
        elif type_of(without, definitions) != type_of(field, definitions):
            notes += f" Without `[game]`: {type_of(without, definitions)}."
        yield f"| `{prefix}{name}` | {type_of(field, definitions)} | {field['description']}{notes} |\n"
        yield from rows(field, without or {}, definitions, f"{prefix}{name}.")
        yield from rows(field.get("items", {}), (without or {}).get("items", {}), definitions, f"{prefix}{name}[].")


def test_the_field_tables_are_up_to_date():
    collector, plain = SchemaCollector(with_game=True), SchemaCollector()
    kinds = {name: collector.root(BUILT_IN + name) for name in builtin_kinds(with_game=True)}
    parts = {title: collector.definitions[name] for name, title in SHARED_PARTS.items()}
    page = "# Fields\n\nGenerated from `schemas/`. "
    page += "A name such as `<Tag>` is what XML calls one member of a list or mapping.\n"
    page += "A time may also be written with its unit: `500ms`, `8s` or `2m`.\n"
    for title, schema in (dict(list(parts.items())[:2]) | kinds | parts).items():
        also = " It has the fields of a [creature](#creature)." * ("/creature" in json.dumps(schema.get("allOf", [])))
        needs = " It needs a `name`." * ("name" in schema.get("required", ()))
        table = "".join(rows(schema, plain.root(BUILT_IN + title) if title in kinds else schema, collector.definitions))
        page += f"\n## {title}\n\n{schema['description']}{also}{needs}\n"
        page += f"\n| Field | Takes | Meaning |\n|---|---|---|\n{table}" if table else ""
    assert_golden(page, ROOT / "docs" / "fields.md")
