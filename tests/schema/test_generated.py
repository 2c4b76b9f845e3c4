"""Files that are generated and checked in are up to date. UPDATE_GOLDEN=1 rewrites them."""

import pytest

from lootsmith.schema.kinds import builtin_kinds
from lootsmith.schema.xsd import generate_xsd
from support import ROOT, assert_golden


@pytest.mark.parametrize("path", sorted((ROOT / "schemas").glob("*.xsd")), ids=lambda path: path.stem)
def test_xsd_is_up_to_date(path):
    assert_golden(generate_xsd(builtin_kinds()[path.stem]), path)


def undescribed(schema, where):
    """The fields of a schema that have no description of their own."""
    for name, field in schema.get("properties", {}).items():
        if "description" not in field:
            yield f"{where}.{name}"
        yield from undescribed(field, f"{where}.{name}")
    for name, inner in [("items", schema.get("items")), *schema.get("$defs", {}).items()]:
        yield from undescribed(inner, f"{where}.{name}") if inner else ()


@pytest.mark.parametrize("kind", builtin_kinds(with_game=True).values(), ids=lambda kind: kind.name)
def test_every_field_is_described(kind):
    assert list(undescribed(kind.schema, kind.name)) == []
