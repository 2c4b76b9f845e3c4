"""What a designer sees in the preview as they save: the bar of findings, their place, and pages that move."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from lootsmith.tools.serve.preview import Preview
from support import write

WAIT = {"timeout": 20_000}
LOOK = {"lootsmith.toml": "site.templates = 'look'"}


@contextmanager
def serving(folder, port=0):
    command = [sys.executable, "-m", "lootsmith", "serve", ".", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(filter(None, (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stdout)))[1]
        finally:
            server.terminate()


@pytest.fixture
def save(tmp_path):
    """Writes files, and gives the one preview of them after it has compiled them."""
    preview = Preview([tmp_path], None, None)

    def saved(files):
        write(tmp_path, files)
        preview.refresh()
        return preview

    return saved


def text_at(preview, path="items/sword.html"):
    return preview.file(path)[1].decode()


def test_a_warning_is_shown_beside_the_error_that_it_causes(save):
    page = text_at(save({"items.yaml": "blade: {name: Blade, cots: 60}\nsword: {proto: blade, cost: {$mod: 5}}"}))
    assert page.index("finds no inherited") < page.index("Did you mean &#39;cost&#39;?")


@pytest.mark.parametrize("mistake", ["{% if %}", "{{ titel }}"])
def test_a_fixed_templates_error_goes_while_the_content_is_still_broken(save, mistake):
    save(LOOK | {"items.yaml": "sword: {name: Sword}", "look/entry.html": "Old {{ title }}"})
    assert "cannot be rendered" in text_at(save({"look/entry.html": mistake}))
    assert "cannot be rendered" in text_at(save({"items.yaml": "sword: {name: Foil, cost: x}"}))
    page = text_at(save({"look/entry.html": "New {{ title }}"}))
    assert "New Sword" in page and "invalid-value" in page and "cannot be rendered" not in page


@pytest.mark.parametrize(
    "renamed",
    [
        "axe: {name: Axe}\n\nsabre: {name: Sabre, formerIds: [sword]}",
        "axe: {name: Axe}\n\nsabre: {name: Sword}",
        "axe: {name: Axe}\nsabre: {name: Sabre}",
    ],
    ids=["former id", "same name", "same line"],
)
def test_a_page_follows_its_entry_through_renames_and_back(save, renamed):
    first = {"items.yaml": "axe: {name: Axe}\nsword: {name: Sword}"}
    save(first)
    assert save({"items.yaml": renamed}).moved_to("items/sword.html") == "items/sabre.html"
    assert save({"items.yaml": renamed.replace("sabre", "foil")}).moved_to("items/sword.html") == "items/foil.html"
    assert save(first).moved_to("items/sword.html") is None


def test_a_page_does_not_follow_a_deletion_to_another_entry_on_its_line(save):
    save({"items.json": '{"axe": {"name": "Axe", "cost": 3, "tags": ["tool"]}}'})
    assert save({"items.json": '{"gem": {"name": "Gem", "cost": 90}}'}).moved_to("items/axe.html") is None


def test_a_deleted_entrys_page_leads_to_the_nearest_and_to_its_list(save):
    save({"items.yaml": "sword: {name: Sword}\nswords: {name: Two Swords}"})
    preview = save({"items.yaml": "swords: {name: Two Swords}"})
    assert preview.moved_to("items/sword.html") is None and not preview.file("items/sword.html")[0]
    assert '<a href="/items/swords.html">Two Swords</a><a href="/items/index.html">' in text_at(preview)
    assert "<xss>" not in text_at(preview, "a/b/<xss>.html")


def test_the_preview_of_a_public_site_does_not_follow_an_entry_into_hiding(save):
    save({"lootsmith.toml": "site.public = true", "items.yaml": "sword: {name: Sword}"})
    preview = save({"items.yaml": "swordq: {name: Sword, hidden: true}\naxe: {name: Axe}"})
    assert preview.moved_to("items/sword.html") is None and "swordq" not in text_at(preview)


def test_an_open_page_keeps_its_place_follows_a_rename_and_says_when_the_server_stops(browser, tmp_path):
    fields = "".join(f", stat{n}: {n}" for n in range(60))
    write(tmp_path, {"items.yaml": f"sword: {{name: Sword{fields}}}"})
    page = browser.new_page(viewport={"width": 390, "height": 700})
    heading, fold, stopped = page.locator("h1"), page.locator("details.designer"), page.locator("#lootsmith-stopped")
    landmark = page.get_by_role("heading", name="In the bundle")
    with serving(tmp_path) as port:
        page.goto(f"http://127.0.0.1:{port}/items/sword.html")
        fold.locator("summary").click()
        landmark.evaluate("heading => heading.scrollIntoView({block: 'center'})")
        top = landmark.bounding_box()["y"]

        write(tmp_path, {"items.yaml": f"sabre: {{name: Sabre, description: Longer now., cots: 5{fields}}}"})
        expect(heading).to_have_text("Sabre", **WAIT)
        page.wait_for_load_state()
        assert page.url.endswith("/items/sabre.html")
        expect(fold).to_have_attribute("open", "")
        assert landmark.bounding_box()["y"] == pytest.approx(top, abs=2)

        for _ in ("folded", "open"):
            page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            page.evaluate("scrollTo(0, 1e6)")
            footer, bar = page.locator("footer").bounding_box(), page.locator("#lootsmith-bar").bounding_box()
            assert bar["height"] > 20 and footer["y"] + footer["height"] <= bar["y"] + 1
            page.locator("#lootsmith-findings summary").click()
        expect(stopped).to_be_hidden()
    expect(stopped).to_be_visible(**WAIT)
    with serving(tmp_path, port):
        expect(stopped).to_be_hidden(**WAIT)
        expect(fold).to_have_attribute("open", "")
