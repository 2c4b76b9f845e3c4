"""Fixtures for the encyclopedia's tests: small games made on the spot, and a real browser."""

import pytest
from playwright.sync_api import sync_playwright

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from support import program, write

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def site_of(tmp_path):
    """Gives the site of some content files, whatever faults they have."""

    def make(files):
        game = compile_content([write(tmp_path / "content", files)])
        assert not game.stopped, [finding.message for finding in game.findings]
        return Site(game)

    return make


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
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
