"""What a creature has: defaults, bounds, derived values, pools, regeneration and levels."""

import pytest

from game_content import content_with, modifier
from lootsmith.runtime import Content, Game, LootsmithError, PathError, UnknownEntryError, requirements
from lootsmith.runtime.game import GameError


def test_a_build_without_a_game_table_says_what_to_add():
    with pytest.raises(GameError, match=r'\[game\]\nhealth = "hp"'):
        Game(Content({}))


def test_a_base_is_the_entrys_then_the_formula_then_the_default(duel):
    _, hero, rat = duel(monsters={"rat": {"attributes": {"dodge": 9, "crit": 90}}})
    assert [hero.stat(name) for name in ("str", "ac", "dodge", "hp")] == [10, 0, 2.5, 100]
    assert (rat.stat("dodge"), rat.stat("crit"), rat.base("crit")) == (9, 75, 90)
    for creature in (hero, rat):
        creature.apply([modifier("agi", "inc", 3)], source="wind")
    assert (hero.stat("dodge"), rat.stat("dodge")) == (4, 9)
    with pytest.raises(PathError):
        hero.stat("luck")


def test_what_is_added_to_a_derived_attribute_keeps_following_its_formula(duel):
    _, hero, _ = duel()
    hero.apply([modifier("agi", "inc", 3)], source="wind")
    hero.apply([modifier("dodge", "inc", 1)])
    hero.remove("wind")
    assert hero.stat("dodge") == 3.5


@pytest.mark.parametrize(("given", "hp"), [({}, 130), ({"hp": 100}, 130), ({"hp": 500}, 130), ({"hp": 40}, 40)])
def test_pools_are_filled_last_unless_the_entry_gives_less_than_its_own_maximum(given, hp):
    entry = {"class": "knight", "equipment": ["helm"], "attributes": given}
    hero = Game(content_with(characters={"hero": entry})).spawn("hero", level=3)
    assert (hero.stat("maxhp"), hero.stat("hp")) == (130, hp)


def test_a_higher_maximum_does_not_raise_a_pool_and_a_lower_one_clamps_it(duel):
    game, hero, _ = duel()
    hero.apply([{"id": "vigor", "value": 50, "duration": 2}])
    assert hero.stat("hp") == 100
    hero.apply([{"id": "mend", "value": 99}, {"id": "vigor", "value": 50, "duration": 3}])
    assert hero.stat("hp") == 150  # Refreshing the bonus did not clamp it on the way.
    game.advance(3)
    assert hero.stat("hp") == 100


def test_swapping_one_helmet_for_another_loses_no_health(duel):
    _, hero, _ = duel()
    hero.give("helm", 2)
    hero.equip("helm")
    hero.set("hp", 120)
    assert hero.equip("helm") and hero.stat("hp") == 120
    assert hero.unequip("head") and hero.stat("hp") == 100


@pytest.mark.parametrize("steps", [[7], [0.1] * 70, [1 / 3] * 21, [1 / 60] * 420, [6.99, 0.01]])
def test_regeneration_does_not_depend_on_how_time_is_split(duel, steps):
    game, hero, _ = duel()
    hero.set("mana", 9)
    hero.apply([modifier("maxmana", "inc", 10, duration=5), modifier("mana", "dec", 1)])
    hero.apply([modifier("maxmana", "inc", 10, duration="6s")])
    for step in steps:
        game.advance(step)
        hero.stat("mana")
    assert (hero.stat("mana"), game.time) == (10, 7)
    hero.set("mana", 0)
    for step in steps:
        game.advance(step)
    assert hero.stat("mana") == 3.5


