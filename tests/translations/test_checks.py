"""What `check` says of translations. The wording of each finding is in tests/cases/translations."""

import re

import pytest

import lootsmith
from lootsmith.base.placeholders import difference
from lootsmith.runtime import load
from support import run, write
from translating import fill, translate

HEADER = 'msgid ""\nmsgstr ""\n"Language: de\\n"\n"X-Lootsmith: 1\\n"\n\n'
RAPIER = 'msgctxt "items/rapier/name"\nmsgid "Rapier"\nmsgstr "Degen"\n'


def found(folder, po, *mods):
    write(folder, {"items.yaml": "rapier: {name: Rapier}", "locales/de.po": po})
    return [(each.code, each.line) for each in lootsmith.check([folder, *mods]).findings]


def name_in(language, folder):
    lootsmith.build(folder, folder / "build", docs=False)
    return load(folder / "build", language=language)["items"]["rapier"]["name"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "  \n\n\t").replace('msgid "', 'msgid"'),
        lambda text: f"#note\n{text}# The end.".replace('"Degen"', '"De"\n"gen"'),
    ],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, saved):
    assert found(tmp_path, saved(HEADER + RAPIER)) == [] and name_in("de", tmp_path) == "Degen"


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ('"Degen"', '"Degen', 8),
        ('"Degen"', '"De"gen"', 8),
        ('"Degen"', "“Degen”", 8),
        ('"Degen"', '"De\\gen"', 8),
        ('"Degen"', '"\\377"', 8),
        ('"Degen"', '"De"\ngen', 9),
        ('msgstr "Degen"', "", 7),
        ('msgstr "Degen"', 'msgstr "a"\nmsgstr "b"', 9),
        ('msgid "Rapier"\n', "", 7),
        ('"Degen"', '"a"\n<<<<<<< ours\n=======\n>>>>>>> theirs', 9),
        ('"Language: de', '"Plural-Forms: nplurals=2; plural=1/n;', 3),
        ('msgstr "Degen"', 'msgid_plural "Rapiers"\nmsgstr[0] "Degen"', 9),
    ],
)
def test_a_fault_in_the_file_is_the_only_finding_and_is_at_its_line(tmp_path, old, new, line):
    assert found(tmp_path, (HEADER + RAPIER).replace(old, new)) == [("syntax", line)]


def test_a_message_may_be_there_only_once(tmp_path):
    assert found(tmp_path, HEADER + RAPIER + RAPIER) == [("duplicate-key", 9)]


def test_a_text_that_a_mod_changes_is_missing_and_not_stale(tmp_path):
    mod = write(tmp_path / "mod", {"items.yaml": "rapier: {name: Foil}"})
    assert found(tmp_path / "base", HEADER + RAPIER, mod) == [("missing-translation", 3)]


def test_a_regional_file_need_hold_only_what_differs(tmp_path):
    assert found(write(tmp_path, {"locales/de_AT.po": HEADER}), HEADER + RAPIER) == []
    assert name_in("de-AT", tmp_path) == "Degen" and load(tmp_path / "build").languages == ["de", "de-AT"]


def test_a_spare_copy_is_named(tmp_path):
    assert found(write(tmp_path, {"locales/de - Copy.po": HEADER}), HEADER + RAPIER) == [("unread-file", 1)]


@pytest.mark.parametrize(
    ("source", "translation", "is_fine"),
    [
        ("{a} hits {b}", "{b} wird von {a} getroffen, {b}!", True),
        ("{player}", "{Player}", False),
        ("{player}", "{ player }", False),
        ("{gold:n0} of {0}", "{gold} von {0}", False),
        ("Hi {player}", "Hallo {player}}", False),
        ("Hi {player}", "{ Hallo {player}", False),
        ("Hi {player} :-}", "Hallo {player} :-}", True),
        ("Hi", "Hallo :-}", True),
        ("{{name}}", "{name}", False),
        ("Hello", "Hallo {name}", False),
        ("{n, plural, one {apple} other {apples}}", "{n, plural, one {Apfel} other {Äpfel}}", True),
        ("10% faster", "10%ige Eile", True),
        ("%s has %d", "%s hat %d", True),
        ("%s has %d", "%d hat %s", False),
        ("%s has %d", "%2$d hat %1$s", True),
        ("%s and %s", "%s", False),
        ("%1$s hits %2$s", "%1$s trifft %1$s", False),
        ("%s has %d", "%1$d hat %2$s", False),
        ("%u left", "übrig", False),
        ("{n, plural, one {by {who}}}", "{n, plural, one {von {wer}}}", False),
        ("A 20%-faster swing, +5%dmg", "Schneller", True),
        ("%s gains 10%%", "%s erhält 10%igen Bonus", True),
    ],
)
def test_placeholders(source, translation, is_fine):
    assert (difference(source, translation) is None) == is_fine


