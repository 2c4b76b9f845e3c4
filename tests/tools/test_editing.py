"""Editing content files by span: each format's edits, the bytes around them, and saving all or nothing."""

import codecs
import itertools
import os
from pathlib import Path

import pytest

from lootsmith.base.errors import UsageError
from lootsmith.base.findings import at_value
from lootsmith.tools.editing import CannotEdit, Draft, new_findings, saving
from support import files_of, write

SAVED_AS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: codecs.BOM_UTF16_BE + text.replace("\n", "\r\n").encode("utf-16-be"),
}


def edited(folder, name, data, edit):
    draft = Draft([write(folder, {name: data})])
    edit(draft, draft.entries[0])
    assert [each.message for each in draft.compile().game.findings if each.code in ("syntax", "duplicate-key")] == []
    assert files_of(folder) == {name: data}
    draft.save()
    return (folder / name).read_bytes()


def assert_edit(folder, suffix, before, after, edit):
    for name, save in SAVED_AS.items():
        if name == "plain" or "\n" in before:
            assert edited(folder / name, f"items.{suffix}", save(before), edit) == save(after)


@pytest.mark.parametrize(
    ("suffix", "before", "new", "after"),
    [
        ("yaml", "a: # é\n  own: old # c\n", "new", "a: # é\n  own: new # c\n"),
        ("yaml", "a:\n\town: old\n", "@new", 'a:\n\town: "@new"\n'),
        ("yaml", "a:\n\xa0\xa0own: 'old'\n", "it's", "a:\n\xa0\xa0own: 'it''s'\n"),
        ("yaml", "a: {own: old}", "no", 'a: {own: "no"}'),
        ("yaml", "a: {own: old}", "12", 'a: {own: "12"}'),
        ("yaml", "a: {own: old}", "x, y", 'a: {own: "x, y"}'),
        ("yaml", "a: {own: &x !!str old}", "new", "a: {own: &x !!str new}"),
        ("yaml", "a:\n  own: >- # c\n    old\n", "new", "a:\n  own: >- # c\n    new\n"),
        ("json", '{"a": {"own": "\\u006fld"}}\n', 'n"é', '{"a": {"own": "n\\"é"}}\n'),
        ("ini", "[a]\nown = old ; c\n", "new", "[a]\nown = new ; c\n"),
        ("ini", "[a]\nown = old\n", "x ;y", '[a]\nown = "x ;y"\n'),
        ("ini", "[a]\nown = 'old'\n", "new", "[a]\nown = 'new'\n"),
        ("xml", "<Item id='a' own='old'/>\n", "it's", "<Item id='a' own='it&apos;s'/>\n"),
        ("xml", "<Item id='a'><Own> old </Own></Item>", "a&b", "<Item id='a'><Own> a&amp;b </Own></Item>"),
        ("xml", "<Item id='a'><Own><![CDATA[old]]></Own></Item>", "&", "<Item id='a'><Own><![CDATA[&]]></Own></Item>"),
    ],
)
def test_a_scalar_is_quoted_as_its_format_needs(tmp_path, suffix, before, new, after):
    def edit(draft, entry):
        draft.replace_scalar(at_value(entry.fields.at["own"]), "old", new)
        assert draft.compile().entries[0].fields["own"] == new

    assert_edit(tmp_path, suffix, before, after, edit)


