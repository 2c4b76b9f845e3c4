"""What the pages say, and that whole sites hang together."""

import json
import posixpath
import re
import shutil
from urllib.parse import urlsplit

import pytest
from lxml import html

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from support import ROOT, write

LEAKS = re.compile(
    r"\bNone\b|\bTrue\b|\bFalse\b|\bnan\b|Markup\(|Fraction\(| object at 0x|[\[{(]'\w+'[,:\])]|&\w+;|</?[a-z]+>"
)


def text_of(body, select="main"):
    """What a player reads in part of a page."""
    page = html.fromstring(body.decode())
    for fold in page.findall("body/main/details"):
        fold.drop_tree()
    return " ".join(" ".join(text for part in page.xpath(f"//{select}") for text in part.itertext()).split())


def section(body, heading):
    return text_of(body, f"section[h2='{heading}']").removeprefix(heading).strip()


def broken_links(files):
    trees = {path: html.fromstring(body.decode()) for path, body in files.items() if path.endswith(".html")}
    anchors = {path: set(tree.xpath("//@id")) for path, tree in trees.items()}
    for path, tree in trees.items():
        for link in set(tree.xpath("//@href | //@src | //@data-compare")):
            address = urlsplit(link)
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), address.path)) if address.path else path
            if address.scheme or target not in files or (address.fragment and address.fragment not in anchors[target]):
                yield path, link


@pytest.fixture(scope="module")
def sample():
    return dict(Site(compile_content([ROOT / "content"])).files())


@pytest.mark.parametrize("build", ["sample_build", "brokenstaff_build"])
def test_a_whole_site_has_no_broken_link_and_shows_no_python(build, request):
    output = request.getfixturevalue(build)
    docs = output / "docs"
    files = {file.relative_to(docs).as_posix(): file.read_bytes() for file in docs.rglob("*") if file.is_file()}
    assert list(broken_links(files)) == []
    authored = set(LEAKS.findall("".join(file.read_text("utf-8") for file in (output / "data").glob("*.json"))))
    leaks = {(path, leak) for path in files if path.endswith(".html") for leak in LEAKS.findall(text_of(files[path]))}
    assert {(path, leak) for path, leak in leaks if leak not in authored} == set()
    assert (
        sum(path.startswith("items/") for path in files)
        == len(json.loads((output / "data/items.json").read_bytes())) + 1
    )


def test_one_file_alone_is_the_same_as_in_the_whole_site(sample):
    game = compile_content([ROOT / "content"])
    assert {path: Site(game).file(path) for path in sample} == sample
    for path in (
        "",
        "items",
        "items/nothing.html",
        "items/rapier",
        "../index.html",
        "assets/icons/axe.svg",
        "x/y.html",
    ):
        assert Site(game).file(path) is None


def test_the_site_does_not_depend_on_where_the_content_is(sample, tmp_path):
    shutil.copytree(ROOT / "content", tmp_path / "elsewhere")
    assert dict(Site(compile_content([tmp_path / "elsewhere"])).files()) == sample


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
            "In combat only · Gone after 1 use Sleep Short range · One enemy · Lasts 2 minutes",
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
        ("treasures/scraps", "Each draw", "Hide 1 50% Bog Myrtle 1d3 20% Nothing"),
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
    fold = html.fromstring(sample["items/rapier.html"].decode()).find(".//details[@class='designer']")
    assert fold.get("open") is None
    assert "espada, @sword, @weapon" in fold.text_content()
    rows = {row[0].text: [cell.text for cell in row[1:]] for row in fold.iterfind(".//tbody/tr")}
    lines = (ROOT / "content/items/weapons.yaml").read_text("utf-8").splitlines()
    line = lines.index("  requirements: {$replace: {class: scout}}") + 1
    assert rows["requirements.class"] == ["scout", "espada", f"items/weapons.yaml:{line}"]
    assert rows["onAttack.0.minValue"][1] == "espada"
    assert rows["onAttack.0.maxValue"][1] == "rapier"
    assert json.loads(fold.find("pre").text) == compile_content([ROOT / "content"]).entries["items"]["rapier"].value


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
    assert page.xpath("//h3/following-sibling::div//td[last()]/text()") == ["Strong", "Weak"]


