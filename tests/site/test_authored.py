"""Whatever a designer writes in an id, a text or an icon's name stays text, inside the site."""

import json
import re

from pages import broken_links, text_of
from support import symlink, write


def test_any_id_and_any_kind_gets_its_own_safe_file(site_of):
    ids = [
        "../x",
        "a b",
        "a-b",
        "index",
        "Index",
        "CON",
        "con.txt",
        "épée",
        "epee",
        "Axe",
        "axe",
        "剣",
        ".",
        "x" * 300,
        "a?b#c%",
    ]
    kinds = ["index", "assets", "designers"]
    files = {"items.json": json.dumps({key: {"name": f"Item {n}"} for n, key in enumerate(ids)})}
    files["lootsmith.toml"] = "".join(f"[kinds.{kind}]\n" for kind in kinds)
    files |= {f"{kind}.yaml": "index: {}\nbalance: {proto: index}" for kind in kinds}
    site = site_of(files)
    pairs = list(site.files())
    assert len({path.casefold() for path, _ in pairs}) == len(pairs)
    for path, body in pairs:
        assert re.fullmatch(r"([\w~-]{1,80}/)?[\w~-]{1,80}\.\w+", path, re.ASCII)
        assert not re.search(r"(^|/)con[./]", path, re.IGNORECASE)
        assert site.file(path) == body
    titles = [text_of(body, "h1") for path, body in pairs if path.endswith(".html")]
    assert {f"Item {n}" for n in range(len(ids))} <= set(titles)
    assert titles.count("balance") == titles.count("index") == len(kinds)
    assert list(broken_links(dict(pairs))) == []


def test_authored_text_stays_text(site_of):
    bad = "\"'><xss onload=1>&amp;{{ 7*7 }}"
    effect = {"id": bad, "dice": "1d4", "restriction": bad, "uses": [bad], "toHit": {bad: 1}, bad: bad}
    modifier = {"propertyKey": bad, "operation": "set", "value": bad, "minProperty": bad}
    modifier["conditions"] = [{"propertyKey": bad, "conditional": "eq", "value": bad}]
    common = {
        "name": bad,
        "description": bad,
        "tags": [bad],
        "icon": bad,
        bad: {bad: [{bad: bad}]},
        "formerIds": [f"{bad}0"],
    }
    common["requirements"] = {bad: {bad: bad, "min": bad, "has": [bad]}, "class": bad, "skills": {bad: {"min": 1}}}
    creature = {"race": bad, "class": bad, "classes": [bad], "slots": [bad], "attributes": {bad: bad}, "treasure": bad}
    kinds = {
        "items": {
            **dict.fromkeys(["type", "subtype", "slot", "unidentifiedName", "unidentifiedDescription"], bad),
            **{
                "cost": 1,
                "attributes": {bad: 1},
                "onAttack": [effect],
                "onUse": {"effects": [effect | {"value": bad}]},
            },
            "crafting": {"skills": {bad: 1}, "spellsRequired": [bad], "itemsRequired": [{"id": bad, "usedUp": True}]},
        },
        "skills": {"type": "effect", "targetEffects": [modifier], "attackProperties": [bad], "affectedProperty": bad},
        "classPaths": {
            "label": bad,
            "labelsByLevel": {"1": bad},
            "levels": [{"level": 1, "requiredExperience": 0, "modifiers": [modifier]}],
        },
        "monsters": creature | {"equipment": [{"id": bad, "slot": bad}], "skills": {bad: 1}},
        "treasures": {"entries": [bad]},
        "shops": {"stock": [bad, f"{bad}?"]},
        "spells": {"spellBook": bad, "cost": {bad: 1}},
        **{kind: {} for kind in ("itemTypes", "attributes", "effects", "notes")},
    }
    files = {
        f"{kind}.json": json.dumps({f"@{bad}": common | fields, bad: {"proto": f"@{bad}"}})
        for kind, fields in kinds.items()
    }
    files["lootsmith.toml"] = f"currency = {json.dumps(bad)}\n[kinds.notes]\n[site]\ntitle = {json.dumps(bad)}"
    site = dict(site_of(files).files())
    assert [path for path, body in site.items() if b"<xss" in body.lower()] == []
    pages = [body for path, body in site.items() if "~" in path]
    assert sorted(text_of(body, "h1") for body in pages) == sorted([bad, f"@{bad}"] * len(kinds))


def test_an_icon_must_be_an_image_inside_the_icon_folder(site_of, tmp_path):
    write(tmp_path, {"outside.svg": "private", "content/beside.svg": "private", "content/icons/page.html": "private"})
    symlink(tmp_path / "content/icons/link.svg", tmp_path / "outside.svg")
    icons = [
        "../beside.svg",
        "../../outside.svg",
        str(tmp_path / "outside.svg"),
        "link.svg",
        "page.html",
        "\0.svg",
        "x" * 999 + ".svg",
        "in/a b.svg",
    ]
    items = json.dumps({f"i{n}": {"name": "I", "icon": icon} for n, icon in enumerate(icons)})
    site = site_of({"lootsmith.toml": '[site]\nicons = "icons"', "items.json": items, "icons/in/a b.svg": "<svg/>"})
    assert [body for path, body in site.files() if path.startswith("assets/icons/")] == [b"<svg/>"]
