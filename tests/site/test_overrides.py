"""A project's own title, templates and styles, and the examples in docs/encyclopedia.md."""

import re
import subprocess
import sys

import pytest

import lootsmith
from lootsmith.base.findings import Unreadable
from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from support import ROOT, copy_sample, files_of, run, symlink, write

GAME = {"lootsmith.toml": '[site]\ntemplates = "look"', "items.yaml": "axe: {name: Axe, cost: 5}"}


def test_the_examples_in_the_manual_work(tmp_path):
    manual = (ROOT / "docs/encyclopedia.md").read_text("utf-8")
    files = dict(re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", manual, re.DOTALL))
    assert len(files) == 5
    write(tmp_path / "content", files | {"icons/rapier.svg": "<svg/>"})
    assert lootsmith.build(tmp_path / "content", tmp_path / "build", strict=True).ok
    docs = tmp_path / "build/docs"
    page = (docs / "items/rapier.html").read_text("utf-8")
    assert "<title>Rapier · Emberfen Wiki</title>" in page
    assert "Forged for the coast guard." in page
    assert "Fan site" in page and "drawn from" not in page
    assert "assets/icons/rapier" in page
    assert "For designers" not in page
    assert not (docs / "items/truecrown.html").exists()
    assert (docs / "assets/style.css").read_text("utf-8").endswith(files["look/extra.css"])


def test_any_template_or_the_style_sheet_can_be_replaced(site_of):
    site = site_of(GAME | {"look/style.css": "b {}", "look/layout.html": "{{ title }}|{% block main %}{% endblock %}"})
    assert site.file("assets/style.css") == b"b {}"
    assert site.file("items/axe.html").startswith(b"Axe|<article")


def test_our_own_templates_give_the_same_pages_in_the_sandbox(site_of, tmp_path):
    game = files_of(copy_sample(tmp_path / "sample"))
    plain = dict(site_of(game).files())
    game["lootsmith.toml"] += b'templates = "look"\n'
    game |= {f"look/{file.name}": file.read_bytes() for file in (ROOT / "templates").glob("*.*")}
    assert dict(site_of(game).files()) == plain


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("entry.html", "{% if %}", "Expected an expression"),
        ("unused.html", "{{ 1 | nofilter }}", "nofilter"),
        ("entry.html", "{{ titel }}", "'titel' is undefined"),
        ("layout.html", "{{ 1 / 0 }}", "division by zero"),
        ("parts.html", "{% macro head(root) %}{{ root.nothing }}{% endmacro %}", "nothing"),
        ("kinds/items.html", "{{ title.__class__.__mro__ }}", "unsafe"),
        ("entry.html", "{{ entry.clear() }}", "unsafe"),
        ("entry.html", "{{ entry.at }}", "no attribute 'at'"),
        ("entry.html", "{% include '../items.yaml' %}", "no template '../items.yaml'"),
        ("entry.html", "{% include 'entry.html' %}", "recursion"),
    ],
)
def test_a_broken_template_is_reported_at_its_line(site_of, name, text, words):
    with pytest.raises(Unreadable) as raised:
        site_of(GAME | {f"look/{name}": f"\n\n{text}\n"}).file("items/axe.html")
    finding = raised.value.finding
    assert finding.file.endswith(f"look/{name}")
    assert finding.line == 3
    assert words in finding.message


def test_two_sites_with_the_same_templates_share_no_state(site_of):
    parts = (
        "{% set calls = namespace(n=0) %}"
        "{% macro head(root) %}{% set calls.n = calls.n + 1 %}[call {{ calls.n }}]{% endmacro %}"
    )
    for _ in range(2):
        assert b"[call 1]" in site_of(GAME | {"look/parts.html": parts}).file("index.html")


def test_a_template_must_be_text_inside_its_folder(site_of, tmp_path):
    with pytest.raises(Unreadable, match="UTF-8"):
        site_of(GAME | {"look/style.css": b"\xff\xfe\x00"}).file("index.html")
    write(tmp_path, {"outside.css": "private"})
    symlink(tmp_path / "content/look/extra.css", tmp_path / "outside.css")
    with pytest.raises(Unreadable, match="inside the templates folder"):
        site_of(GAME).file("assets/style.css")


