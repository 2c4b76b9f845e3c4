"""Every documented import works, and those of the runtime need nothing installed, in the package or a build's copy."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import public_surface
from support import ROOT


def documented_imports():
    """A statement for each public module and name in the snapshot, and those in the docs and the examples."""
    statements = set()
    for line in public_surface.read(Path(__file__).with_name("public.txt")):
        category, path = re.match(r"(\w+) ([\w.]+)", line).groups()
        if category == "module":
            statements.add(f"import {path}")
        if category in ("module", "class", "function", "value") and "." in path:
            statements.add("from {} import {}".format(*path.rsplit(".", 1)))
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "examples").glob("*.py")):
        text = page.read_text(encoding="utf-8").replace("lootsmith_runtime", "lootsmith.runtime")
        statements.update(re.findall(r"^(?:from|import) lootsmith\b[^(\n]*(?:\([^)]*\))?", text, re.MULTILINE))
    return sorted(statements)


def run_from(statements, folder, *flags):
    script = "\n".join(["import sys", "sys.path.insert(0, sys.argv[1])", *statements])
    command = [sys.executable, "-B", *flags, "-c", script, folder]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_import_works_from_the_package():
    statements = documented_imports()
    assert {"from lootsmith import build", "from lootsmith.runtime.messages import Receiver"} <= set(statements)
    run_from(statements, ROOT / "compiler")


@pytest.mark.parametrize("package", ["lootsmith.runtime", "lootsmith_runtime"])
def test_the_runtime_imports_with_only_the_standard_library(package, sample_build):
    statements = [
        statement.replace("lootsmith.runtime", package)
        for statement in documented_imports()
        if "lootsmith.runtime" in statement
    ]
    assert f"from {package}.dice import roll" in statements
    run_from(statements, sample_build if package == "lootsmith_runtime" else ROOT / "compiler", "-I", "-S")
