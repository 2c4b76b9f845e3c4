"""Whatever passes `check --strict` is played at random. GAMES=2000 makes a long run, and `-s` shows the shares."""

import math
import os
from collections import Counter
from random import Random

import pytest

import lootsmith
from lootsmith.runtime import Game, load
from random_games import generated_game, mutated_sample

GAMES, FIRST = int(os.environ.get("GAMES", "0")), int(os.environ.get("FIRST_SEED", "0"))


@pytest.mark.parametrize(("make", "games"), [(generated_game, 50), (mutated_sample, 16)])
def test_what_passes_plays(make, games, tmp_path):
    games, passed, results = GAMES or games, 0, Counter()
    for seed in range(FIRST, FIRST + games):
        try:
            played = check_and_play(make, seed, tmp_path / str(seed))
        except Exception as error:
            error.add_note(f"With seed {seed}, in {tmp_path / str(seed)}")
            raise
        passed, results = passed + bool(played), results + played
    print(f"{passed} of {games} games passed; {results[None]} of {results.total()} actions were accepted: {results}")
    assert games / 5 < passed < games
    assert results[None] > results.total() / 3


def test_a_game_that_fails_the_check_is_seen_to_break(tmp_path):
    content = generated_game(Random(0), tmp_path / "content")
    skills = '{"jab": {"name": "Jab", "type": "attack", "affectedProperty": "stats/hp"}, "hex": {}, "rush": {}}'
    (content / "skills.json").write_text(skills, encoding="utf-8")
    assert not lootsmith.build(content, tmp_path / "build", keep_going=True, docs=False).ok
    with pytest.raises(AssertionError, match="stats/hp"):
        play(Game(load(tmp_path / "build" / "data", allow_errors=True), seed=0), Random(0))


def check_and_play(make, seed, folder):
    rng = Random(seed)
    if not lootsmith.build(make(rng, folder / "content"), folder / "build", strict=True, docs=False).ok:
        return Counter()
    return play(Game(load(folder / "build" / "data"), seed=seed), rng)


def play(game, rng):
    """Each round has a character meet a monster. Gives how often each refusal came, with None for none."""
    content, results = game.content, Counter()
    wares = sorted(content["items"])
    rng.shuffle(wares)
    for turn in range(max(6, len(content["monsters"]))):
        hero, foe = (
            game.spawn(f"{kind}/{sorted(content[kind])[turn % len(content[kind])]}", rng.choice([None, 2, 10]))
            for kind in ("characters", "monsters")
        )
        for step in range(30):
            item = wares[(turn * 30 + step) % len(wares)]
            hero.give(item)
            for user, target, act in (hero, foe, use_belongings(hero, item, rng)), *fight(hero, foe, rng):
                result = act(target if rng.random() < 0.8 else user)
                assert result.refused != "impossible", result.reason
                results[result.refused and str(result.refused)] += 1
                game.advance(rng.choice([0.5, 2, 2, 5]))
            if foe.is_down:
                game.loot(foe, hero)
            for creature in hero, foe:
                assert_sound(creature)
                if creature.is_down:
                    creature.set(content.game["health"], 20)
            if rng.random() < 0.1:
                rng.choice([hero.level_up, hero.level_down, game.new_day])()
                game.turn_order([hero, foe])
        game.loot(foe, hero)
        game = Game.restore(content, game.save())
        for creature in list(game.creatures.values()):
            game.remove(creature)
    for encounter in content.get("encounters", ()):
        game.spawn_encounter(encounter)
        game.loot_encounter(encounter, game.spawn(f"characters/{min(content['characters'])}"))
    return results


def use_belongings(hero, item, rng):
    entry, shop = hero.game.content["items"][item], rng.choice(sorted(hero.game.content["shops"]))
    trades = [hero.craft, hero.read, hero.identify, lambda it: hero.buy(shop, it), lambda it: hero.sell(shop, it)]
    if rng.random() < 0.25:
        trade = rng.choice(trades)
        return lambda _: trade(item)
    return lambda target: hero.use(item, target) if "onUse" in entry else hero.equip(item)


def fight(one, other, rng):
    for user, target in (one, other), (other, one):
        skills = sorted({*user["skills"], *(user.path.skills if user.path else ())})
        daily = [feat for feat in user["feats"] if "usesPerDay" in user.game.content["feats"][feat]]
        known = {user.use_skill: skills, user.cast: user["spells"], user.use_feat: daily}
        acts = [lambda at, act=act, name=name: act(name, at) for act, names in known.items() for name in names]
        yield user, target, rng.choice([user.attack, user.attack, *acts])


def assert_sound(creature):
    for name, declared in creature.game.content["attributes"].items():
        value, low, high = creature.stat(name), declared.get("min", -math.inf), declared.get("max", math.inf)
        if isinstance(high, str):
            low, high = declared.get("min", 0), creature.stat(high)
        if not isinstance(value, str | bool):
            assert math.isfinite(value), name
            assert low <= value <= max(low, high), name
