"""The encyclopedia in each language: its folders, switch, numbers and plurals, and what must not get into it."""

import pickle
import posixpath
import re
import subprocess
import sys

import cloudpickle
import pytest
from lxml import html

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from lootsmith.site.preview import PreviewSite
from pages import broken_links, text_of
from support import files_of, run, write
from translating import fill, translate

ITEMS = """
axe: {name: Axe, cost: 1234.5, description: Heavy., tags: [sharp], requirements: {race: [elf, orc, imp]}}
key: {name: Dragon Key, cost: 999}
oil: {name: Oil, cost: 20000.25}
"""


def game_in(folder, files, **languages):
    content = write(folder / "content", files)
    for language, translations in languages.items():
        fill(translate(language.replace("_", "-"), content), translations)
    return content


def site_files(content):
    game = compile_content([content])
    assert [each.message for each in game.findings if each.severity == "error"] == []
    return dict(Site(game).files())


def root_of(body):
    return html.fromstring(body.decode())


def test_the_switch_stays_on_the_page_and_names_each_language_in_itself(tmp_path):
    files = {"items.yaml": ITEMS, "lootsmith.toml": "[kinds.de]", "de.yaml": "one: {name: One}"}
    files = site_files(game_in(tmp_path, files, de={}, ar={}, pt_BR={}))
    assert list(broken_links(files)) == []
    for path in (path for path in files if path.endswith(".html")):
        page, within = root_of(files[path]), re.sub("^(de|ar|pt-BR)/", "", path)
        links = page.xpath("//nav[@class='languages']/a")
        assert [link.text for link in links] == ["English", "العربية", "Deutsch", "Português (Brasil)"]
        targets = [posixpath.normpath(posixpath.join(posixpath.dirname(path), link.get("href"))) for link in links]
        assert targets == [prefix + within for prefix in ("", "ar/", "de/", "pt-BR/")]
        language = path.removesuffix(within).rstrip("/") or "en"
        assert [link.get("lang") for link in links if link.get("aria-current")] == [page.get("lang")] == [language]
        assert page.get("dir") == ("rtl" if language == "ar" else "ltr")
    assert len([path for path in files if path.endswith("/one.html")]) == 4  # The kind `de` has another folder.
    assert "de/one.html" not in files


def test_numbers_and_lists_are_the_languages_own_and_designers_see_the_bundle(tmp_path):
    words = {"Axe": "Axt", "elf": "Elf", "orc": "Ork", "imp": "Kobold"}
    encounters = "raid: {chance: 12.5}"
    files = site_files(game_in(tmp_path, {"items.yaml": ITEMS, "encounters.yaml": encounters}, de=words))
    assert "1.234,5" in text_of(files["de/items/axe.html"])
    assert "Elf, Ork oder Kobold" in text_of(files["de/items/axe.html"])
    assert "12,5 %" in text_of(files["de/encounters/raid.html"])
    assert "1,234.5" in text_of(files["items/axe.html"])
    assert '"name":"Axe"' in root_of(files["de/items/axe.html"]).xpath("string(//pre)")


def test_a_list_puts_an_accented_name_beside_the_plain_letter(tmp_path):
    files = site_files(game_in(tmp_path, {"items.yaml": ITEMS}, de={"Axe": "Äxtchen"}))
    assert root_of(files["de/items/index.html"]).xpath("//tbody//th/a/text()") == ["Äxtchen", "Dragon Key", "Oil"]


def test_a_formula_keeps_its_direction_in_arabic(tmp_path):
    files = site_files(game_in(tmp_path, {"skills.yaml": "hit: {hitDamage: 2*LVL}"}, ar={}))
    assert root_of(files["ar/skills/hit.html"]).xpath("string(//bdi[@dir='ltr'])") == "2*LVL"


def test_a_regional_site_falls_back_to_its_language_and_then_to_the_source(tmp_path):
    languages = {"pt": {"Axe": "Machado", "Cost": "Custo", "sharp": "afiado"}, "pt_BR": {"sharp": "amolado"}}
    text = text_of(site_files(game_in(tmp_path, {"items.yaml": ITEMS}, **languages))["pt-BR/items/axe.html"])
    assert [each for each in ("Machado", "Custo", "amolado", "Heavy.") if each not in text] == []


