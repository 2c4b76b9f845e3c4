"""What a long run says of its progress in a log."""

import re
import threading

import pytest
from filelock import FileLock

from lootsmith.cli import progress
from lootsmith.host.build_record import LOCK
from support import run, write


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "_LINE_EVERY", 0)
    monkeypatch.setenv("LOOTSMITH_CACHE", str(tmp_path / "cache"))
    items = "".join(f"i{number}: {{name: Item {number}}}\n" for number in range(20))
    monkeypatch.chdir(write(tmp_path / "game", {"content/items/a.yaml": items}))


def pages_counted(result):
    return [tuple(map(int, each)) for each in re.findall(r"Writing pages: (\S+) of (\S+)", result.stderr)]


def test_a_rebuild_in_two_languages_counts_the_pages_that_it_makes(tmp_path):
    assert run("translate", "de").exit_code == 0
    cold = pages_counted(run("build"))
    write(tmp_path / "game", {"content/items/b.yaml": "cup: {name: Cup}"})
    warm = pages_counted(run("build"))
    assert warm[0][0] == 1 and warm[-1][0] == warm[-1][1] <= cold[-1][1] - 30


def test_a_build_says_that_it_waits_for_another(tmp_path, monkeypatch):
    lock, show = (
        FileLock(write(tmp_path / "out", {LOCK: ""}) / LOCK, thread_local=False),
        progress.ProgressDisplay._show,
    )

    def show_and_give_way(display, stage, *counts):
        show(display, stage, *counts)
        if stage.startswith("Waiting"):
            lock.release()

    monkeypatch.setattr(progress.ProgressDisplay, "_show", show_and_give_way)
    lock.acquire()
    (watchdog := threading.Timer(60, lock.release)).start()
    result = run("build", "-o", tmp_path / "out")
    watchdog.cancel()
    assert result.exit_code == 0 and "\nWaiting for another build of this folder\n" in result.stderr
