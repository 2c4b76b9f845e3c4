"""A page that is said to be unchanged by an edit is so."""

import os
import re
from functools import cached_property
from random import Random

import pytest

from lootsmith.analysis import drops
from lootsmith.host.memo import Memo
from lootsmith.pipeline import compile_content
from lootsmith.site import Site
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


@pytest.mark.parametrize(
    ("files", "edit", "page"),
    [
        (ZONES, {"zones.yaml": "\n" + ZONES["zones.yaml"]}, "zones/b.html"),
        (ZONES, {"items.yaml": "pass: {name: Ticket}"}, "zones/b.html"),
        (ROWS | {"rows.yaml": "- {id: a, name: ash-bow}"}, {"rows.yaml": "- {id: a, name: ash_bow}"}, "rows/a.html"),
        ({"items.yaml": ALIAS % "axe"}, {"items.yaml": ALIAS % "adze"}, "items/bow.html"),
        ({"items.yaml": MERGE % "axe"}, {"items.yaml": MERGE % "adze"}, "items/bow.html"),
    ],
)
def test_a_page_that_changes_though_its_entry_looks_the_same(tmp_path, files, edit, page):
    before, after = (Site(compile_content([write(tmp_path, each)])) for each in (files, edit))
    assert before.file(page) != after.file(page)
    assert page in before.fingerprints().pages.keys() - after.fingerprints().unchanged_since(before.fingerprints())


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
