"""What can be reached agrees with a slow, obvious search on small random games."""

import json
from collections import Counter
from random import Random

import pytest

from lootsmith.analysis.reach import reach
from lootsmith.pipeline import compile_content
from support import write

KINDS = ("zones", "quests", "encounters", "monsters", "treasures", "shops", "items", "characters")
GAME = '[game]\nhealth = "hp"\n'
OWN = '[kinds.zones]\nschema = "own.schema.json"\n[kinds.quests]\nschema = "quests.schema.json"\n'
ZONES_GIVE = ["zones", "encounters", "shops", "items"]


def schema(gives):
    def ids(kinds, keyword):
        return {"type": "array", "items": {"x-ref": kinds, keyword: True}}

    return json.dumps({"properties": {"gives": ids(gives, "x-source"), "needs": ids(list(KINDS), "x-requires")}})


def compile_game(folder, kinds, settings=""):
    files = {f"{kind}.json": json.dumps(entries) for kind, entries in kinds.items() if entries}
    if "zones" in kinds or "quests" in kinds:
        files |= {"own.schema.json": schema(ZONES_GIVE), "quests.schema.json": schema(["items"])}
        settings += OWN
    return compile_content([write(folder, files | {"lootsmith.toml": settings})])


def reported(game):
    return sorted(each.id for each in game.findings if each.code in ("unreachable", "unobtainable"))


def random_game(rng):
    """The entries by kind, and the ids in `start`. No two kinds share an id."""
    ids = {kind: [f"{kind}{n}" for n in range(rng.choice([0, 2, 3, 4]))] for kind in KINDS}
    ids["items"] = [f"items{n}" for n in range(5)]

    def some(*kinds, most=2):
        pool = [each for kind in kinds for each in ids[kind]]
        return rng.sample(pool, min(len(pool), rng.randint(0, most)))

    def treasure():
        return dict(zip(["treasure"], some("treasures", most=1), strict=False))

    def counted(kind):
        return [{"id": each, "minQuantity": 0, "maxQuantity": rng.choice([0, 1, 2])} for each in some(kind, most=3)]

    def rows(key, kind):
        return [{key: each, "percent": rng.choice([0, 50, 100])} for each in some(kind)]

    makers = {
        "zones": lambda: {"gives": some(*ZONES_GIVE, most=7), "needs": some("items", "quests", most=1)},
        "quests": lambda: {"gives": some("items"), "needs": some("quests", "monsters", "items", "zones")},
        "encounters": lambda: {"monsters": counted("monsters"), "loot": counted("items")[:1], **treasure()},
        "monsters": lambda: {"inventory": some("items"), **treasure()},
        "treasures": lambda: {"always": rows("item", "items") + rows("treasure", "treasures")},
        "shops": lambda: {"stock": [{"id": each, "quantity": rng.randint(0, 2)} for each in some("items")]},
        "items": lambda: rng.choice([{}, {"crafting": {"itemsRequired": [{"id": each} for each in some("items")]}}]),
        "characters": lambda: {"inventory": some("items", most=1)},
    }
    kinds = {kind: {key: {"name": key, **makers[kind]()} for key in ids[kind]} for kind in KINDS}
    return kinds, ids["zones"][:1] + some("monsters", "items", "quests", most=1)


def kind_of(key):
    return key.rstrip("0123456789")


def gifts(key, entry):
    given = [*entry.get("gives", ()), entry.get("treasure")]
    given += [row["id"] for row in (*entry.get("monsters", ()), *entry.get("loot", ())) if row["maxQuantity"]]
    given += [row.get("item") or row["treasure"] for row in entry.get("always", ()) if row["percent"]]
    given += [row["id"] for row in entry.get("stock", ()) if row["quantity"]]
    return given + (entry["inventory"] if kind_of(key) == "characters" else [])


