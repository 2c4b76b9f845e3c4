"""What the pages say."""

import json

import pytest
from lxml import html

from lootsmith.pipeline import compile_content
from pages import section, text_of
from support import ROOT


@pytest.mark.parametrize(
    ("path", "heading", "words"),
    [
        (
            "items/armingsword",
            "Attack",
            "55% 1\u20138 Slashing Damage mean 4.5 Short range · Initiative -1 45% 1\u20137",
        ),
        ("items/armingsword", "Attack", "1 13.3% 2 13.3% 3 13.3% 4 13.3% 5 13.3% 6 13.3% 7 13.3% 8 6.9%"),
        ("items/armingsword", "Crafted from", "Smith's Hammer tool, not used up Raw materials Iron Ore \xd73 60"),
        ("items/armingsword", "Before it is identified", "assaying skill of 8"),
        ("items/armingsword", "Sold at", "The Causeway Forge 100"),
        ("items/emberbrand", "Crafted from", "Raw materials Iron Ore \xd78, Peat Brick \xd74, Wisp Ember \xd74 536"),
        ("items/emberbrand", "When used", "d20 + Agility of 14 or more halves the damage"),
        ("items/emberbrand", "Given by", "The Fallen Star"),
        (
            "items/scrolloflullaby",
            "When used",
            "In combat only · Gone after 1 use Sleep The target cannot attack, use skills, cast spells or use items. "
            "Losing health ends it. · Short range · One enemy · Lasts 2 minutes",
        ),
        ("items/ironore", "Used in", "Arming Sword \xd73"),
        ("items/gladius", "Dropped by", "Bandit Chief 36%"),
        ("items/bogaxe", "Carried by", "Fen Troll"),
        ("items/arrow", "Ammunition for", "Fowling Bow"),
        ("items/lantern", "Quests: needs", "A Light for the Causeway"),
        ("spells/lullaby", "Taught by", "Scroll of Lullaby"),
        ("feats/equipwarriorweapons", "Required by", "Arming Sword"),
        ("skills/cleave", "Taught by", "Warrior level 4"),
        ("skills/fireball", "Damage", "1 5\u201320 12.5 5 13\u201328 20.5"),
        ("classPaths/warrior", "Levels", "4 225 Causeway Guard Cleave Maximum Health +6"),
        ("classPaths/scout", "Required by", "Rapier"),
        ("treasures/scraps", "Each draw", "Hide 1 50% 5 Bog Myrtle 1d3 20% 2 Nothing"),
        ("shops/forge", "For sale", "The Smith's Primer 220 1"),
        ("monsters/wisp", "Drops", "Wisp Ember 60%"),
        ("encounters/ratnest", "Monsters", "Peat Rat \xd72\u20135"),
        ("quests/thefallenstar", "Rewards", "Emberbrand 1 Gold Piece 200"),
    ],
)
def test_what_a_page_says(sample, path, heading, words):
    assert words in section(sample[f"{path}.html"], heading).replace(" ,", ",")


def test_requirements_are_in_words(site_of):
    needs = "{attributes: {might: {min: 5, max: 7}}, race: [elf, dwarf, imp], level: {max: 3}, guild.rank: {min: 2}}"
    page = site_of({"items.yaml": f"axe: {{name: Axe, requirements: {needs}}}"}).file("items/axe.html")
    assert "might 5 to 7 · Race: elf, dwarf or imp · Level 3 or less · Guild rank 2 or more" in text_of(page)


def test_designers_see_the_ancestry_the_line_behind_each_value_and_the_json(sample):
    details = html.fromstring(sample["items/rapier.html"].decode()).find(".//details[@class='designer']")
    assert details.get("open") is None
    assert "espada, @sword, @weapon" in details.text_content()
    rows = {row[0].text: [cell.text for cell in row[1:]] for row in details.iterfind(".//tbody/tr")}
    lines = (ROOT / "content/items/weapons.yaml").read_text("utf-8").splitlines()
    line = lines.index("  requirements: {$replace: {class: scout}}") + 1
    assert rows["requirements.class"] == ["scout", "espada", f"items/weapons.yaml:{line}"]
    assert rows["onAttack.0.minValue"][1] == "espada"
    assert rows["onAttack.0.maxValue"][1] == "rapier"
    assert json.loads(details.find("pre").text) == compile_content([ROOT / "content"]).entries["items"]["rapier"].value


def test_the_prototype_tree_nests_children_under_parents(sample):
    tree = html.fromstring(sample["designers/prototypes-items.html"].decode())
    above = tree.xpath("//li[p/a='Rapier']/ancestor::li/p")
    assert [each.text_content() for each in above] == ["@weapon", "@sword", "Espada espada"]


def test_the_balance_page_marks_only_the_weapons_far_from_their_type(site_of):
    weapons = {f"w{n}": (10 * 2**n, 2 + n) for n in range(9)} | {"bargain": (20, 30), "dud": (2000, 1)}
    items = {
        key: {"name": key, "cost": cost, "subtype": "axe", "onAttack": [{"id": "cut", "dice": damage}]}
        for key, (cost, damage) in weapons.items()
    }
    page = html.fromstring(site_of({"items.json": json.dumps(items)}).file("designers/balance.html").decode())
    assert page.xpath("//a[circle/@class='outlier']/@href") == ["../items/bargain.html", "../items/dud.html"]
    assert page.xpath("//h4/following-sibling::div//td[last()]/text()") == ["Strong", "Weak"]