def test_check_and_build_report_each_template_that_does_not_compile_once(tmp_path):
    broken = {"look/entry.html": "\n{% if %}", "look/kinds/items.html": "{{ 1 | nofilter }}", "look/extra.css": b"\xff"}
    content, output = write(tmp_path / "content", GAME | broken | {"look/home.html": "Fine"}), tmp_path / "build"
    for result in (lootsmith.check(content), lootsmith.build(content, output, keep_going=True)):
        assert not result.ok and not result.written
        places = [(finding.file.partition("look/")[2], finding.line) for finding in result.findings]
        assert places == [("entry.html", 2), ("extra.css", 1), ("kinds/items.html", 1)]
    assert lootsmith.build(content, output, docs=False).ok
    assert run("check", content, "--write-baseline", tmp_path / "known.json").exit_code == 1


def test_check_imports_no_jinja_for_a_project_without_templates(tmp_path):
    script = "import sys, lootsmith; assert lootsmith.check('.').ok and 'jinja2' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], cwd=write(tmp_path, {"items.yaml": "axe: {name: Axe}"}), check=True)


def test_a_macro_is_overridden_wherever_it_is_called(site_of):
    site = site_of(GAME | {"look/parts.html": "{% macro search(placeholder) %}<i>Mine</i>{% endmacro %}"})
    assert [site.file(path).count(b"<i>Mine</i>") for path in ("index.html", "items/axe.html")] == [1, 1]


def test_any_one_macro_can_be_copied_without_those_that_it_calls(site_of):
    game = GAME | {"items.yaml": "axe: {name: Axe, cost: 5, onAttack: [{id: cut, dice: 1d6}]}"}
    plain = dict(site_of(game | {"look/extra.css": ""}).files())
    macros = re.findall(r"{% macro .*?endmacro %}", (ROOT / "templates/parts.html").read_text("utf-8"), re.DOTALL)
    assert any("search(" in macro.partition("%}")[2] for macro in macros)
    for macro in macros:
        assert dict(site_of(game | {"look/parts.html": macro}).files()) == plain, macro


def test_a_macro_can_wrap_the_built_in_one(site_of):
    parts = (
        '{% import "lootsmith/parts.html" as ours %}'
        "{% macro search(placeholder) %}<b>{{ ours.search('Find') }}</b>{% endmacro %}"
    )
    assert site_of(GAME | {"look/parts.html": parts}).file("items/axe.html").count(b'placeholder="Find"') == 1


def test_each_file_that_nothing_uses_gets_a_warning(tmp_path):
    used = {
        "extra.css": '@import "more.css"; @font-face {src: url("fonts/Old%20Hand.woff2")} b {background: url(a.png)}',
        "more.css": "i { background: url(art/b.png) }",
        "kinds/items.html": '{% include "bits/lore.html" %}<img src="../assets/faces/{{ entry.id }}.png">',
        "bits/lore.html": "Lore",
    }
    used |= dict.fromkeys(["fonts/Old Hand.woff2", "a.png", "art/b.png", "faces/axe.png", "README.md", ".DS_Store"], "")
    unused = dict.fromkeys(["Layout.html", "c.png", "kinds/item.html", "extras.css", "aa.png", "art/b.psd"], "c.png")
    write(tmp_path, GAME | {f"look/{name}": text for name, text in (used | unused).items()})
    hints = {each.file.partition("look/")[2]: each.hint for each in lootsmith.check(tmp_path).findings}
    assert hints.keys() == unused.keys()
    assert "'layout.html'" in hints["Layout.html"] and "'kinds/items.html'" in hints["kinds/item.html"]


@pytest.mark.parametrize("is_public", [False, True])
def test_the_images_and_fonts_that_are_used_are_published(tmp_path, is_public):
    published = {"fonts/Old Hand.woff2": b"\xff\x00", "faces/axe.png": b"axe", "faces/crownpin.png": b"pin"}
    look = published | {
        "extra.css": '@font-face {src: url("fonts/Old%20Hand.woff2")}',
        "kinds/items.html": '<img src="../assets/faces/{{ entry.id }}.png">',
        "faces/crown.png": b"crown",
        "unused.png": b"",
    }
    files = {
        "lootsmith.toml": f'[site]\ntemplates = "look"\npublic = {str(is_public).lower()}',
        "items.yaml": "axe: {name: Axe}\ncrownpin: {name: Pin}\ncrown: {name: Crown, hidden: true}",
    }
    content = write(tmp_path / "content", files | {f"look/{name}": body for name, body in look.items()})
    assert lootsmith.build(content, tmp_path / "build").ok
    site, assets = Site(compile_content([content])), files_of(tmp_path / "build/docs/assets")
    expected = published | ({} if is_public else {"faces/crown.png": b"crown"})
    assert {name: assets[name] for name in look if name in assets} == expected
    assert {name: body for name in look if (body := site.file(f"assets/{name}")) is not None} == expected