def test_plurals_follow_the_files_forms(tmp_path):
    counts = {1: "раз", 2: "раза", 5: "разов", 11: "разов", 21: "раз", 22: "раза"}
    feats = "\n".join(f"f{count}: {{usesPerDay: {count}}}" for count in counts)
    forms = {"{count} use a day": ("{count} раз.", "{count} раза.", "{count} разов.")}
    files = site_files(game_in(tmp_path, {"feats.yaml": feats}, ru=forms))
    for count, form in counts.items():
        assert f"{count} {form}." in text_of(files[f"ru/feats/f{count}.html"])


def test_content_that_is_not_in_english_takes_its_words_from_its_own_file(tmp_path):
    files = {"items.yaml": ITEMS, "lootsmith.toml": 'site.language = "DE"'}
    content = game_in(tmp_path, files, de={"Cost": "Kosten"}, en={"Axe": "Hatchet"})
    files = site_files(content)
    assert root_of(files["index.html"]).get("lang") == "de"
    assert "Kosten 1.234,5" in text_of(files["items/axe.html"])
    assert "Cost 1,234.5" in text_of(files["en/items/axe.html"])
    assert "de/index.html" not in files
    write(content, {"lootsmith.toml": 'site.language = "German"'})
    assert "'German' is not a language." in run("check", content).output


def test_content_in_a_regional_language_takes_its_words_from_the_general_file(tmp_path):
    content = game_in(
        tmp_path, {"items.yaml": ITEMS, "lootsmith.toml": 'site.language = "de-AT"'}, de={"Cost": "Kosten"}
    )
    assert "Kosten" in text_of(site_files(content)["items/axe.html"])


def test_a_translation_stays_text(tmp_path):
    attack = """<img src=x onerror="f('a')"></script>\\&amp;|"""
    files = {
        "items.yaml": ITEMS + "bow: {name: Bow, tags: ['{0.a}'], onAttack: [{id: hit, minValue: -2, maxValue: 90}]}",
        "effects.yaml": "hit: {name: Hit}",
        "treasures.yaml": "pile: {always: [{item: axe, quantity: 1d4 + LVL}]}",
        "monsters.yaml": "boss: {name: The Old King, hidden: true}\nrat: {description: Serves The Old King.}",
    }
    for settings in ("", "site.public = true"):
        folder = tmp_path / str(len(settings))
        made = site_files(game_in(folder, files | {"lootsmith.toml": settings}, de=lambda source: source + attack))
        assert attack in text_of(made["de/items/bow.html"], "h1")
        for path, body in made.items():
            assert b"<img src=x" not in body, path
            if path.endswith(".html"):
                assert root_of(body).xpath("//@onerror") == [], path
            elif b"JSON.parse" in body:
                assert b"f('a')" not in body, path


def test_a_templates_phrase_cannot_reach_into_a_value(tmp_path):
    template = '{{ say("<b>{x.__class__} {x} {y} {", x="<i>") }}'
    files = {"items.yaml": ITEMS, "lootsmith.toml": 'site.templates = "look"', "look/kinds/items.html": template}
    assert site_files(game_in(tmp_path, files))["items/axe.html"] == b"&lt;b&gt;{x.__class__} &lt;i&gt; {y} {"


def test_no_byte_of_any_language_names_a_hidden_entry(tmp_path):
    items = """
qzvcrown2: {name: Qzv Crown, hidden: true, description: Of qzvium., tags: [qzvish]}
heir: {proto: qzvcrown2, hidden: false, description: "", tags: []}
map: {name: Map, description: Leads to the Qzv Crown., tags: [royal, Qzv Crown]}
note: {name: Note, description: Says where the Qzv Crown is.}
hint: {name: Hint, description: A hint.}
"""
    german = {
        "Qzv Crown": "Qzvkrone",
        "Map": "Karte der Qzvkrone",
        "Leads to the Qzv Crown.": "Führt zu den Qzvkronen.",
        "A hint.": "Die Qzv Crown, qzvcrown2, oder qzvの王冠.",
        "royal": "Qzvkrone",
        "Tags": "Qzvkrone",
        "Secret": "Geheim",
    }
    japanese = {"Qzv Crown": "qzvの王冠", "A hint.": "これはqzvの王冠とQzv Crownとqzvcrown2です", "Secret": "秘密"}
    content = game_in(tmp_path, {"items.yaml": items}, de=german, ja=japanese, de_AT={})
    assert "Qzvkrone" in text_of(site_files(content)["de/items/qzvcrown2.html"])

    files = site_files(write(content, {"lootsmith.toml": "site.public = true"}))
    found = {path for path, body in files.items() if re.search(rb"qzv|secretzqx", path.encode() + body, re.IGNORECASE)}
    assert found == set()
    assert "Führt zu den Geheim" in text_of(files["de-AT/items/map.html"])
    assert "Says where the Geheim is." in text_of(files["de/items/note.html"])
    assert "これは秘密と秘密と秘密です" in text_of(files["ja/items/hint.html"])