def test_an_encounters_chances_say_what_they_cover(site_of):
    site = site_of(
        {
            "items.yaml": "ore: {name: Ore}\ngem: {name: Gem}",
            "treasures.yaml": "box: {entries: [ore, {item: gem, weight: 9}]}",
            "monsters.yaml": "rat: {treasure: box}",
            "encounters.yaml": "den: {monsters: [rat], treasure: box, "
            "loot: [ore, {id: gem, minQuantity: 0, maxQuantity: 2}]}",
        }
    )
    drops = section(site.file("encounters/den.html"), "From its treasure")
    assert "on top of any loot and whatever the monsters drop" in drops and "Ore 10%" in drops
    assert section(site.file("items/ore.html"), "Dropped by") == "den 10% from its treasure rat 10%"
    assert section(site.file("items/ore.html"), "Found in") == "den always box 10%"
    assert section(site.file("items/gem.html"), "Found in") == "den sometimes \xd70\u20132 box 90%"


def test_a_creatures_best_skills_come_first_and_its_zeros_are_folded_away(site_of):
    scores = {f"a{n:02}": 0 for n in range(20)} | {"dodge": 5, "swim": -1, "swords": 40}
    monsters = {"rat": {"skills": scores, "attributes": scores}, "bat": {"skills": {"swords": 0}}}
    site = site_of({"monsters.json": json.dumps(monsters), "skills.json": json.dumps({key: {} for key in scores})})
    assert section(site.file("monsters/rat.html"), "Skills").startswith("swords 40 dodge 5 swim -1 20 more a00 0")
    assert text_of(site.file("monsters/rat.html"), "dl[@class='stats']").startswith("dodge 5 swim -1 swords 40")
    assert section(site.file("skills/swords.html"), "Known by") == "rat 40 bat 0"


def test_a_race_that_is_no_entry_is_a_plain_word(site_of):
    site = site_of({"monsters.yaml": "ghost: {race: undead}", "Races.xml": '<Races><Race id="elf"/></Races>'})
    assert text_of(site.file("monsters/ghost.html"), "p[@class='kicker']").endswith("undead")


GAME = {
    "lootsmith.toml": '[variables]\nAC = "attributes/armor"\n[kinds.quests]\nschema = "quests.schema.json"',
    "quests.schema.json": json.dumps({"properties": {"stock": {"type": "array", "items": {"x-ref": "items"}}}}),
    "quests.yaml": "errand: {name: Errand, stock: [log]}",
    "attributes.yaml": "armor: {name: Armor}",
    "spells.yaml": "zap: {name: Zap}",
    "effects.yaml": "block: {name: Block, type: damageReduction}\ncut: {name: Cut}",
    "characters.yaml": "ann: {treasure: [a, b], attributes: {armor: 1}, slots: [offHand], equipment: [shield]}",
    "items.yaml": """
log: {name: Log, cost: 8}
plank: {name: Plank, crafting: {itemsRequired: [{id: log, usedUp: true}], quantityCreated: 10, skills: {saw: 7}}}
door: {crafting: {itemsRequired: [{id: plank, quantity: 3, usedUp: true}]}}
shield: {name: Shield, slot: offHand, attributes: {armor: 3}, onAttack: [{id: block, value: 5}, {id: cut, value: 2}]}
scroll: {crafting: {isCraftable: false, spellsRequired: [zap]}}
""",
    "skills.yaml": """
saw: {name: Sawing}
brace:
  name: Brace
  type: effect
  targetEffects:
    - {propertyKey: attributes/armor, operation: mul, value: 1.025}
    - {propertyKey: stats/hp, operation: inc, value: -1}
    - {propertyKey: statsBase/hp, operation: inc, value: AC}
hit:
  type: attack
  affectedProperty: stats/hp
  hitDamage: 1
  targetEffects: [{propertyKey: attributes/armor, operation: dec, value: 1}]
""",
    "class-paths.yaml": """
knight:
  name: Knight
  levels:
    - {level: 1, requiredExperience: 0, modifiers: [{propertyKey: attributes/armor, operation: inc, value: 9}]}
    - {level: 2, requiredExperience: 10, modifiers: [{propertyKey: attributes/armor, operation: inc, value: 2}]}
""",
}


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("items/log", "Used in Plank Quests: stock Errand"),
        ("items/door", "Making its parts needs Sawing 7. Cost Plank \xd73 make 10 Log \xd71 8"),
        ("items/shield", "Damage 2 Mean damage 2"),
        ("items/scroll", "Teaches Zap"),
        ("characters/ann", "Armor 4 base 1"),
        ("characters/ann", "Treasure a, b"),
        ("skills/brace", "Armor \xd71.025 Stats \u203a Hp \u22121 Stats base \u203a Hp + AC In the formulas AC Armor"),
        ("skills/hit", "No effect in play Target effects"),
        ("classPaths/knight", "Gains 1 0 2 10 Armor +2"),
        ("attributes/armor", "Changed by Shield +3 Brace \xd71.025 Knight +2 Who has it ann 4"),
    ],
)
def test_a_page_says_what_play_does(site_of, path, words):
    assert words in text_of(site_of(GAME).file(f"{path}.html")).replace(" .", ".")
