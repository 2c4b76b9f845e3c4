"""A studio's own rules."""

import json
import os
import py_compile
from importlib.util import cache_from_source
from pathlib import Path

import pytest

import lootsmith
from lootsmith.cli import main
from lootsmith.runtime import load
from lootsmith.tools.serve.preview import Preview
from support import ROOT, run, write

ITEMS = """\
"@cheap": {cost: 1}
pin: {name: Pin, cost: 2, tags: [a, b], own: {deep: [{n: 7}]}}
tack: {proto: "@cheap", name: Tack}
sword: {name: Sword, cost: 50}
"""
RULES = '''\
import lootsmith

@lootsmith.rule("studio/too-cheap")
def too_cheap(content):
    """An item costs too little."""
    for item in content["items"].values():
        if item.get("cost", 0) < 5:
            yield lootsmith.Problem(item, "cost", "This is too cheap.", hint="Ask 5.")
'''
WAIVER = '[[waivers]]\ncode = "studio/too-cheap"\nentry = "items/{}"\nreason = "Meant."\n'


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"content/items.yaml": ITEMS, "rules.py": RULES}))


def save(name, text):
    return write(Path(), {name: text}) / name


def with_body(body):
    """A plugin whose line 5 is the body."""
    head = 'from lootsmith import Problem, rule\n@rule("a/b")\ndef check(content):\n    pin = content["items"]["pin"]\n'
    return save("one.py", f"{head}    {body}\n")


def found(plugins="rules.py", **options):
    return [(each.code, each.severity, each.id) for each in lootsmith.check(plugins=plugins, **options).findings]


def test_a_finding_is_at_the_value_and_belongs_to_the_entry_that_was_looked_at():
    tack, pin = lootsmith.check(plugins=["rules.py", "./rules.py"]).findings
    assert (pin.id, pin.path, pin.line, pin.column, pin.hint, pin.related) == ("pin", "cost", 2, 24, "Ask 5.", [])
    assert (tack.id, tack.line, [note["line"] for note in tack.related]) == ("tack", 1, [3])


@pytest.mark.parametrize(
    ("where", "path", "text"),
    [
        ('pin, "id"', "id", "pin"),
        ('pin, "absent"', "absent", "pin"),
        ('pin, "tags"', "tags", "tags"),
        ('pin["tags"], -1', "tags.1", "b"),
        ('pin["own"]["deep"][0], "n"', "own.deep.0.n", "7"),
    ],
)
def test_any_value_can_be_pointed_at(where, path, text):
    (finding,) = lootsmith.check(plugins=with_body(f'return [Problem({where}, "No.")]')).findings
    assert (finding.path, ITEMS.splitlines()[1][finding.column - 1 : finding.end_column - 1]) == (path, text)


def test_settings_and_waivers_apply_and_are_ignored_without_the_plugin():
    save("content/lootsmith.toml", '[checks]\n"studio/too-cheap" = "error"\n' + WAIVER.format("tack"))
    assert found() == [("studio/too-cheap", "error", "pin")]
    assert found(()) == found(with_body("pass")) == []
    save("content/lootsmith.toml", '[checks]\n"studio/too-cheap" = "off"\n' + WAIVER.format("sword"))
    assert found() == [("unused-waiver", "warning", None)]
    save("content/lootsmith.toml", '[checks]\n"studio/too-chep" = "off"')
    assert "Did you mean 'studio/too-cheap'?" in lootsmith.check(plugins="rules.py").report()


def test_a_baseline_keeps_the_findings_of_a_plugin_that_is_not_loaded():
    run("check", "--plugin", "rules.py", "--write-baseline", "known.json")
    assert "baseline" not in run("check", "--baseline", "known.json").stdout
    run("check", "--write-baseline", "known.json")
    assert found(baseline="known.json") == []
    save("content/items.yaml", ITEMS.replace("cost: 2", "cost: 9"))
    assert "1 fixed finding" in run("check", "--plugin", "rules.py", "--baseline", "known.json").stdout


def test_every_format_even_from_a_plugin_that_prints():
    save("rules.py", RULES + "    print('checking')\nprint('loading')\n")

    def output(name):
        return run("check", "--plugin", "rules.py", "--format", name).stdout

    assert "warning[studio/too-cheap]: This is too cheap. (2 times)" in output("text")
    assert [each["code"] for each in json.loads(output("json"))] == ["studio/too-cheap"] * 2
    assert "title=studio/too-cheap in items/pin::This is too cheap." in output("github")
    (rule,) = json.loads(output("sarif"))["runs"][0]["tool"]["driver"]["rules"]
    assert (rule["id"], rule["help"]["text"]) == ("studio/too-cheap", "An item costs too little.")


def test_every_command_that_takes_a_config_takes_plugins():
    for name in main.list_commands(None):
        flags = {flag for each in main.get_command(None, name).params for flag in each.opts}
        assert ("--config" in flags) == ("--plugin" in flags)


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "build",
        "show pin",
        "types csharp",
        "diff content content",
        "export items -o a.csv",
        "rename pin peg",
        "translate de",
    ],
)
def test_each_command_runs_every_plugin(command):
    result = run(*command.split(), "--plugin", with_body("1 / 0"), "--plugin", "rules.py")
    assert result.exit_code == 1 and "one.py:5:5" in result.output and "studio/too-cheap" in result.output
    assert not Path("build").exists()


