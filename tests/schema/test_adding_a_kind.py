"""A built-in kind is one file in schemas/."""

import json
import shutil
import subprocess
import sys

from support import ROOT, importing_from, write

TRAPS = {
    "title": "Trap",
    "description": "Something to step on.",
    "type": "object",
    "allOf": [{"$ref": "common.schema.json#/$defs/entry"}, {"$ref": "common.schema.json#/$defs/named"}],
    "properties": {"depth": {"description": "In feet.", "type": "integer"}},
}


def test_a_new_schema_is_a_kind_with_a_bundle_and_pages(tmp_path):
    shutil.copytree(ROOT / "compiler" / "lootsmith", tmp_path / "lootsmith")
    for folder in ("schemas", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / "lootsmith" / folder)
    files = {
        "lootsmith/schemas/traps.schema.json": json.dumps(TRAPS),
        "content/traps.yaml": "pit: {name: Pit, depth: '10'}",
        "content/more.xml": "<Traps><Trap><Id>net</Id><Depth>low</Depth><Name><B>Net</B></Name></Trap></Traps>",
    }
    write(tmp_path, files)
    command = [sys.executable, "-m", "lootsmith", "build", "--keep-going"]
    environment = importing_from(tmp_path)
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "'depth' must be a whole number, but it is 'low'." in done.stdout + done.stderr
    assert "error[xml-structure]" in done.stdout + done.stderr
    assert '"depth":10' in (tmp_path / "build/data/traps.json").read_text().replace(" ", "")
    assert "Pit" in (tmp_path / "build/docs/traps/pit.html").read_text(encoding="utf-8")
