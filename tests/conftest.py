"""Fixtures that every test folder shares."""

import pytest
from hypothesis import HealthCheck, settings

import lootsmith
from support import ROOT, shared

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sample_build(tmp_path_factory):
    """The build folder of the sample game, with its encyclopedia."""
    output = tmp_path_factory.mktemp("sample")
    assert lootsmith.build(ROOT / "content", output).ok
    return output


@pytest.fixture(scope="session")
def brokenstaff_build(tmp_path_factory):
    """The --keep-going build folder of Broken Staff, with its encyclopedia."""
    output = tmp_path_factory.mktemp("brokenstaff")
    lootsmith.build(shared("data/brokenstaff"), output, keep_going=True)
    return output
