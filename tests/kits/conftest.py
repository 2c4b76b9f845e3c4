"""What the kits' tests share. Each is made once in a run, even where several processes run the tests."""

import os
import pickle

import pytest
from filelock import FileLock

import kit_programs
from kit_cases import write_cases
from support import ROOT


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def made(name, make):
        """A folder, and what `make(folder)` gave."""
        folder, result = shared / f"kits-{name}", shared / f"kits-{name}.pickle"
        with FileLock(shared / f"kits-{name}.lock"):
            if not result.exists():
                folder.mkdir(exist_ok=True)
                result.write_bytes(pickle.dumps(make(folder)))
        return folder, pickle.loads(result.read_bytes())

    return made


@pytest.fixture(scope="session")
def cases(once):
    return lambda: once("cases", write_cases)


@pytest.fixture(scope="session")
def compiled(once):
    """For a platform, the folder of its program and the command that answers requests."""

    def on(platform):
        *tests, example = (
            ["answer.ts", "native.ts", "web.ts"] if platform == "node" else ["Answer.cs", "Native.cs", "Game.cs"]
        )
        sources = [*(ROOT / "tests/kits" / name for name in tests), ROOT / "examples/engines" / example]
        return once(platform, lambda folder: getattr(kit_programs, f"for_{platform}")(folder, sources))

    return on
