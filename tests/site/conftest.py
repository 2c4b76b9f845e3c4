"""Fixtures for the encyclopedia's tests."""

import pytest

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from support import copy_sample, write


@pytest.fixture
def site_of(tmp_path):
    """Gives the site of some content files, whatever faults they have."""

    def make(files):
        game = compile_content([write(tmp_path / "content", files)])
        assert not game.stopped, [finding.message for finding in game.findings]
        return Site(game)

    return make


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The files of the sample game's site, without its translations."""
    return dict(Site(compile_content([copy_sample(tmp_path_factory.mktemp("plain") / "content")])).files())
