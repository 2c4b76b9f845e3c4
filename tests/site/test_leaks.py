"""Hides an entry of every kind, mentions them wherever the schemas allow text, and searches the whole public site."""

import json
import re
from itertools import cycle

import pytest

from lootsmith.analysis.content import ContentView
from lootsmith.pipeline import compile_content
from lootsmith.runtime import Game
from lootsmith.schema.kinds import builtin_kinds
from lootsmith.site import Site
from lootsmith.site.index.redact import redacted
from pages import broken_links, text_of
from support import ROOT, files_of, write

MARK = "qzv"  # In every hidden id and name, and in nothing else.
OWN_KINDS = ("damageTypes", "races", "classes", "quests", "notes")
CREATURES = ("characters", "monsters")
PUBLIC = {"lootsmith.toml": "[site]\npublic = true\n[kinds.notes]\n"}
IN_CODE = ("lore/{}", "attributes/{}", "1d4[{}]", "{{{}}}", "flag:{}", "{}_done", "Ask the smith about [[{}]] today.")
AS_WORDS = ("{}", "a, {}", "a, b, {}, c, d", "Big rat; {}; cat", "give {} 3", "x.{}", "2*{}")
QUESTS = {
    "properties": {
        "after": {"x-ref": "quests", "x-requires": True},
        "gives": {"type": "array", "items": {"x-ref": ["items", "treasures", "shops"], "x-source": True}},
        "opens": {"x-ref": "encounters", "x-source": True},
        "standing": {"type": "object", "x-ref": "races", "additionalProperties": {"type": "integer"}},
        "requirements": {"$ref": "lootsmith:common#/$defs/requirements"},
        "bonus": {"type": "string", "x-format": "dice"},
        "motto": {"type": "string"},
    }
}


def leaks(files):
    found = ((path, re.search(rf".{{0,50}}{MARK}.{{0,30}}", f"{path} {body!r}", re.I)) for path, body in files.items())
    return [(path, match[0]) for path, match in found if match]


class Planter:
    """Makes values that fit a shape and mention hidden entries in every place that takes text."""

    def __init__(self, ending, naming):
        self.ending, self.naming = ending, naming
        self._any_kind = cycle([*builtin_kinds(), *OWN_KINDS])
        self._forms = {True: cycle(IN_CODE + AS_WORDS), False: cycle(IN_CODE)}

    def id(self, kind):
        return f"{MARK}{self.naming}{kind.lower()}{self.ending}"

    def text(self, can_be_word=True):
        return next(self._forms[can_be_word]).format(self.id(next(self._any_kind)))

    def value(self, shape, field="", depth=0):
        if shape.link and "string" in shape.types:
            return self.id(shape.link.kinds[0])
        if "object" in shape.types and depth < 7:
            return self.mapping(shape, depth)
        if "array" in shape.types and shape.members:
            # Some references cannot share a record, so each also has one to itself.
            records = [{key: self.value(inner)} for key, inner in shape.members.fields.items() if inner.link]
            return [self.value(shape.members, field, depth + 1), *records]
        if shape.options:
            return shape.options[0]
        if shape.is_dice:
            dice = f"+1d4[{self.id('damageTypes')}]+1d4[{self.id('effects')}]" * ("no-dice" not in shape.formula_traits)
            return f"{self.id('feats').upper()}_RATE+{MARK.upper()}{dice}"
        if shape.title == "path":
            return f"attributes/{self.id('attributes')}"
        if "string" in shape.types:
            # An id of plain letters, by itself in a tag or a subtype, is an ordinary word.
            return self.text(bool(self.ending) or shape.types != {"string"} or field in ("restriction", "key"))
        return True if "boolean" in shape.types else 1

    def mapping(self, shape, depth):
        skipped = ("id", "hidden", "name", "formerIds") if depth == 0 else ()
        made = {key: self.value(inner, key, depth + 1) for key, inner in shape.fields.items() if key not in skipped}
        if shape.rest:
            key = self.id(shape.key_link.kinds[0]) if shape.key_link else "1"
            takes_word = shape.key_link and shape.rest.is_scalar and "string" in shape.rest.types
            is_word = takes_word and not shape.rest.is_dice
            made[key] = self.id("races") if is_word else self.value(shape.rest, "", depth + 1)
        elif not shape.closed:
            made |= {"own": self.text(), self.text(): [self.text(), {self.text(): self.text()}]}
        return made


