"""Checks that try each creature in play: one mistake is one finding, and faulty content raises nothing."""

from collections import Counter
from pathlib import Path

import pytest

import lootsmith
from lootsmith.analysis.ceilings import Ceilings
from lootsmith.runtime._core import stats
from support import write

GAME = '[game]\nhealth = "hp"\n'
ATTRIBUTES = "hp: {max: maxhp}\nmaxhp: {default: 10}\nmight: {default: 1}\n"
ATTACKS = "".join(f"{name}: {{type: attack, affectedProperty: attributes/hp, hitDamage: MIG}}\n" for name in "ab")


def changing(path, name="hex"):
    return f"{name}: {{type: effect, targetEffects: [{{propertyKey: {path}, operation: inc, value: 1}}]}}\n"


def found(folder, variables=None, table=GAME, **kinds):
    """The code and file of each finding, in a game with a hero and a rat."""
    kinds = {"attributes": ATTRIBUTES, "characters": "hero: {name: Hero}", "monsters": "rat: {name: Rat}", **kinds}
    lines = "".join(f'{name} = "{path}"\n' for name, path in (variables or {}).items())
    files = {f"{kind}.yaml": text for kind, text in kinds.items()} | {"lootsmith.toml": f"[variables]\n{lines}{table}"}
    return [(each.code, Path(each.file).stem) for each in lootsmith.check(write(folder, files)).findings]


@pytest.mark.parametrize("path", ["attribute/might", "stats/might", "name", "attributes", "inventory/0/weight"])
def test_a_wrong_variable_is_reported_once_where_it_is_declared(tmp_path, path):
    assert found(tmp_path, {"MIG": path}, skills=ATTACKS) == [("missing-property", "lootsmith")]


def test_a_misspelt_variable_is_reported_once_without_a_game_table(tmp_path):
    assert found(tmp_path, {"MIG": "attribute/might"}, "", skills=ATTACKS) == [("missing-property", "lootsmith")]


def test_a_variable_that_no_formula_names_is_left_to_the_games_code(tmp_path):
    assert found(tmp_path, {"MIG": "stats/might"}) == []


def test_a_word_in_a_numeric_attribute_is_reported_only_where_it_is_written(tmp_path):
    findings = found(tmp_path, {"MIG": "attributes/might"}, skills=ATTACKS, characters="hero: {attributes: {might: x}}")
    assert findings == [("invalid-value", "characters")]


def test_a_change_to_a_reserved_property_is_one_finding(tmp_path):
    assert found(tmp_path, skills=changing("id")) == [("reserved-property", "skills")]


def test_a_field_with_the_name_of_an_attribute_is_followed_like_any_other(tmp_path):
    assert found(tmp_path, skills=changing("might"), characters="hero: {might: 3}") == [("missing-property", "skills")]


def test_an_attribute_called_level_turns_no_check_off(tmp_path):
    findings = found(tmp_path, attributes=f"{ATTRIBUTES}level: {{}}", skills=changing("fame"))
    assert findings == [("missing-property", "skills")]


def test_a_lacked_path_is_not_reported_again_as_a_lack_of_health(tmp_path):
    attributes = "hp: {max: maxhp}\nmaxhp: {formula: 10+REN}"
    assert found(tmp_path, {"REN": "renown"}, attributes=attributes) == [("missing-property", "lootsmith")]
    findings = found(tmp_path, {"REN": "renown"}, attributes=attributes, characters="hero: {renown: 1}")
    assert findings == [("missing-property", "attributes")]


def test_a_formula_that_gives_no_health_is_reported(tmp_path):
    attributes = "hp: {max: maxhp}\nmaxhp: {formula: 10*MIG}\nmight: {}"
    hero = "hero: {attributes: {might: 1}}"
    findings = found(tmp_path, {"MIG": "attributes/might"}, attributes=attributes, characters=hero)
    assert findings == [("no-health", "monsters")]


@pytest.mark.parametrize(
    ("formula", "finding"), [("FAME", ("missing-property", "lootsmith")), ("1/NIL", ("division-by-zero", "attributes"))]
)
def test_an_attribute_that_cannot_be_worked_out_is_one_finding(tmp_path, formula, finding):
    attributes = f"{ATTRIBUTES}nil: {{default: 0}}\npower: {{formula: {formula}}}"
    skills = changing("attributes/power") + "nova: {cost: {power: 5}}"
    variables = {"FAME": "fame", "NIL": "attributes/nil"}
    assert found(tmp_path, variables, attributes=attributes, skills=skills) == [finding]


def test_a_chain_of_attributes_too_long_for_the_stack_is_a_finding(tmp_path):
    attributes = "hp: {max: a1}\na400: {default: 1}\n"
    names = {n: "V" + "".join(chr(65 + int(digit)) for digit in str(n)) for n in range(1, 401)}
    attributes += "".join(f"a{n}: {{formula: {names[n + 1]}}}\n" for n in range(1, 400))
    variables = {name: f"attributes/a{n}" for n, name in names.items()}
    assert {code for code, _ in found(tmp_path, variables, attributes=attributes)} == {"attribute-cycle"}


def test_creatures_are_not_asked_again_for_each_skill(tmp_path, monkeypatch):
    size, calls = 60, Counter()

    def count(holder, name):
        real = getattr(holder, name)
        monkeypatch.setattr(holder, name, lambda *arguments: calls.update([name]) or real(*arguments))

    count(stats, "find")
    count(Ceilings, "of")
    skills = "".join(
        changing(f"data/x{n}", f"a{n}") + changing(f"flags/x{n}", f"b{n}") + f"c{n}: {{cost: {{hp: 50}}}}\n"
        for n in range(size)
    )
    characters = "".join(f"hero{n}: {{flags: {{x{n}: 0}}}}\n" for n in range(size))
    findings = Counter(code for code, _ in found(tmp_path, skills=skills, characters=characters))
    assert findings == {"missing-property": size, "unpayable-cost": size}
    assert calls["of"] == size
    assert calls["find"] < 10 * size


def test_an_owner_is_counted_once_however_it_comes_by_a_skill(tmp_path):
    files = {
        "lootsmith.toml": GAME,
        "attributes.yaml": ATTRIBUTES,
        "class-paths.yaml": "mage: {levels: [{level: 1, requiredExperience: 0}], skillsByLevel: {1: [hex]}}",
        "characters.yaml": "ilse: {class: mage, skills: {hex: 1}}\noswin: {skills: {hex: 1}}\nuntaught: {level: 1}",
        "monsters.yaml": "lich: {class: mage}",
        "skills.yaml": changing("renown").replace("targetEffects", "ownerEffects"),
    }
    (finding,) = lootsmith.check(write(tmp_path, files)).findings
    assert [note.message for note in finding.notes] == ["This lacks it. So do 2 more."]
