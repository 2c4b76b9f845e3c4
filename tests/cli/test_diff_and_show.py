"""`diff`, `show` and mods."""

import json
import re

import pytest

import lootsmith
from lootsmith.runtime import load
from support import run, write

BASE = """\
"@blade": {cost: 100, tags: [a, b], onAttack: [{id: cut, maxValue: 6}]}
sabre: {proto: "@blade", name: Sabre}
dirk: {proto: "@blade", name: Dirk, cost: {$mod: "-50%"}}
club: {name: Club}
"""


@pytest.fixture(autouse=True)
def base(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"base/items.yaml": BASE, "base/effects.yaml": "cut: {}\nclub: {}"})


def changed(tmp_path, items):
    return write(tmp_path / "new", {"items.yaml": items, "effects.yaml": "cut: {}\nclub: {}"})


def test_an_edit_to_a_parent_shows_in_each_child_whether_from_content_or_a_build(tmp_path):
    new = changed(tmp_path, BASE.replace("100", "120"))
    lootsmith.build("base", "old-build", docs=False)
    lootsmith.build(new, "new-build", docs=False)
    expected = "~ items/dirk (Dirk)\n    cost: 50 -> 60 (+20%)\n~ items/sabre (Sabre)\n    cost: 100 -> 120 (+20%)\n"
    for pair in [("base", new), ("old-build", new), ("base", "new-build"), ("old-build/data", "new-build")]:
        assert run("diff", *pair).stdout == expected + "\n2 changed.\n"
    assert run("diff", "base", "old-build", "--fail-on-removed").stdout == "No changes.\n"


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("[a, b]", "[c, a]", [{"path": "own", "old": "b"}, {"path": "own", "new": "c"}]),
        ("[a, b]", "[b, a]", [{"path": "own (order)", "old": ["a", "b"], "new": ["b", "a"]}]),
        ("[a]", "[a, a]", [{"path": "own", "new": "a"}]),
        (
            "[{id: a, n: 1}]",
            "[{id: b}, {id: a, n: 2}]",
            [{"path": "own[a].n", "old": 1, "new": 2}, {"path": "own", "new": {"id": "b"}}],
        ),
        ("[{n: 1}]", "[{n: 2}]", [{"path": "own[#1].n", "old": 1, "new": 2}]),
        ("{n: 1}", "{n: true}", [{"path": "own.n", "old": 1, "new": True}]),
        ("[1]", "['1']", [{"path": "own", "old": 1}, {"path": "own", "new": "1"}]),
        ("{}", "{n: null}", [{"path": "own.n", "new": None}]),
        ("[1, {n: 2}]", "[1.0, {n: 2.0}]", []),
    ],
)
def test_diff_lists_changed_values(tmp_path, old, new, changes):
    write(tmp_path, {f"{side}/items.yaml": f"x: {{name: X, own: {own}}}" for side, own in (("a", old), ("b", new))})
    report = json.loads(run("diff", "a", "b", "--format", "json").stdout)
    assert [change for entry in report["changed"] for change in entry["changes"]] == changes


def test_a_removed_id_fails_unless_it_is_a_former_id(tmp_path):
    result = run("diff", "base", changed(tmp_path, BASE.replace("club:", "cudgel:")), "--fail-on-removed")
    assert result.exit_code == 1 and "add formerIds: [club]" in result.stderr
    assert run("diff", "base", "new").exit_code == 0
    result = run(
        "diff", "base", changed(tmp_path, BASE.replace("club: {", "cudgel: {formerIds: [club], ")), "--fail-on-removed"
    )
    assert (result.exit_code, result.stdout) == (0, "> items/cudgel (Club), renamed from club\n\n1 renamed.\n")


def test_markdown_escapes_content(tmp_path):
    new = changed(tmp_path, BASE + 'x: {name: "`<img> @all\\n# Hi"}')
    assert run("diff", "base", new, "--format", "markdown").stdout.splitlines()[-1] == (
        "- **Added** `` `<img> @all\\n# Hi `` (`x`)"
    )


def test_an_unread_file_is_reported_as_an_error_and_not_as_removed_entries(tmp_path):
    result = run("diff", "base", changed(tmp_path, "a: ["))
    assert (result.exit_code, result.stdout) == (1, "") and "error[syntax]" in result.stderr


def test_a_mods_patch_to_a_parent_reaches_its_children_and_show_names_the_layer(tmp_path):
    write(
        tmp_path,
        {"sharp/items.yaml": '"@blade": {cost: {$mod: 20}}', "shiny/Items.xml": '<Item id="dirk" name="Shiv"/>'},
    )
    assert run("build", "base", "sharp", "shiny", "--strict", "--no-docs").exit_code == 0
    assert [load()["items"][name]["cost"] for name in ("sabre", "dirk")] == [120, 60]
    rows = [" ".join(line.split()) for line in run("show", "items/sabre", "base", "sharp").stdout.splitlines()]
    assert "cost: 120 @blade sharp/items.yaml:1 (layer sharp)" in rows
    assert "name: Sabre sabre base/items.yaml:2 (layer base)" in rows


def test_layers_whose_folders_share_a_name_are_told_apart(tmp_path):
    write(tmp_path, {"x/content/items.yaml": "club: {cost: 1}", "y/content/items.yaml": "club: {name: Bat}"})
    shown = run("show", "items/club", "base", "x/content", "y/content").stdout
    assert re.findall(r"\(layer (.*)\)", shown) == ["base", "y/content", "x/content"]


