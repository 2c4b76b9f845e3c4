"""Times the economy's checks against the rest of `check`, on 10,000 recipes of several shapes."""

import json
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import networkx  # noqa: F401  # So that neither side pays for importing it.

from lootsmith.checks.rules import material_loop, money_loop, unobtainable
from lootsmith.pipeline import collector_paused, compile_content

COUNT = 10_000
ROUNDS = 3
RNG = Random(1)
SHAPES = {  # The ingredients of each item by number, and how many it makes.
    "layers": lambda n: ([RNG.randrange(n), RNG.randrange(n)] if n >= 50 else [], 2),
    "one chain, each step a profit": lambda n: ([n - 1] if n else [], 3),
    "one circle that gains": lambda n: ([(n - 1) % COUNT], 2 if n == 7 else 1),
    "5,000 pairs that break even": lambda n: ([n ^ 1], 1),
    "one random tangle": lambda n: ([(n - 1) % COUNT, RNG.randrange(COUNT)], RNG.randint(1, 3)),
}


def write(folder, shape):
    items = {}
    for number in range(COUNT):
        parts, makes = shape(number)
        recipe = {"quantityCreated": makes, "itemsRequired": [{"id": f"i{part}", "usedUp": True} for part in parts]}
        items[f"i{number}"] = {"name": f"Item {number}", "cost": 10} | ({"crafting": recipe} if parts else {})
    (folder / "items.json").write_text(json.dumps(items, indent=1))
    (folder / "shops.json").write_text(json.dumps({"shop": {"stock": [f"i{number}" for number in range(50)]}}))


def timed(folder):
    with collector_paused():
        start = time.perf_counter()
        game = compile_content([folder])
        middle = time.perf_counter()
        unanalysed = replace(game, _results={})
        found = sum(len(list(rule.check(unanalysed))) for rule in (material_loop, money_loop, unobtainable))
        economy = time.perf_counter() - middle
    return economy, middle - start - economy, found


if __name__ == "__main__":
    for name, shape in SHAPES.items():
        with tempfile.TemporaryDirectory() as folder:
            write(Path(folder), shape)
            economy, rest, found = sorted(timed(Path(folder)) for _ in range(ROUNDS))[ROUNDS // 2]
        print(f"{name:32} {economy:5.2f} s, against {rest:5.2f} s for the rest   {found:,} findings")