def test_serve_shows_the_findings_and_follows_edits_to_the_plugin():
    preview = Preview([Path("content")], None, None, [Path("rules.py")])
    preview.refresh()
    assert b"studio/too-cheap" in preview.file("index.html")[1] and not preview.has_changed_plugin()
    os.utime(save("rules.py", "def ("), (1, 1))
    assert preview.has_changed_plugin()
    preview.refresh()
    assert b"plugin-failed" in preview.file("index.html")[1] and not preview.has_changed_plugin()


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ('pin["weight"]', 5, "items/pin has no 'weight'"),
        ('pin["cost"] = 9', 5, "cannot change the entries"),
        ('pin["own"]["deep"].append(1)', 5, "cannot change the entries"),
        ('del content["items"]["pin"]', 5, "TypeError"),
        ("raise SystemExit(0)", 5, "SystemExit"),
        ("import json; json.loads('')", 5, "JSONDecodeError"),
        ("(again := lambda: again())()", 5, "RecursionError"),
        ('yield "No."', 2, "must yield lootsmith.Problem"),
        ('yield Problem(dict(pin), "cost", "No.")', 5, "does not know where it was written"),
        ('yield Problem(pin, "cost", 5)', 5, "must be text"),
        ('yield Problem(pin, "cost", "No.", related=[pin])', 5, "other Problems"),
        ("if True", 5, "SyntaxError"),
        ("pass\nimport no_such_module", 6, "ModuleNotFoundError"),
        ('pass\nrule("too-cheap")', 6, "with one slash"),
        ('pass\nrule("a/c", severity="fatal")', 6, "not 'fatal'"),
        ('pass\n@rule("a/b")\ndef other(content): pass', 6, "Two rules have the code"),
        ('pass\n@rule("a/c")\ndef other(): pass', 6, "takes 0 positional arguments"),
        ("pass\ndel check", 1, "has no rules"),
    ],
)
def test_a_failure_is_reported_at_the_plugins_line(body, line, words):
    result = lootsmith.check(plugins=with_body(body))
    (finding,) = result.findings
    assert (finding.code, finding.file, finding.line, result.ok) == ("plugin-failed", "one.py", line, False)
    assert words in result.report()


def test_a_failure_cannot_be_recorded_and_makes_no_waiver_look_unused():
    save("content/lootsmith.toml", WAIVER.format("pin").replace("studio/too-cheap", "a/b"))
    assert found(with_body("1 / 0")) == [("plugin-failed", "error", None)]
    assert run("check", "--plugin", "one.py", "--write-baseline", "known.json").exit_code == 1
    assert not Path("known.json").exists()


def test_files_as_editors_save_them():
    assert len(found(save("bom.py", b"\xef\xbb\xbf" + RULES.replace("\n", "\r\n").encode()))) == 2
    assert found(save("wide.py", RULES.encode("utf-16"))) == [("plugin-failed", "error", None)]
    with pytest.raises(lootsmith.UsageError, match=r"absent\.py"):
        found("absent.py")


def test_ordinary_python_works_and_cannot_reach_the_build():
    body = 'import copy, json; copy.deepcopy(pin)["tags"].append(json.dumps(pin)); dict.clear(pin)'
    dataclass = '\nimport dataclasses\n@dataclasses.dataclass\nclass Row:\n    cost: "int"'
    assert lootsmith.build(plugins=with_body(f'{body}; assert content["shops"] == {{}}{dataclass}'), docs=False).ok
    assert load()["items"]["pin"]["tags"] == ["a", "b"]


def test_rules_wait_until_every_file_can_be_read():
    save("content/effects.yaml", "a: [")
    assert [code for code, *_ in found()] == ["syntax"]


def test_content_can_neither_name_nor_replace_a_plugin():
    other = save("content/rules.py", "open('ran', 'w').close()")
    py_compile.compile(
        other,
        cache_from_source("rules.py"),
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    assert len(found()) == 2
    save("content/lootsmith.toml", 'plugins = ["rules.py"]')
    assert not lootsmith.check().ok and not Path("ran").exists()


def test_the_example_finds_an_item_that_is_no_better_than_a_cheaper_one():
    items = """\
cap: {name: Cap, slot: head, cost: 10, attributes: {armor: 2, weight: 1}}
hat: {name: Same, slot: head, cost: 20, attributes: {armor: 2, weight: 1}}
pot: {name: Worse, slot: head, cost: 20, attributes: {armor: 1, weight: 3}}
hood: {name: Lighter, slot: head, cost: 30, attributes: {armor: 1}}
helm: {name: Stronger, slot: head, cost: 40, attributes: {armor: 3, weight: 2}}
clay: {name: Clay, cost: 1, attributes: {weight: 1}}
opal: {name: Opal, cost: 90, attributes: {weight: 1}}
boot: {name: Different, slot: head, isUsable: true, cost: 50, attributes: {armor: 1, weight: 1}}
"""
    save("content/items.yaml", items)
    save("content/attributes.yaml", "armor: {}\nweight: {}")
    assert found(ROOT / "examples" / "outclassed.py") == [("studio/outclassed", "warning", id) for id in ("hat", "pot")]
