"""Choosing the level that a page's figures are for, in a browser."""

from playwright.sync_api import expect

from support import write


def test_the_level_changes_the_figures_and_holds_at_the_other_end_of_a_link(page, site_of, tmp_path):
    files = {
        "items.yaml": "axe: {name: Axe, onAttack: [{id: cut, dice: 1d4+2*LVL}]}",
        "treasures.yaml": "purse: {rolls: LVL/2, entries: [axe, {}]}",
        "monsters.yaml": "rat: {name: Rat, treasure: purse}",
    }
    docs = write(tmp_path / "docs", dict(site_of(files).files())).as_uri()
    page.goto(f"{docs}/items/axe.html")
    expect(page.locator(".stats")).to_contain_text("Damage at level 13\u20136")
    page.get_by_label("Show figures for level").select_option("4")
    expect(page.locator(".stats")).to_contain_text("Damage at level 49\u201312")
    expect(page.locator("aside li", has_text="Rat")).to_contain_text("75% \xd71\u20132 at level 4")

    page.get_by_role("link", name="Rat").first.click()
    expect(page.get_by_label("Show figures for level")).to_have_value("4")
    expect(page.locator("section tbody tr", has_text="Axe")).to_contain_text("75%")
