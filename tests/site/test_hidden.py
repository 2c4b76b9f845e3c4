"""A public site reveals no hidden entry."""

import json
import re

import pytest

from pages import broken_links, section, text_of

PUBLIC = {"lootsmith.toml": "[site]\npublic = true\n"}


def test_a_public_site_names_no_hidden_entry_and_has_nothing_for_designers(site_of):
    hidden = "{hidden: true, name: Spoiler, icon: spoiler.svg}"
    files = {
        "lootsmith.toml": 'currency = "spoiler"\n[site]\npublic = true\nicons = "icons"\n[kinds.notes]\n[kinds.plots]',
        "icons/spoiler.svg": "<svg/>",
        "items.yaml": f"""
spoiler: {hidden}
"@base": {{cost: 3}}
key:
  proto: "@base"
  name: Key
  type: spoiler
  isEquipable: true
  attributes: {{spoiler: 2}}
  skillsUsed: [spoiler]
  requirements: {{class: spoiler, feats: {{has: [spoiler]}}, skills: {{spoiler: {{min: 1}}}}}}
  onAttack: [{{id: spoiler, dice: 1d4, uses: [spoiler], toHit: {{spoiler: 1}}}}]
  crafting: {{itemsRequired: [{{id: spoiler, usedUp: true}}], spellsRequired: [spoiler]}}
""",
        "treasures.yaml": "spoiler: {hidden: true, entries: [key]}\nbox: {entries: [spoiler, {treasure: spoiler}]}",
        "monsters.yaml": "rat: {treasure: spoiler, items: [spoiler], attributes: {spoiler: 1}}\n"
        "spoiler: {hidden: true, items: [key], treasure: box}",
        "shops.yaml": "stall: {stock: [spoiler, key]}",
        "skills.yaml": f"spoiler: {hidden}\nhit: {{type: attack, affectedProperty: attributes/spoiler}}",
        "classPaths.yaml": "spoiler: {hidden: true, levels: [{level: 1, requiredExperience: 0}]}",
        "notes.yaml": "note: {about: spoiler, spoiler: [spoiler], tags: [spoiler]}",
        **dict.fromkeys(
            ["itemTypes.yaml", "attributes.yaml", "effects.yaml", "feats.yaml", "spells.yaml", "plots.yaml"],
            f"spoiler: {hidden}",
        ),
    }
    site = site_of(files)
    public = dict(site.files())
    assert [path for path, body in public.items() if b"spoiler" in (path.encode() + body).lower()] == []
    assert [path for path, body in public.items() if re.search(rb"@base|\.yaml|designers/|plots", body)] == []
    assert list(broken_links(public)) == []
    assert "rat" not in text_of(public["items/key.html"], "aside").split()
    assert "Secret 1 50%" in text_of(public["treasures/box.html"])

    private = dict(site_of(files | {"lootsmith.toml": files["lootsmith.toml"].replace("true", "false")}).files())
    assert "Hidden from players" in text_of(private["items/spoiler.html"])
    assert any(path.startswith("assets/icons/") for path in private)
    assert [path for path in private.keys() - public.keys() if site.file(path) is not None] == []


@pytest.mark.parametrize(
    "items",
    [
        "spoiler: {name: Spoiler, hidden: ture}",
        "spoiler: {name: Spoiler, hidden: [true]}",
        '"@secret": {hidden: ture}\nspoiler: {name: Spoiler, proto: "@secret"}',
        '"@secret": {hidden: true}\nspoiler: {name: Spoiler, proto: "@secert"}',
        '"@late": {proto: "@gone"}\nspoiler: {name: Spoiler, proto: "@late"}',
        '"@a": {proto: "@b"}\n"@b": {proto: "@a"}\nspoiler: {name: Spoiler, proto: "@a"}',
        "crown: {name: Spoiler, hidden: true, formerIds: [spoiler]}",
    ],
)
def test_a_fault_does_not_publish_a_hidden_entry(site_of, items):
    files = {"items.yaml": f"key: {{name: Key}}\n{items}", "shops.yaml": "stall: {stock: [spoiler, key]}"}
    public = dict(site_of(files | PUBLIC).files())
    assert [path for path, body in public.items() if b"spoiler" in (path.encode() + body).lower()] == []
    assert "Secret \u2014 Always Key" in section(public["shops/stall.html"], "Cannot be bought")


def test_hiding_an_entry_leaves_the_same_word_alone_where_it_is_no_reference(site_of):
    files = PUBLIC | {
        "items.yaml": "torch: {name: Torch, tags: [fire], subtype: fire, slot: fire, attributes: {fire: 1}, "
        "requirements: {level: {min: 2}, race: fire}}",
        "itemTypes.yaml": "lamp: {slots: [fire]}",
        "attributes.yaml": "fire: {name: Heat, group: fire}",
        "effects.yaml": "burn: {type: fire, damageType: fire, tags: [fire]}",
        "spells.yaml": "spark: {spellBook: fire}",
        "skills.yaml": "hit: {type: attack}",
        "monsters.yaml": "imp: {race: fire, level: 2, slots: [fire], equipment: [{id: torch, slot: fire}]}\n",
    }
    before = dict(site_of(files).files())
    files["monsters.yaml"] += "".join(f"{key}: {{hidden: true}}\n" for key in ("fire", "level", "type", "attack"))
    assert dict(site_of(files).files()) == before


def test_a_word_that_may_name_a_hidden_entry_is_masked(site_of):
    files = {
        "lootsmith.toml": PUBLIC["lootsmith.toml"] + '[kinds.races]\n[kinds.items]\nschema = "own.json"',
        "own.json": json.dumps({"properties": {"subtype": {"x-ref": "races"}, "slayer": {"type": "string"}}}),
        "races.yaml": "spoiler: {hidden: true}",
        "monsters.yaml": "imp: {race: spoiler}",
        "items.yaml": "horn: {name: Horn, subtype: spoiler, slayer: spoiler, own: {spoiler: spoiler}, "
        "onUse: {effects: [{id: summon, value: spoiler, restriction: spoiler}]}}",
    }
    assert [path for path, body in site_of(files).files() if b"spoiler" in body.lower()] == []
