"""Tracing a value to its base, the pages of abstract entries, and the balance page."""

import json
from itertools import product

import pytest
from lxml import html

from pages import broken_links

ITEMS = """\
"@blade": {cost: 40, onAttack: [{id: cut, value: 2}]}
"@fine": {cost: {$mod: "+50%"}, onAttack: {$each: {value: {$mod: 1}}}, tags: {$add: [<b>]}}
sabre: {proto: ["@fine", "@blade"], cost: {$mod: -5}}
heir: {proto: sabre}
"@priced": {cost: {$calc: level * 3}}
ring: {proto: "@priced", level: 4, cost: {$mod: 1}}
"""


def tree(body):
    return html.fromstring(body.decode())


def origins(body):
    return [[cell.text_content() for cell in row] for row in tree(body).xpath("//table[@class='origins']/tbody/tr")]


def rows_from(rows, field, count):
    start = [row[0] for row in rows].index(field)
    return [row[1:] for row in rows[start : start + count]]


def test_a_modified_number_shows_its_base_and_each_step(site_of):
    site = site_of({"items.yaml": ITEMS})
    for page in ("items/sabre.html", "items/heir.html"):
        rows = origins(site.file(page))
        assert rows_from(rows, "cost", 4) == [
            ["55", "sabre", "items.yaml:3"],
            ["base 40", "@blade", "items.yaml:1"],
            ["$mod +50%", "@fine", "items.yaml:2"],
            ["$mod -5", "sabre", "items.yaml:3"],
        ]
        assert [row[0] for row in rows_from(rows, "onAttack.0.value", 3)] == ["3", "base 2", "$mod +1"]
    assert [row[1:3] for row in origins(site.file("items/ring.html"))[-2:]] == [
        ["$calc level * 3 = 4 * 3 = 12", "@priced"],
        ["$mod +1 = 13", "ring"],
    ]


def test_a_long_chain_of_mods_shows_its_last_steps_from_a_true_base(site_of):
    chain = "".join(f"i{n}: {{proto: i{n - 1}, cost: {{$mod: 1}}}}\n" for n in range(1, 41))
    rows = origins(site_of({"items.yaml": "i0: {cost: 0}\n" + chain}).file("items/i40.html"))
    assert [row[1] for row in rows if row[0] != "id"] == ["40", "base 36", *["$mod +1"] * 4]


def test_an_abstract_entry_has_a_page_with_its_waiting_operators(site_of):
    files = dict(site_of({"items.yaml": ITEMS, "spells.yaml": '"@fine": {name: Alone}'}).files())
    assert list(broken_links(files)) == []

    def page_of(name, child):
        return files[tree(files[f"items/{child}.html"]).xpath(f"//table//a[.='{name}']/@href")[0].removeprefix("../")]

    assert ["cost", "40", "@blade", "items.yaml:1"] in origins(page_of("@blade", "sabre"))
    assert ["cost", "$calc level * 3", "@priced", "items.yaml:5"] in origins(page_of("@priced", "ring"))
    assert dict(row[:2] for row in origins(page_of("@fine", "sabre"))) == {
        "id": "@fine",
        "cost.$mod": "+50%",
        "onAttack.$each.value.$mod": "1",
        "tags.$add.0": "<b>",
    }


def verdicts(site):
    rows = tree(site.file("designers/balance.html")).xpath("//h4/following-sibling::div//tbody/tr")
    return {row[0].text_content(): row[-1].text for row in rows}


def swords(rows):
    items = {key: {"cost": cost, "onAttack": [{"id": "cut", "dice": dice}]} for key, cost, dice in rows}
    return {"items.json": json.dumps(items)}


@pytest.mark.parametrize(
    "dice", ["1d6 1d8 1d8 1d10 2d6", "1d4 1d4 1d4 1d4 1d4", "2d6 1d10 1d8 1d6 1d4", "1d8 1d4 2d6 1d6 1d8"]
)
def test_a_weak_sword_at_ten_times_the_price_is_an_outlier(site_of, dice):
    others = list(zip("abcde", (60, 80, 100, 150, 200), dice.split(), strict=True))
    assert verdicts(site_of(swords([*others, ("dud", 2000, "1d4")])))["dud"] == "Overpriced"
    assert verdicts(site_of(swords([*others, ("gift", 5, "3d6")])))["gift"] in ("Strong", "Underpriced")


def test_a_dear_sword_that_is_worth_it_is_no_outlier(site_of):
    rows = zip("abcdef", (60, 80, 100, 150, 200, 2000), ("1d6", "1d8", "1d8", "1d10", "1d10", "3d6"), strict=True)
    assert verdicts(site_of(swords(rows))) == {}


def test_one_point_more_than_the_rest_is_no_outlier(site_of):
    rows = [(f"s{n}", 100 + n, "1") for n in range(6)]
    assert verdicts(site_of(swords([*rows, ("good", 103, "2"), ("best", 102, "9")]))) == {"best": "Strong"}


def test_armor_is_measured_by_what_most_of_its_type_raise(site_of):
    items = {
        f"coat{n}": {"type": "body", "cost": 10 * 2**n, "attributes": {"guard": n + 1, "weight": 9}} for n in range(5)
    }
    items["rag"] = {"type": "body", "cost": 900, "effects": [{"id": "ward", "value": 1}]}
    items["robe"] = {"type": "body", "cost": 50, "attributes": {"wits": 2}}
    items = {key: item | {"isEquipable": True} for key, item in items.items()}
    items["tonic"] = {"cost": 5, "attributes": {"guard": 50}}
    for kind, n in product(("helmet", "foot"), (1, 2)):
        items[f"{kind}{n}"] = {"type": kind, "cost": 10 * n, "attributes": {"guard": n}}
    site = site_of(
        {
            "lootsmith.toml": '[game]\nhealth = "hp"',
            "attributes.yaml": "hp: {}\nguard: {name: Guard}\nwits: {}\nweight: {}",
            "effects.yaml": "ward: {type: bonus, attribute: guard}",
            "items.json": json.dumps(items),
        }
    )
    assert verdicts(site) == {"rag": "Overpriced"}
    armor = tree(site.file("designers/balance.html")).xpath("//section[h2='Armor']")[0]
    assert armor.xpath(".//h3/text()") == ["Body", "Foot, Helmet", "Not plotted"]
    assert armor.xpath(".//figcaption/text()") == ["Guard, by cost", "Guard, by cost. Too few for a trend"]
    assert armor.xpath(".//ul//a/text()") == ["robe"]
