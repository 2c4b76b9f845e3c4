"""The columns that lists choose, the figures behind the comparison, and the words that the scripts show."""

import json
import re

from lxml import html

from pages import script_data
from support import ROOT


def table(site, kind):
    """The headings, and each row by its name."""
    page = html.fromstring(site.file(f"{kind}/index.html").decode())
    headings, *rows = ([cell.text_content().strip() for cell in row] for row in page.xpath("//table//tr"))
    return headings[1:], {row[0]: row[1:] for row in rows}


def test_an_own_kind_gets_the_columns_that_tell_its_entries_apart(site_of):
    seeds = {
        f"seed{number}": {
            "sprite": f"Objects/Plants/p{number}.png",
            "message": f"plant-name-seed{number}",
            "version": 1,
            "yield": number % 7,
            "family": {"name": ["Root", "Vine", "Tree"][number % 3]},
            **({"rare": True} if number == 3 else {}),
        }
        for number in range(30)
    }
    headings, rows = table(site_of({"lootsmith.toml": "[kinds.seeds]", "seeds.json": json.dumps(seeds)}), "seeds")
    assert (headings, rows["seed11"]) == (["Yield", "Family"], ["4", "Tree"])


def test_a_kind_with_only_collections_lists_their_first_members(site_of):
    reactions = """
grog: {reactants: {rum: {amount: 1}, water: {amount: 2}}, products: [grog]}
stew: {reactants: {eel: {}, leek: {}, salt: {}, peat: {}}, products: [stew, smoke]}
"""
    headings, rows = table(site_of({"lootsmith.toml": "[kinds.reactions]", "reactions.yaml": reactions}), "reactions")
    assert (headings, rows["stew"]) == (["Reactants", "Products"], ["Eel, Leek, Salt, …", "stew, smoke"])


def test_monsters_have_a_column_for_health(site_of):
    others = "".join(f", a{number}: VALUE" for number in range(12))
    monsters = "".join(
        f"m{n}: {{level: {n}, attributes: {{hp: 8{others.replace('VALUE', str(n))}}}}}\n" for n in (1, 2)
    )
    headings, rows = table(site_of({"monsters.yaml": monsters}), "monsters")
    assert (headings[:2], rows["m2"][:2]) == (["Level", "Hp"], ["2", "8"])


def test_a_shortened_description_does_not_cut_a_secret_in_two(site_of):
    items = "".join(f"t{n}: {{description: {'.' * n} crown2 and more of it}}\n" for n in range(90, 112))
    files = {
        "lootsmith.toml": "[site]\npublic = true\n[kinds.tales]",
        "tales.yaml": items,
        "items.yaml": "crown2: {hidden: true}",
    }
    _, rows = table(site_of(files), "tales")
    assert set(re.findall(r"(?i)\bs\w*", str(list(rows.values())))) == {"Secret"}


def test_the_comparison_has_all_that_an_attack_depends_on(site_of):
    items = """
axe:
  attributes: {damage: -1}
  onAttack:
    - {id: slash, dice: 1d6, percent: 95, toHit: {attack: 2}}
    - id: slay
      percent: 5
      restriction: undead
      savingThrows: {allowed: true, attribute: will, value: 14}
"""
    files = {
        "items.yaml": items,
        "effects.yaml": "slash: {name: Slash}\nslay: {name: Slay, type: status}",
        "attributes.yaml": "damage: {name: Damage}\nattack: {name: Attack}\nwill: {name: Will}",
    }
    script = site_of(files).file("assets/item-stats.js")
    stats = {label: cell for label, *cell in script_data(script, "stats")["axe"]}
    assert all(words in stats["Attack"][0] for words in ("5% Slay", "Attack +2", "undead", "Will of 14"))
    assert "6" in stats["Damage"][0]
    assert stats["Damage (attribute)"] == ["-1", -1]
    assert ["Damage (attribute)", "0", 0] in script_data(
        script, "statLabels"
    )  # So an item without it is marked as better.


def test_the_comparison_shows_a_use_only_where_play_allows_it(site_of):
    items = """
salve: {onUse: {effects: [{id: mend}]}}
relic: {onUse: {effects: [{id: mend}]}, isUsable: false}
"""
    script = site_of({"items.yaml": items, "effects.yaml": "mend: {name: Mend}"}).file("assets/item-stats.js")
    assert script_data(script, "stats") == {"salve": [["When used", "At any time\n\nMend"]], "relic": []}


def test_the_style_sheet_says_start_and_end_for_left_and_right():
    rules = [line for line in (ROOT / "templates/style.css").read_text("utf-8").splitlines() if "[dir=" not in line]
    assert [rule for rule in rules if re.search(r"\b(left|right)(-\w+)?:|: (left|right);", rule)] == []


def test_the_scripts_ask_for_every_phrase_and_hold_none(sample):
    code = "\n".join(file.read_text("utf-8") for file in (ROOT / "templates").glob("*.js"))
    strings = set(re.findall(r'"([^"\n]*)"', re.sub(r"//.*", "", code)))
    assert strings >= set(script_data(sample["assets/page.js"], "words")["phrases"])
    assert {each for each in strings if re.match(r"[A-Z][a-z]+\b", each)} <= {"Enter", "Escape", "Tab"}
