"""Fixtures that every test folder shares."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

import lootsmith
from support import ROOT, program, shared

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# A folder that cannot be made, so that no test touches the user's cache or gets an earlier build's results by accident.
os.environ["LOOTSMITH_CACHE"] = str(ROOT / "pyproject.toml" / "no-cache")

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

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


@pytest.fixture(scope="module")
def browser():
    # The headless shell opens a page in a fraction of the time that the whole browser takes.
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error, a failed request, or a request that leaves the machine."""
    page = browser.new_page()
    page.set_default_timeout(15_000)
    problems = []
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "http://127.0.0.1:")) or problems.append(request.url),
    )
    yield page
    page.close()
    assert problems == []
