"""A page that is said to be unchanged by an edit is so."""

import json
import os
import re
from functools import cached_property
from random import Random

import pytest

from lootsmith.analysis import drops
from lootsmith.host.memo import Memo
from lootsmith.link.mods import leaves
from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from lootsmith.site.index.filenames import hashed_stem
from random_edits import MOD, edit_at_random
from support import copy_sample, files_of, run, write

# All that the pages of entries take from the game as a whole. Before adding a name, see that `site/changes.py` notices
# when the answer changes: through mentions, since it holds only what an entry and those around it say, or by a digest.
WHOLE_GAME = {
    *(
        "ContentView",
        "effect_uses",
        "listings",
        "treasure_tables",
        "item_recipes",
        "valid_recipes",
        "_visible_droppers",
    ),
    *("Origins", "tree_kinds", "designer_links", "figure_levels", "spawned", "CreatureStats"),
    *("IdleFields", "misplaced_paths", "_effect_fields", "idle_records", "_first_levels"),
    "translations",
    *("reach", "judges_every_kind", "linking_fields", "giving_fields", "_started", "_has_hidden_treasure"),
    *("drops", "idle", "attack", "bills", "creature_stats", "_by_target_id", "children_by_parent", "namesake_notes"),
    *("_attribute_group", "_currency_sign", "_folder_names", "_kind_link", "items_by_type"),
}


def test_fingerprints_cover_all_that_pages_take_from_the_whole_game(tmp_path):
    game = compile_content([copy_sample(tmp_path / "content")])
    game._results.clear()
    site = Site(game)
    for path in Site(compile_content([tmp_path / "content"])).fingerprints().pages:
        site._make(path)
    context = site._editions[""].context
    makers = [make for make, arguments in context._cache if all(each in list(game.entries) for each in arguments)]
    used = {each.__name__ for each in (*game._results, *makers)}
    for holder in (context, context.catalog, context.links, context.backlinks):
        used |= {name for name in vars(holder) if isinstance(getattr(type(holder), name, None), cached_property)}
    assert ", ".join(sorted(used - WHOLE_GAME)) == ""


@pytest.mark.parametrize("seed", range(int(os.environ.get("CACHE_SEEDS", 2))))
def test_pages_that_are_said_to_be_unchanged_are(tmp_path, seed):
    content = copy_sample(tmp_path / "content")
    settings = (content / "lootsmith.toml").read_text(encoding="utf-8")
    write(
        content, {"lootsmith.toml": settings.replace("[site]\n", "[site]\npublic = true\n" if seed % 2 else "[site]\n")}
    )
    layers, memo = [content, write(tmp_path / "mod", {"items.yaml": MOD})], Memo()
    first, site = files_of(tmp_path), Site(compile_content(layers, memo=memo))
    before, rng, reused = site.fingerprints(), Random(seed), 0
    pages = {path: site._make(path) for path in before.pages}
    schemas = {(name, data) for name, data in first.items() if name.endswith(".schema.json")}
    for _ in range(12):
        edit_at_random(rng, *layers, sorted(site._compilation.entries["items"]))
        edited = Site(compile_content(layers, memo=memo))
        is_same_schema = schemas <= files_of(tmp_path).items()
        unchanged = edited.fingerprints().unchanged_since(before) if is_same_schema else ()  # As a build would have it.
        assert {path for path in unchanged if edited._make(path) != pages[path]} == set()
        reused += len(unchanged)
        for name in files_of(tmp_path).keys() - first.keys():
            (tmp_path / name).unlink()
        write(tmp_path, first)
    assert reused > len(pages) / 2


EXITS = '{"properties": {"exits": {"type": "array", "items": {"x-ref": "zones", "x-source": true}}, "key": %s}}'
ZONES = {
    "lootsmith.toml": 'start = ["zones/a"]\n[kinds.zones]\nschema = "zones.schema.json"',
    "zones.schema.json": EXITS % '{"x-ref": "items", "x-requires": true}',
    "zones.yaml": "a: {exits: [b]}\nb: {key: pass}",
    "items.yaml": "pass: {name: Pass}",
}
ROWS = {"lootsmith.toml": '[[sources]]\nfiles = ["rows.yaml"]\nkind = "rows"\nrecords = "*"', "rows.yaml": ""}
ALIAS = "%s: {name: Axe, tags: &sharp [sharp]}\nbow: {name: Bow, tags: *sharp}"
MERGE = "%s: &base {name: Axe, cost: 3}\nbow: {<<: *base, name: Bow}"
CHAIN = {"items/a.yaml": '"@a": {cost: 1}', "items/b.yaml": 'b: {proto: "@a"}', "items/c.yaml": "c: {proto: b}"}
FAMILY = {"items/a.yaml": '"{m}-axe": {variants: {m: ["@tin"]}, cost: 1}', "items/b.yaml": '"@tin": {name: Tin}'}
TABLE = {"lootsmith.toml": "tables = true", "items.csv": "id,cost,standardQuantity\naxe,2,2"}
GROUP = {
    "lootsmith.toml": '[[sources]]\nfiles = ["rows.yaml"]\nkind = "rows"\nrecords = "group.rows.*"',
    "rows.yaml": "group:\n  rows:\n  - {id: a}\n  - {id: b}\n%s  size: 1",
}