def settings_files(planter, has_game):
    attribute, variable = planter.id("attributes"), MARK.upper()
    settings = f"""
currency = "{planter.id("items")}"
start = ["quests/{planter.id("quests")}"]
variables = {{{variable} = "attributes/{attribute}"}}
constants = {{{planter.id("feats").upper()}_RATE = 2}}
site = {{public = true, icons = "icons"}}
kinds = {{damageTypes = {{}}, races = {{}}, classes = {{}}, notes = {{}}, quests = {{schema = "quests.schema.json"}}}}
"""
    game = f"""
[game]
health = "{attribute}"
initiative = "1d20 + {variable}"
attack = {{roll = "1d20", against = "target.{variable}", damage = "AMOUNT + 1[{planter.id("damageTypes")}]"}}
"""
    steps = {"type": "array", "items": {"properties": {"with": {"x-ref": "items", "default": planter.id("items")}}}}
    schema = {"properties": QUESTS["properties"] | {"steps": steps}}
    return {"lootsmith.toml": settings + game * has_game, "quests.schema.json": json.dumps(schema)}


def planted_game(folder, ending, has_game):
    now, formerly = Planter(ending, ""), Planter(ending, "old")
    files = settings_files(now, has_game)
    project = compile_content([write(folder, files | {"notes.yaml": "a: {}"})]).project
    (folder / "notes.yaml").unlink()
    for kind, each in project.kinds.items():
        secret, icon = now.id(kind), f"{now.id(kind)}.svg"
        hidden = {"hidden": True, "name": f"The {MARK.title()}y {kind}", "formerIds": [formerly.id(kind)], "icon": icon}
        hidden |= {"description": f"About {MARK}ness.", "tags": [f"{MARK}ish"]}
        entries = {
            f"@{secret}base": {"hidden": True},
            secret: now.value(each.shape) | hidden,
            "heir": {"proto": secret, "hidden": False},
            "named": {"name": "Named", "seeAlso": [hidden["name"], f"@{secret}base", secret.upper()], "icon": icon},
            "renamed": {"name": "Renamed"} | formerly.value(each.shape),
        }
        entries |= {f"open{n}": {"name": f"Open {n}"} | now.value(each.shape) for n in range(3)}
        entries["named"] |= {"steps": [{"with": "open0", "at": 1}, {"at": 2}]} if kind == "quests" else {}
        entries[secret].pop("slots", None)  # So that a hidden item type lends its id to a slot.
        files |= {f"{kind}.json": json.dumps(entries), f"icons/{icon}": "<svg/>"}
    files["items/more.json"] = json.dumps({"worn": {"name": "Worn", "type": now.id("itemTypes"), "isEquipable": True}})
    wearer = {"slots": [now.id("itemTypes")], "race": now.id("races"), "equipment": ["worn"]}
    files["monsters/more.json"] = json.dumps({"wearer": wearer})
    return compile_content([write(folder, files)])


def linking_places(shape, path=(), above=()):
    """The path, without keys or indexes of its own, to each reference that a shape allows."""
    if shape not in above:
        if shape.link or shape.key_link:
            yield path
        for key, inner in shape.fields.items():
            yield from linking_places(inner, (*path, key), (*above, shape))
        if shape.members and not shape.link:
            yield from linking_places(shape.members, path, (*above, shape))


@pytest.mark.parametrize(("ending", "has_game"), [("", True), ("7", False)])
def test_no_byte_of_a_public_site_names_a_hidden_entry(tmp_path, ending, has_game):
    game = planted_game(tmp_path, ending, has_game)
    for kind, entries in game.entries.items():  # The mentions have not been thrown out as invalid.
        found = entries["open0"].references
        reached = {
            tuple(step for step in each.path[: -1 if each.is_key else None] if type(step) is str) for each in found
        }
        assert set(linking_places(game.project.kind(kind).shape)) <= reached, kind

    copy = redacted(game)
    project = copy.project
    everything = {f"{entry.kind}/{entry.id}": json.dumps(entry.value) for entry in copy.finished()}
    assert leaks(everything | {"settings": json.dumps([project.names, project.game, project.hands])}) == []

    public = dict(Site(game).files())
    assert leaks(public) == []
    assert [path for path, body in public.items() if b"secretzqx" in body.lower()] == []
    assert list(broken_links(public)) == []
    assert b"assets/icons/" in public["items/heir.html"]


