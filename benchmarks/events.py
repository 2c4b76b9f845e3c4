"""Attacks a second for one owner, alone and with 10,000 other owners listening to every event."""

import time
from random import Random

from lootsmith.runtime import skills
from lootsmith.runtime.events import Event, Events

ATTACKS = 2_000
ROUNDS = 25
SLASH = {
    "id": "slash",
    "type": "attack",
    "affectedProperty": "stats/hp",
    "allowEffectBelowZero": True,
    "hitDamage": 15,
    "attackProperties": ["stats/attack"],
    "defenseProperties": ["stats/defense"],
}


def attacker(others):
    events = Events()
    owner = {"id": "hero", "stats": {"attack": 4}}
    events.on(owner, Event.DAMAGE, lambda *args: None)
    for number in range(others):
        other = {"id": number}
        for event in Event:
            events.on(other, event, print)
    return skills.create(SLASH, owner, rng=Random(1), events=events)


def rate(skill):
    target = {"stats": {"hp": 0, "defense": 3}}
    start = time.process_time()
    for _ in range(ATTACKS):
        skill.execute(target)
    return ATTACKS / (time.process_time() - start)


if __name__ == "__main__":
    pair = attacker(0), attacker(10_000)
    rounds = [[rate(skill) for skill in pair] for _ in range(ROUNDS)]  # In turns, so that a busy moment slows both.
    alone, crowded = map(max, zip(*rounds, strict=True))
    print(f"alone {alone:,.0f}/s   with 10,000 others {crowded:,.0f}/s   {crowded / alone:.1%} of the rate")
