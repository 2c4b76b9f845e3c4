"""`lootsmith translate`: what it writes, and what it keeps when it is run again."""

import json
import re
import subprocess

import pytest

from support import program, run, write
from translating import catalog, fill, texts, translate

ITEMS = """
"@sword": {description: "Deals 5 to {player}."}
"@iron": {name: Iron, description: Plain.}
"@gold": {name: Gold}
rapier: {proto: "@sword", name: Rapier}
sabre: {proto: "@sword", name: Sabre, unidentifiedName: Curved Sword}
"{metal}-ring": {variants: {metal: ["@iron", "@gold"]}, name: "{metal.name} Ring", description: Round.}
"""


@pytest.fixture
def game(tmp_path):
    return write(tmp_path / "content", {"items.yaml": ITEMS})


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_a_shared_text_is_there_once_and_a_generated_one_whole(game):
    found = texts(translate("de", game))
    assert {key: each.id for key, each in found.items()} == {
        "items/@sword/description": "Deals 5 to {player}.",
        "items/rapier/name": "Rapier",
        "items/sabre/name": "Sabre",
        "items/sabre/unidentifiedName": "Curved Sword",
        "items/iron-ring/name": "Iron Ring",
        "items/gold-ring/name": "Gold Ring",
        "items/{metal}-ring/description": "Round.",
    }
    shared = found["items/@sword/description"]
    assert shared.locations == [("items.yaml", 2)] and "Shared by rapier and sabre." in shared.auto_comments


def test_a_games_own_fields_are_texts_where_its_schema_marks_them(tmp_path):
    line = {"properties": {"say": {"type": "string", "x-text": True}, "sound": {"type": "string"}}}
    schema = {"properties": {"lines": {"items": line}, "hints": {"items": {"type": "string"}, "x-text": True}}}
    files = {
        "lootsmith.toml": '[kinds.quests]\nschema = "quests.schema.json"',
        "quests.schema.json": json.dumps(schema),
        "quests.yaml": "rats: {name: Rats, lines: [{say: Hello, sound: hi.ogg}], hints: [Dig]}",
    }
    found = texts(translate("de", write(tmp_path, files)))
    assert set(found) == {"quests/rats/name", "quests/rats/lines.0.say", "quests/rats/hints.0"}


def test_running_it_again_changes_nothing_even_after_another_tool_saved_the_file(game):
    path = translate("de", game)
    for save in (lambda: None, lambda: fill(path, {"Rapier": "Degen"})):
        save()
        before = path.read_bytes()
        assert "up to date" in run("translate", "de", game).stdout and path.read_bytes() == before


def test_a_changed_text_is_fuzzy_and_keeps_the_work(game):
    path = fill(translate("de", game), {"items/@sword/description": "Gibt {player} 5.", "Rapier": "Degen"})
    edit(path, "#. The description of items/@sword", "# Ask about this.\n#. The description of items/@sword")
    for old, new in (("Deals 5", "Deals 6"), ("Deals 6", "Deals 7")):
        edit(game / "items.yaml", old, new)
        found = texts(translate("de", game))
    changed = found["items/@sword/description"]
    assert changed.fuzzy and changed.string == "Gibt {player} 5." and changed.user_comments[0] == "Ask about this."
    assert '#| msgid "Deals 5 to {player}."' in path.read_text() and not found["items/rapier/name"].fuzzy


def test_a_renamed_entry_keeps_its_translation(game):
    fill(translate("de", game), {"Rapier": "Degen"})
    edit(game / "items.yaml", "rapier: {", "epee: {formerIds: [rapier], ")
    message = texts(translate("de", game))["items/epee/name"]
    assert (message.string, message.fuzzy) == ("Degen", False)


def test_a_text_that_goes_and_comes_back_keeps_its_translation(game):
    path = fill(translate("de", game), {"Rapier": "Degen"})
    edit(game / "items.yaml", "rapier:", "#rapier:")
    assert "items/rapier/name" not in texts(translate("de", game)) and '#~ msgstr "Degen"' in path.read_text()
    edit(game / "items.yaml", "#rapier:", "rapier:")
    assert texts(translate("de", game))["items/rapier/name"].string == "Degen" and "#~" not in path.read_text()


def test_a_text_that_moves_in_its_list_keeps_its_translation(tmp_path):
    levels = "knight: {levels: [{level: 2, requiredExperience: 9, label: Squire}]}"
    fill(translate("de", write(tmp_path, {"classPaths.yaml": levels})), {"Squire": "Knappe"})
    edit(tmp_path / "classPaths.yaml", "[", "[{level: 1, requiredExperience: 0, label: Page}, ")
    found = texts(translate("de", tmp_path))
    assert [(each.id, each.string, each.fuzzy) for each in found.values()] == [("Page", "", 0), ("Squire", "Knappe", 0)]


def test_an_override_stays_but_a_text_that_is_now_inherited_goes(game):
    edit(game / "items.yaml", "name: Sabre", "name: Sabre, description: Bent.")
    path = fill(translate("de", game), {"items/@sword/description": "A {player}", "Bent.": "Krumm."})
    override = '\nmsgctxt "items/rapier/description"\nmsgid "Deals 5 to {player}."\nmsgstr "B {player}"\n'
    path.write_text(path.read_text() + override)
    edit(game / "items.yaml", ", description: Bent.", "")
    edit(game / "items.yaml", "Deals 5", "Deals 6")
    found = texts(translate("de", game))
    assert found["items/rapier/description"].fuzzy and "items/sabre/description" not in found