@pytest.mark.parametrize("is_named", [False, True])
def test_a_public_site_has_no_scenarios(site_of, is_named):
    files = {
        "lootsmith.toml": '[site]\npublic = true\n[game]\nhealth = "hp"\n[kinds.notes]\nschema = "notes.schema.json"',
        "notes.schema.json": json.dumps({"properties": {"test": {"type": "string", "x-ref": "scenarios"}}}),
        "attributes.yaml": "hp: {default: 5}",
        "characters.yaml": "ann: {name: Ann}",
        "monsters.yaml": "rat: {name: Rat}",
        "scenarios.yaml": f"{MARK}: {{name: {MARK}, party: [ann], against: rat}}\nduel: {{party: [ann], against: rat}}",
        "notes.yaml": f"note: {{sport: duel{f', test: {MARK}' * is_named}}}",
    }
    public = dict(site_of(files).files())
    assert leaks(public) == [] and list(broken_links(public)) == []
    assert [path for path, body in public.items() if b"scenario" in path.encode() + body.lower()] == []
    assert "Sport duel" in text_of(public["notes/note.html"])
    files["lootsmith.toml"] = files["lootsmith.toml"].replace("true", "false")
    assert site_of(files).file(f"scenarios/{MARK}.html")


def test_a_projects_own_template_is_given_no_hidden_id(site_of):
    files = {
        "lootsmith.toml": '[site]\npublic = true\ntemplates = "look"',
        "look/entry.html": "{{ entry.stock | map(attribute='id') | join(' ') }}",
        "items.yaml": "crown: {name: Crown, hidden: true}\nkey: {name: Key}",
        "shops.yaml": "stall: {stock: [{id: crown}, {id: key}]}",
    }
    assert site_of(files).file("shops/stall.html") == b"Secret key"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("fire", "Secret"),
        ("ice, fire", "ice, Secret"),
        ("rat, bat, fire, cat, dog", "rat, bat, Secret, cat, dog"),
        ("Giant Rat, Fire, Cat", "Giant Rat, Secret, Cat"),
        ("one big old rat | fire", "one big old rat | Secret"),
        ("art/the-old-flame.png", "art/Secret.png"),
        ("spawnFire", "spawnSecret"),
        ("Beware of THE OLD FLAME at night.", "Beware of Secret at night."),
        ("Beware of The  Old\nFlame at night.", "Beware of Secret at night."),
        ("Ask after Ice_Queen and ICE_QUEEN at night.", "Ask after Secret and Secret at night."),
        ("lore/fire", "lore/Secret"),
        ("summon fire 2", "summon Secret 2"),
        ("2d4[Fire]", "2d4[Secret]"),
        ("The Old Flame", "Secret"),
        ("Beware of The Old Flame, they say.", "Beware of Secret, they say."),
        ("Beware of {fire} at night.", "Beware of {Secret} at night."),
        ("monsters/key", "monsters/Secret"),
        *(
            (same, same)
            for same in ("campfire", "fireproof", "fire-proof", "fire_sword", "key", "items/key", "2d7 + 7")
        ),
        *((same, same) for same in ("Forged in fire.", "it keeps the fire, and the old flame, alive", "Iron Key")),
    ],
)
def test_an_id_is_masked_inside_a_value_and_a_word_is_not(site_of, written, shown):
    files = PUBLIC | {
        "monsters.yaml": "fire: {name: The Old Flame, hidden: true}\n"
        'key: {name: Iron Key, hidden: true}\n"7": {hidden: true}\nice_queen: {hidden: true}',
        "items.yaml": "key: {name: Iron Key +1}\nfire_sword: {name: Sword of fire, description: fire}",
        "notes.json": json.dumps({"note": {"text": written}}),
    }
    site = site_of(files)
    assert text_of(site.file("notes/note.html")).endswith(f"Text {shown} Id: note")
    assert "Sword of fire fire" in text_of(site.file("items/fire_sword.html"))


@pytest.mark.parametrize("parent", ["boss", "@boss"])
def test_a_visible_child_shows_only_its_own_words(site_of, parent):
    entries = {
        parent: {"hidden": True, "name": MARK, "description": f"{MARK}ness", "tags": [f"{MARK}ish"], "cost": 7},
        "heir": {"proto": parent, "hidden": False, "tags": {"$add": ["young"]}},
    }
    public = dict(site_of(PUBLIC | {"items.json": json.dumps(entries)}).files())
    assert leaks(public) == [] and "Cost 7 Tags young" in text_of(public["items/heir.html"])