def test_a_word_is_replaced_without_reflowing_its_text(tmp_path):
    def edit(draft, entry):
        draft.replace_in_scalar(at_value(entry.fields.at["own"]), "bold old/ old", [(10, 13)], "new")

    assert_edit(tmp_path, "yaml", 'a:\n  own: "bold old\\/\n    old"\n', 'a:\n  own: "bold old\\/\n    new"\n', edit)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("yaml", "a: {attributes: {'%s': 1}}\n"),
        ("json", '{"a": {"attributes": {"%s": 1}}}\n'),
        ("ini", "[a]\nattributes.%s.x = 1\nname = old\nAttributes . %s . y = 2\n"),
        ("xml", "<Item id='a'><Attributes><Attribute><Id>%s</Id><Value>1</Value></Attribute></Attributes></Item>"),
        ("xml", "<Item id='a'><Attributes><Attribute id='%s' value='1'/></Attributes></Item>"),
        ("xml", "<Item id='a'><Attributes><%s >1</%s ></Attributes></Item>"),
        ("xml", "<Item id='a'><Attributes %s='1'/></Item>"),
    ],
)
def test_a_key_is_replaced(tmp_path, suffix, text):
    def edit(draft, entry):
        draft.replace_key(entry.fields["attributes"], "old", "newer")

    assert_edit(tmp_path, suffix, text.replace("%s", "old"), text.replace("%s", "newer"), edit)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("yaml", "a: # c«\n    formerIds: [x]»\n    # About the name.\n    name: A\n"),
        ("yaml", "- id: a«\n  formerIds: [x]»\n  name: A\n"),
        ("yaml", "- id: a«\n  formerIds: [x]»"),
        ("yaml", "- id: a«\n\tformerIds: [x]»\n\tname: A\n"),
        ("yaml", "name: A\nid: a # c«\nformerIds: [x]»\n"),
        ("yaml", "a: {name: A«, formerIds: [x]»}\n"),
        ("yaml", "a: {«formerIds: [x]»}\n"),
        ("yaml", "a:« {formerIds: [x]}»\nb:\n"),
        ("yaml", "a:\n  formerIds:« [x]»\n"),
        ("yaml", "a:\n  formerIds: [«x»]\n"),
        ("yaml", "a:\n  formerIds: [w«, x»] # c\n"),
        ("yaml", "a:\n  formerIds: {$add: «[»w«, x]»}\n"),
        ("yaml", "a:\n  formerIds:\n  - w # c«\n  - x»\n  name: A\n"),
        ("json", '[{\n\t"id": "a", // c«\n\t"formerIds": ["x"],»\n\t"name": "A"\n}]'),
        ("json", '{"a": {\n  "name": "A"«,\n  "formerIds": ["x"]»\n}}'),
        ("json", '{"id": "a", "formerIds": ["w"«, "x"»]}'),
        ("ini", "[a] ; c«\n  formerIds=x»\n  name=A\n"),
        ("ini", "[a]\nformerIds = [w«, x»] ; c\n"),
        ("ini", "[a]\nformerIds.0 = w«\nformerIds.1 = x»\n"),
        ("xml", "<Item>\n\t<Id>a</Id>«\n\t<FormerIds><FormerId>x</FormerId></FormerIds>»\n</Item>"),
        ("xml", "<item id='a'>«\n <formerIds><formerId>x</formerId></formerIds>»\n <name>A</name>\n</item>"),
        ("xml", "<Item id='a'« formerIds=\"x\"» name='A'/>"),
        ("xml", "<Item id='a' formerIds='w«, x»'/>"),
        ("xml", "<Item id='a'><FormerIds>w«, x»</FormerIds></Item>"),
        ("xml", "<Item id='a'><FormerIds>\n  <Id>w</Id>«\n  <Id>x</Id>»\n</FormerIds></Item>"),
        ("xml", "<Item id='a'><FormerId>w</FormerId>«<FormerId>x</FormerId>»</Item>"),
    ],
)
def test_a_member_is_added_to_a_list(tmp_path, suffix, text):
    def edit(draft, entry):
        draft.add_to_list(entry, "formerIds", "x")
        assert draft.compile().game.entries["items"]["a"].value["formerIds"][-1] == "x"

    assert_edit(tmp_path, suffix, *without_and_with(text), edit)


def without_and_with(text):
    """The text without its parts between « and », and with them."""
    parts = text.replace("»", "«").split("«")
    return "".join(parts[::2]), "".join(parts)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("yaml", "a:\n  name: A\n«  cost: 5\n  tags:\n  - x\n  - y\n»\n# c\nb: {}\n"),
        ("yaml", "a:\n  «cost: 5  »# Too cheap?\n  name: A«\n  tags: [x]»"),
        ("yaml", "- «cost: {$mod: 5}\n  »id: a\n"),
        ("yaml", "a: {«cost: 5, »name: A«, tags: [x, y]»}\n"),
        ("yaml", "a: { name: A«, cost: 5» }\n"),
        ("json", '{"a": {\n  "name": "A"«,» // c\n«  "cost": 5,\n  "tags": [\n    "x"\n  ]\n»}}\n'),
        ("json", '{"a": {«"cost": 5, "tags": []»}}\n'),
        ("ini", "[a]\n«tags.0 = x\n»name = A\n«tags.1 = y\ncost.$mod = 5 »; c\n"),
        ("xml", "<Item id='a'« cost='5'»>\n«  <Tag>x</Tag>\n»  <!-- <Tag> -->\n«  <Tag>y</Tag>\n»</Item>"),
        ("xml", "<Item id='a'>«<Tags op='add'><Tag>x</Tag></Tags><Tags op='remove'>y</Tags>»<Name>A</Name></Item>"),
    ],
)
def test_fields_are_removed(tmp_path, suffix, text):
    def edit(draft, entry):
        for name in entry.fields.keys() & {"cost", "tags"}:
            draft.remove_field(entry.fields, name)

    after, before = without_and_with(text)
    assert_edit(tmp_path, suffix, before, after, edit)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("items.yaml", "a:\n  attributes:\n    x: 1 # c\n    y: |\n      2\n\n    z: 3\n  name: A"),
        ("items.yaml", "- attributes: {x: 1, # c\n    y: 2, z: 3,}\n  id: a\n"),
        ("items.json", '{"id": "a", "attributes": {"x": 1 /* , */ ,"y": 2\n, "z": 3}}'),
        ("items.ini", "[a]\nattributes.x = 1\nattributes.y = 2\nattributes.z = 3"),
        (
            "items.xml",
            "<Item id='a'><Attributes x='1'><Y>2</Y>\n<Attribute><Id>z</Id><Value>3</Value></Attribute>"
            "</Attributes></Item>",
        ),
    ],
)
def test_any_choice_of_nested_fields_can_be_removed(tmp_path, name, text):
    for keys in (keys for size in (1, 2, 3) for keys in itertools.combinations("xyz", size)):
        draft = Draft([write(tmp_path, {name: text})])
        for key in keys:
            draft.remove_field(draft.entries[0].fields["attributes"], key)
        assert set(draft.compile().entries[0].fields.get("attributes", ())) == set("xyz") - set(keys)


