"""Each test has a working folder and a cache of its own."""

import pytest

from cached_builds import GAME
from lootsmith.read import files as reading
from lootsmith.site import Site
from support import write


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOTSMITH_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cache"


@pytest.fixture
def content(tmp_path):
    return write(tmp_path / "content", GAME)


@pytest.fixture
def work(monkeypatch):
    """The content files that are parsed and the site's files that are made."""
    done, read, make = [], reading._read, Site._make
    monkeypatch.setattr(reading, "_read", lambda file, *rest: done.append(file.name) or read(file, *rest))
    monkeypatch.setattr(Site, "_make", lambda site, path: done.append(path) or make(site, path))
    return done
