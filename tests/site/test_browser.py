"""Drives the site in real Chromium. The `page` fixture fails any test that logs a console error."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from support import write


@pytest.fixture
def docs(sample_build):
    return (sample_build / "docs").as_uri()


def names(page):
    return page.locator("table.list tbody th").all_inner_texts()


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("rapier", "Rapier"),
        ("rapeir", "Rapier"),
        ("flambreg", "Flamberg"),
        ("FIREB", "Fireball"),
        ("sabre steel", "Steel Sabre"),
        ("smiths hamer", "Smith's Hammer"),
        ("twoHandedSword", "Two-Handed Sword"),
        ("fallen star", "The Fallen Star"),
        ("blessed", "Silver Dirk"),
    ],
)
def test_search_puts_the_best_match_first(page, docs, typed, best):
    page.goto(f"{docs}/index.html")
    page.fill("#search", typed)
    expect(page.locator("#results b").first).to_have_text(best)


def test_search_works_by_keyboard_from_any_page(page, docs):
    page.goto(f"{docs}/shops/forge.html")
    page.keyboard.type("/zzzz")
    expect(page.locator(".found")).to_have_text("Nothing matches.")
    page.keyboard.press("Escape")
    expect(page.locator(".found")).to_be_hidden()
    page.fill("#search", "")
    page.keyboard.type("rapier")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("option", selected=True)).to_contain_text("Duelling Rapier")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Duelling Rapier")


def test_sorting_and_filters_are_kept_in_the_url(page, docs):
    page.goto(f"{docs}/items/index.html")
    page.get_by_role("button", name="Cost").click()
    assert set(names(page)[:2]) == {"Arrow", "Gold Piece"}
    page.get_by_role("button", name="Cost").click()
    page.select_option("[name=type]", "Weapon")
    page.select_option("[name=slot]", "Both hands")
    page.get_by_label("Lowest Cost").fill("330")
    page.get_by_label("Highest Cost").fill("500")
    wanted = ["Silver Claymore", "Steel Claymore", "Flamberg"]
    assert names(page) == wanted
    page.goto(page.url)
    assert names(page) == wanted
    expect(page.locator("th[aria-sort=descending]")).to_have_text("Cost")
    page.get_by_role("button", name="Clear filters").click()
    page.locator("[name=name]").fill("ingot")
    assert names(page) == ["Starmetal Ingot", "Silver Ingot", "Steel Ingot", "Bronze Ingot"]


def test_blanks_sort_last_either_way_and_every_row_can_be_reached(page, docs, sample_build):
    for order, first in (("damage", "Bronze Knife"), ("-damage", "Starmetal Claymore")):
        page.goto(f"{docs}/items/index.html?sort={order}&compare=gone&length=1")
        assert names(page)[0] == first
    page.get_by_role("button", name="Show more").click()
    assert len(names(page)) == len(json.loads((sample_build / "data/items.json").read_bytes()))


def test_ticked_items_are_compared_side_by_side(page, docs):
    page.goto(f"{docs}/itemTypes/weapon.html")
    page.get_by_label("Compare Rapier").check()
    page.get_by_label("Compare Flamberg").check()
    page.get_by_role("button", name="Compare 2").click()
    page.goto(page.url)
    row = page.locator(".comparison tr", has=page.get_by_text("Mean damage"))
    expect(row.locator("td")).to_have_text(["4.9", "7.8"])
    expect(row.locator("strong")).to_have_text("7.8")
    page.get_by_label("Remove Rapier").click()
    expect(row.locator("td")).to_have_text(["7.8"])
    expect(page.get_by_label("Compare Rapier")).not_to_be_checked()


@pytest.mark.parametrize("width", [375, 1280])
def test_ticking_moves_no_row_and_the_comparison_is_in_reach(page, docs, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{docs}/itemTypes/weapon.html")
    for size, name in enumerate(("Flamberg", "Rapier"), 1):
        box = page.get_by_label(f"Compare {name}", exact=True)
        box.scroll_into_view_if_needed()
        before = box.bounding_box(), page.evaluate("scrollY")
        box.check()
        expect(page.get_by_role("button", name=f"Compare {size}")).to_be_in_viewport(ratio=1)
        assert (box.bounding_box(), page.evaluate("scrollY")) == before
    page.get_by_role("button", name="Compare 2").click()
    expect(page.locator(".comparison")).to_be_in_viewport(ratio=0.99)
    assert page.locator(".comparison .scroll").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    page.keyboard.press("Escape")
    expect(page.locator(".comparison")).to_be_hidden()
    expect(page.get_by_role("button", name="Compare 2")).to_be_focused()
    assert (box.bounding_box(), page.evaluate("scrollY")) == before


def test_links_and_search_work_under_a_sub_path_of_a_host(page, sample_build):
    handler = partial(SimpleHTTPRequestHandler, directory=sample_build.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/{sample_build.name}/docs/")
            page.fill("#search", "arming")
            page.get_by_role("option").first.click()
            for name in ("Iron Ore", "The Causeway Forge", "Rapier", "Scout", "Aimed Shot"):
                page.get_by_role("link", name=name, exact=True).first.click()
                expect(page.locator("h1")).to_have_text(name)
        finally:
            server.shutdown()


def test_every_sort_of_page_fits_a_phone(page, docs, sample_build):
    page.set_viewport_size({"width": 360, "height": 700})
    firsts = [
        min(folder.glob("*.html"))
        for folder in (sample_build / "docs").iterdir()
        if folder.name != "assets" and folder.is_dir()
    ]
    others = ["index.html", "items/index.html", "items/emberbrand.html", "designers/prototypes-items.html"]
    for address in [*(file.as_uri() for file in firsts), *(f"{docs}/{path}" for path in others)]:
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address


def test_a_level_table_needs_no_scrolling_on_a_phone(page, docs):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{docs}/classPaths/warrior.html")
    assert page.locator(".levels .scroll").evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_the_theme_follows_the_system_and_can_be_switched(page, docs):
    def brightness():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0])

    page.emulate_media(color_scheme="dark")
    page.goto(f"{docs}/index.html")
    assert brightness() < 60
    page.click("#theme")
    assert brightness() > 200


def test_the_json_is_indented_without_being_changed(page, docs, sample_build):
    page.goto(f"{docs}/items/emberbrand.html")
    text = page.locator("pre.json").text_content()
    assert text == json.dumps(json.loads(text), indent=2)
    assert json.loads(text) == json.loads((sample_build / "data/items.json").read_bytes())["emberbrand"]


def test_the_site_reads_without_javascript(browser, docs):
    page = browser.new_page(java_script_enabled=False)
    page.goto(f"{docs}/index.html")
    expect(page.locator("#search")).to_be_hidden()
    page.get_by_role("link", name="Items", exact=True).click()
    page.get_by_role("link", name="Willow Staff").click()
    page.get_by_text("Show as a table").click()
    expect(page.get_by_role("cell", name="25%").first).to_be_visible()
    page.close()


def test_authored_text_stays_text_in_search_and_comparison(page, site_of, tmp_path):
    name = "Épée </script><img src=x onerror=alert(1)> '\\ \u2028"
    items = {key: {"name": name, "slot": name} for key in ("__proto__", "constructor")}
    docs = write(tmp_path / "docs", dict(site_of({"items.json": json.dumps(items)}).files()))
    page.goto((docs / "items/index.html").as_uri())
    for box in page.get_by_role("checkbox").all():
        box.check()
    expect(page.locator(".comparison thead a")).to_have_text([name, name])
    page.fill("#search", "epee")
    expect(page.locator("#results b")).to_have_text([name, name])
    assert page.locator("img[onerror]").count() == 0