def test_a_creature_that_is_down_does_not_act_heal_tick_or_regenerate(duel):
    game, hero, rat = duel()
    hero.set("mana", 0)
    hero.apply([{"id": "regrowth", "value": 5, "duration": 9}])
    hero.apply([{"id": "blast", "value": 999}, {"id": "mend", "value": 5}])
    game.advance(4)
    assert (hero.is_down, hero.stat("hp"), hero.stat("mana")) == (True, 0, 0)
    assert (hero.attack(rat).refused, rat.attack(hero).refused) == ("down", "target_down")
    rat.give("feather")
    assert rat.use("feather", hero)
    game.advance(1)
    assert (hero.is_down, hero.stat("hp"), hero.stat("mana")) == (False, 35, 0.5)


def test_only_levels_above_the_entrys_own_are_gained():
    game = Game(content_with(characters={"hero": {"class": "knight", "level": 3}}))
    heroes = [game.spawn("hero", level=level) for level in (None, 1, 4, 9)]
    assert [(each.level, each.stat("maxhp")) for each in heroes] == [(3, 100), (1, 100), (4, 108), (9, 108)]
    assert game.spawn("rat", level=7).level == 7


def test_requirements_see_the_skills_of_the_class_path(duel):
    _, hero, rat = duel()
    needs = {"skills": {"cleave": {"min": 1}}}
    assert not requirements.met(hero, needs) and hero.use_skill("cleave", rat).refused == "missing"
    hero.add_experience(150)
    assert requirements.met(hero, needs) and hero.use_skill("cleave", rat)
    hero.level_down()
    assert not requirements.met(hero, needs)
    assert hero.learn("skills", "cleave") and requirements.met(hero, needs)


def test_a_held_formula_follows_the_level(duel):
    _, hero, _ = duel()
    hero.learn("feats", "brawn")
    hero.level_up()
    assert hero.stat("str") == 12
    hero.forget("feats", "brawn")
    assert hero.stat("str") == 10


def test_a_feat_takes_the_place_of_the_one_that_it_replaces(duel):
    _, hero, _ = duel(feats={"might": {"replaces": "brawn", "effects": [{"attribute": "str", "value": 4}]}})
    hero.learn("feats", "brawn")
    hero.learn("feats", "might")
    assert hero.stat("str") == 14


def test_a_handler_for_plain_characters_moves_only_the_base(duel):
    _, hero, _ = duel()
    hero.apply([{"id": "might", "value": 5}], source="aura")
    hero["attributes"]["str"] += 1
    assert (hero["attributes"]["str"], hero.base("str")) == (16, 11)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda hero: hero.game.spawn("dragon"), UnknownEntryError),
        (lambda hero: hero.game.spawn("rat", level=1.5), GameError),
        (lambda hero: hero.game.spawn("rat", id=hero.id), GameError),
        (lambda hero: hero.give("lute"), UnknownEntryError),
        (lambda hero: hero.give("arrow", 0), LootsmithError),
        (lambda hero: hero.learn("items", "sword"), GameError),
        (lambda hero: hero.apply([{"id": "mihgt"}]), UnknownEntryError),
        (lambda hero: hero.apply(["might"]), GameError),
        (lambda hero: hero.apply([{"id": "stun", "duration": "soon"}]), GameError),
        (lambda hero: hero.apply([modifier("luck", "inc", 1)]), PathError),
        (lambda hero: hero.set("hp", "lots"), PathError),
    ],
)
def test_a_mistake_in_a_games_code_raises_and_changes_nothing(duel, call, error):
    game, hero, _ = duel()
    before = game.save()
    with pytest.raises(error):
        call(hero)
    assert game.save() == before


def path_with(*modifiers):
    levels = [
        {"level": 1, "requiredExperience": 0},
        {"level": 2, "requiredExperience": 9, "modifiers": list(modifiers)},
    ]
    return {"knight": {"levels": levels}}


@pytest.mark.parametrize(
    "heal", [modifier("hp", "inc", 5, maxProperty="attributes/maxhp"), modifier("hp", "set", "MAXHP")]
)
def test_a_levels_healing_sees_the_maximum_in_play(duel, heal):
    manifest = {"variables": {"MAXHP": "attributes/maxhp"}}
    _, hero, _ = duel(classPaths=path_with(modifier("maxhp", "inc", "MAXHP/20"), heal), manifest=manifest)
    hero.apply([{"id": "vigor", "value": 50}, {"id": "mend", "value": 50}], source="aura")
    hero.level_up()
    assert (hero.stat("hp"), hero.stat("maxhp")) == (155, 155)


