"""Divisors that an attribute's bounds keep from 0, and numbers too large for the economy's checks."""

import pytest

from support import compiled

PROJECT = '[variables]\nWIT = "attributes/wits"\n[game]\nhealth = "hp"\n'


@pytest.mark.parametrize(
    "skill",
    [
        "{type: attack, affectedProperty: attributes/hp, hitDamage: 100/target.WIT}",
        "{type: effect, targetEffects: [{propertyKey: attributes/hp, operation: div, value: WIT}]}",
    ],
)
@pytest.mark.parametrize(("wits", "warnings"), [("{default: 3}", 1), ("{min: 1}", 0), ("{min: -5, max: 5}", 1)])
def test_a_min_keeps_a_divisor_from_zero(tmp_path, skill, wits, warnings):
    files = {"lootsmith.toml": PROJECT, "attributes.yaml": f"hp: {{}}\nwits: {wits}\n", "skills.yaml": f"jab: {skill}"}
    found = compiled(tmp_path, files)[1]
    assert [(each.code, each.severity) for each in found] == [("division-by-zero", "warning")] * warnings


@pytest.mark.parametrize(("quantity", "share", "codes"), [("1e308", 0.5, []), (1, "1e308", ["huge-number"])])
def test_a_huge_number_does_not_overflow_the_search_for_loops(tmp_path, quantity, share, codes):
    recipe = f"{{itemsRequired: [{{id: ore, quantity: {quantity}, usedUp: true}}]}}"
    items = f"ore: {{name: Ore, cost: 40}}\nbar: {{name: Bar, cost: 50, crafting: {recipe}}}\n"
    files = {"items.yaml": items, "shops.yaml": f"forge: {{name: Forge, buysAt: {share}, stock: [ore]}}\n"}
    assert [each.code for each in compiled(tmp_path, files)[1]] == codes
