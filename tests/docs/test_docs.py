"""The commands in the docs work as written, and docs/checks.md is what the codes say."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import yaml

import lootsmith
from arena import arena
from lootsmith.checks.rules import known_codes
from support import ROOT, assert_golden, copy_sample, files_of, layers, program, run, write


def blocks(page):
    """The language, the file name if any, and the text of each block."""
    return re.findall(r"```(\w*) ?(\S*)\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    ("page", "has_sample"),
    [(page, False) for page in ("tutorial.md", "own-kinds.md", "reach.md", "tables.md", "translations.md")]
    + [("existing-data.md", False)]
    + [(page, True) for page in ("../README.md", "commands.md", "ci.md", "dice.md", "plugins.md", "simulation.md")],
)
def test_following_a_page(page, has_sample, tmp_path, monkeypatch):
    """A named block is a file to save. In a command's output, ... stands for anything."""
    monkeypatch.chdir(tmp_path)
    if has_sample:
        copy_sample("content")
        shutil.copytree(ROOT / "examples", "examples")
    result = None
    for language, name, text in blocks(page):
        if name:
            write(Path(), {name: text})
        elif language == "python":
            exec(text, {})
        for line, expected in re.findall(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", text * (language == "console"), re.M):
            command, *arguments = shlex.split(line)
            if command == "cd":
                monkeypatch.chdir(*arguments)
            elif command == "echo":
                assert result.exit_code == int(expected)
            else:
                result = run(*arguments)
                pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", expected)))
                assert re.fullmatch(pattern, result.stdout, re.DOTALL), f"{line}\n{result.output}"
    assert result is not None


def workflow():
    ((_, _, text),) = (block for block in blocks("ci.md") if block[1].endswith("content.yml"))
    return text


@pytest.fixture
def pull_request(tmp_path):
    """Commits some files and runs the workflow's last step. Gives its exit code and the lines of its summary."""
    git = f"{shlex.quote(program('git'))} -c user.name=Test -c user.email=test@example.org"
    commit = f"{git} init -q; {git} add .; {git} commit -qm Change"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    step = yaml.safe_load(workflow())["jobs"]["check"]["steps"][-1]["run"]
    game = write(tmp_path / "game", {"README.md": ""})
    subprocess.run([program("bash"), "-ec", commit], cwd=game, check=True)

    def submit(files, layers="content", has_scenarios=False):
        temporary = write(Path(tempfile.mkdtemp(dir=tmp_path)), {"summary": ""})
        env = os.environ | {"PATH": path, "RUNNER_TEMP": str(temporary), "GITHUB_STEP_SUMMARY": f"{temporary}/summary"}
        lines = step if has_scenarios else step.partition("# Delete this line")[0]
        script = f"{commit}\n{lines.replace('=(content)', f'=({layers})')}"
        done = subprocess.run([program("bash"), "-ec", script], cwd=write(game, files), env=env, capture_output=True)
        return done.returncode, (temporary / "summary").read_text(encoding="utf-8").splitlines()

    return submit


def test_the_workflow_passes_a_rename_and_fails_a_removal(pull_request):
    def outcome(items):
        code, summary = pull_request({"content/items.yaml": items})
        return code, summary[-1:]

    assert outcome("a: {name: A}") == (0, ["- **Added** `A` (`a`)"])
    assert outcome("b: {name: A, formerIds: [a]}") == (0, ["- **Renamed** `A` (`b`), from `a`"])
    assert outcome("c: {name: C}") == (1, ["- **Removed** `A` (`b`)"])
    assert outcome("c: {}") == (1, [])


def test_the_workflow_passes_the_repair_of_a_base_that_cannot_be_read(pull_request):
    assert pull_request({"content/items.yaml": "a: {name: A"}) == (1, [])
    code, summary = pull_request({"content/items.yaml": "a: {name: A}"})
    assert (code, summary[-1]) == (0, "No changes.") and "cannot be read" in summary[0]


def test_the_workflow_compares_mods_too(pull_request):
    files = {"content/items.yaml": "a: {name: A}", "my mod/items.yaml": "b: {name: B}"}
    assert pull_request(files, "content 'my mod'")[0] == 0
    code, summary = pull_request({"my mod/items.yaml": "a: {cost: 1}"}, "content 'my mod'")
    assert code == 1 and "- **Removed** `B` (`b`)" in summary


def test_the_workflow_fails_a_change_that_unbalances_a_scenario(pull_request, tmp_path):
    game = {f"content/{name}": body for name, body in files_of(arena(tmp_path / "arena")).items()}
    scenario = "boss: {party: {id: hero, attributes: {aim: %d}}, against: rat, expect: {wins: {min: 40}}}"
    assert pull_request({**game, "content/scenarios.yaml": scenario % 70}, has_scenarios=True)[0] == 0
    code, summary = pull_request({"content/scenarios.yaml": scenario % 10}, has_scenarios=True)
    assert code == 1 and any(line.startswith("Failed: `boss` expects wins") for line in summary)


def test_the_workflow_needs_nothing_that_a_fork_is_denied():
    assert not re.search(r"\b(vars|secrets)\.", workflow())


def test_the_pre_commit_hook(monkeypatch):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    (used,) = yaml.safe_load(blocks("ci.md")[1][2])["repos"][0]["hooks"]
    monkeypatch.chdir(ROOT)
    assert used["id"] == hook["id"] and run(*hook["entry"].split()[1:], *used["args"]).exit_code == 0


CHECKS = """\
# Checks

Generated from the checks' source. Every finding has one of these codes. An error fails `check` and `build`,
and a warning fails them only with `--strict`.

The project file can set the severity of an adjustable check to `error`, `warning` or `off`, or waive it for one entry:

```toml
[checks]
money-loop = "error"

[[waivers]]
code = "unobtainable"
entry = "items/key"
reason = "The opening scene gives it."
```

A waiver names the entry that its finding names. Any finding but one that leaves a file unread can go in a
[baseline](ci.md#baselines).
"""


def test_the_checks_page_is_up_to_date(monkeypatch):
    """An adjustable check's example is the first that the cases have, so each of those needs a case."""
    examples = {}
    for case in sorted((ROOT / "tests" / "cases").iterdir()):
        monkeypatch.chdir(case)
        for finding in lootsmith.check(layers()).findings:
            examples.setdefault(finding.code, f"\n```\n{finding.message}\nhelp: {finding.hint}\n```\n")
    page = CHECKS
    for name, code in sorted(known_codes().items()):
        severity = code.severity.capitalize() + ", adjustable" * code.adjustable
        page += f"\n## {name}\n\n{severity}. {code.explanation}\n{examples[name] if code.adjustable else ''}"
    assert_golden(page, ROOT / "docs" / "checks.md")
