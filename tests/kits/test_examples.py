"""The examples play the fight that Python plays from the same seed."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from kit_programs import output
from lootsmith.runtime import Game, dice, load, requirements
from support import ROOT


@pytest.fixture
def data(cases):
    return cases()[0] / "sample/data"


def told_by_python(data):
    game = Game(load(data), seed=7)
    yield str(dice.roll("4d6k3 + 2", game.rng))
    hero, troll = game.spawn("guard", level=3), game.spawn("fentroll")
    hero.apply([{"propertyKey": "attributes/strength", "operation": "inc", "value": 4}], source="blessing")
    while not troll.is_down:
        result = hero.attack(troll)
        outcome = f"{result.amount} damage" if result.hit else "a miss"
        yield f"{result.roll}: {outcome}. {troll.name} has {troll.stat('hp')}."
        hero._busy_until = 0  # No time passes in a kit.
    yield from (f"It drops {drop['quantity']} {drop['name']}." for drop in game.loot(troll))
    reasons = requirements.unmet(hero, game.content["items"]["emberbrand"].get("requirements"))
    yield f"Emberbrand: {'; '.join(reasons) or 'ready to wield'}."
    yield "The shortsword of an old save is now the gladius."


@pytest.mark.parametrize("platform", ["dotnet", "mono"])
def test_the_csharp_example(platform, compiled, data):
    folder, command = compiled(platform)
    assert output(folder, *command, data).splitlines() == list(told_by_python(data))


def test_the_web_example_in_a_browser(compiled, data, page, tmp_path):
    shutil.copy(
        ROOT / "examples/engines/index.html", shutil.copytree(compiled("node")[0], tmp_path / "examples/engines")
    )
    shutil.copytree(data, tmp_path / "build/data")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/examples/engines/")
            page.get_by_text("old save").wait_for()
        finally:
            server.shutdown()
    assert page.locator("li").all_inner_texts() == list(told_by_python(data))
