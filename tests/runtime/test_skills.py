"""Validation, casts, buffs, physical skills and the order of their events."""

import asyncio
from types import SimpleNamespace

import pytest

from lootsmith.runtime import LootsmithError, PathError, messages, progression, skills

MANA = [{"propertyKey": "mp", "operation": "dec", "value": 4}]
HIT = {"id": "hit", "type": "attack", "affectedProperty": "hp", "hitDamage": 10, "ownerEffects": MANA}
SIZE = {"magnitude": 1, "objectWidth": 1, "objectHeight": 1}
VALIDATE = ["before_validate", "validate_success", "before_execute"]
LOGIC = ["before_logic", "damage", "after_logic", "after_execute"]


@pytest.fixture
def owner():
    return {"id": "p1", "mp": 10, "x": 0, "y": 0}


@pytest.fixture
def make(owner, clock, events):
    return lambda **fields: skills.create({**HIT, **fields}, owner, clock=clock, events=events)


@pytest.fixture(params=["manual", "asyncio"])
def any_clock(request, clock):
    """A clock, and a function that lets some seconds pass on it."""
    if request.param == "manual":
        yield clock, clock.advance
        return
    loop = asyncio.new_event_loop()
    yield loop, lambda seconds: loop.run_until_complete(asyncio.sleep(seconds))
    loop.close()


def test_order_for_an_instant_skill(any_clock, owner, events, record):
    heard = record(owner)
    assert skills.create({**HIT, "range": 5}, owner, clock=any_clock[0], events=events).use({"hp": 50, "x": 3, "y": 4})
    assert heard == [*VALIDATE, "before_range", "after_range", "owner_effects", *LOGIC]


@pytest.mark.parametrize(
    ("cancel", "rest", "hp"), [(False, ["after_cast", *LOGIC], 40), (True, ["cast_cancelled"], 50)]
)
def test_order_for_a_cast(cancel, rest, hp, any_clock, owner, events, record):
    (clock, wait), heard, target = any_clock, record(owner), {"hp": 50}
    skill = skills.create({**HIT, "castTime": 5}, owner, clock=clock, events=events)
    assert skill.use(target).pending
    assert heard == [*VALIDATE, "owner_effects", "before_cast"]
    heard.clear()
    assert not cancel or skill.cancel()
    wait(0.03)
    assert (heard, target["hp"], skill.uses, owner["mp"]) == (rest, hp, int(not cancel), 6)
    assert (skill.cancel(), events.timer_count) == (False, 0)


def test_order_for_a_physical_hit(any_clock, owner, events, record):
    (clock, wait), heard, target = any_clock, record(owner), {"hp": 50}
    owner["execute_physical_skill"] = lambda at, skill: clock.call_later(0.005, lambda: skill.execute_on_hit(at))
    entry = {**HIT, **SIZE, "type": "physicalAttack", "validateTargetOnHit": True}
    skill = skills.create(entry, owner, clock=clock, events=events)
    assert skill.use(target).pending
    wait(0.03)
    assert heard == [
        *VALIDATE,
        "owner_effects",
        "before_logic",
        "after_logic",
        "after_execute",
        "physical_hit",
        "damage",
    ]
    assert (skill.execute_on_hit({"hp": 40}).refused, target["hp"]) == ("wrong_target", 40)


def test_order_for_a_jump_of_several_levels(any_clock, owner, events, record):
    (clock, wait), heard = any_clock, record(owner)
    levels = [{"level": 1, "requiredExperience": 10}, {"level": 3, "requiredExperience": 30}]
    path = progression.create(
        {"levels": levels, "autoFillRanges": True, "skillsByLevel": {"3": ["a"]}}, owner, events=events
    )
    start = [
        "levels_init_start",
        "level_generated",
        "levels_set",
        "levels_init_end",
        "skills_set",
        "class_path_init_end",
    ]
    assert heard == start
    heard.clear()
    clock.call_later(0.001, lambda: (path.add_experience(30), path.level_down()))
    wait(0.03)
    assert heard == [
        *["level_modifiers", "level_up"],
        *["level_modifiers", "before_add_skills", "after_add_skills", "level_up", "experience_added"],
        *["level_modifiers", "before_remove_skills", "after_remove_skills", "level_down"],
    ]


def test_validation_says_which_check_failed(make, owner, clock):
    enough = [{"propertyKey": "mp", "conditional": "ge", "value": 4}]
    skill, target = make(skillDelay=1000, usesLimit=2, ownerConditions=enough), {"hp": 50}
    assert skill.use(target)
    assert skill.use(target).reason == "hit is ready in 1 s."
    for _ in range(10):
        clock.advance(0.1)
    make(castTime=500).use(target)
    assert skill.validate().refused == "casting"
    clock.advance(0.5)
    assert skill.validate().reason == "hit needs mp at least 4."
    owner["mp"] = 99
    assert skill.use(target)
    clock.advance(1)
    assert skill.validate().refused == "uses"
    assert make(type="passive").use().refused == "passive"


def test_a_refusal_or_an_error_costs_nothing(make, owner):
    skill = make(skillDelay=1000, castTime=10, range=5)
    assert skill.use(SimpleNamespace(hp=5, get_position=lambda: (4, 4))).refused == "range"
    assert skill.use().refused == "no_target"
    with pytest.raises(PathError, match="'hp'"):
        skill.use({})
    assert (skill.cooldown, skill.uses, owner["mp"]) == (0, 0, 10)


