"""Data that is not read is named, and a name finds its file however the system stores its accents."""

import pytest

from support import compiled, symlink

GAME = {"items.yaml": "a: {name: A}"}


def test_unread_data_files_share_one_warning_that_ignore_silences(tmp_path):
    unread = ["a.CSV", "b.yaml.txt", "c.ymal", "d.jsn", "old/e.xlsx", "old/f.toml", "skills.txt"]
    others = ["README.md", "notes.txt", "a.png", "a.html", "a.ink", "a.js", "items.yaml.bak", "old/~$e.xlsx", ".a.csv"]
    _, (finding,) = compiled(tmp_path, GAME | dict.fromkeys(unread + others, ""))
    assert (finding.code, finding.severity) == ("unread-file", "warning")
    assert [note.place.source.name for note in finding.notes] == unread
    ignore = 'ignore = ["old", "*.csv", "*.txt", "c.*", "d.*"]'
    assert compiled(tmp_path, {"lootsmith.toml": ignore})[1] == []


def test_a_linked_folder_is_named(tmp_path):
    (tmp_path / ".shared").mkdir()
    symlink(tmp_path / "skills", tmp_path / ".shared")
    _, (finding,) = compiled(tmp_path, GAME)
    assert (finding.code, finding.place.source.name) == ("unread-file", "skills")
    assert compiled(tmp_path, {"lootsmith.toml": 'ignore = ["skills"]'})[1] == []


@pytest.mark.parametrize(("stored", "written"), [("e\u0301", "\xe9"), ("\xe9", "e\u0301")])
def test_accents_in_file_names(tmp_path, stored, written):
    files = {
        "lootsmith.toml": f'ignore = ["{written}bauches"]\n[site]\nicons = "icons"',
        "items.yaml": f"a: {{name: A, icon: {written}p.svg}}",
        f"icons/{stored}p.svg": "<svg/>",
        f"{stored}bauches/a.yaml": "[",
    }
    assert compiled(tmp_path, files)[1] == []


def test_an_id_whose_accents_are_stored_another_way(tmp_path):
    _, (finding,) = compiled(tmp_path, {"items.yaml": "\xe9p\xe9e: {name: A}\nb: {proto: e\u0301pe\u0301e}"})
    assert "accents" in finding.hint
