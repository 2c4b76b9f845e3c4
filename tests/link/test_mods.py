"""A later mod that overrides or undoes an earlier one."""

import pytest

import lootsmith
from support import run, write

FIELDS = "name: Sword, cost: 100, tags: [a], own: {x: 1, rows: [{id: r, n: 1, m: 1}]}"


@pytest.fixture
def layers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(*texts):
        write(tmp_path, {f"layer{number}/items.yaml": text for number, text in enumerate(texts)})
        return [f"layer{number}" for number in range(len(texts))]

    return save


@pytest.mark.parametrize(
    ("patches", "undone"),
    [
        (["cost: 150", FIELDS], ["cost"]),
        (["cost: {$mod: 5}", FIELDS.replace("Sword", "Blade")], ["cost"]),
        (["cost: 150", "cost: 170", FIELDS], ["cost"]),
        (["cost: 150", "description: Hi", FIELDS], ["cost"]),
        (["cost: 150", FIELDS, FIELDS], ["cost"]),
        (["cost: {$delete: true}", FIELDS], ["cost"]),
        (["tags: {$add: [b]}", FIELDS], ["tags"]),
        (["own: {x: 2}", FIELDS], ["own.x"]),
        (["own: {rows: {$edit: {r: {n: 2}}}}", FIELDS.replace("m: 1", "m: 5")], ["own.rows.0.n"]),
        (["cost: 150", "cost: 100"], []),
        (["cost: 150", "name: Sword, cost: 100"], []),
        (["cost: 150", FIELDS.replace("100", "120")], []),
        (["cost: 150", FIELDS.replace("100", "150")], []),
        (["cost: 150", FIELDS.replace("100", "{$replace: 100}")], []),
        (["cost: 150", "name: B, cost: 100, tags: [b], own: {x: 2}"], []),
        (["description: Hi", FIELDS], []),
        ([FIELDS, "cost: 150"], []),
    ],
)
def test_only_a_copy_that_puts_a_value_back_is_reported(layers, patches, undone):
    findings = lootsmith.check(layers(*(f"sword: {{{fields}}}" for fields in (FIELDS, *patches)))).findings
    assert [(each.code, each.id, each.path) for each in findings] == [("undone-mod", "sword", path) for path in undone]


def test_a_copied_parent_is_reported_once(layers):
    parent = '"@blade": {cost: 100, tags: [a]}\n'
    children = "".join(f'{name}: {{proto: "@blade", name: X}}\n' for name in "abc")
    (finding,) = lootsmith.check(layers(parent + children, '"@blade": {cost: 150}', parent)).findings
    assert (finding.id, finding.related[0]["file"]) == ("@blade", "layer1/items.yaml")


def test_show_names_the_earlier_mod(layers):
    folders = layers(
        '"@blade": {cost: 1}\na: {proto: "@blade", name: A, tags: [x]}\nb: {proto: "@blade", name: B, cost: 9}',
        '"@blade": {cost: 2}\na: {tags: {$add: [y]}, description: Kept}',
        '"@blade": {cost: 3}\na: {tags: [x]}',
    )
    section = run("show", "a", *folders).stdout.partition("overridden by a later one\n")[2].partition("\n\n")[0]
    assert [" ".join(line.split()) for line in section.splitlines()] == [
        "tags.1: y a layer1/items.yaml:2 (layer layer1)",
        "cost: 2 @blade layer1/items.yaml:1 (layer layer1)",
    ]
    assert "overridden" not in run("show", "b", *folders).stdout + run("show", "a", *folders[:2]).stdout


def test_show_names_the_earlier_mod_that_a_new_entry_inherits_from(layers):
    folders = layers("x: {name: X}", '"@blade": {cost: 5}', 'a: {proto: "@blade", name: A, cost: 3}')
    section = run("show", "a", *folders).stdout.partition("overridden by a later one\n")[2]
    assert " ".join(section.split()).startswith("cost: 5 @blade layer1/items.yaml:1")