def test_a_public_site_names_no_hidden_entry_and_has_nothing_for_designers(site_of):
    secret = "{hidden: true, name: Spoiler, icon: spoiler.svg}"
    files = {
        "lootsmith.toml": 'currency = "spoiler"\n[site]\npublic = true\nicons = "icons"\n[kinds.notes]\n[kinds.plots]',
        "icons/spoiler.svg": "<svg/>",
        "items.yaml": f"""
spoiler: {secret}
"@base": {{cost: 3}}
key:
  proto: "@base"
  name: Key
  type: spoiler
  isEquipable: true
  attributes: {{spoiler: 2}}
  skillsUsed: [spoiler]
  requirements: {{class: spoiler, feats: {{has: [spoiler]}}, skills: {{spoiler: {{min: 1}}}}}}
  onAttack: [{{id: spoiler, dice: 1d4, uses: [spoiler], toHit: {{spoiler: 1}}}}]
  crafting: {{itemsRequired: [{{id: spoiler, usedUp: true}}], spellsRequired: [spoiler]}}
""",
        "treasures.yaml": "spoiler: {hidden: true, entries: [key]}\nbox: {entries: [spoiler, {treasure: spoiler}]}",
        "monsters.yaml": "rat: {treasure: spoiler, items: [spoiler], attributes: {spoiler: 1}}\n"
        "spoiler: {hidden: true, items: [key], treasure: box}",
        "shops.yaml": "stall: {stock: [spoiler, key]}",
        "skills.yaml": f"spoiler: {secret}\nhit: {{type: attack, affectedProperty: attributes/spoiler}}",
        "classPaths.yaml": "spoiler: {hidden: true, levels: [{level: 1, requiredExperience: 0}]}",
        "notes.yaml": "note: {about: spoiler, spoiler: [spoiler], tags: [spoiler]}",
        **dict.fromkeys(
            ["itemTypes.yaml", "attributes.yaml", "effects.yaml", "feats.yaml", "spells.yaml", "plots.yaml"],
            f"spoiler: {secret}",
        ),
    }
    site = site_of(files)
    public = dict(site.files())
    assert [path for path, body in public.items() if b"spoiler" in (path.encode() + body).lower()] == []
    assert [path for path, body in public.items() if re.search(rb"@base|\.yaml|designers/|plots", body)] == []
    assert list(broken_links(public)) == []
    assert section(public["items/key.html"], "Dropped by") == "rat 100%"
    assert "Secret 1 50%" in text_of(public["treasures/box.html"])

    private = dict(site_of(files | {"lootsmith.toml": files["lootsmith.toml"].replace("true", "false")}).files())
    assert "Hidden from players" in text_of(private["items/spoiler.html"])
    assert any(path.startswith("assets/icons/") for path in private)
    assert [path for path in private.keys() - public.keys() if site.file(path) is not None] == []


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
    assert [text_of(body, "h1") for body in pages] == [bad] * len(kinds)


def test_content_with_faults_still_gets_its_pages(site_of):
    files = {
        "items.yaml": "axe: {cost: lots, type: gone, onAttack: [{dice: 1d}, {percent: 5}], "
        "crafting: {itemsRequired: [{usedUp: true}]}}\n"
        "one: {proto: two}\ntwo: {proto: one}\nnull: {name: Null, own: [null, {}, [[]]]}",
        "itemTypes.yaml": "weapon: {}",
        "skills.yaml": "hit: {type: physicalAttack, ownerEffects: [{}], ownerConditions: [{}]}",
        "classPaths.yaml": "none: {}\nsome: {levels: [{level: 1}, {requiredExperience: 5}]}",
        "monsters.yaml": "rat: {treasure: gone, equipment: [{quantity: 2}], classes: [{level: 2}]}",
        "shops.yaml": "stall: {stock: [gone, {price: 2}, axe]}",
        "treasures.yaml": "box: {rolls: 1d, entries: [gone, {treasure: gone}, {weight: 0}]}",
        "encounters.yaml": "fight: {monsters: [{minQuantity: 2}]}",
    }
    site = dict(site_of(files).files())
    assert list(broken_links(site)) == []
    assert [path for path in site if path.endswith(".html") and LEAKS.search(text_of(site[path]))] == []
    shop = html.fromstring(site["shops/stall.html"].decode())
    assert [each.text_content() for each in shop.find_class("missing")] == ["gone (missing)", "Unknown"]


