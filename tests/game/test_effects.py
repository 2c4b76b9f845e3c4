"""Ticks, bonuses, conditions, their stacking, and effects of a game's own."""

import pytest

from game_content import modifier, usable, weapon


def ticks_of(game, creature):
    seen = []
    game.on("damage", lambda cause, target, amount, left: target is creature and seen.append((game.time, amount)))
    return seen


@pytest.mark.parametrize(("every", "duration", "count"), [(1, 3, 3), (1, 2.9, 2), (2 / 3, 2, 3), (0.1, 0.3, 3)])
def test_the_last_tick_comes_before_the_ending(duel, every, duration, count):
    game, hero, _ = duel(effects={"poison": {"type": "damage", "every": every}})
    hero.apply([{"id": "poison", "value": 1, "duration": duration}])
    assert hero.stat("hp") == 100
    game.advance(9)
    assert (hero.stat("hp"), hero.has_effect("poison"), game.events.timer_count) == (100 - count, False, 0)


def test_a_tick_is_rolled_anew_with_the_stats_that_its_user_had(duel):
    game, hero, rat = duel()
    seen = ticks_of(game, hero)
    hero.apply([{"id": "poison", "dice": "1d6 + STR - 10", "duration": 15}], user=rat)
    rat.set("str", 50)
    game.remove(rat)
    game.advance(15)
    assert len(seen) == 15 and len({amount for _, amount in seen}) >= 3 and max(amount for _, amount in seen) <= 6


@pytest.mark.parametrize(
    ("effect", "ticks"),
    [
        ("poison", [(1, 5), (2, 2), (3, 1), (4, 1), (5, 1)]),
        ("bleed", [(1, 5), (2, 5), (2.5, 2), (3.5, 2), (3.6, 1), (4.5, 2), (4.6, 1), (5.6, 1)]),
        ("venom", [(1, 5), (2, 5), (3, 5), (3.5, 2), (4.5, 2), (4.6, 1), (5.6, 1)]),
    ],
)
def test_the_stacking_of_ticks(duel, effect, ticks):
    game, hero, _ = duel()
    seen = ticks_of(game, hero)
    for amount, wait in ((5, 1.5), (2, 1.1), (1, 9)):
        hero.apply([{"id": effect, "value": amount, "duration": 3}])
        game.advance(wait)
    assert seen == ticks


def test_at_one_instant_ticks_come_first_then_endings_then_casts(duel):
    game, hero, rat = duel(skills={"smite": {"castTime": 1000, "effects": [{"id": "blast", "dice": "STR"}]}})
    hero.use_skill("smite", rat)
    hero.apply([{"id": "rage", "value": 5, "duration": 1}])
    rat.apply([modifier("fireresist", "inc", 50, duration=1), {"id": "poison", "dice": "8[fire]", "duration": 1}])
    seen = ticks_of(game, rat)
    game.advance(1)
    assert seen == [(1, 4), (1, 10)]


def test_a_held_bonus_counts_beside_another_and_cannot_be_removed(duel):
    game, hero, _ = duel(items={"ring": {"type": "ring", "effects": [{"id": "rage", "value": 2}]}})
    hero.give("ring")
    hero.equip("ring")
    hero.apply([{"id": "rage", "value": 5, "duration": 1}])
    assert hero.stat("str") == 17
    game.advance(1)
    hero.remove("rage")
    assert hero.stat("str") == 12
    hero.unequip("ring")
    assert (hero.stat("str"), hero.has_effect("rage")) == (10, False)


def test_a_bonus_with_neither_holder_nor_duration_is_for_good(duel):
    game, hero, _ = duel()
    hero.apply([{"id": "rage", "value": 1}, {"id": "rage", "value": 1, "duration": "permanent"}])
    hero.apply([{"id": "rage", "value": 5, "duration": 1}])
    game.advance(1)
    assert (hero.stat("str"), hero.base("str"), hero.effects) == (12, 12, [])


def test_a_worn_item_ticks_while_it_is_worn(duel):
    game, hero, _ = duel(items={"ring": {"type": "ring", "effects": [{"id": "regrowth", "value": 2}]}})
    hero.set("hp", 1)
    hero.give("ring")
    hero.equip("ring")
    game.advance(3)
    hero.unequip("ring")
    game.advance(3)
    assert hero.stat("hp") == 7