def test_a_record_whose_id_is_made_from_a_hidden_one_is_hidden(site_of):
    settings = """
site.public = true
sources = [{files = ["data/{kind}.json"], records = ["*"]}]
kinds.drop = {id_key = "mob_id+item", refs = {mob_id = "mob", item = "gear"}}
kinds.remark = {id_key = "drop+page", refs = {drop = "drop"}}
kinds.lair = {refs = {mob = "mob"}}
"""
    boss = f"{MARK}_boss7"
    data = {
        "mob": [{"id": boss, "hidden": True}, {"id": "rat"}],
        "gear": [{"id": "gem"}],
        "drop": [{"mob_id": each, "item": "gem"} for each in (boss, "rat")],
        "remark": [{"drop": f"{boss}-gem", "page": 2}],
        "lair": [{"id": "cave", "mob": boss}],
    }
    files = {f"data/{kind}.json": json.dumps(rows) for kind, rows in data.items()}
    public = dict(site_of(files | {"lootsmith.toml": settings}).files())
    assert leaks(public) == [] and list(broken_links(public)) == []
    assert {"drop/rat-gem.html", "lair/cave.html"} <= public.keys()


def test_what_is_hidden_makes_no_visible_statement_false(site_of):
    files = {
        "lootsmith.toml": '[site]\npublic = true\n[game]\nhealth = "hp"',
        "attributes.yaml": "hp: {default: 5}\nluck: {default: 77, hidden: true}",
        "effects.yaml": "burn: {type: damage, every: 2s, hidden: true}",
        "items.yaml": "pearl: {}\ntorch: {type: weapon, onAttack: [{id: burn, dice: 1d6, duration: 10}]}",
        "treasures.yaml": "box: {entries: [torch, {treasure: hoard}]}\nhoard: {hidden: true, always: [torch, pearl]}",
        "monsters.yaml": "imp: {treasure: box}",
    }
    site = site_of(files)
    torch, imp, pearl = (text_of(site.file(f"{path}.html")) for path in ("items/torch", "monsters/imp", "items/pearl"))
    assert "1d6 every 2 seconds Secret" in torch
    assert "at least 50%" in torch and "at least 50%" in imp
    assert "No way" not in pearl and "77" not in imp


def test_the_site_is_the_same_whatever_a_hidden_treasure_holds(site_of):
    files = PUBLIC | {
        "items.yaml": "key: {name: Key}\ngem: {name: Gem}",
        "monsters.yaml": "rat: {treasure: hoard}\nbat: {treasure: box}",
        "encounters.yaml": "den: {monsters: [rat, bat], treasure: hoard}",
        "shops.yaml": "stall: {stock: [{id: key, price: 1}, {id: gem, price: 1}]}",
    }
    tables = "box: {entries: [key, {treasure: hoard}]}\npurse: {entries: [gem]}\nhoard: {hidden: true, %s}"
    holdings = ("entries: [key]", "always: [gem], rolls: 3, entries: [{treasure: purse}, key]")
    first, second = (dict(site_of(files | {"treasures.yaml": tables % each}).files()) for each in holdings)
    assert first == second


@pytest.mark.parametrize("offset", [0, 1])
def test_the_redacted_game_plays_as_the_real_one(tmp_path, offset):
    """With every other entry of the sample hidden, but for the creatures that are compared."""
    real = compile_content([ROOT / "content"])
    mod = {
        f"{kind}.json": json.dumps({key: {"hidden": n % 2 == offset} for n, key in enumerate(entries)})
        for kind, entries in real.entries.items()
        if kind not in CREATURES
    }
    files = files_of(ROOT / "content")
    files["lootsmith.toml"] += b"public = true\n"
    game = compile_content([write(tmp_path / "content", files), write(tmp_path / "mod", mod)])
    copy = redacted(game)
    assert copy.entries["attributes"].keys() != real.entries["attributes"].keys()

    heroes, monsters = ([key for key in copy.entries[kind] if key in real.entries[kind]] for kind in CREATURES)

    def story(compilation):
        play = Game(ContentView(compilation), seed=1)
        for hero_id in heroes:
            for monster_id in monsters:
                pair = play.spawn(hero_id, level=4), play.spawn(monster_id)
                for _ in range(3):
                    yield bool(pair[0].attack(pair[1])), bool(pair[1].attack(pair[0]))
                    play.advance(3)
                yield [sorted(each.stat(key) for key in compilation.entries["attributes"]) for each in pair]

    assert list(story(copy)) == list(story(real))
