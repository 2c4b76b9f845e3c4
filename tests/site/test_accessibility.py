"""Runs axe-core on every sort of page, in light and dark, at the widths of a desktop and a phone."""

from itertools import product

import pytest

from support import outside_file

AUDIT = """async (theme) => {
    document.documentElement.dataset.theme = theme;
    document.querySelectorAll("details").forEach((each) => (each.open = true));
    await new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume)));
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""

# Each with what to type, and what to wait for.
PAGES = {
    "index.html": ("/sword", "#results a"),
    "search.html?q=sword": ("", ".results li"),
    "items/index.html?name=ra&sort=cost&ticked=rapier": ("", ".jump"),
    "itemTypes/weapon.html?name=rapier&compare=rapier&compare=emberbrand": ("", ".comparison table"),
    "monsters/index.html": ("/zzzz", ".found"),
    "items/emberbrand.html": ("", "h1"),
    "classPaths/warrior.html": ("", "h1"),
    "spells/cinders.html": ("", "h1"),
    "shops/forge.html": ("", "h1"),
    "monsters/wisp.html": ("", "h1"),
    "treasures/hoard.html": ("", "h1"),
    "attributes/agility.html": ("", "h1"),
    "encounters/ratnest.html": ("", "h1"),
    "designers/effects-damage~b72176d39479bf21.html": ("", "h1"),
    "designers/balance.html": ("", "h1"),
    "designers/prototypes-items.html": ("", "h1"),
}


@pytest.fixture(scope="module")
def axe():
    return outside_file("AXE_CORE", "axe-core's axe.min.js").read_text("utf-8")


@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing_serious(axe, page, sample_build, path):
    typed, awaited = PAGES[path]
    page.goto(f"{(sample_build / 'docs').as_uri()}/{path}")
    page.keyboard.type(typed)
    page.wait_for_selector(awaited)
    page.evaluate(axe)
    for theme, width in product(("light", "dark"), (1280, 390)):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(AUDIT, theme) == [], (theme, width)
