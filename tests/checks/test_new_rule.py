"""Adding a check is adding one file to checks/rules."""

import json
import shutil
import subprocess
import sys

from support import ROOT, importing_from, write

RULE = '''"""Reports an item that costs nothing."""

from ...base.codes import warning
from ..rule import Rule, at_member

CODE = warning("free-item", "An item costs nothing.")
RULE = Rule(CODE)


@RULE.each_entry("items")
def check(entry, project):
    if entry.value.get("cost") == 0:
        yield at_member(CODE, entry.value, ("cost",), "This is free.", "Give it a cost.")
'''


def test_a_rule_in_one_new_file_is_run_adjusted_and_explained(tmp_path):
    for folder in ("compiler", "schemas", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    files = {
        "compiler/lootsmith/checks/rules/free_item.py": RULE,
        "content/items.yaml": "rock: {name: Rock, cost: 0}\ngem: {name: Gem, cost: 5}",
        "content/lootsmith.toml": '[checks]\nfree-item = "error"',
    }
    command = [sys.executable, "-m", "lootsmith", "check", "--format", "sarif"]
    environment = importing_from(tmp_path / "compiler")
    done = subprocess.run(command, cwd=write(tmp_path, files), env=environment, capture_output=True, text=True)
    (run,) = json.loads(done.stdout)["runs"]
    assert [(result["ruleId"], result["level"]) for result in run["results"]] == [("free-item", "error")]
    assert run["tool"]["driver"]["rules"][0]["fullDescription"]["text"] == "An item costs nothing."