def test_show_lists_referrers_children_and_the_entrys_faults(tmp_path):
    assert "items/dirk   onAttack.0.id  base/items.yaml:1" in run("show", "effect/cut", "base").stdout
    assert "Parent of dirk, sabre" in run("show", "@blade", "base").stdout
    new = changed(tmp_path, BASE.replace("100", "lots"))
    assert "error[invalid-value]" in run("show", "sabre", new).stdout
    assert "error" not in run("show", "items/club", new).stdout


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("items/saber", "Did you mean 'sabre'?"),
        ("itmes/sabre", "Did you mean 'items'?"),
        ("club", "effects/club or items/club"),
    ],
)
def test_show_helps_with_a_wrong_address(address, words):
    result = run("show", address, "base")
    assert result.exit_code == 2 and words in result.stderr


def test_keep_going_compares_what_can_be_read_of_the_old_content(tmp_path):
    write(tmp_path, {"a/items/broken.yaml": "x: {name: X", "a/items/good.yaml": "y: {name: Y}"})
    write(tmp_path, {"b/items.yaml": "x: {name: X}\nz: {name: Z}"})
    assert run("diff", "a", "b").stdout == ""
    result = run("diff", "a", "b", "--keep-going", "--fail-on-removed")
    assert (result.exit_code, result.stdout) == (1, "- items/y (Y)\n+ items/z (Z)\n\n1 added, 1 removed.\n")
    assert "cannot be read" in result.stderr
    assert run("diff", "b", "a", "--keep-going").exit_code == 1
    write(tmp_path, {"a/lootsmith.toml": "oops"})
    assert run("diff", "a", "b", "--keep-going").stdout == "No changes.\n"


def test_two_copies_of_a_project_are_compared_with_their_mods(tmp_path):
    write(tmp_path, {"was/base/items.yaml": BASE, "was/base/effects.yaml": "cut: {}\nclub: {}"})
    write(tmp_path, {"mod/items.yaml": "club: {name: Bat}"})
    assert run("diff", "was", ".", "base", "mod").stdout.startswith('~ items/club (Bat)\n    name: "Club" -> "Bat"\n')
    assert run("diff", "was", ".", "base", "misspelt").exit_code == 2
    assert run("diff", "was", ".", tmp_path / "base").exit_code == 2


def test_markdown_fits_a_job_summary_and_a_removal_past_the_cut_still_fails(tmp_path):
    items = "".join(f"a{number}: {{name: {'剣' * 1000}}}\n" for number in range(400))
    result = run("diff", "base", changed(tmp_path, items), "--format", "markdown", "--fail-on-removed")
    *_, last_entry, _, note = result.stdout.splitlines()
    assert 900_000 < len(result.stdout_bytes) < 2**20 and "400 added, 3 removed." in result.stdout
    assert last_entry.endswith("`)") and f"by {403 - result.stdout.count('- **')} lines" in note
    assert result.exit_code == 1 and "items/club is gone" in result.stderr


@pytest.mark.parametrize(
    ("new", "reused"),
    [
        ("x: {name: Ring, slot: finger, formerIds: [w]}", ["x"]),
        ("x: {name: Potion, formerIds: [w]}", ["x"]),
        ("x: {name: Helm, slot: head}\nw: {name: Ring}", ["w"]),
        ("x: {name: Great Helm, slot: head, formerIds: [w]}", []),
        ("x: {name: HELM, slot: face, formerIds: [w]}", []),
        ("y: {name: Ring, slot: finger, formerIds: [w, x]}", []),
        ("w: {name: Helm, slot: head, formerIds: [x]}", []),
    ],
)
def test_an_id_that_is_reused_for_another_thing(tmp_path, new, reused):
    write(tmp_path, {"a/items.yaml": "x: {name: Helm, slot: head, formerIds: [w]}", "b/items.yaml": new})
    rows = [row for rows in json.loads(run("diff", "a", "b", "--format", "json").stdout).values() for row in rows]
    assert {row["id"]: row["reusedFrom"] for row in rows if "reusedFrom" in row} == dict.fromkeys(reused, "Helm")
    for output_format in ("text", "markdown"):
        result = run("diff", "a", "b", "--format", output_format, "--fail-on-removed")
        assert (result.exit_code, result.stdout.count("an id of its own")) == (0, len(reused))


def test_a_rename_is_shown_once_and_hides_no_other_change(tmp_path):
    files = {
        "attributes.yaml": "OLD: {FORMER}",
        "effects.yaml": "up: {modifiers: [{propertyKey: attributes/OLD, operation: inc, value: 1}]}",
        "items.yaml": "ring: {name: OLD, attributes: {OLD: SIZE}, own: {one: OLD, all: [a, OLD, {id: OLD, n: SIZE}]}}",
    }
    for side, name, former, size in (("a", "might", "", "1"), ("b", "power", "formerIds: [might]", "2")):
        for file, text in files.items():
            write(tmp_path / side, {file: text.replace("OLD", name).replace("FORMER", former).replace("SIZE", size)})
        assert lootsmith.build(side, f"{side}-build", docs=False).ok
    for pair in (("a", "b"), ("a-build", "b-build")):
        assert run("diff", *pair).stdout.splitlines()[:-2] == [
            "> attributes/power, renamed from might",
            "~ items/ring (power)",
            "    attributes.power: 1 -> 2 (+100%)",
            '    name: "might" -> "power"',
            "    own.all[power].n: 1 -> 2 (+100%)",
        ]


def test_two_ids_that_become_one_lose_no_value(tmp_path):
    write(tmp_path, {"a/items.yaml": "p: {name: P}\nq: {name: P}\nx: {name: X, own: {p: 1, q: 2}}"})
    write(tmp_path, {"b/items.yaml": "r: {name: P, formerIds: [p, q]}\nx: {name: X, own: {r: 1}}"})
    assert "~ items/x (X)\n    own.q: removed 2\n\n" in run("diff", "a", "b").stdout