def slow_search(kinds, start, offered=(), granted=()):
    """The ids left over, if those `offered` need no source and those `granted` need nothing."""
    entries = {key: entry for row in kinds.values() for key, entry in row.items()}
    gives = {
        "zones": ["encounters", "shops", "items"],
        "encounters": ["monsters", "treasures", "items"],
        "monsters": ["treasures"],
        "characters": ["items"] * any(each["inventory"] for each in kinds["characters"].values()),
    } | {kind: ["items"] for kind in ("quests", "treasures", "shops")}
    closed = {other for kind in gives if kinds[kind] for other in gives[kind]} | set(map(kind_of, start))
    reached = set(granted)
    for _ in entries:
        for key, entry in entries.items():
            is_open = kind_of(key) not in closed or key in start or key in offered
            is_given = any(key in gifts(other, entries[other]) for other in reached)
            is_made = "crafting" in entry and all(row["id"] in reached for row in entry["crafting"]["itemsRequired"])
            if (is_open or is_given or is_made) and reached.issuperset(entry.get("needs", ())):
                reached.add(key)
    return entries.keys() - reached


def waits_for(entries, key, how, other):
    if how == "requires":
        return other in entries[key]["needs"]
    if how == "recipe":
        return {"id": other} in entries[key]["crafting"]["itemsRequired"]
    return key in gifts(other, entries[other])


def test_random_games_agree_with_a_slow_search(tmp_path):
    seen = Counter()
    for seed in range(150):
        kinds, start = random_game(Random(seed))
        entries = {key: entry for row in kinds.values() for key, entry in row.items()}
        settings = f"start = {json.dumps([f'{kind_of(key)}/{key}' for key in start])}\n{GAME}"
        game = compile_game(tmp_path / str(seed), kinds, settings)
        found, left_over = reach(game), slow_search(kinds, start)
        assert {entry.id for entry in found.left_over} == left_over, seed
        assert reported(game) == sorted(cause.entry.id for cause in found.causes), seed
        assert bool(found.causes) == bool(left_over), seed

        # Exactly the entries that nothing at all gives are causes by themselves.
        lone = {cause.entry.id for cause in found.causes if not cause.circle}
        without_needs = {kind: {key: row[key] | {"needs": []} for key in row} for kind, row in kinds.items()}
        given = {each for key, entry in entries.items() for each in gifts(key, entry)}
        assert lone == {key for key in slow_search(without_needs, start) - given if "crafting" not in entries[key]}, (
            seed
        )

        # A circle is real, and is still shut when every lone cause and every earlier circle is mended.
        mended = set()
        for cause in (cause for cause in found.causes if cause.circle):
            members = [cause.entry.id, *(step.entry.id for step in cause.circle)]
            assert members[0] == members[-1], seed
            for key, step in zip(members, cause.circle, strict=False):
                assert waits_for(entries, key, step.how, step.entry.id), seed
            assert slow_search(kinds, start, lone, mended - set(members)).issuperset(members), seed
            mended.update(members)
        if not mended:
            assert not slow_search(kinds, start, lone), seed
        seen.update(circles=bool(mended), lone=bool(lone), behind=len(left_over) > len(found.causes))
    assert min(seen.values()) > 40, seen


def test_a_long_circle_is_one_short_finding(tmp_path):
    quests = {f"q{n}": {"needs": [f"q{(n + 1) % 3000}"]} for n in range(3000)}
    (finding,) = compile_game(tmp_path, {"quests": quests}).findings
    assert finding.message.endswith("and so on for 2,994 more steps, back to this quest.") and len(finding.notes) == 7
    assert finding.notes[-1].message == "'q2999' requires 'q0'."


def test_a_circle_of_seven_is_shown_whole(tmp_path):
    quests = {f"q{n}": {"needs": [f"q{(n + 1) % 7}"]} for n in range(7)}
    (finding,) = compile_game(tmp_path, {"quests": quests}).findings
    assert finding.message.endswith("'q6', which requires this quest.")


@pytest.mark.parametrize(
    ("field", "others", "expected"),
    [
        ({"give": ["tower"]}, [], ["unknown-field"]),
        ({"give": ["tower"]}, ["cellar"], ["unknown-field", "unreachable"]),
        ({"gives": ["belfry"]}, [], ["unknown-reference"]),
        ({"gives": ["belfry"]}, ["cellar"], ["unknown-reference", "unreachable", "unreachable"]),
    ],
)
def test_what_only_follows_from_a_wrong_name_is_not_reported(tmp_path, field, others, expected):
    zones = {"home": field, "tower": {}} | {name: {} for name in others}
    game = compile_game(tmp_path, {"zones": zones}, 'start = "zones/home"\n')
    assert sorted(each.code for each in game.findings) == expected