def test_a_mod_does_not_hide_a_message_for_no_entry(tmp_path):
    mod = write(tmp_path / "mod", {"items.yaml": "rapier: {cost: 1}"})
    assert found(tmp_path / "base", HEADER + RAPIER + RAPIER.replace("rapier", "gone"), mod) == [
        ("stale-translation", 9)
    ]


def test_a_file_that_babel_has_saved_is_still_read(tmp_path):
    path = fill(translate("de", write(tmp_path, {"items.yaml": "rapier: {name: Rapier}"})), {"Rapier": "Degen"})
    assert '"X-Lootsmith' not in path.read_text("utf-8") and name_in("de", tmp_path) == "Degen"


@pytest.mark.parametrize("dropped", ["X-Lootsmith", "X-Lootsmith|^#"])
def test_a_file_that_has_lost_its_marks_is_named_and_the_help_mends_it(tmp_path, dropped):
    path = fill(translate("de", write(tmp_path, {"items.yaml": "rapier: {name: Rapier}"})), {"Rapier": "Degen"})
    po = "".join(line for line in path.read_text("utf-8").splitlines(True) if not re.search(dropped, line))
    assert found(tmp_path, po) == [("unread-file", 1)]
    assert "'# X-Lootsmith: 1'" in run("translate", "de", tmp_path).stderr
    assert found(tmp_path, f"# X-Lootsmith: 1\n{po}") == [] and name_in("de", tmp_path) == "Degen"


@pytest.mark.parametrize("name", ["fr/fr.po", "fr/LC_MESSAGES/game.po", "fr.po.txt"])
def test_a_misplaced_file_is_named_unless_it_is_the_games_own_or_ignored(tmp_path, name):
    assert found(write(tmp_path, {f"locales/{name}": RAPIER}), HEADER + RAPIER) == []
    assert found(write(tmp_path, {f"locales/{name}": HEADER}), HEADER + RAPIER) == [("unread-file", 1)]
    assert found(write(tmp_path, {"lootsmith.toml": f'ignore = ["locales/{name}"]'}), HEADER + RAPIER) == []


def test_with_a_mod_the_help_gives_the_command_that_adds_its_texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "base", {"items.yaml": "rapier: {name: Rapier}", "locales/de.po": HEADER + RAPIER})
    write(tmp_path / "my mod", {"items.yaml": "axe: {name: Axe}"})
    assert """Run 'lootsmith translate de base "my mod"' to add""" in run("check", "base", "my mod").output
    assert run("translate", "de", "base", "my mod").exit_code == 0
    assert "lootsmith translate" not in run("check", "base", "my mod").output


@pytest.mark.parametrize(("language", "is_known"), [("jp", False), ("ja", True)])
def test_translate_says_when_a_code_is_of_no_known_language(tmp_path, language, is_known):
    result = run("translate", language, write(tmp_path, {"items.yaml": "rapier: {name: Rapier}"}))
    assert result.exit_code == 0 and ("No known language" not in result.output) == is_known


@pytest.mark.parametrize(
    ("written_in", "language", "lacking"),
    [
        ("de", "de", ["words"]),
        ("de", "de-AT", ["words"]),
        ("en", "en-GB", []),
        ("de", "en-GB", ["texts"]),
        ("en", "en", ["texts"]),
        ("pt-BR", "pt", ["texts", "words"]),
    ],
)
def test_what_is_in_the_language_already_is_not_missing(tmp_path, written_in, language, lacking):
    po = f'{HEADER}msgctxt "site"\nmsgid "Cost"\nmsgstr "Fee"\n\nmsgctxt "site"\nmsgid "Items"\nmsgstr ""\n'
    files = {"items.yaml": "axe: {name: Axe}", "lootsmith.toml": f'site.language = "{written_in}"'}
    findings = lootsmith.check(write(tmp_path, files | {f"locales/{language}.po": po})).findings
    assert sorted(re.search("texts|words", each.message)[0] for each in findings) == lacking