def test_a_level_neither_revives_nor_fells(duel):
    _, hero, _ = duel(classPaths=path_with(modifier("hp", "inc", 10), modifier("maxhp", "inc", 10)))
    hero.level_up()
    assert hero.stat("hp") == 110
    hero.set("hp", 5)
    hero.level_down()
    assert hero.stat("hp") == 1
    hero.set("hp", 0)
    hero.level_up()
    hero.apply([modifier("hp", "inc", 5)])
    assert hero.is_down


def test_the_levels_in_an_entrys_values_are_never_gained_again():
    game = Game(content_with(characters={"hero": {"class": "knight", "level": 3}}))
    hero = game.spawn("hero", level=1)
    hero = Game.restore(game.content, game.save()).creatures[hero.id]
    hero.add_experience(400)
    assert (hero.level, hero.stat("maxhp")) == (4, 108)


@pytest.mark.parametrize(
    ("change", "name", "value"),
    [
        (lambda hero: hero.apply([modifier("dodge", "mul", 2)]), "dodge", 5),
        (lambda hero: hero.set("dodge", 7), "dodge", 7),
        (lambda hero: hero.apply([modifier("str", "inc", 5, maxProperty="attributes/agi")]), "str", 5),
    ],
)
def test_a_change_for_good_keeps_nothing_of_a_bonus(duel, change, name, value):
    game, hero, _ = duel()
    hero.apply([modifier("agi", "inc", 20, duration=1)])
    change(hero)
    game.advance(1)
    assert hero.stat(name) == value


def test_a_held_condition_follows_a_pool(duel):
    hurt = {"propertyKey": "attributes/hp", "conditional": "lt", "value": 95}
    fury = {"modifiers": [modifier("str", "inc", 5, conditions=[hurt])]}
    _, hero, rat = duel(effects={"fury": fury}, feats={"brawn": {"effects": [{"id": "fury"}]}})
    rat.learn("feats", "brawn")
    assert rat.stat("str") == 10
    hero.attack(rat)
    assert rat.stat("str") == 15


@pytest.mark.parametrize(("operation", "value", "level"), [("dec", 5, 0), ("mul", 2.5, 2), ("inc", 1, 2)])
def test_a_modifier_leaves_a_level_whole_and_not_below_zero(operation, value, level):
    game = Game(content_with())
    rat = game.spawn("rat")
    rat.apply([{"propertyKey": "level", "operation": operation, "value": value}])
    assert Game.restore(game.content, game.save()).creatures[rat.id].level == level


@pytest.mark.parametrize(("conditional", "refusal"), [("ge", "condition"), ("lt", None)])
def test_a_condition_takes_a_skill_that_is_lacked_as_zero(conditional, refusal):
    needs = [{"propertyKey": "skills/cleave", "conditional": conditional, "value": 1}]
    hero = Game(content_with(skills={"haste": {"type": "base", "ownerConditions": needs}})).spawn("hero")
    assert hero.use_skill("haste").refused == refusal


@pytest.mark.parametrize(("operation", "value"), [("inc", "10/(STR-10)"), ("div", "STR-10")])
def test_a_level_leaves_out_a_modifier_that_has_no_answer(operation, value):
    gains = [modifier("agi", operation, value), modifier("crit", "inc", 1)]
    levels = [{"level": 1, "requiredExperience": 0}, {"level": 2, "requiredExperience": 9, "modifiers": gains}]
    hero = Game(content_with(classPaths={"knight": {"levels": levels}})).spawn("hero", 2)
    assert (hero.level, hero.stat("agi"), hero.stat("crit")) == (2, 5, 1)
