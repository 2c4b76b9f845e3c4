"""An item's page, the list, the comparison and the balance page say the same of it, which is what play does."""

import json
from statistics import fmean

import pytest
from lxml import html

from lootsmith.analysis.content import ContentView
from lootsmith.pipeline import compile_content
from lootsmith.runtime import Game
from lootsmith.site import Site
from pages import script_data, text_of
from support import ROOT, write

GAME = {
    "lootsmith.toml": 'constants = {BASE = 8}\n[game]\nhealth = "hp"\n',
    "attributes.yaml": "hp: {name: Health, default: 5000}\nstr: {name: Strength}",
    "effects.yaml": """
cut: {name: Cut, type: damage}
burn: {name: Burn, type: damage, every: 2s}
triple: {name: Triple, type: damage, damage: AMOUNT*3}
uneven: {name: Uneven, type: damage, damage: AMOUNT*LVL/4 - 1}
sting: {name: Sting, type: damage, every: 1s, damage: AMOUNT + 1d2}
guard: {name: Guard, type: condition, modifiers: [{propertyKey: attributes/str, operation: inc_p, value: AMOUNT}]}
cure: {name: Cure, removes: [burn]}
""",
}


def compared(site):
    """Each item's rows, by their labels."""
    stats = script_data(site.file("assets/item-stats.js"), "stats")
    return {key: {row[0]: row[1] for row in rows} for key, rows in stats.items()}


def listed(site, kind="items"):
    page = html.fromstring(site.file(f"{kind}/index.html").decode())
    headings = [each.text_content() for each in page.xpath("//thead//th")]
    rows = ([each.text_content().strip() for each in row] for row in page.xpath("//tbody/tr"))
    return {row[0]: {name: text for name, text in zip(headings[1:], row[1:], strict=True) if text} for row in rows}


def tiles(site, path):
    rows = html.fromstring(site.file(path).decode()).xpath("//dl[@class='stats']/div")
    return {row[0].text_content(): row[1].text_content() for row in rows}


def test_nothing_promises_what_play_ignores(site_of):
    items = """
rock: {name: Rock, cost: 5, attributes: {str: 3}, onAttack: [{id: cut, dice: 2d6}], effects: [{id: guard, value: 1}]}
axe: {name: Axe, type: weapon, cost: 9, attributes: {str: 1}, onAttack: [{id: cut, value: 2}]}
"""
    site = site_of(GAME | {"items.yaml": items})
    assert "No effect in play" in text_of(site.file("items/rock.html"))
    assert tiles(site, "items/rock.html") == listed(site)["Rock"] == compared(site)["rock"] == {"Cost": "5"}
    assert listed(site)["Axe"].items() >= {"Strength": "1", "Mean damage": "2"}.items()
    assert "No effect in play" not in text_of(site.file("items/axe.html"))
    assert b"rock.html" not in site.file("designers/balance.html") + site.file("attributes/str.html")


def test_each_line_of_the_samples_comparison_is_on_the_items_page():
    site = Site(compile_content([ROOT / "content"]))
    for key, rows in compared(site).items():
        in_play = "".join(text_of(site.file(f"items/{key}.html")).split("No effect in play")[0].split())
        for name, text in rows.items():
            lines = text.removesuffix(" at level 1").replace("\N{MIDDLE DOT} mean", "mean").splitlines()
            assert [line for line in lines if "".join(line.split()) not in in_play] == [], (key, name)


def test_lists_and_the_comparison_keep_digits_assumptions_and_terms(site_of):
    items = """
axe: {name: Axe, type: weapon, cost: 0.125, onAttack: [{id: cut, dice: 1d6!}, {id: cut, dice: LVL}]}
vial: {name: Vial, cost: 0.00004, onUse: {uses: 1, cooldown: 30, useWhen: combat, effects: [{id: cut, value: 1}]}}
"""
    site = site_of(GAME | {"items.yaml": items})
    for rows in (listed(site)["Axe"], compared(site)["axe"]):
        assert (rows["Cost"], rows["Mean damage"]) == ("0.125", "5.2 at level 1 with up to 10 explosions a die")
    assert listed(site)["Vial"]["Cost"] == tiles(site, "items/vial.html")["Cost"] == "0.00004"
    terms = "In combat only \xb7 Gone after 1 use \xb7 Ready again after 30 seconds"
    assert compared(site)["vial"]["When used"] == f"{terms}\n\n1 Cut"


def test_the_comparison_does_not_depend_on_a_projects_macros(site_of):
    files = GAME | {"items.yaml": "axe: {type: weapon, onAttack: [{id: cut, dice: 1d4}, {id: cut, value: 1}]}"}
    look = {
        "lootsmith.toml": GAME["lootsmith.toml"] + '[site]\ntemplates = "look"',
        "look/parts.html": "{% macro effect(chance, amount, link) %}<div>{{ link }}</div>{% endmacro %}",
    }
    assert compared(site_of(files | look))["axe"]["Attack"] == "100% 1d4 Cut \xb7 mean 2.5\n\n100% 1 Cut"


