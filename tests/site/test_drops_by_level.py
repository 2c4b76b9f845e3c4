"""Drops that follow the level or have no upper end, and how large their pages grow."""

import json
import re

from pages import text_of


def test_one_high_creature_takes_no_low_level_from_the_choice(site_of):
    files = {"items.yaml": "axe: {onAttack: [{id: cut, dice: LVL}]}", "monsters.yaml": "god: {level: 9999}"}
    levels = re.search(r'data-levels="(.*?)"', site_of(files).file("items/axe.html").decode())[1].split()
    assert list(map(int, levels)) == [*range(1, 101), *range(1000, 9999, 1000), 9999]


def test_a_drop_says_at_both_ends_from_which_level_it_comes(site_of):
    files = {
        "items.yaml": "gem: {name: Gem}",
        "treasures.yaml": "purse: {rolls: LVL/3, entries: [gem]}",
        "monsters.yaml": "rat: {treasure: purse}",
    }
    site = site_of(files)
    assert all("from level 3" in text_of(site.file(path)) for path in ("items/gem.html", "monsters/rat.html"))


def test_exploding_rolls_have_no_most(site_of):
    site = site_of({"items.yaml": "gem: {name: Gem}", "treasures.yaml": "purse: {rolls: 1d6!, entries: [gem]}"})
    assert all("1 or more" in text_of(site.file(path)) for path in ("items/gem.html", "treasures/purse.html"))


def test_rows_that_follow_the_level_count_for_each_level(site_of):
    count = 200
    files = {
        "items.json": json.dumps({f"i{n}": {} for n in range(count)}),
        "treasures.json": json.dumps({"all": {"rolls": "LVL", "entries": [f"i{n}" for n in range(count)]}}),
        "monsters.json": json.dumps({f"m{n}": {"level": 100, "treasure": "all"} for n in range(count)}),
    }
    site = site_of(files)
    assert "175 more are listed in all" in text_of(site.file("monsters/m0.html"))
    assert "Dropped by (the 25 likeliest)" in text_of(site.file("items/i0.html"))