@pytest.mark.parametrize(
    ("files", "edit", "page"),
    [
        (ZONES, {"zones.yaml": "\n" + ZONES["zones.yaml"]}, "zones/b.html"),
        (ZONES, {"items.yaml": "pass: {name: Ticket}"}, "zones/b.html"),
        (ROWS | {"rows.yaml": "- {id: a, name: ash-bow}"}, {"rows.yaml": "- {id: a, name: ash_bow}"}, "rows/a.html"),
        ({"items.yaml": ALIAS % "axe"}, {"items.yaml": ALIAS % "adze"}, "items/bow.html"),
        ({"items.yaml": MERGE % "axe"}, {"items.yaml": MERGE % "adze"}, "items/bow.html"),
        (CHAIN, {"items/a.yaml": "\n" + CHAIN["items/a.yaml"]}, "items/c.html"),
        (CHAIN, {"items/a.yaml": '"@top": {}\n"@a": {cost: 1, proto: "@top"}'}, "items/c.html"),
        (CHAIN, {"items/d.yaml": "d: {proto: c}"}, "items/c.html"),
        (CHAIN, {"items/d.yaml": 'd: {proto: "@a"}'}, f"designers/{hashed_stem('items/@a')}.html"),
        (
            CHAIN | {"items/b.yaml": "B: {cost: 1}", "items/c.yaml": "c: {proto: B}"},
            {"items/d.yaml": "b: {}"},
            "items/c.html",
        ),
        (CHAIN, {"items/c.yaml": ""}, "items/index.html"),
        (FAMILY, {"items/a.yaml": "\n" + FAMILY["items/a.yaml"]}, "items/tin-axe.html"),
        (TABLE, {"items.csv": "id,standardQuantity,cost\naxe,2,2"}, "items/axe.html"),
        (GROUP | {"rows.yaml": GROUP["rows.yaml"] % ""}, {"rows.yaml": GROUP["rows.yaml"] % "\n"}, "rows/a.html"),
    ],
)
def test_a_page_that_changes_though_its_entry_looks_the_same(tmp_path, files, edit, page):
    before, after = (Site(compile_content([write(tmp_path, each)])) for each in (files, edit))
    assert before.file(page) != after.file(page)
    assert page in before.fingerprints().pages.keys() - after.fingerprints().unchanged_since(before.fingerprints())


ITEM_ID = {"type": "string", "x-ref": "items"}
BY_SORT = [
    {"properties": {"sort": {"const": sort}, "what": what}, "required": ["sort"]}
    for sort, what in (("item", ITEM_ID), ("word", {"type": "string"}))
]


@pytest.mark.parametrize(
    ("schema", "gift"),
    [
        ({"oneOf": BY_SORT}, "{sort: word, what: key}"),
        ({"type": "array", "prefixItems": [{"type": "string"}], "items": ITEM_ID}, "[key, cup]"),
        ({"properties": {"key": {"type": "integer"}}, "propertyNames": ITEM_ID}, "{key: 1, cup: 2}"),
        ({"items": {"properties": {"what": ITEM_ID | {"default": "key"}}}}, "[{n: 1, what: cup}, {n: 2}]"),
    ],
    ids=["another branch", "a tuple", "a named key", "a default"],
)
def test_a_page_that_links_to_what_its_entry_has_no_reference_to(tmp_path, schema, gift):
    files = ZONES | {
        "zones.schema.json": json.dumps({"properties": {"gift": schema}}),
        "zones.yaml": f"a: {{gift: {gift}}}",
        "items.yaml": "key: {name: Old}\ncup: {}",
    }
    edit = {"items.yaml": "key: {name: New}\ncup: {}"}
    test_a_page_that_changes_though_its_entry_looks_the_same(tmp_path, files, edit, "zones/a.html")


def test_a_mods_record_with_several_ids_moves(tmp_path):
    content, record = write(tmp_path / "content", ROWS | {"rows.yaml": "[{id: a}, {id: b}]"}), "- {id: [a, b], size: 2}"
    before, after = (
        Site(compile_content([content, write(tmp_path / "mod", {"rows.yaml": text})]))
        for text in (record, f"\n{record}")
    )
    assert before.file("rows/b.html") != after.file("rows/b.html")
    assert "rows/b.html" not in after.fingerprints().unchanged_since(before.fingerprints())


LINKED = {
    "lootsmith.toml": '[kinds.rooms]\nrefs = { next = "rooms" }',
    "rooms.yaml": "a: {next: b}\nb: {next: c}\nc: {name: Old, next: d}\nd: {next: e}\ne: {}",
    "items.yaml": "cup: {}",
}
RECIPE = "%s: {crafting: {itemsRequired: [{id: %s, usedUp: true}]}}\n"
CRAFTED = "ore: {}\n" + RECIPE % ("bar", "ore") + RECIPE % ("cup", "bar")
SIBLINGS = '"@a": {}\nb: {proto: "@a", cost: %s}\nc: {proto: "@a"}\n'


