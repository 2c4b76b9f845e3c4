"""A project's copies of the first release's templates, and links to its pages, keep working."""

import hashlib
from dataclasses import replace

import pytest
from lxml import html
from playwright.sync_api import expect

from lootsmith.checks.rules import unused_template
from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from pages import LEAKS, broken_links, text_of
from support import ROOT, copy_sample, files_of, write

RELEASED = ROOT / "tests" / "released_site"
CHECKSUM = "1d201bbe542bacd6cea091436e0085e2581296dabf867141421c6e2e805e9e9d"
TEMPLATES = files_of(RELEASED / "templates")
ALL = "all of them"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return compile_content([copy_sample(tmp_path_factory.mktemp("plain") / "content")])


@pytest.fixture(scope="module")
def plain(game):
    return dict(Site(game).files())


@pytest.fixture
def with_copy(game, plain, tmp_path):
    """Gives the sample's files, with the lists and a page of each kind made again from copied templates."""

    def make(name):
        folder = write(tmp_path / "look", TEMPLATES if name == ALL else {name: TEMPLATES[name]})
        project = replace(game.project, site=replace(game.project.site, templates=folder))
        copy = replace(game, project=project)
        assert list(unused_template.check(copy)) == []
        site = Site(copy)
        one_a_folder = {path.partition("/")[0]: path for path in sorted(plain, reverse=True)}
        overviews = [path for path in plain if path.endswith(("index.html", ".js", ".css")) or "/" not in path]
        chosen = ["items/rapier.html", "designers/balance.html", "designers/prototypes-items.html"]
        return {path: site.file(path) for path in (*one_a_folder.values(), *overviews, *chosen)}

    return make


def test_the_files_are_unchanged():
    files = files_of(RELEASED)
    del files["README.md"]
    assert hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest() == CHECKSUM


def test_each_address_leads_to_the_same_page():
    site = Site(compile_content([ROOT / "tests/released/content", RELEASED / "mod"]))
    for line in (RELEASED / "addresses.txt").read_text("utf-8").splitlines():
        address, _, heading = line.partition("\t")
        path, _, anchor = address.partition("#")
        body = site.file(path)
        assert body, address
        assert not heading or text_of(body, "h1") == heading
        assert not anchor or anchor in html.fromstring(body).xpath("//@id"), address


@pytest.mark.parametrize("name", [ALL, *sorted(name for name in TEMPLATES if name.endswith(".html"))])
def test_a_copied_template_makes_whole_pages(with_copy, plain, name):
    files = with_copy(name)
    pages = {path: body for path, body in files.items() if path.endswith(".html")}
    for path, body in pages.items():
        assert text_of(body, "h1") == text_of(plain[path], "h1")
        assert set(LEAKS.findall(text_of(body))) <= set(LEAKS.findall(text_of(plain[path]))), path
        assert len(text_of(body)) > len(text_of(plain[path])) / 3, path
    assert list(broken_links(dict.fromkeys(plain, b"<p>") | files)) == []


@pytest.mark.parametrize("name", [ALL, "layout.html", "parts.html", "style.css", "page.js", "search.js", "list.js"])
def test_search_lists_and_compare_work_with_a_copied_file(page, with_copy, plain, tmp_path, name):
    icons = {path: body for path, body in plain.items() if path.startswith("assets/")}
    docs = write(tmp_path / "docs", icons | with_copy(name)).as_uri()
    page.goto(f"{docs}/index.html")
    page.fill("#search", "rapier")
    expect(page.locator("#results b").first).to_have_text("Rapier")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Rapier")

    page.goto(f"{docs}/search.html?q=rapier")
    expect(page.locator("main li").first).to_contain_text("Rapier")

    page.goto(f"{docs}/items/index.html?type=Weapon&name=rapier&sort=-cost")  # As the first release wrote a view.
    rows = page.locator("table.list tbody tr")
    expect(rows.locator("th a")).to_have_text(["Duelling Rapier", "Rapier"])
    for row in rows.all():
        row.get_by_role("checkbox").check()
    page.get_by_role("button", name="Compare 2").click()
    expect(page.locator(".comparison")).to_contain_text("Mean damage")

    page.goto(f"{docs}/items/index.html?compare=rapier&compare=espada")
    expect(page.locator(".comparison")).to_be_visible()
    expect(page.locator(".comparison")).to_contain_text("Espada")
