"""A whole site has no broken links, and has the same bytes however and wherever it is made."""

import json

import pytest
from lxml import html

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from pages import LEAKS, broken_links, text_of
from support import copy_sample


@pytest.mark.parametrize("build", ["sample_build", "brokenstaff_build"])
def test_a_whole_site_has_no_broken_link_and_shows_no_python(build, request):
    output = request.getfixturevalue(build)
    docs = output / "docs"
    files = {file.relative_to(docs).as_posix(): file.read_bytes() for file in docs.rglob("*") if file.is_file()}
    assert list(broken_links(files)) == []
    authored = set(LEAKS.findall("".join(file.read_text("utf-8") for file in (output / "data").glob("*.json"))))
    leaks = {(path, leak) for path in files if path.endswith(".html") for leak in LEAKS.findall(text_of(files[path]))}
    assert {(path, leak) for path, leak in leaks if leak not in authored} == set()
    assert (
        sum(path.startswith("items/") for path in files)
        == len(json.loads((output / "data/items.json").read_bytes())) + 1
    )


def test_one_file_alone_is_the_same_as_in_the_whole_site(sample, tmp_path):
    game = compile_content([copy_sample(tmp_path / "content")])
    assert {path: Site(game).file(path) for path in sample} == sample
    for path in (
        "",
        "items",
        "items/nothing.html",
        "items/rapier",
        "../index.html",
        "assets/icons/axe.svg",
        "x/y.html",
    ):
        assert Site(game).file(path) is None


def test_the_site_does_not_depend_on_where_the_content_is(sample, tmp_path):
    copy_sample(tmp_path / "elsewhere")
    assert dict(Site(compile_content([tmp_path / "elsewhere"])).files()) == sample


def test_content_with_faults_still_gets_its_pages(site_of):
    files = {
        "items.yaml": "axe: {cost: lots, type: gone, onAttack: [{dice: 1d}, {percent: 5}], "
        "crafting: {itemsRequired: [{usedUp: true}]}}\n"
        "one: {proto: two}\ntwo: {proto: one}\nnull: {name: Null, own: [null, {}, [[]]]}",
        "itemTypes.yaml": "weapon: {}",
        "skills.yaml": "hit: {type: physicalAttack, ownerEffects: [{}], ownerConditions: [{}]}",
        "classPaths.yaml": "none: {}\nsome: {levels: [{level: 1}, {requiredExperience: 5}]}",
        "monsters.yaml": "rat: {treasure: gone, equipment: [{quantity: 2}], classes: [{level: 2}]}",
        "shops.yaml": "stall: {stock: [gone, {price: 2}, axe]}",
        "treasures.yaml": "box: {rolls: 1d, entries: [gone, {treasure: gone}, {weight: 0}]}",
        "encounters.yaml": "fight: {monsters: [{minQuantity: 2}]}",
    }
    site = dict(site_of(files).files())
    assert list(broken_links(site)) == []
    assert [path for path in site if path.endswith(".html") and LEAKS.search(text_of(site[path]))] == []
    shop = html.fromstring(site["shops/stall.html"].decode())
    assert [each.text_content() for each in shop.find_class("missing")] == ["gone (missing)", "Unknown"]
