"""What creatures choose to do, by default and by a scenario's steps."""

import pytest

from arena import duel, played


def skill(effect, value, **more):
    return {"name": effect.title(), "effects": [{"id": effect, "value": value}], **more}


def taken(figures, side="party", member=0):
    """How often each step was taken, by what it uses."""
    return {next(iter(row["step"].values())): row["taken"] for row in figures[side][member]["policy"]}


def test_by_default_the_hardest_blow_comes_first(tmp_path):
    skills = {"jab": skill("cut", 2), "smash": skill("cut", 5, skillDelay="10s")}
    figures = played(tmp_path, duel({"maxhp": 9, "skills": {"jab": 1, "smash": 1}}, {"maxhp": 9}), skills=skills)
    assert list(taken(figures).items()) == [("smash", 1), ("jab", 2), ("attack", 0)]


def test_by_default_a_potion_is_drunk_at_half_health(tmp_path):
    hero = {"maxhp": 10, "inventory": [{"id": "potion", "quantity": 5}]}
    assert played(tmp_path, duel(hero, {"maxhp": 5}))["party"][0]["spent"] == {}
    assert played(tmp_path, duel(hero, {"maxhp": 6}))["party"][0]["spent"] == {"potion": 1}


def test_by_default_a_fallen_ally_is_revived(tmp_path):
    party = ["hero", {"id": "hero", "attributes": {"maxhp": 50}, "skills": {"rally": 1}}]
    scenario = {"party": party, "against": {"id": "rat", "attributes": {"maxhp": 4}}}
    figures = played(tmp_path, scenario, skills={"rally": skill("raise", 1, usesLimit=1)})
    assert taken(figures, member=1)["rally"] == 1


@pytest.mark.parametrize(
    ("more", "times"),
    [
        ({"times": 3}, 3),
        ({"when": {"health": {"min": 90}}}, 3),
        ({"when": {"attributes": {"hp": {"min": 19}}}}, 2),
        ({"when": {"seconds": {"min": 2, "max": "5s"}}}, 4),
        ({"when": {"enemies": {"min": 2}}}, 0),
        ({"when": {"has": "stun"}}, 0),
        ({"when": {"lacks": "stun"}}, 10),
        ({"when": {"target": {"health": {"max": 50}}}}, 5),
    ],
)
def test_a_step_is_taken_only_when_its_conditions_hold(tmp_path, more, times):
    policy = {"party": [{"skill": "jab", **more}, "attack"]}
    scenario = duel({"maxhp": 20, "skills": {"jab": 1}}, {"maxhp": 10}, policy=policy)
    assert taken(played(tmp_path, scenario, skills={"jab": skill("cut", 1)})) == {"jab": times, "attack": 10 - times}


@pytest.mark.parametrize(("target", "down"), [("weakest-enemy", [0, 100]), ("strongest-enemy", [100, 0])])
def test_a_step_chooses_its_target(tmp_path, target, down):
    against = [{"id": "rat", "attributes": {"maxhp": hp}} for hp in (3, 2)]
    policy = {"party": [{"skill": "smash", "target": target}]}
    scenario = {"party": {"id": "hero", "skills": {"smash": 1}}, "against": against, "policy": policy}
    figures = played(tmp_path, scenario, skills={"smash": skill("cut", 5)})
    assert [each["down"] for each in figures["against"]] == down


def test_a_member_is_a_patch_on_its_creature(tmp_path):
    characters = {"hero": {"name": "Hero", "attributes": {"maxhp": 10, "aim": 30}}}
    figures = played(tmp_path, duel({"maxhp": {"$mod": "+50%"}}), characters=characters)
    assert figures["party"][0]["stats"] == {"maxhp": 15, "hp": 15, "aim": 30}


@pytest.mark.parametrize(
    ("action", "hero"),
    [
        ({"name": "Daze", "skillDelay": "1s", "effects": [{"id": "stun", "duration": 1}]}, {"maxhp": 10}),
        (skill("mend", 1), {"maxhp": 40, "hp": 20}),
    ],
)
def test_by_default_support_never_takes_up_every_turn(tmp_path, action, hero):
    figures = played(tmp_path, duel({**hero, "skills": {"help": 1}}, {"maxhp": 5}), skills={"help": action})
    assert figures["wins"] == 100 and taken(figures) == {"help": 5, "attack": 5}


def test_by_default_a_spell_and_a_feat_that_last_are_put_on_first(tmp_path):
    lasting = {"name": "Focus", "effects": [{"id": "focus", "value": 1, "duration": 60}]}
    effects = {"focus": {"name": "Focus", "type": "bonus", "attribute": "aim"}}
    hero = {"maxhp": 9, "spells": ["focus"], "feats": ["roar"]}
    feats = {"roar": {"name": "Roar", "usesPerDay": 1, "effects": [{"id": "stun", "duration": 2}]}}
    figures = played(tmp_path, duel(hero, {"maxhp": 3}), spells={"focus": lasting}, feats=feats, effects=effects)
    assert taken(figures) == {"focus": 1, "roar": 1, "attack": 3}


@pytest.mark.parametrize(
    "policy", [{}, {"party": [{"skill": "heal", "when": {"target": {"health": {"max": 50}}}}, "attack"]}]
)
def test_a_healer_heals_an_ally(tmp_path, policy):
    party = [{"id": "hero", "skills": {"heal": 1}}, {"id": "hero", "attributes": {"maxhp": 10, "hp": 2}}]
    scenario = {"party": party, "against": {"id": "rat", "attributes": {"aim": 0, "maxhp": 4}}, "policy": policy}
    figures = played(tmp_path, scenario, skills={"heal": skill("mend", 8)})
    assert (taken(figures)["heal"], figures["health"]) == (1, 100)


def test_creatures_of_one_name_are_counted_apart(tmp_path):
    against = ["rat", "rat", {"id": "rat", "name": "Rat (2)", "attributes": {"maxhp": 99}}]
    figures = played(tmp_path, {"party": {"id": "hero", "attributes": {"maxhp": 9}}, "against": against})
    assert [each["down"] for each in figures["against"]] == [100, 100, 0]
