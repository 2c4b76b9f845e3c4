"""Rolls a second, with their breakdown, against the d20 package (`pip install -e ".[bench]"`).

Each side keeps its parse cache. "kept" builds the breakdown as data, and "printed" also turns it into text.
"""

import time
from random import Random

import d20

from lootsmith.runtime import dice

ROLLS = 3_000
ROUNDS = 15


def rates(*rollers):
    """The best round of each. They take turns, so that a busy moment slows both."""
    best = [0] * len(rollers)
    for _ in range(ROUNDS):
        for index, roller in enumerate(rollers):
            start = time.process_time()
            for _ in range(ROLLS):
                roller()
            best[index] = max(best[index], ROLLS / (time.process_time() - start))
    return best


def compare(text):
    rng = Random(1)
    pairs = {
        "kept": (lambda: dice.roll(text, rng).total, lambda: d20.roll(text).total),
        "printed": (lambda: str(dice.roll(text, rng)), lambda: str(d20.roll(text))),
    }
    for name, pair in pairs.items():
        ours, theirs = rates(*pair)
        print(f"{text:7} {name:8} lootsmith {ours:8,.0f}/s   d20 {theirs:7,.0f}/s   {ours / theirs:.1f}x")


if __name__ == "__main__":
    compare("3d6+2")
    compare("4d6kh3")