def test_an_icon_must_be_an_image_inside_the_icon_folder(site_of, tmp_path):
    write(tmp_path, {"outside.svg": "private", "content/beside.svg": "private", "content/icons/page.html": "private"})
    (tmp_path / "content/icons/link.svg").symlink_to(tmp_path / "outside.svg")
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


PUBLIC = {"lootsmith.toml": "[site]\npublic = true\n"}


@pytest.mark.parametrize(
    "items",
    [
        "spoiler: {name: Spoiler, hidden: ture}",
        "spoiler: {name: Spoiler, hidden: [true]}",
        '"@secret": {hidden: ture}\nspoiler: {name: Spoiler, proto: "@secret"}',
        '"@secret": {hidden: true}\nspoiler: {name: Spoiler, proto: "@secert"}',
        '"@late": {proto: "@gone"}\nspoiler: {name: Spoiler, proto: "@late"}',
        '"@a": {proto: "@b"}\n"@b": {proto: "@a"}\nspoiler: {name: Spoiler, proto: "@a"}',
        "crown: {name: Spoiler, hidden: true, formerIds: [spoiler]}",
    ],
)
def test_a_fault_does_not_publish_a_secret(site_of, items):
    files = {"items.yaml": f"key: {{name: Key}}\n{items}", "shops.yaml": "stall: {stock: [spoiler, key]}"}
    public = dict(site_of(files | PUBLIC).files())
    assert [path for path, body in public.items() if b"spoiler" in (path.encode() + body).lower()] == []
    assert "Secret \u2014 Always Key" in section(public["shops/stall.html"], "For sale")


def test_hiding_an_entry_leaves_the_same_word_alone_where_it_is_no_reference(site_of):
    files = PUBLIC | {
        "items.yaml": "torch: {name: Torch, tags: [fire], subtype: fire, slot: fire, attributes: {fire: 1}, "
        "requirements: {level: {min: 2}, race: fire}}",
        "itemTypes.yaml": "lamp: {slots: [fire]}",
        "attributes.yaml": "fire: {name: Heat, group: fire}",
        "effects.yaml": "burn: {type: fire, damageType: fire, tags: [fire]}",
        "spells.yaml": "spark: {spellBook: fire}",
        "skills.yaml": "hit: {type: attack}",
        "monsters.yaml": "imp: {race: fire, level: 2, slots: [fire], equipment: [{id: torch, slot: fire}]}\n",
    }
    before = dict(site_of(files).files())
    files["monsters.yaml"] += "".join(f"{key}: {{hidden: true}}\n" for key in ("fire", "level", "type", "attack"))
    assert dict(site_of(files).files()) == before


def test_a_word_that_may_name_a_hidden_entry_is_masked(site_of):
    files = {
        "lootsmith.toml": PUBLIC["lootsmith.toml"] + '[kinds.races]\n[kinds.items]\nschema = "own.json"',
        "own.json": json.dumps({"properties": {"subtype": {"x-ref": "races"}, "slayer": {"type": "string"}}}),
        "races.yaml": "spoiler: {hidden: true}",
        "monsters.yaml": "imp: {race: spoiler}",
        "items.yaml": "horn: {name: Horn, subtype: spoiler, slayer: spoiler, own: {spoiler: spoiler}, "
        "onUse: {effects: [{id: summon, value: spoiler, restriction: spoiler}]}}",
    }
    assert [path for path, body in site_of(files).files() if b"spoiler" in body.lower()] == []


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
