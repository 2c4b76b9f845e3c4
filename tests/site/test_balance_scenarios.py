"""The scenarios' results on the balance page."""

import json

import pytest
from lxml import html

from lootsmith.analysis.content import ContentView
from lootsmith.analysis.fights.estimates import estimate
from lootsmith.analysis.fights.scenario import scenarios_of
from lootsmith.analysis.fights.simulation import Simulation
from lootsmith.pipeline import compile_content
from pages import text_of

GAME = '[game]\nhealth = "hp"\nattack = {unarmed = "1d6"}\n[site]\n'
FILES = {
    "lootsmith.toml": GAME,
    "attributes.yaml": "hp: {default: 9}",
    "items.yaml": "key: {name: Key}",
    "characters.yaml": "ann: {name: Ann}",
    "monsters.yaml": "rat: {name: Rat}\nwall: {name: Wall, attributes: {hp: 99999}}",
}
DUEL = {"name": "Duel", "party": "ann", "against": "rat"}
SWARM = {"name": "Swarm", "party": "ann", "against": {"id": "rat", "quantity": 60}}
SIEGE = {"name": "Siege", "party": [{"id": "wall"}, {"id": "wall"}], "against": "wall"}


@pytest.fixture
def balance(site_of):
    def page(setting="", **scenarios):
        files = FILES | {"lootsmith.toml": GAME + setting, "scenarios.json": json.dumps(scenarios)}
        return site_of(files).file("designers/balance.html")

    return page


def rows(page):
    cells = (
        [" ".join(cell.itertext()).split() for cell in row]
        for row in html.fromstring(page.decode()).xpath("//tbody/tr")
    )
    return {row[0][0]: [" ".join(cell) for cell in row[1:]] for row in cells}


@pytest.mark.parametrize(("setting", "runs"), [("", 40), ("scenario_runs = 25", 25)])
def test_the_figures_are_those_of_simulate(balance, tmp_path, setting, runs):
    page = balance(setting, duel=DUEL)
    content = compile_content([tmp_path / "content"]).cached(ContentView)
    (played,) = estimate([Simulation(content, scenarios_of(content)["duel"])], runs, jobs=1)
    wins, seconds, health, _ = (f"{round(value, 1):g}" for value in played.figures.values())
    assert 0 < played.figures["wins"] < 100
    assert rows(page) == {"Duel": [f"{wins}% ± {round(played.margin, 1):g}", f"{seconds} s", f"{health}%", "0"]}
    assert f"lootsmith simulate --runs {runs}" in text_of(page)


@pytest.mark.parametrize("large", [SWARM, SIEGE])
def test_a_scenario_that_is_too_much_work_is_named_and_played_only_on_request(balance, large):
    page = balance(large=large, duel=DUEL)
    assert list(rows(page)) == ["Duel"] and large["name"] in text_of(page, "section[h3='Not played']")
    assert set(rows(balance("scenario_runs = 1", large=large, duel=DUEL))) == {"Duel", large["name"]}
    assert rows(balance("scenario_runs = 0", duel=DUEL)) == {}


def test_only_a_miss_that_is_beyond_chance_is_marked(balance):
    wins = float(rows(balance(duel=DUEL))["Duel"][0].partition("%")[0])
    near, far = ({"expect": {"wins": {"max": most}}} for most in (wins - 1, 5))
    found = rows(balance(duel=DUEL | near, far=DUEL | far | {"name": "Far"}))
    assert "Missed" not in found["Duel"][0] and found["Far"][0].endswith("Missed: expected at most 5%")