def test_execute_checks_range_only_when_told_to(make):
    far = {"hp": 50, "at": [9, 0]}
    ranged = {"range": 5, "rangeTargetPropertyX": "at/0", "rangeTargetPropertyY": "at/1"}
    assert make(**ranged).execute(far)
    assert make(**ranged, rangeAutomaticValidation=True).execute(far).refused == "range"


def test_totals_fold_by_operator_and_dodge_never_heals(make, owner):
    owner.update(a=2, b=2, aim=1)
    totals = {"attackProperties": ["a", "b"], "defenseProperties": ["d"], "propertiesTotalOperators": {"b": "mul"}}
    assert make(**totals, hitDamage=15).execute({"hp": 50, "d": 3}).amount == 21
    dodgy = make(aimProperties=["aim"], dodgeProperties=["d"], dodgeFullEnabled=False, damageAffected=True)
    assert dodgy.execute({"hp": 50, "d": 99}).amount == 0


def test_a_buff_takes_back_exactly_its_change_and_outlives_its_caster(make, owner, clock, events):
    boost = [{"propertyKey": "hp", "operation": "inc", "value": 10, "maxValue": 65}]
    target = {"hp": 50}
    result = make(type="effect", targetEffects=boost, duration=3, criticalChance=100, criticalMultiplier=2).use(target)
    assert (result.critical, target["hp"], owner["mp"]) == (True, 65, 6)
    target["hp"] -= 5
    events.remove_owner(owner)
    clock.advance(3)
    assert target["hp"] == 45


def test_overlapping_flags_end_with_the_last(make, clock):
    stun = make(type="effect", targetEffects=[{"propertyKey": "out", "operation": "set", "value": True}], duration=2)
    target, seen = {"out": False}, []
    for again in (True, True, False):
        assert not again or stun.use(target)
        clock.advance(1)
        seen.append(target["out"])
    assert seen == [True, True, False]


def test_a_games_own_type(owner, events):
    class Drain(skills.Attack):
        def on_execute_conditions(self, target):
            return target["hp"] > 0

        def on_execute_rewards(self, target, result):
            self.owner["mp"] += result.amount

    skill, target = skills.create(HIT, owner, events=events, types={"attack": Drain}), {"hp": 10}
    assert (skill.use(target).amount, skill.use(target).refused, owner["mp"]) == (10, "hook", 16)


def test_incomplete_entries_are_refused(make):
    for fields, words in [({"affectedProperty": None}, "affectedProperty"), ({"type": "physicalEffect"}, "magnitude")]:
        with pytest.raises(skills.SkillError, match=words):
            make(**fields)


def test_casts_and_damage_are_broadcast(make, owner, clock, events, client):
    owner["get_skill_extra_data"] = lambda skill, target: target["id"]
    messages.Sender(owner, client, events=events)
    make(castTime=1).use({"id": "rat", "hp": 3})
    clock.advance(1)
    sent = {"via": "broadcast", "owner": "p1"}
    assert client == [
        {**sent, "act": "rski.Bc", "data": {"skillKey": "hit", "x": 0, "y": 0, "extraData": "rat"}},
        {**sent, "act": "rski.Ad", "data": {"d": 10, "extraData": "rat"}},
    ]


@pytest.mark.parametrize("cast_time", [0, 1000])
@pytest.mark.parametrize(
    "modifier",
    [
        {"propertyKey": "status", "operation": "inc", "value": 1},
        {"propertyKey": "hp", "operation": "method", "value": "unheard"},
    ],
)
def test_a_skill_that_cannot_work_fails_before_it_costs_anything(modifier, cast_time, clock, events):
    owner = {"level": 1, "mp": 8}
    entry = {"type": "effect", "targetEffects": [modifier], "skillDelay": 5000, "castTime": cast_time}
    skill = skills.create(entry | {"ownerEffects": MANA}, owner, clock=clock, events=events)
    with pytest.raises(LootsmithError):
        skill.use({"hp": 9, "status": "normal"})
    assert (owner["mp"], skill.cooldown, clock.pending) == (8, 0, 0)


DIVIDING = [
    {"type": "attack", "affectedProperty": "hp", "hitDamage": "10/STR"},
    {"type": "effect", "targetEffects": [{"propertyKey": "hp", "operation": "div", "value": "STR"}]},
]


@pytest.mark.parametrize("cast_time", [0, 1000])
@pytest.mark.parametrize("logic", DIVIDING)
@pytest.mark.parametrize("strength", [0, 2])
def test_dividing_by_a_stat_of_0_is_a_refusal_even_if_the_cost_makes_it_0(logic, cast_time, strength, clock, events):
    owner, cost = {"str": strength}, [{"propertyKey": "str", "operation": "dec", "value": strength}]
    entry = logic | {"skillDelay": 5000, "castTime": cast_time, "ownerEffects": cost}
    skill = skills.create(entry, owner, clock=clock, events=events, variables={"STR": "str"})
    assert skill.use({"hp": 9}).refused == "impossible"
    assert (owner["str"], skill.cooldown, clock.pending) == (strength, 0, 0)


@pytest.mark.parametrize("logic", DIVIDING)
def test_a_stat_that_falls_to_0_during_a_cast_does_not_raise_from_the_clock(logic, clock, events):
    owner, target, results = {"str": 2}, {"hp": 9}, []
    events.on(owner, "after_execute", lambda skill, target, result: results.append(result.refused))
    skills.create(logic | {"castTime": 1000}, owner, clock=clock, events=events, variables={"STR": "str"}).use(target)
    owner["str"] = 0
    clock.advance(1)
    assert (results, target) == (["impossible"], {"hp": 9})
