"""Adding a command or an output language is adding one file."""

import shutil
import subprocess
import sys

import pytest

from support import ROOT, importing_from, write


@pytest.fixture
def run_with(tmp_path):
    """Run a command in a copy of the package that has one more file."""
    package = shutil.copytree(ROOT / "compiler" / "lootsmith", tmp_path / "compiler" / "lootsmith")
    shutil.copytree(ROOT / "schemas", tmp_path / "schemas")
    write(tmp_path, {"content/items.yaml": "sword: {name: Sword}"})

    def run(name, text, *arguments):
        write(package, {name: text})
        command = [sys.executable, "-m", "lootsmith", *arguments]
        env = importing_from(package.parent)
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=True).stdout

    return run


def test_a_new_command_is_found(run_with):
    text = "import click\n@click.command()\ndef greet():\n    click.echo('Hello')"
    assert run_with("cli/commands/greet.py", text, "greet") == "Hello\n"


def test_a_new_output_language_is_found(run_with):
    text = "def render(model):\n    return model.kinds['items'].entry"
    assert run_with("emit/types/lua.py", text, "types", "lua") == "Item"
