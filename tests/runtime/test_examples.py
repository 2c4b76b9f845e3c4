"""The programs in examples/ and the Python in the runtime's manuals run."""

import json
import re
import shutil
import subprocess
import sys
from random import Random

import pytest
from websockets.sync.client import connect

import lootsmith
from lootsmith.runtime.events import Event
from lootsmith.runtime.skills import Refusal
from support import ROOT, write

EXAMPLES = ROOT / "examples"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True, timeout=60).stdout


def test_the_adventure_needs_only_the_build_folder(sample_build):
    first, second = (python("-I", "-S", "-B", EXAMPLES / "adventure.py", sample_build) for _ in range(2))
    assert first == second
    for step in ("Found", "Identified", "Equipped", "Struck", "Now level 2", "Crafted", "unchanged"):
        assert step in first


@pytest.fixture
def address(sample_build):
    command = [sys.executable, EXAMPLES / "websocket_server.py", sample_build, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def test_messages_reach_the_right_clients(address):
    with connect(address, proxy=None) as watcher:
        heard = [watcher.recv(30)]
        told = python(EXAMPLES / "websocket_client.py", address)
        watcher.send("meditate")  # Its cast comes after all that the watcher was sent about the other player.
        heard += [watcher.recv(30) for _ in range(3)]
    assert re.sub(r"deals \d+", "deals N", told).splitlines() == [
        "You are player2, a Lamplighter.",
        "player2 casts fireball.",
        "player2 deals N damage.",
        "You reach level 2.",
        "You have 150 experience.",
    ]
    assert [(message["owner"], message["act"]) for message in map(json.loads, heard)] == [
        ("player1", "rski.ICpe"),
        ("player2", "rski.Bc"),
        ("player2", "rski.Ad"),
        ("player1", "rski.Bc"),
    ]


@pytest.mark.parametrize("page", ["dice.md", "game.md", "runtime.md", "skills.md"])
def test_the_manuals_code_runs(page, sample_build, tmp_path, monkeypatch):
    shutil.copytree(sample_build / "data", tmp_path / "build" / "data")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)
    assert blocks
    exec(compile("\n".join(blocks), page, "exec"), {})


@pytest.mark.parametrize("title", ["A d20 game", "A turn-based JRPG"])
def test_the_manuals_games_check_clean_and_play(title, tmp_path, monkeypatch):
    section = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8").split(f"## {title}\n")[1].split("\n## ")[0]
    monkeypatch.chdir(write(tmp_path, dict(re.findall(r"```\w+ (\S+)\n(.*?)```", section, re.S))))
    assert lootsmith.build("content", "build", strict=True, docs=False).ok
    (code,) = re.findall(r"```python\n(.*?)```", section, re.S)
    exec(compile(code, title, "exec"), {})


def test_the_manual_lists_every_event_and_refusal():
    manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("game.md", "skills.md"))
    assert [name for name in (*Event, *Refusal) if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("hero", ["guard", "fowler", "lamplighter"])
def test_the_dungeon_plays_to_an_end_whatever_is_typed(hero, sample_build):
    rng = Random(hero)
    typed = "".join(rng.choice(["1\n", "1\n", "2\n", "3\n", "4\n", "5\n", "\n", "x\n", "99\n"]) for _ in range(3000))
    command = [sys.executable, "-I", "-S", ROOT / "examples" / "dungeon.py", sample_build, hero, "1"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] in ("You fall.", "The fen is quiet. You have won.")
    assert "Peat Rat falls." in done.stdout
