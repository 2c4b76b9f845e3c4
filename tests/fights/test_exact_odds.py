"""Fights whose figures can be worked out by hand."""

from functools import cache
from math import comb

import pytest

from arena import duel, played
from lootsmith.analysis.fights import statistics

RUNS = 1500


def exact_wins(own_hp, own_aim, their_hp, their_aim):
    """The chance that whoever strikes first wins."""
    p, q = own_aim / 100, their_aim / 100

    @cache
    def chance(own, theirs):
        if not (own and theirs):
            return float(not theirs)
        after_hit = 1 if theirs == 1 else q * chance(own - 1, theirs - 1) + (1 - q) * chance(own, theirs - 1)
        return (p * after_hit + (1 - p) * q * chance(own - 1, theirs)) / (1 - (1 - p) * (1 - q))

    return 100 * chance(own_hp, their_hp)


@pytest.mark.parametrize(("hero", "rat"), [((1, 50), (1, 50)), ((3, 40), (2, 70)), ((2, 90), (5, 25))])
def test_wins_match_the_exact_odds(tmp_path, hero, rat):
    scenario = duel(*({"maxhp": hp, "aim": aim} for hp, aim in (hero, rat)))
    figures = played(tmp_path, scenario, runs=RUNS)
    assert figures["wins"] == pytest.approx(exact_wins(*hero, *rat), abs=1.5 * figures["margin"])


def test_initiative_decides_who_is_first_and_ties_go_to_the_party(tmp_path):
    figures = played(tmp_path, duel(), 'initiative = "1d4"', RUNS)
    assert figures["wins"] == pytest.approx(100 * 10 / 16, abs=1.5 * figures["margin"])


@pytest.mark.parametrize(("game", "seconds"), [("", 4), ("seconds = 2.5", 10)])
def test_every_figure_of_a_fight_without_chance(tmp_path, game, seconds):
    figures = played(tmp_path, duel({"maxhp": 10}, {"maxhp": 5}), game)
    assert [figures[name] for name in ("wins", "seconds", "health", "stalemates")] == [100, seconds, 60, 0]
    assert [figures[side][0]["damage"] for side in ("party", "against")] == [{"attack": 5}, {"attack": 4}]


@pytest.mark.parametrize("stunner", ["party", "against"])
def test_a_stun_costs_either_side_as_many_turns_as_it_has_seconds(tmp_path, stunner):
    skills = {"bash": {"name": "Bash", "effects": [{"id": "stun", "duration": 3}]}}
    fields = {"maxhp": 10, "skills": {"bash": 1}}
    policy = {"party": ["attack"], "against": ["attack"], stunner: [{"skill": "bash", "times": 1}, "wait"]}
    figures = played(tmp_path, duel(fields, fields, policy=policy), skills=skills)
    assert figures["seconds"] == pytest.approx(9 + 3, abs=0.002)  # Unstunned, the tenth blow would fall at 9 s.


def test_ticks_are_credited_to_their_effect(tmp_path):
    skills = {"sting": {"name": "Sting", "effects": [{"id": "poison", "value": 2, "duration": 3}]}}
    scenario = duel(
        {"skills": {"sting": 1}}, {"maxhp": 6, "aim": 0}, policy={"party": [{"skill": "sting", "times": 1}]}
    )
    figures = played(tmp_path, scenario, skills=skills)
    assert (figures["seconds"], figures["party"][0]["damage"]) == (3, {"tick/poison": 6})


@pytest.mark.parametrize("game", ["", "seconds = 0.000001"])
def test_a_fight_that_cannot_end_is_a_stalemate(tmp_path, game):
    figures = played(tmp_path, duel({"aim": 0}, {"aim": 0}, expect={"seconds": {"max": 9}}), game, runs=1)
    assert [figures[name] for name in ("wins", "stalemates", "seconds", "ok")] == [0, 1, None, False]


def test_an_encounter_is_rolled_for_each_fight(tmp_path):
    encounters = {"nest": {"name": "Nest", "monsters": [{"id": "rat", "minQuantity": 1, "maxQuantity": 4}]}}
    scenario = {"party": {"id": "hero", "attributes": {"maxhp": 2}}, "against": "nest"}
    figures = played(tmp_path, scenario, runs=RUNS, encounters=encounters)
    assert figures["wins"] == pytest.approx(50, abs=1.5 * figures["margin"])  # It outlasts two rats, but not three.


def test_wilsons_interval_has_its_published_values():
    assert statistics.wilson_interval(81, 263) == pytest.approx((25.53, 36.62), abs=0.005)  # Newcombe, 1998.
    assert statistics.wilson_interval(0, 20) == pytest.approx((0, 16.11), abs=0.005)


def test_two_samples_of_the_same_odds_are_rarely_called_different():
    size = 60
    odds = [comb(size, wins) / 2**size for wins in range(size + 1)]
    samples = [{1: wins, 0: size - wins} for wins in range(size + 1)]
    pairs = [(a, b) for a in range(size + 1) for b in range(size + 1) if statistics.differ(samples[a], samples[b])]
    assert 0.0005 < sum(odds[a] * odds[b] for a, b in pairs) < 0.0015


@pytest.mark.parametrize(("seconds", "blows", "wins"), [(1, 600, 100), (1, 602, 0), (0.05, 6000, 100)])
def test_a_fight_has_600_seconds_however_quick_its_actions(tmp_path, seconds, blows, wins):
    scenario = duel({"maxhp": 9000}, {"maxhp": blows})
    assert played(tmp_path, scenario, f"seconds = {seconds}", runs=1)["wins"] == wins
