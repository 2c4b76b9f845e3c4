"""A page that is said to be unchanged by an edit is so."""

import os
from random import Random

import pytest

from lootsmith.host.memo import Memo
from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from random_edits import edit_at_random
from support import copy_sample, files_of, write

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
}


def test_fingerprints_cover_all_that_pages_take_from_the_whole_game(tmp_path):
    game = compile_content([copy_sample(tmp_path / "content")])
    game._results.clear()
    site = Site(game)
    for path in Site(compile_content([tmp_path / "content"])).fingerprints().pages:
        site._make(path)
    used = [*game._results, *(make for make, arguments in site._editions[""].context._cache if arguments == ())]
    assert sorted({each.__name__ for each in used} - WHOLE_GAME) == []


@pytest.mark.parametrize("seed", range(int(os.environ.get("CACHE_SEEDS", 2))))
def test_pages_that_are_said_to_be_unchanged_are(tmp_path, seed):
    content = copy_sample(tmp_path / "content")
    settings = (content / "lootsmith.toml").read_text(encoding="utf-8")
    write(
        content, {"lootsmith.toml": settings.replace("[site]\n", "[site]\npublic = true\n" if seed % 2 else "[site]\n")}
    )
    layers, memo = [content, write(tmp_path / "mod", {"items.yaml": "modded: {name: Modded}\n"})], Memo()
    first, site = files_of(tmp_path), Site(compile_content(layers, memo=memo))
    before, rng, reused = site.fingerprints(), Random(seed), 0
    pages = {path: site._make(path) for path in before.pages}
    for _ in range(12):
        edit_at_random(rng, *layers, sorted(site._compilation.entries["items"]))
        edited = Site(compile_content(layers, memo=memo))
        unchanged = edited.fingerprints().unchanged_since(before)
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


@pytest.mark.parametrize(
    ("files", "edit", "page"),
    [
        (ZONES, {"zones.yaml": "\n" + ZONES["zones.yaml"]}, "zones/b.html"),
        (ZONES, {"items.yaml": "pass: {name: Ticket}"}, "zones/b.html"),
        (ROWS | {"rows.yaml": "- {id: a, name: ash-bow}"}, {"rows.yaml": "- {id: a, name: ash_bow}"}, "rows/a.html"),
    ],
)
def test_a_page_that_changes_though_its_entry_looks_the_same(tmp_path, files, edit, page):
    before, after = (Site(compile_content([write(tmp_path, each)])) for each in (files, edit))
    assert before.file(page) != after.file(page)
    assert page in before.fingerprints().pages.keys() - after.fingerprints().unchanged_since(before.fingerprints())