def test_a_mod_gets_only_what_the_base_does_not_translate(game, tmp_path):
    fill(translate("de", game), lambda text: f"{text}!")
    mod = write(tmp_path / "mod", {"items.yaml": "rapier: {name: Foil}\naxe: {name: Axe}"})
    assert set(texts(translate("de", game, mod))) == {"items/rapier/name", "items/axe/name"}


@pytest.mark.parametrize("typed", ["pt_br", " PT-BR "])
def test_a_language_is_spelt_one_way(game, typed):
    assert run("translate", typed, game).exit_code == 0
    assert str(catalog(game / "locales/pt-BR.po").locale) == "pt_BR"


@pytest.mark.parametrize("typed", ["german", "../de", "", "nul"])
def test_what_is_no_language_is_refused(game, typed):
    assert run("translate", typed, game).exit_code == 2 and not (game / "locales").exists()


def test_a_games_own_po_file_is_left_alone(game):
    own = b'msgid "caf\xe9"\nmsgstr broken'
    write(game, {"locales/de.po": own})
    assert run("check", game, "--strict").exit_code == 0
    result = run("translate", "de", game)
    assert result.exit_code == 2 and "left alone" in result.stderr and (game / "locales/de.po").read_bytes() == own


@pytest.mark.parametrize("name", ["items.yaml", "locales/de.po"])
def test_nothing_is_written_while_a_file_cannot_be_read(game, name):
    path = fill(translate("de", game), {"Rapier": "Degen"})
    (game / name).write_text((game / name).read_text() + '\n"{[')
    before = path.read_bytes()
    assert run("translate", "de", game).exit_code == 1 and path.read_bytes() == before


AWKWARD = ['Say "hi" \\ back', "Two\nlines\n", "10% damage, 5%d", "a\u2028b\x1b\tc", "{a} {", "日本語 " * 40, " pad "]


@pytest.mark.parametrize("language", ["de", "ru", "ja", "ar", "qps-ploc"])
def test_gettext_accepts_what_is_written_and_what_it_writes_is_read(tmp_path, language):
    items = {f"i{number}": {"name": text} for number, text in enumerate(AWKWARD)}
    game = write(tmp_path / "content", {"my items/items.json": json.dumps(items)})
    assert run("translate", language, game).exit_code == 0
    (path,) = (game / "locales").iterdir()
    subprocess.run([program("msgfmt"), "-c", "-o", tmp_path / "out.mo", path], check=True, capture_output=True)
    filled = tmp_path / "filled.po"
    subprocess.run([program("msgen"), "-o", filled, path], check=True)
    # msgen fills plurals only where a language has two forms.
    filled.write_bytes(re.sub(rb'(msgstr\[\d\]) ""\n(?!")', rb'\1 "{count}"\n', filled.read_bytes()))
    subprocess.run(
        [program("msgmerge"), "-q", "--previous", "--escape", "-w30", "-o", path, filled, filled], check=True
    )
    before = path.read_bytes()
    assert run("check", game, "--strict").exit_code == 0
    assert run("translate", language, game).stdout.count("(100%)") == 3 and path.read_bytes() == before
    write(game, {"my items/items.json": json.dumps({"i1": {"name": "Three\nlines\n"}})})
    assert run("translate", language, game).exit_code == 0 and "#~" in path.read_text(encoding="utf-8")
    subprocess.run([program("msgfmt"), "-c", "-o", tmp_path / "out.mo", path], check=True, capture_output=True)


def test_no_work_is_lost(game):
    path = translate("de", game)
    edit(path, "#. The name of items/rapier", "# To do.\n#. The name of items/rapier")
    edit(path, "charset=UTF-8", "charset=ISO-8859-1")
    more = '\n#~ msgctxt "items/rapier/name"\n#~ msgid "Rapier"\n#~ msgstr "Degen"\n\n# The end.\n'
    path.write_text(path.read_text(encoding="utf-8") + more, encoding="utf-8")
    message = texts(translate("de", game))["items/rapier/name"]
    assert (message.string, message.user_comments) == ("Degen", ["To do.", "The end."])
    assert catalog(path).charset == "utf-8"


def test_an_override_and_a_borrowed_translation_come_back_with_their_entry(game):
    edit(game / "items.yaml", "name: Sabre", "name: Rapier")
    path = fill(translate("de", game), {"items/rapier/name": "Degen"})
    override = '\nmsgctxt "items/rapier/description"\nmsgid "Deals 5 to {player}."\nmsgstr "B {player}"\n'
    path.write_bytes(path.read_bytes() + override.encode())
    for old, new in (("rapier:", "#rapier:"), ("#rapier:", "rapier:")):
        edit(game / "items.yaml", old, new)
        found = texts(translate("de", game))
    assert [found[f"items/rapier/{field}"].string for field in ("name", "description")] == ["Degen", "B {player}"]


def test_a_familys_last_member_keeps_what_the_family_shared(game):
    fill(translate("de", game), {"Round.": "Rund."})
    edit(game / "items.yaml", ', "@gold"]', "]")
    message = texts(translate("de", game))["items/iron-ring/description"]
    assert (message.string, message.fuzzy) == ("Rund.", False)
