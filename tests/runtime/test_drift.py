"""The stats of a plain character never drift, whatever buffs, levels and writes overlap."""

from random import Random

import pytest

from lootsmith.runtime import progression, saves, skills
from lootsmith.runtime.clocks import ManualClock
from lootsmith.runtime.events import Events


def change(operation, value, **more):
    return {"propertyKey": "stat", "operation": operation, "value": value, **more}


@pytest.fixture
def cast(clock, events):
    def use(owner, seconds, *modifiers):
        entry = {"type": "effect", "duration": seconds, "targetEffects": list(modifiers)}
        assert skills.create(entry, owner, clock=clock, events=events).use(owner)

    return use


def path_of(owner, modifier, events):
    levels = [{"level": 1, "requiredExperience": 0}, {"level": 2, "requiredExperience": 1, "modifiers": [modifier]}]
    return progression.create({"levels": levels}, owner, events=events)


def test_a_level_changes_the_base_whatever_is_active(cast, clock, events):
    hero = {"stat": 10}
    cast(hero, 1, change("inc", 20))
    path_of(hero, change("inc", 1, maxValue=18), events).level_up()
    assert hero["stat"] == 31
    clock.advance(1)
    assert hero["stat"] == 11


@pytest.mark.parametrize("modifier", [change("inc", 5, maxValue=12), change("dec_p", 25), change("div", 3)])
@pytest.mark.parametrize("written", [0, 4, -10])
def test_losing_a_level_gives_back_exactly_what_it_changed(modifier, written, events):
    hero = {"stat": 10}
    path = path_of(hero, modifier, events)
    path.level_up()
    hero["stat"] -= written
    path.level_down()
    assert hero["stat"] == 10 - written


def test_a_level_gain_reads_the_level_reached(events):
    hero = {"stat": 0, "level": 1}
    path_of(hero, change("inc", "2*LVL"), events).level_up()
    assert hero["stat"] == 4


@pytest.mark.parametrize(
    ("first", "second", "values"),
    [
        (change("inc", 5), change("set", 0), [0, 0, 10]),
        (change("set", 0), change("set", 0), [0, 0, 10]),
        (change("set", 0), change("inc", 5), [5, 15, 10]),
        (change("div", 3), change("mul", 1.1), [10 / 3 * 1.1, 11, 10]),
        (change("set", "frozen"), change("set", "burnt"), ["burnt", "burnt", 10]),
    ],
)
def test_what_has_ended_leaves_no_trace(first, second, values, cast, clock):
    hero, seen = {"stat": 10}, []
    cast(hero, 1, first)
    cast(hero, 2, second)
    for _ in range(3):
        seen.append(hero["stat"])
        clock.advance(1)
    assert seen == values


@pytest.mark.parametrize(
    ("buff", "damage", "values"),
    [
        (change("mul", 2), 5, (15, 5)),
        (change("inc", 2, maxValue=18), -10, (22, 20)),
        (change("dec", 5, minValue=8), 5, (3, 5)),
        (change("inc", 20, minValue=0), 25, (5, 0)),
        (change("inc", 5, maxValue=8), 0, (8, 10)),
    ],
)
def test_damage_stays_within_the_bounds(buff, damage, values, cast, clock):
    hero = {"stat": 10}
    cast(hero, 1, buff)
    hero["stat"] -= damage
    meanwhile = hero["stat"]
    clock.advance(1)
    assert (meanwhile, hero["stat"]) == values


@pytest.mark.parametrize(
    ("permanent", "values"),
    [(change("mul", 2), (60, 20)), (change("set", 7), (7, 7)), (change("inc", 1, maxValue=18), (18, 11))],
)
def test_a_change_for_good_does_not_keep_any_of_a_buff(permanent, values, cast, clock):
    hero = {"stat": 10}
    cast(hero, 1, change("inc", 20))
    cast(hero, 0, permanent)
    meanwhile = hero["stat"]
    clock.advance(1)
    assert (meanwhile, hero["stat"]) == values


@pytest.mark.parametrize("seed", range(40))
def test_once_every_buff_has_ended_it_is_as_if_there_had_been_none(seed):
    """Two characters get the same levels, damage and saves. Only one gets buffs."""
    rng = Random(seed)
    pool = [
        change("inc", 5),
        change("mul", 1.1),
        change("div", 3),
        change("dec_p", 25),
        change("inc_p", 10),
        change("set", 0),
    ]
    levels = [{"level": n, "requiredExperience": n, "modifiers": [rng.choice(pool[:5])]} for n in range(1, 9)]
    content = {"classPaths": {"monk": {"id": "monk", "levels": levels}}}
    moves = [(rng.randrange(6), rng.choice(pool), rng.randint(1, 4)) for _ in range(30)]

    def play(is_buffed):
        clock, events, hero = ManualClock(), Events(), {"stat": 40}
        path = progression.create(content["classPaths"]["monk"], hero, events=events)
        for move, modifier, number in moves:
            if move == 0 and is_buffed:
                entry = {"type": "effect", "duration": number, "targetEffects": [modifier]}
                skills.create(entry, hero, clock=clock, events=events).use(hero)
            elif move == 1:
                hero["stat"] -= number
            elif move == 2:
                path.level_up() if number > 1 else path.level_down()
            elif move == 3:
                clock.advance(1)
            elif move == 4:
                text, clock, events = saves.dump(hero, content, path=path), ManualClock(), Events()
                loaded = saves.load(text, content, clock=clock, events=events)
                hero, path = loaded.character, loaded.path
        clock.advance(9)
        return hero["stat"]

    assert play(True) == pytest.approx(play(False), rel=1e-12)
