"""A build's overlays, and a game that is played in another language."""

import json
import shutil
import subprocess
import sys

import pytest

from arena import arena
from lootsmith.runtime import BundleError, Game, LootsmithError, creatures, inventory, items, load, saves
from support import files_of, run, write
from translating import fill, translate

ITEMS = {
    "@sword": {"description": "Sharp.", "slot": "rightHand"},
    "rapier": {"proto": "@sword", "name": "Rapier", "requirements": {"attributes": {"aim": {"min": 200}}}},
    "sabre": {"proto": "@sword", "name": "Sabre", "requirements": {"name": "Hero"}},
}
GERMAN = {
    "Sharp.": "Scharf.",
    "Rapier": "Degen",
    "Hero": "Held",
    "Aim": "Zielen",
    "Poison": "Gift",
    "Cannot {action}: {reasons}.": "{action} geht nicht: {reasons}.",
    "equip {name}": "{name} anlegen",
    "{state}, needs {need}": "{state}, nötig: {need}",
    "at least {value}": "mindestens {value}",
}
OVERRIDE = '\nmsgctxt "items/sabre/description"\nmsgid "Sharp."\nmsgstr "Krumm."\n'


def built(output, *layers):
    result = run("build", *layers, "-o", output, "--no-docs")
    assert result.exit_code == 0, result.output
    return output


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    game = arena(tmp_path_factory.mktemp("game"), items=ITEMS, attributes={"aim": {"name": "Aim", "default": 100}})
    path = fill(translate("de", game), GERMAN)
    path.write_bytes(path.read_bytes() + OVERRIDE.encode())
    fill(translate("de-AT", game), {"Rapier": "Stecher"})
    return game


@pytest.fixture(scope="module")
def build(content, tmp_path_factory):
    return built(tmp_path_factory.mktemp("build"), content)


@pytest.mark.parametrize(
    ("asked", "used", "name", "description"),
    [
        (None, None, "Rapier", "Sharp."),
        ("de", "de", "Degen", "Scharf."),
        ("de_at", "de-AT", "Stecher", "Scharf."),
        ("de-CH", "de", "Degen", "Scharf."),
        ("den", None, "Rapier", "Sharp."),
    ],
)
def test_a_language_falls_back(build, asked, used, name, description):
    content = load(build, language=asked)
    rapier = content["items"]["rapier"]
    assert (content.language, rapier["name"], rapier["description"]) == (used, name, description)
    assert content.languages == ["de", "de-AT"] and content["items"]["sabre"]["name"] == "Sabre"


def test_a_childs_message_overrides_its_parents(build):
    assert load(build, language="de")["items"]["sabre"]["description"] == "Krumm."


def test_the_base_bundles_do_not_change(content, build, tmp_path):
    shutil.copytree(content, tmp_path / "plain", ignore=shutil.ignore_patterns("locales"))
    plain, translated = files_of(built(tmp_path / "out", tmp_path / "plain") / "data"), files_of(build / "data")
    manifests = [json.loads(each.pop("manifest.json")) for each in (plain, translated)]
    assert manifests[1].pop("languages") and manifests[0] == manifests[1]
    assert {name: data for name, data in translated.items() if not name.startswith("locales/")} == plain


def test_a_stale_text_falls_back_and_a_mod_patches(content, tmp_path):
    header = 'msgid ""\nmsgstr "X-Lootsmith: 1\\n"\n'
    changing = write(tmp_path / "one", {"items.yaml": '"@sword": {description: Blunt.}'})
    po = f'{header}msgctxt "items/rapier/name"\nmsgid "Rapier"\nmsgstr "Florett"'
    patching = write(tmp_path / "two", {"locales/de.po": po})
    rapier = load(built(tmp_path / "out", content, changing, patching), language="de")["items"]["rapier"]
    assert (rapier["name"], rapier["description"]) == ("Florett", "Blunt.")


def test_an_edited_overlay_is_refused(build, tmp_path):
    write(shutil.copytree(build / "data", tmp_path / "data"), {"locales/de.json": "{}"})
    with pytest.raises(BundleError, match="damaged"):
        load(tmp_path, language="de")


def test_reasons_are_translated(build):
    content, reason = load(build, language="de"), "Degen anlegen geht nicht: Zielen 100, nötig: mindestens 200."
    hero = Game(content).spawn("hero")
    hero.give("rapier")
    assert hero.equip("rapier").reason == reason
    plain = creatures.create({"attributes": {"aim": 100}}, content)
    inventory.add(plain, items.create(content, "rapier"))
    with pytest.raises(LootsmithError) as raised:
        inventory.equip_from_inventory(plain, 0)
    assert content.translate(raised.value) == reason


def test_play_and_saves_do_not_depend_on_the_language(build):
    def played(language):
        game = Game(load(build, language=language), seed=1)
        hero = game.spawn("hero")
        assert hero.give("sabre") and hero.equip("sabre") and hero.apply([{"id": "poison", "value": 1, "duration": 9}])
        return game.save()

    assert played("de") == played(None)
    restored = Game.restore(load(build, language="de"), played(None))
    assert [each.name for each in restored.creatures.values()] == ["Held"] and restored.changes == []
    assert restored.save() == played(None)


def test_a_characters_save_has_no_language_but_keeps_a_name_that_the_player_chose(build):
    german, english = load(build, language="de"), load(build)
    hero = creatures.create(german["characters"]["hero"], german, id=7)
    save = saves.dump(hero, german)
    assert [saves.load(save, each).character["name"] for each in (german, english)] == ["Held", "Hero"]
    assert saves.load(saves.dump(hero | {"name": "Bo"}, english), german).character["name"] == "Bo"


def test_a_program_that_loads_no_language_gets_plain_text():
    code = "from lootsmith.runtime.requirements import unmet; print(type(*unmet({}, {'level': {'min': 2}})).__name__)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "str"


def test_a_save_made_after_a_change_of_language_has_none(build):
    def saved(language):
        content = load(build, language=language)
        return saves.dump(
            creatures.create({**content["characters"]["hero"], "items": ["rapier"]}, content), load(build)
        )

    assert saved("de") == saved(None)