def test_an_emptied_yaml_entry_stays_a_mapping(tmp_path):
    def edit(draft, entry):
        draft.remove_field(entry.fields, "cost")

    assert_edit(tmp_path, "yaml", "a: # c\n  cost: 5\nb: {}\n", "a: {} # c\nb: {}\n", edit)


def test_a_declared_encoding_is_kept_or_the_edit_is_refused(tmp_path):
    text = "<?xml version='1.0' encoding='cp1252'?>\r\n<Item id='a' name='Épée'\nown='%s'/>"

    def to(new):
        return lambda draft, entry: draft.replace_scalar(at_value(entry.fields.at["own"]), "old", new)

    assert edited(tmp_path, "a.xml", (text % "old").encode("cp1252"), to("€")) == (text % "€").encode("cp1252")
    with pytest.raises(CannotEdit, match="cp1252, which has no 'Ж'"):
        edited(tmp_path, "a.xml", (text % "old").encode("cp1252"), to("Ж"))


def test_new_and_replaced_files_are_compiled_before_they_are_saved(tmp_path):
    files = {"items/a.yaml": b"a: {name: A}", "items/b.yaml": b"b: {name: B}"}
    draft = Draft([write(tmp_path, files)])
    draft.put_file(tmp_path / "items/b.yaml", b"d: {name: D}")
    draft.put_file(tmp_path / "items/c.json", b'{"c": {"name": "C"}}')
    draft.put_file(tmp_path / "lootsmith.toml", b'currency = "b"')
    after = draft.compile().game
    assert list(after.entries["items"]) == ["a", "c", "d"]
    assert [each.code for each in new_findings(draft.game, after)] == ["unknown-reference"]
    assert files_of(tmp_path) == files
    draft.save()
    assert sorted(files_of(tmp_path)) == ["items/a.yaml", "items/b.yaml", "items/c.json", "lootsmith.toml"]


def draft_of_four_files(folder):
    draft = Draft([write(folder, {f"items/{name}.yaml": f"{name}: {{name: X, cost: 1}}" for name in "abc"})])
    for entry in draft.entries:
        draft.remove_field(entry.fields, "cost")
    draft.put_file(folder / "items/d.yaml", b"d: {name: D}")
    return draft


@pytest.mark.parametrize("error", [OSError(28, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing", range(4))
def test_a_failed_save_leaves_every_file_as_it_was(tmp_path, monkeypatch, failing, error):
    draft, calls = draft_of_four_files(tmp_path), itertools.count()
    before = files_of(tmp_path)

    def move(source, target):
        if next(calls) == failing:
            raise error
        Path.replace(source, target)

    monkeypatch.setattr(saving, "move", move)
    with pytest.raises(UsageError if isinstance(error, OSError) else KeyboardInterrupt):
        draft.save()
    assert files_of(tmp_path) == before


def test_a_file_that_changed_meanwhile_stops_the_save(tmp_path):
    draft = draft_of_four_files(tmp_path)
    before = files_of(write(tmp_path, {"items/c.yaml": "c: {name: Mine}"}))
    with pytest.raises(UsageError, match="has changed since it was read"):
        draft.save()
    assert files_of(tmp_path) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_file_keeps_its_mode(tmp_path):
    draft = draft_of_four_files(tmp_path)
    (tmp_path / "items/a.yaml").chmod(0o751)
    draft.save()
    assert (tmp_path / "items/a.yaml").stat().st_mode & 0o777 == 0o751
