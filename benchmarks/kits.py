"""Times the weapon attack of game.py in each engine kit, beside Python's. It needs the tools that .ci/run installs."""

import json
import sys
import tempfile
from pathlib import Path

import lootsmith
from game import KINDS, MANIFEST, ROUNDS, seconds_each
from lootsmith import runtime

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))

import kit_programs  # noqa: E402
from support import write  # noqa: E402

PLATFORMS = {
    "TypeScript on Node": (kit_programs.for_node, "attack.ts"),
    "C# on .NET": (kit_programs.for_dotnet, "Attack.cs"),
    "C# on Mono": (kit_programs.for_mono, "Attack.cs"),
}
ATTACKS = 100_000  # In a round of a kit, whose clock may tick only every 10 ms.


def write_content(folder):
    game = MANIFEST["game"]
    tables = {"variables": MANIFEST["variables"], "game": {"health": game["health"]}, "game.attack": game["attack"]}
    project = "".join(
        f"[{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
        for name, table in tables.items()
    )
    kinds = {
        f"{kind}.json": json.dumps({key: {"name": key, **entry} for key, entry in entries.items()})
        for kind, entries in KINDS.items()
    }
    return write(folder, {"lootsmith.toml": project, **kinds})


def in_python(data):
    """The best round's seconds for an attack, and the target's health after a kit's first round."""
    game = runtime.Game(runtime.load(data), seed=1)
    hero, target = game.spawn("guard"), game.spawn("guard")
    for _ in range(ATTACKS):
        hero.attack(target)
    health = target.stat("hp")
    return min(seconds_each(lambda: hero.attack(target)) for _ in range(ROUNDS)), health


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        content, data = write_content(folder / "content"), folder / "build/data"
        assert lootsmith.build(content, folder / "build", docs=False).ok
        reference, health = in_python(data)
        print(f"{'Python':20} {reference * 1e6:6.2f} microseconds")
        for number, (label, (compile_for, source)) in enumerate(PLATFORMS.items()):
            command = compile_for(folder / str(number), [HERE / "kits" / source], content)
            printed = kit_programs.output(folder, *command, data, str(ROUNDS), str(ATTACKS))
            rounds = [list(map(float, line.split())) for line in printed.splitlines()]
            assert rounds[0][1] == health, "The kit did not play Python's fight."
            seconds = min(microseconds for microseconds, _ in rounds) / 1e6 / ATTACKS
            print(f"{label:20} {seconds * 1e6:6.2f} microseconds  {reference / seconds:.1f}x as fast")
