"""The property that is fuzzed: any input gives a result or a finding, and never a traceback.

test_fuzz.py tries it on seeded mutations. For a longer, coverage-guided search, install atheris and run
`python tests/fuzzing.py xml|yaml|json|ini|toml|dice -max_total_time=300`.
"""

import contextlib
import json
import random
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PARENTS = '"@p": {name: P, cost: 1, tags: [a], onAttack: [{id: e, maxValue: 1}], requirements: {level: {min: 1}}}\n'
FRAGMENTS = [
    *"<>/&;=\"'[]{}:,-@*!#$%.\\\n\t \0\xa0é",
    *["$mod", "$add", "$remove", "$each", "$edit", "$replace", "$delete", "proto", "variants", "abstract", "id", "@p"],
    *[' op="add"', ' op="mod"', ' op="each"', ' op="edit"', ' op="replace"', ' op="delete"', ' op="x"', " id='a'"],
    *[
        "<Id>a</Id>",
        "<Value>1</Value>",
        "<Proto>@p</Proto>",
        "null",
        "true",
        "1e999",
        "-1",
        "0",
        "[]",
        "{}",
        "<<",
        "{a}",
    ],
]


def samples(suffix):
    """Pieces of the sample game and of the golden cases, small enough that a mutation usually matters."""
    if suffix == "dice":
        return [("", text.encode()) for text in ("3d6[fire] + 2*LVL", "[1d12 2d8]k2", "(6d6es5-1)/2", "4d6-L", "3d10o")]
    paths = sorted([*(ROOT / "content").rglob(f"*.{suffix}"), *(ROOT / "tests" / "cases").rglob(f"*.{suffix}")])
    found = []
    for path in (path for path in paths if not path.name.endswith(".schema.json")):
        data = path.read_bytes()
        name = f"items/a.{suffix}" if path.parent.name == "items" else path.name
        pieces = [part + b"</Item>" for part in data[data.find(b"<Item>") :].split(b"</Item>")[:-1]]
        found += [(name, piece) for piece in (data.split(b"\n\n") if suffix in ("yaml", "ini") else pieces or [data])]
    return found


def survives(name, data, folder):
    from lootsmith.emit.bundles import data_files
    from lootsmith.pipeline import compile_content
    from lootsmith.report.text import render_text
    from lootsmith.runtime import dice

    if not name:
        with contextlib.suppress(dice.DiceError):
            str(dice.roll(data.decode(errors="replace"), rng=random.Random(0), variables={"LVL": 3}))
        return
    (folder / "items").mkdir(exist_ok=True)
    (folder / "items" / "parents.yaml").write_text(PARENTS)
    (folder / name).write_bytes(data)
    try:
        game = compile_content([folder])
    finally:
        (folder / name).unlink()
    (render_text(game.findings) + json.dumps([finding.to_json() for finding in game.findings])).encode()
    assert all(finding.line >= 1 and finding.column >= 1 for finding in game.findings)
    for _, bundle in data_files(game, 0):
        json.dumps(json.loads(bundle), allow_nan=False)


def mutated(data, rng):
    text = data.decode(errors="replace")
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        words = text.replace(">", "> ").replace("<", " <").split() or [""]
        if rng.random() < 0.5:  # Swapping whole words tends to keep the syntax, and so reaches the later stages.
            text = text.replace(
                rng.choice(words).strip('<>/:,{}[]"') or " ", rng.choice(FRAGMENTS + words).strip('<>/:,"')
            )
        else:
            text = text[:start] + rng.choice(FRAGMENTS + words) + text[start + rng.choice([0, 0, 1, 5]) :]
    return text.encode()


def main():
    import atheris

    with atheris.instrument_imports(include=["lootsmith"]):
        import lootsmith.api  # noqa: F401
    seeds = samples(sys.argv[1])
    names = sorted({name for name, _ in seeds})
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as folder:
        for number, (name, data) in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(bytes([names.index(name)]) + data)
        atheris.Setup(
            [sys.argv[0], corpus, "-timeout=10", *sys.argv[2:]],
            lambda data: survives(names[data[0] % len(names)], data[1:], Path(folder)) if data else None,
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
