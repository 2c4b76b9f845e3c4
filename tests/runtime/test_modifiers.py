"""Requirements' reasons, and what the recorded vectors leave out of modifiers."""

from types import SimpleNamespace

import pytest

from lootsmith.runtime import PathError, modifiers, requirements


def test_reasons_are_fit_for_a_player():
    hero = SimpleNamespace(attributes={"strength": 8}, race="orc", feats={"a"}, hands=[{"size": 2}])
    needs = {
        "attributes": {"strength": {"min": 10}, "wits": {"min": 1, "max": 3}},
        "race": ["elf", "dwarf"],
        "feats": {"has": ["a", "b"]},
        "hands.0.size": 2,
    }
    assert requirements.unmet(hero, needs) == [
        "strength 8, needs at least 10",
        "no wits, needs 1 to 3",
        "race orc, needs elf or dwarf",
        "feats, needs b",
    ]


def test_mixed_types_and_python_insides_fail():
    for wearer, needs in [
        ({"x": "5"}, {"x": {"min": 1}}),
        ({"x": True}, {"x": {"min": 0}}),
        ({"x": "ab"}, {"x": {"has": ["a"]}}),
        (SimpleNamespace(), {"__class__": {}}),
    ]:
        assert not requirements.met(wearer, needs)


@pytest.mark.parametrize("text", ["12", "%", "+1%%", "nan%", "1,5%", True, None])
def test_other_text_is_an_error(text):
    with pytest.raises(modifiers.ModifierError):
        modifiers.apply(1, text)


def make(operation, value, rng=None, **more):
    return modifiers.create({"propertyKey": "hp", "operation": operation, "value": value, **more}, rng=rng)


def test_set_restores_each_targets_own_earlier_value():
    first, second, modifier = {"hp": 1}, SimpleNamespace(hp=2), make("set", "gone")
    for target in (first, second):
        modifier.apply(target)
    assert first["hp"] == second.hp == "gone"
    for target in (first, second):
        modifier.revert(target)
    assert (first["hp"], second.hp) == (1, 2)


@pytest.mark.parametrize(("operation", "after"), [("inc", 17), ("set", 7)])
def test_a_roll_is_reverted_as_rolled(operation, after, scripted):
    target, modifier = {"hp": 10, "level": 2}, make(operation, "1d6+LVL", scripted(5))
    modifier.apply(target)
    assert target["hp"] == after
    modifier.revert(target)
    assert target["hp"] == 10


def test_conditions_gate_the_apply_and_its_revert_follows():
    modifier = make("inc", 10, conditions=[{"propertyKey": "hp", "conditional": "lt", "value": 5}])
    for start, applies in [(1, True), (7, False)]:
        target = {"hp": start}
        assert (modifier.apply(target), target["hp"]) == (applies, start + 10 * applies)
        assert (modifier.revert(target), target["hp"]) == (applies, start)


def test_method():
    modifiers.register_method("square", lambda value, target: value**2)
    target, modifier = {"hp": 4}, make("method", "square", maxValue=15)
    modifier.apply(target)
    assert target == {"hp": 15}
    modifier.revert(target)
    assert target == {"hp": 4}


def test_errors_name_the_cause():
    with pytest.raises(PathError, match="'hp' does not exist"):
        make("inc", 1).apply({})
    with pytest.raises(PathError, match="not a number"):
        make("inc", 1).apply({"hp": "full"})
    for operation, value, words in [("div", 0, "divides by zero"), ("pow", 2, "'pow'"), ("method", "no", "'no'")]:
        with pytest.raises(modifiers.ModifierError, match=words):
            make(operation, value).apply({"hp": 1})