@pytest.mark.parametrize(
    "rows",
    [
        "{id: triple, value: 5}",
        "{id: uneven, dice: 1d20}, {id: cut, dice: 1d2}",
        "{id: cut, dice: 1d4}, {id: burn, dice: 1d4, duration: 5s}",
        "{id: triple, dice: 1d3}, {id: sting, value: 1, duration: 3s, percent: 50}",
    ],
)
def test_damage_at_once_and_over_time_is_what_a_game_deals(tmp_path, rows):
    files = {
        "items.yaml": f"axe: {{name: Axe, type: weapon, onAttack: [{rows}]}}",
        "characters.yaml": "ann: {equipment: [axe]}",
        "monsters.yaml": "rat: {}",
    }
    game = compile_content([write(tmp_path, GAME | files)])
    play, site = Game(game.cached(ContentView), seed=1), Site(game)
    ann, rat = play.spawn("ann"), play.spawn("rat")
    at_once, later = [], []
    for _ in range(300):
        before = rat.stat("hp")
        ann.attack(rat)
        at_once.append(before - rat.stat("hp"))
        play.advance(10)
        later.append(before - at_once[-1] - rat.stat("hp"))
    page = {name.removesuffix(" at level 1"): text for name, text in tiles(site, "items/axe.html").items()}
    assert page["Damage"] == "\N{EN DASH}".join(map(str, sorted({min(at_once), max(at_once)})))
    assert float(page["Mean damage"]) == pytest.approx(fmean(at_once), rel=0.1)
    assert float(page.get("Mean damage over time", 0)) == pytest.approx(fmean(later), rel=0.15)
    assert {name: compared(site)["axe"][name].split()[0] for name in page} == page
    assert listed(site)["Axe"]["Mean damage"].split()[0] == page["Mean damage"]


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("onUse: {effects: [{id: triple, value: 5}]}", "5 Triple Its damage is AMOUNT*3."),
        ("slot: body, effects: [{id: guard, value: 10}]", "Strength +10%."),
        ("onUse: {effects: [{id: cut, value: 1, savingThrows: {value: BASE+10}}]}", "BASE+10 (18) or more"),
        ("type: weapon, onAttack: [{id: cut, dice: 1d8-2}]", "still under 0 after those deals none"),
    ],
)
def test_what_is_known_of_an_effect_is_put_in(site_of, item, words):
    site = site_of(GAME | {"items.yaml": f"it: {{{item}}}", "characters.yaml": "ann: {slots: [body]}"})
    assert words.replace(" ", "") in text_of(site.file("items/it.html")).replace(" ", "")
    assert "own code" not in text_of(site.file("effects/cure.html"))


def test_a_list_of_monsters_has_the_level_and_experience_of_their_pages(site_of):
    monsters = (
        "rat: {name: Rat}\nimp: {name: Imp, level: 4, experience: 9}\nogre: {name: Ogre, level: 8, experience: 25*LVL}"
    )
    rows = listed(site_of(GAME | {"monsters.yaml": monsters}), "monsters")
    assert (rows["Rat"]["Level"], rows["Ogre"]["Level"], rows["Ogre"]["Experience"]) == ("1", "8", "200")


def test_a_games_own_kind_gets_the_same_words_for_the_same_schemas(site_of):
    fields = {"limit": "duration", "curse": "effects", "boons": "modifiers", "needs": "conditions", "award": "dice"}
    schema = {"properties": {key: {"$ref": f"lootsmith:common#/$defs/{name}"} for key, name in fields.items()}}
    files = {
        "lootsmith.toml": GAME["lootsmith.toml"] + '[kinds.quests]\nschema = "quests.schema.json"',
        "quests.schema.json": json.dumps(schema),
        "quests.yaml": """
rats:
  limit: 90m
  curse: [{id: burn, dice: 1d4, duration: 6s}]
  boons: [{propertyKey: attributes/str, operation: mul, value: 1.025}]
  needs: [{propertyKey: attributes/str, conditional: gt, value: 2}]
  award: 20*LVL
  rate: 0.00004
""",
    }
    site = site_of(GAME | files)
    assert "rats \xd71.025" in text_of(site.file("attributes/str.html"))
    page = text_of(site.file("quests/rats.html"))
    for words in ("90 minutes", "every 2 seconds", "Strength \xd71.025", "is over 2", "for level", "0.00004"):
        assert words in page


def test_like_named_items_are_told_apart_in_shops_and_backlinks(site_of):
    recipe = "crafting: {isCraftable: true, itemsRequired: [{id: herb}]}"
    files = {
        "items.yaml": f"herb: {{}}\na: {{name: Tonic, cost: 4, {recipe}}}\nb: {{name: Tonic, cost: 9, {recipe}}}",
        "shops.yaml": "stall: {stock: [a, b]}",
    }
    site = site_of(files)
    for path in ("items/herb.html", "shops/stall.html"):
        assert "Tonic Cost: 4" in text_of(site.file(path)) and "Tonic Cost: 9" in text_of(site.file(path))
