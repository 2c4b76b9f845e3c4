"""Times a weapon attack through `Game` against the skill attack of events.py, today and in the first release."""

import io
import subprocess
import sys
import tarfile
import tempfile
import time
from importlib import import_module
from pathlib import Path
from random import Random

from events import SLASH

from lootsmith import runtime

FIRST_RELEASE = "6bd91f8"
ATTACKS = 2_000
ROUNDS = 25
NAMES = {"ATK": "attack", "AC": "ac", "POW": "power", "ARM": "armor", "CRIT": "crit"}
MANIFEST = {
    "variables": {name: f"attributes/{attribute}" for name, attribute in NAMES.items()},
    "game": {
        "health": "hp",
        "attack": {
            "roll": "1d20 + ATK",
            "against": "10 + target.AC",
            "damage": "max(1, AMOUNT + POW - target.ARM)",
            "critical_chance": "CRIT",
            "critical_on": 20,
            "critical_multiplier": 2,
            "unarmed": "1d2",
        },
    },
}
KINDS = {
    "attributes": {
        **{attribute: {"default": 2} for attribute in NAMES.values()},
        "maxhp": {"default": 10**9},
        "hp": {"max": "maxhp"},
        "toughness": {"default": 10, "resists": ["slashing"]},
    },
    "effects": {
        "slash": {"type": "damage", "damageType": "slashing"},
        "might": {"type": "bonus", "attribute": "power"},
    },
    "items": {
        "sword": {"type": "weapon", "attributes": {"attack": 20}, "onAttack": [{"id": "slash", "dice": "1d8"}]},
        "mail": {"slot": "body", "attributes": {"ac": 2, "armor": 1}},
        "ring": {"type": "ring", "attributes": {"crit": 5}, "effects": [{"id": "might", "value": 1}]},
    },
    "characters": {"guard": {"equipment": ["sword", "mail", "ring"]}},
}


def first_release(folder):
    """Its runtime, which has only relative imports, from the repository's history."""
    command = ["git", "archive", "--prefix=first_runtime/", f"{FIRST_RELEASE}:compiler/lootsmith/runtime"]
    archive = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    sys.path.insert(0, folder)
    return import_module("first_runtime")


def skill_attack(package):
    events, owner = package.events.Events(), {"id": "hero", "stats": {"attack": 4}}
    events.on(owner, "damage", lambda *args: None)
    skill, target = (
        package.skills.create(SLASH, owner, rng=Random(1), events=events),
        {"stats": {"hp": 0, "defense": 3}},
    )
    return lambda: skill.execute(target)


def weapon_attack(idle=0, ended=0):
    """Every attack hits, which is the slowest case. Both sides wear three items."""
    game = runtime.Game(runtime.Content(KINDS, MANIFEST), seed=1)
    hero, target, *_ = (game.spawn("guard") for _ in range(2 + idle))
    game.events.on(hero, "damage", lambda *args: None)
    for number in range(ended):
        (hero, target)[number % 2].apply([{"id": "might", "value": 1, "duration": 1}])
        game.advance(1)
    assert hero.attack(target).hit
    return lambda: hero.attack(target)


def seconds_each(attack):
    start = time.process_time()
    for _ in range(ATTACKS):
        attack()
    return (time.process_time() - start) / ATTACKS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        attacks = {
            "skill attack, first release": skill_attack(first_release(folder)),
            "skill attack, today": skill_attack(runtime),
            "weapon attack through Game": weapon_attack(),
            "  with 10,000 idle creatures": weapon_attack(idle=10_000),
            "  after 100,000 effects have ended": weapon_attack(ended=100_000),
        }
    rounds = [list(map(seconds_each, attacks.values())) for _ in range(ROUNDS)]  # In turns, so that noise hits all.
    best = list(map(min, zip(*rounds, strict=True)))
    for name, seconds in zip(attacks, best, strict=True):
        print(f"{name:36} {seconds * 1e6:6.1f} microseconds  {seconds / best[0]:.2f}x")