def test_conditions_block_only_what_they_name(duel):
    game, hero, rat = duel()
    hero.apply([{"id": "sleep"}])
    game.advance(1000)
    assert hero.attack(rat).refused == "blocked" and hero.use_skill("haste")
    hero.apply([{"id": "blast", "value": 0}])
    assert hero.has_effect("sleep")
    rat.attack(hero)
    assert hero.attack(rat)


@pytest.mark.parametrize("interruption", [{"id": "stun", "duration": 1}, {"id": "blast", "value": 999}])
def test_a_stun_or_a_fall_stops_a_cast(duel, interruption):
    game, hero, rat = duel()
    hero.use_skill("smite", rat)
    hero.apply([interruption])
    game.advance(5)
    assert rat.stat("hp") == 100


def test_an_effect_removes_others_and_carries_modifiers(duel):
    slow = {"type": "condition", "modifiers": [modifier("agi", "dec_p", "AMOUNT/2")]}
    _, hero, _ = duel(effects={"slow": slow, "cure": {"removes": ["slow"]}})
    hero.apply([{"id": "slow", "value": 25}])
    assert hero.stat("agi") == 4.375
    hero.apply([{"id": "cure"}])
    assert hero.stat("agi") == 5


def test_a_games_own_effect_starts_and_ends_in_pairs(duel):
    game, hero, _ = duel()
    assert hero.apply([{"id": "summon"}])
    calls = []
    game.register("summon", lambda outcome: calls.append(outcome.amount), lambda outcome: calls.append(-outcome.amount))
    for amount in (1, 2):
        hero.apply([{"id": "summon", "value": amount, "duration": 1}])
    game.advance(1)
    assert calls == [1, -1, 2, -2]


def test_an_effect_on_a_weapon_joins_its_attacks(duel):
    game, hero, rat = duel(items={"oil": usable({"id": "burn", "value": 3, "target": "weapon", "duration": 5})})
    hero.give("oil")
    assert hero.use("oil") and hero.stat("hp") == 100
    assert hero.attack(rat).amount == 13
    game.advance(5)
    assert hero.attack(rat).amount == 10


@pytest.mark.parametrize(
    ("row", "check"),
    [
        ({"id": "burn", "value": 7}, lambda rat: rat.stat("hp") == 93),
        ({"id": "poison", "value": 7, "duration": 9}, lambda rat: rat.stat("hp") == 86),
        ({"id": "rage", "value": -3, "duration": 9}, lambda rat: rat.stat("str") == 7),
        ({"id": "stun", "duration": 9}, lambda rat: rat.is_blocked("spells")),
    ],
)
@pytest.mark.parametrize("way", ["attack", "use", "cast", "use_skill", "use_feat"])
def test_an_effect_is_the_same_from_any_source(duel, row, check, way):
    entry = {"effects": [row]}
    game, hero, rat = duel(
        items={"sword": weapon(row), "it": usable(row)},
        spells={"it": entry},
        skills={"it": entry},
        feats={"it": entry | {"usesPerDay": 1}},
    )
    hero.give("it")
    for kind in ("spells", "skills", "feats"):
        hero.learn(kind, "it")
    assert hero.attack(rat) if way == "attack" else getattr(hero, way)("it", rat)
    game.advance(2)
    assert check(rat) and not check(hero)


def test_a_coating_poisons_for_its_own_duration_and_is_not_cured(duel):
    game, hero, rat = duel(items={"oil": usable({"id": "poison", "value": 2, "target": "weapon", "duration": 3})})
    hero.give("oil")
    hero.use("oil")
    hero.apply([{"id": "mend", "value": 1}])
    hero.attack(rat)
    game.advance(9)
    assert (hero.stat("hp"), rat.stat("hp")) == (100, 84)


def test_timed_effects_refresh_each_other_whatever_their_source(duel):
    game, hero, _ = duel()
    seen = ticks_of(game, hero)
    for source in ("trap", None):
        hero.apply([{"id": "poison", "value": "LVL", "duration": 2}], source=source)
        game.advance(1.5)
    assert seen == [(1, 1), (2, 1), (3, 1)]


def test_a_listener_may_change_equipment_or_remove_the_target(duel):
    game, hero, rat = duel(
        items={"sword": weapon({"id": "slash", "value": 1}, {"id": "poison", "value": 1, "duration": 9})}
    )
    game.on("effect_started", lambda outcome: hero.unequip("ring"))
    game.on("damage", lambda cause, target, *_: game.remove(target))
    hero.give("ring")
    hero.equip("ring")
    hero.attack(rat)
    assert (hero.stat("str"), hero.count("ring"), rat.effects, game.events.timer_count) == (10, 1, [], 0)