@pytest.mark.parametrize(
    ("files", "edit", "remade"),
    [
        (LINKED, {"rooms.yaml": LINKED["rooms.yaml"].replace("Old", "New")}, "rooms/b rooms/c rooms/d rooms/index"),
        ({"items.yaml": SIBLINGS % 1}, {"items.yaml": SIBLINGS % 2}, "items/b items/index"),
        ({"items.yaml": SIBLINGS % 1}, {"items.yaml": SIBLINGS % 1 + "\nd: {}"}, "items/c items/d items/index"),
        (
            {"items.yaml": CRAFTED},
            {"items.yaml": CRAFTED.replace("cup: {", "cup: {cost: 1, ")},
            "items/bar items/cup items/index",
        ),
    ],
    ids=["a game's own kind", "siblings", "a new entry", "ingredients"],
)
def test_a_change_spreads_no_further_than_pages_look(tmp_path, files, edit, remade):
    before, after = (Site(compile_content([write(tmp_path, each)])).fingerprints() for each in (files, edit))
    assert sorted(after.pages.keys() - after.unchanged_since(before)) == [f"{each}.html" for each in remade.split()]


@pytest.mark.parametrize("table", ["prices.csv", "prices.xlsx"])
def test_a_value_is_written_in_the_text_of_its_entry_or_of_an_ancestor(tmp_path, table):
    """The digests of the folds rely on this, in every format."""
    content, mod = copy_sample(tmp_path / "content"), write(tmp_path / "mod", {"items.yaml": MOD})
    assert run("export", "items", "-o", content / table, content, "--fields", "cost", "--move").exit_code == 0
    game = compile_content([content, mod])
    owners = {}
    for entry in (each for each in game.written if each.kind != "scenarios"):
        inherited = (owner for parent in entry.parents for owner in owners[entry.kind, parent])
        owners[entry.kind, entry.id] = known = {(entry.kind, entry.id), entry.spot[0].owner(entry.spot[2]), *inherited}
        spots = [spot for _, _, spot in leaves(entry.value) if not spot[0].has_aliases]
        assert {spot[0].owner(spot[2]) for spot in spots} <= known


DROPS = {
    "items.yaml": "".join(f"i{number}: {{name: I{number}}}\n" for number in range(6)),
    "treasures/inner.yaml": "inner: {entries: [{id: i0}, {id: i1}, {id: i2}, {id: i3}]}",
    "treasures/outer.yaml": "outer: {entries: [{treasure: inner}]}",
    "treasures/b.yaml": "leaf: {entries: [{id: i4}]}\nother: {entries: [{id: i5}]}",
}


def test_a_list_of_drops_is_cut_shorter_when_other_tables_need_their_share(tmp_path, monkeypatch):
    for name, limit in (("_MOST_FIGURES", 4), ("_LEAST_FIGURES", 1), ("_LEAST_ROWS", 1)):
        monkeypatch.setattr(drops, name, limit)
    edit = {"treasures/b.yaml": DROPS["treasures/b.yaml"].replace("id: i5", "treasure: leaf")}
    test_a_page_that_changes_though_its_entry_looks_the_same(tmp_path, DROPS, edit, "treasures/outer.html")


def test_a_new_entry_leaves_other_pages_alone_while_no_list_of_drops_is_cut(tmp_path):
    before, after = (
        Site(compile_content([write(tmp_path, each)])) for each in (DROPS, {"items/new.yaml": "new: {name: New}"})
    )
    assert "treasures/outer.html" in after.fingerprints().unchanged_since(before.fingerprints())


def test_random_edits_of_existing_data_in_two_languages(tmp_path):
    rows = "".join(f"- id: r{n}\n  name: Row {n}\n  size: {n}\n  next: r{n // 2 * 2}\n" for n in range(8))
    items = "".join(f"i{n}:\n  name: Item {n}\n  cost: {n}\n" for n in range(8))
    content, mod = write(tmp_path / "content", ROWS | {"rows.yaml": rows, "items/a.yaml": items}), tmp_path / "mod"
    assert run("translate", "de", content).exit_code == 0
    po = content / "locales/de.po"
    po.write_bytes(re.sub(rb'msgid "Item (.)"\nmsgstr ""', rb'msgid "Item \1"\nmsgstr "Ding \1"', po.read_bytes()))
    layers, rng, reused = [content, write(mod, {"items.yaml": MOD})], Random(0), set()
    before = Site(compile_content(layers))
    for _ in range(20):
        pages = {path: before._make(path) for path in before.fingerprints().pages}
        edit_at_random(rng, *layers, ["i0", "i1"])
        after = Site(compile_content(layers))
        unchanged = after.fingerprints().unchanged_since(before.fingerprints())
        assert {path for path in unchanged if after._make(path) != pages[path]} == set()
        before, reused = after, reused | unchanged
    assert {"de/items/i7.html", "rows/r7.html"} <= reused
