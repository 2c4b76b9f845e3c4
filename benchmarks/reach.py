"""Times the search for what can be reached against the rest of `check`, in CPU seconds, on games of several shapes."""

import json
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import networkx  # noqa: F401  # So that neither side pays for importing it.

from lootsmith.checks.rules import unreachable
from lootsmith.pipeline import collector_paused, compile_content

RNG = Random(1)
SHAPES = {  # The exits and the requirements of zone n, out of count.
    "a chain": lambda n, count: ([(n + 1) % count], []),
    "a chain, cut at its start": lambda n, count: ([n + 1] if 0 < n < count - 1 else [], []),
    "a tangle": lambda n, count: ([(n + 1) % count, RNG.randrange(count), RNG.randrange(count)], []),
    "a tangle with locks": lambda n, count: (
        [(n + 1) % count, RNG.randrange(count), RNG.randrange(count)],
        [RNG.randrange(count)] if n else [],
    ),
}
SCHEMA = {
    "properties": {
        "exits": {"type": "array", "items": {"x-ref": "zones", "x-source": True}},
        "after": {"type": "array", "items": {"x-ref": "zones", "x-requires": True}},
    }
}


def write(folder, shape, count):
    rows = ([[f"z{other}" for other in row] for row in shape(number, count)] for number in range(count))
    zones = {f"z{number}": {"exits": exits, "after": after} for number, (exits, after) in enumerate(rows)}
    (folder / "zones.json").write_text(json.dumps(zones, indent=1))
    (folder / "zones.schema.json").write_text(json.dumps(SCHEMA))
    (folder / "lootsmith.toml").write_text('start = ["zones/z0"]\n[kinds.zones]\nschema = "zones.schema.json"\n')


def timed(folder):
    with collector_paused():
        start = time.process_time()
        game = compile_content([folder])
        middle = time.process_time()
        found = len(list(unreachable.check(replace(game, _results={}))))
        search = time.process_time() - middle
    return search, middle - start - search, found


if __name__ == "__main__":
    for name, shape in SHAPES.items():
        for count in (10_000, 100_000):
            with tempfile.TemporaryDirectory() as folder:
                write(Path(folder), shape, count)
                search, rest, found = timed(Path(folder))
            print(f"{name:26} {count:7,} {search:6.2f} s, against {rest:5.2f} s for the rest   {found:,} findings")
