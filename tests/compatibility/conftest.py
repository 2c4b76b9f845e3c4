"""What users already have is tested with the cache on, as they would meet it."""

import pytest


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("LOOTSMITH_CACHE", str(tmp_path_factory.getbasetemp() / "compatibility-cache"))
