"""Where a format's own rules drop or change part of a value, there is a warning, and ordinary uses get none."""

import pytest

from support import compiled

INI, YAML = "[a]\nname = A\n", "a:\n  name: A\n"
PARENT = '"@p": {cost: 10}\na:\n  name: A\n  proto: "@p"\n'
XML = '<?xml version="1.0" encoding="windows-1252"?>\n<Items><Item id="a" name="Épée"/></Items>'


@pytest.mark.parametrize(
    ("suffix", "text", "underlined", "words"),
    [
        ("ini", INI + "lore = Hit ;) run", "Hit ;) run", "comment"),
        ("ini", INI + "lore = Hits hard ; very hard", "Hits hard ; very hard", "comment"),
        ("ini", INI + "tags = x ; first\n  y", "x ; first\n  y", "left out"),
        ("ini", INI + "description = Loved.\n  #1 in the charts", "#1 in the charts", "comment"),
        ("ini", INI + "description = One\n  ; two\n  three", "; two", "comment"),
        ("ini", INI + "lore = Loved by all.\n  #1 in the charts\n  Yes.", "#1 in the charts", "comment"),
        ("yaml", "a:\n  name: &6Golden Sword", "&6Golden", "anchor"),
        ("yaml", YAML + "  tags: [&cRed text]", "&cRed", "anchor"),
        ("yaml", YAML + "  description: ! thing", "!", "tag"),
        ("yaml", YAML + "  tags:\n  - ! thing", "!", "tag"),
        ("yaml", YAML + "  tags:\n    - blade\n     - metal", "- metal", "Line the dashes up"),
        ("yaml", YAML + r'  icon: "icons\bow.png"', r'"icons\bow.png"', r"\b"),
        ("yaml", YAML + r'  icon: "icons\Potion.png"', r'"icons\Potion.png"', r"\P"),
        ("json", r'{"a": {"name": "A", "icon": "ui\new.png"}}', r'"ui\new.png"', r"\n"),
        ("json", r'{"a": {"name": "A", "own": ["C:\temp"]}}', r'"C:\temp"', r"\t"),
        ("xml", XML, "windows-1252", "UTF-8"),
        ("yaml", YAML + "  cost: 1\n  cots: 50", "cots", "'cost' is set here too"),
        ("yaml", YAML + "  cost: 1\n  Cost: 50", "Cost", "'cost' is set here too"),
        ("yaml", PARENT + "  cost: +5", "+5", "{$mod: 5}"),
        ("ini", "[@p]\ncost = 10\n" + INI + "proto = @p\ncost = +5", "+5", "{$mod: 5}"),
        ("yaml", YAML + "  ver: 1.10", "1.10", "quotes"),
    ],
)
def test_a_changed_value_gets_a_warning(tmp_path, suffix, text, underlined, words):
    _, (finding,) = compiled(tmp_path, {f"items.{suffix}": text})
    source, offset, length = finding.place
    assert (finding.severity, source.text[offset : offset + length]) == ("warning", underlined)
    assert words in finding.message + finding.hint


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("ini", INI + "own = 5 ; a comment\nside = left ; or right\nlist = [a b, c] ; two"),
        ("ini", INI + "description = One\n; a comment\n  two\n  ; about the cost\ncost = 1\n#2 is next"),
        ("yaml", "a:\n  name: &n Sword\n  description: *n\n  cost: &unused 5\n  own: &too {x: 1}"),
        ("yaml", YAML + "  own:\n  - a long text\n    that goes on - and on"),
        ("yaml", YAML + r'  own: ["One.\nTwo.", "Q:\nWhy not?", "ui\\new.png", "a.png\nb.png", "See\nexample.com"]'),
        ("yaml", YAML + "  cost: +5\n  costs: 2\n  own: 1.10\n  version: 1.0"),
        ("yaml", PARENT + "  own: +5\n  cost: {$mod: +5}"),
        ("xml", XML.encode("cp1252")),
        ("xml", XML.encode("utf-8-sig")),
    ],
)
def test_an_ordinary_use_gets_none(tmp_path, suffix, text):
    assert compiled(tmp_path, {f"items.{suffix}": text})[1] == []


def test_a_long_ini_text_keeps_its_blank_lines(tmp_path):
    bundles, findings = compiled(tmp_path, {"items.ini": INI + "description =\n\n  One.\n \n  Two.\n\ncost = 1"})
    assert (bundles["items"]["a"]["description"], findings) == ("One.\n\nTwo.", [])
