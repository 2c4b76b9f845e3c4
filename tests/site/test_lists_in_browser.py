"""Lists and the comparison in real Chromium: on a phone, by keyboard, through Back, and when a script fails to load."""

import re

import pytest
from playwright.sync_api import expect

from support import write

PHONE = {"width": 390, "height": 800}


@pytest.fixture
def docs(sample_build):
    return (sample_build / "docs").as_uri()


def test_a_phone_shows_each_name_beside_the_value_that_it_is_sorted_by(page, docs):
    page.set_viewport_size(PHONE)
    page.goto(f"{docs}/items/index.html?sort=-cost")
    row = page.locator(".list tbody tr").first
    name, cost = row.locator("th"), row.get_by_text("2,500")
    expect(name).to_be_in_viewport(ratio=1)
    expect(cost).to_be_in_viewport(ratio=1)
    assert abs(name.bounding_box()["y"] - cost.bounding_box()["y"]) < 10
    assert page.locator(".listing > .scroll").evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_a_comparison_keeps_its_labels_when_scrolled_on_a_phone(page, docs):
    page.set_viewport_size(PHONE)
    page.goto(f"{docs}/items/index.html?compare=rapier&compare=flamberg&compare=emberbrand&compare=arrow")
    page.get_by_label("Remove Arrow").scroll_into_view_if_needed()
    assert page.locator(".comparison .scroll").evaluate("(box) => box.scrollLeft") > 0
    expect(page.locator(".comparison").get_by_role("rowheader", name="Cost")).to_be_in_viewport(ratio=1)


def test_items_are_compared_by_keyboard_alone(page, docs):
    page.goto(f"{docs}/items/index.html?name=rapier")
    page.get_by_label("Compare Duelling Rapier").focus()
    for key in ("Space", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="Duelling Rapier")).to_be_focused()
    for key in ("Tab", "Tab", "Space", "Tab"):  # Past the link to its type.
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Compare 2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Close")).to_be_focused()
    page.get_by_label("Remove Rapier").press("Enter")
    expect(page.get_by_label("Remove Duelling Rapier")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Compare Duelling Rapier")).to_be_focused()
    expect(page.locator(".comparison")).to_be_hidden()


def test_back_and_reload_keep_the_rows_the_place_and_the_ticks(page, docs):
    page.goto(f"{docs}/items/index.html")
    page.get_by_role("button", name="Show more").click()
    last = page.locator(".list tbody th").last
    name = last.inner_text()
    last.get_by_role("checkbox").check()
    last.get_by_role("link").click()
    expect(page.locator("h1")).to_have_text(name)
    for again in (page.go_back, page.reload):
        again()
        expect(last).to_have_text(name)
        expect(last).to_be_in_viewport()
        expect(last.get_by_role("checkbox")).to_be_checked()
        expect(page.locator(".comparison")).to_be_hidden()
    page.get_by_role("button", name="Clear ticks").click()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    assert "ticked" not in page.url


def test_a_type_chip_keeps_the_other_filters(page, docs):
    page.goto(f"{docs}/items/index.html?name=silver&sort=-cost")
    page.locator(".chips").get_by_role("link", name="Goods").click()
    expect(page.locator(".list tbody th").first).to_have_text("Silver Ingot")
    expect(page).to_have_url(re.compile(r"name=silver&type=Goods&sort=-cost"))


@pytest.mark.parametrize(
    "script", ["search", "search-results", "search-rank", "search-index", "list", "compare", "item-stats"]
)
def test_one_failed_load_of_a_script_disables_nothing(browser, docs, script):
    with browser.new_page() as page:
        page.route(f"**/{script}.js", lambda route: route.abort(), times=1)
        with page.expect_event("requestfailed"):  # Search tries again at the next key, so some must come after this.
            page.goto(f"{docs}/items/index.html?name=rapier")
            page.get_by_label("Compare Rapier").check()
            page.get_by_role("button", name="Compare 1").click()
            expect(page.locator(".comparison thead a")).to_have_text("Rapier")
            page.locator("#search").press("f")
        page.keyboard.type("lamberg", delay=50)
        expect(page.locator("#results b").first).to_have_text("Flamberg")


def test_colours_are_the_same_without_light_dark(page, sample, tmp_path):
    colours = """() => [...document.querySelectorAll("body, .top, .brand, nav a, .card, h1, .panel, .panel a")]
        .map((each) => getComputedStyle(each)).map(({ color, backgroundColor }) => [color, backgroundColor])"""
    seen = []
    for function in (b"light-dark(", b"not-known("):
        files = {path: body for path, body in sample.items() if path.startswith(("assets/", "items/rapier"))}
        files["assets/style.css"] = files["assets/style.css"].replace(b"light-dark(", function)
        page.goto((write(tmp_path / str(len(seen)), files) / "items/rapier.html").as_uri())
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            seen.append(page.evaluate(colours))
    assert seen[:2] == seen[2:] and seen[0] != seen[1]


@pytest.mark.parametrize("width", [390, 1280])
def test_right_to_left_is_the_mirror_image(page, docs, width):
    edges = """(direction) => {
        document.dir = direction;
        const parts = document.querySelectorAll(".brand, .search > *, #theme, .jump, tbody :is(th, td, input)");
        const boxes = [...parts].filter((each) => each.offsetWidth).map((each) => each.getBoundingClientRect());
        return boxes.map(({ left, right }) => (direction === "rtl" ? innerWidth - right : left));
    }"""
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{docs}/items/index.html?name=rapier&sort=cost&ticked=rapier")
    page.wait_for_selector(".jump")
    assert page.evaluate(edges, "rtl") == pytest.approx(page.evaluate(edges, "ltr"), abs=3)


def test_numbers_sort_as_the_site_s_language_writes_them(page, sample, tmp_path):
    files = {path: body for path, body in sample.items() if path.startswith("assets/")}
    files["assets/page.js"] = files["assets/page.js"].replace(b'"locale":"en"', b'"locale":"de"')
    files["items/index.html"] = re.sub(rb'(class="n">\d+),', rb"\1.", sample["items/index.html"])
    page.goto((write(tmp_path, files) / "items/index.html").as_uri() + "?sort=-cost")
    expect(page.locator("td.sorted").first).to_have_text("2.500")