@pytest.mark.parametrize(("start", "expected"), [("", ["orc"]), (', "encounters/raid"', [])])
def test_an_encounter_with_no_chance_gives_nothing_unless_it_is_started(tmp_path, start, expected):
    kinds = {
        "zones": {"home": {"gives": ["raid"]}},
        "encounters": {"raid": {"chance": 0, "monsters": [{"id": "orc"}]}},
        "monsters": {"orc": {"name": "Orc"}},
    }
    assert reported(compile_game(tmp_path, kinds, f'start = ["zones/home"{start}]\n')) == expected


def test_a_natural_weapon_can_be_waived(tmp_path):
    kinds = {
        "items": {"fang": {"name": "Fang", "slot": "rightHand"}},
        "monsters": {"wolf": {"name": "Wolf", "equipment": ["fang"]}},
        "treasures": {"den": {}},
    }
    (finding,) = [
        each for each in compile_game(tmp_path, kinds, 'start = "treasures/den"\n').findings if each.id == "fang"
    ]
    assert "claws or a hide, waive this" in finding.hint


def test_each_locked_door_on_a_two_way_road_is_its_own_cause(tmp_path):
    zones = {f"z{n}": {"gives": [f"z{other}" for other in (n - 1, n + 1) if 0 <= other < 9]} for n in range(9)}
    for n in (2, 5, 7):
        zones[f"z{n}"]["needs"] = [f"key{n}"]
        zones[f"z{n + 1}"]["gives"].append(f"key{n}")
    kinds = {"zones": zones, "items": {f"key{n}": {"name": "Key"} for n in (2, 5, 7)}}
    assert reported(compile_game(tmp_path, kinds, 'start = "zones/z0"\n')) == ["z2", "z5", "z7"]


LOOT = {
    "items": {"axe": {"name": "Axe"}, "gem": {"name": "Gem"}},
    "monsters": {"orc": {"name": "Orc", "inventory": ["axe"]}},
    "treasures": {"chest": {"always": ["gem"]}},
}


@pytest.mark.parametrize(
    ("own", "settings", "expected"),
    [
        ({}, "", []),
        ({}, GAME, ["axe", "chest"]),
        ({}, 'start = ["treasures/chest"]\n', ["axe"]),
        ({"quests": {"errand": {}}}, "", ["axe", "chest"]),
    ],
)
def test_only_items_are_judged_without_game_start_or_x_requires(tmp_path, own, settings, expected):
    assert reported(compile_game(tmp_path, LOOT | own, settings)) == expected


@pytest.mark.parametrize(("waived", "expected"), [(["ore"], []), (["ore", "bar"], []), (["bar"], ["ore"])])
def test_a_waiver_is_used_whether_it_is_for_the_cause_or_for_what_lies_behind(tmp_path, waived, expected):
    items = {"ore": {"name": "Ore"}, "bar": {"name": "Bar", "crafting": {"itemsRequired": [{"id": "ore"}]}}}
    waivers = "".join(
        f'[[waivers]]\ncode = "unobtainable"\nentry = "items/{key}"\nreason = "Mined"\n' for key in waived
    )
    game = compile_game(tmp_path, {"items": items, "shops": {"inn": {"stock": []}}}, waivers)
    assert [finding.id for finding in game.findings] == expected


def test_characters_class_paths_and_scrolls_teach(tmp_path):
    scroll = {"name": "Scroll", "crafting": {"isCraftable": False, "spellsRequired": ["read"]}}
    kinds = {
        "spells": {key: {"name": key} for key in ("first", "known", "read", "lost")},
        "skills": {key: {"name": key} for key in ("first", "born", "gained", "unused")},
        "items": {"scroll": scroll},
        "classPaths": {"mage": {"levels": [{"level": 1, "requiredExperience": 0}], "skillsByLevel": {"1": ["gained"]}}},
        "characters": {
            "hero": {
                "name": "Hero",
                "class": "mage",
                "spells": ["known"],
                "skills": {"born": 1},
                "inventory": ["scroll"],
            }
        },
    }
    assert reported(compile_game(tmp_path, kinds, 'start = ["spells/first", "skills/first"]\n')) == ["lost", "unused"]
