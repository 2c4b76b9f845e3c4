"""Workers write pages to the staging folder, and a build that stops leaves nothing of theirs behind."""

import subprocess
import sys

import pytest

import lootsmith
from lootsmith.host import build_folder
from lootsmith.host.build_record import STAGING
from lootsmith.host.staging import Stage
from support import files_of, write

STOPPED = """
import errno, os, signal, sys, lootsmith
from lootsmith.host.staging import Stage

def put(stage, name, data, put=Stage.put, parent=os.getpid()):
    stamp = put(stage, name, data[:9] if name == "items/i300.html" else data)
    if name == "items/i300.html":
        if sys.argv[1] == "full":
            raise OSError(errno.ENOSPC, "No space left on device")
        if sys.argv[1] == "interrupted":
            os.kill(parent, signal.SIGINT)
        elif os.getpid() != parent:
            os._exit(1)
        return put(stage, name, data)
    return stamp

Stage.put = put
try:
    lootsmith.build(jobs=2)
except (KeyboardInterrupt, lootsmith.UsageError) as error:
    print(type(error).__name__)
"""


def items(name):
    return {"items.yaml": "".join(f"i{number}: {{name: {name}}}\n" for number in range(1_000))}


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
@pytest.mark.parametrize(
    ("how", "said", "kept"),
    [("full", "UsageError", "old"), ("interrupted", "KeyboardInterrupt", "old"), ("a worker dies", "", "new")],
)
def test_a_build_that_goes_wrong_in_a_worker_leaves_a_whole_one(tmp_path, how, said, kept):
    for name, outputs in (("Old", ["old", "build"]), ("New", ["new"])):
        for output in outputs:
            assert lootsmith.build(write(tmp_path / "content", items(name)), tmp_path / output, cache=False).ok
    done = subprocess.run(
        [sys.executable, "-c", STOPPED, how], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert (done.stdout.strip(), done.stderr) == (said, "")
    assert files_of(tmp_path / "build") == files_of(tmp_path / kept)


def test_nothing_can_be_staged_once_the_staging_folder_is_discarded(tmp_path):
    (tmp_path / STAGING / "mine").mkdir(parents=True)
    stage = Stage(tmp_path, tmp_path / STAGING / "mine", "docs")
    assert stage.put("items/a.html", b"")
    build_folder._discard_staging(tmp_path)
    for name in ("items/b.html", "skills/a.html"):
        with pytest.raises(FileNotFoundError):
            stage.put(name, b"")
    assert list(tmp_path.iterdir()) == []