def test_one_file_a_spawned_worker_and_the_preview_give_the_same_pages(tmp_path):
    game = compile_content([game_in(tmp_path, {"items.yaml": ITEMS}, de={"Axe": "Axt"})])
    files, preview = dict(Site(game).files()), PreviewSite(game)
    assert {path: preview.file(path) for path in files} == files
    assert dict(pickle.loads(cloudpickle.dumps(Site(game))).files()) == files
    assert "/de/items/axe.html" in root_of(preview.missing_page("de/items/axx.html")).xpath("//main//@href")


def test_a_build_through_the_cache_follows_edits_to_texts_and_translations(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOTSMITH_CACHE", str(tmp_path / "cache"))
    content = game_in(tmp_path, {"items.yaml": ITEMS}, de={"Axe": "Axt", "Cost": "Kosten"})
    for edit in (
        lambda: None,
        lambda: write(content, {"items.yaml": ITEMS.replace("Axe", "Adze")}),
        lambda: fill(content / "locales/de.po", {"Cost": "Preis"}),
        lambda: translate("fr", content),
        (content / "locales/de.po").unlink,
    ):
        edit()
        assert run("build", content, "-o", tmp_path / "build").exit_code == 0
        assert files_of(tmp_path / "build/docs") == site_files(content)


def test_pages_that_an_edit_leaves_alone_are_kept_in_every_language(tmp_path):
    content = game_in(tmp_path, {"items.yaml": ITEMS}, de={"Axe": "Axt"})
    before = Site(compile_content([content])).fingerprints()
    after = Site(compile_content([write(content, {"items.yaml": ITEMS.replace("999", "998")})])).fingerprints()
    assert after.unchanged_since(before) == {f"{top}items/{key}.html" for top in ("", "de/") for key in ("axe", "oil")}


def test_a_game_without_translations_does_not_load_babel(tmp_path):
    script = "import sys, lootsmith; assert lootsmith.build(*sys.argv[1:]).ok; assert 'babel' not in sys.modules"
    content = game_in(tmp_path, {"items.yaml": ITEMS})
    subprocess.run([sys.executable, "-c", script, content, tmp_path / "build"], check=True)


@pytest.mark.parametrize("language", ["de", "fr", "de-CH", "ar", "eu", "hi"])
def test_a_list_sorts_and_filters_numbers_as_its_language_writes_them(tmp_path, page, language):
    content = game_in(tmp_path, {"items.yaml": ITEMS + "pin: {name: Pin, cost: 2.5}"}, **{language: {}})
    page.goto(
        f"{write(tmp_path / 'docs', site_files(content)).as_uri()}/{language}/items/index.html?sort=cost&cost.min=3"
    )
    page.wait_for_selector(".listing.ready")
    assert page.locator("table.list tbody th a").all_inner_texts() == ["Dragon Key", "Axe", "Oil"]


def test_search_ignores_accents_and_needs_no_spaces(tmp_path, page):
    german = {
        "Dragon Key": "Großer Drachenschlüssel",
        "Oil": "Öl",
        "sharp": "spitz",
        "{count} found": "{count} Treffer",
    }
    japanese = {"Dragon Key": "古いドラゴンの鍵", "Axe": "戦いの斧"}
    docs = write(tmp_path / "docs", site_files(game_in(tmp_path, {"items.yaml": ITEMS}, de=german, ja=japanese)))
    for language, typed, key in (
        ("ja", "鍵", "key"),
        ("ja", "どらごん", "key"),
        ("ja", "いの斧", "axe"),
        ("de", "ol", "oil"),
        ("de", "spitz", "axe"),
        ("de", "grosser schlussel", "key"),
    ):
        page.goto(f"{docs.as_uri()}/{language}/search.html?q={typed}")
        assert page.locator(".results ol a").first.get_attribute("href") == f"items/{key}.html"
    assert page.locator(".results .tally").inner_text() == "1 Treffer"
    page.locator(".results ol a").first.click()
    page.get_by_role("link", name="日本語").click()
    assert page.locator("h1").inner_text() == "古いドラゴンの鍵"
