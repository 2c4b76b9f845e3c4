"""Seeded properties of flattening, on random prototype trees."""

import json
import random
from xml.sax.saxutils import escape

import pytest
import yaml

import lootsmith
from lootsmith.emit.bundles import data_files
from lootsmith.host.memo import Memo
from lootsmith.pipeline import compile_content
from lootsmith.project.compilation import origin
from support import clean, write

TEXTS = ["no", "1.10", "010", "a, b", "50%", "<b> & </b>", "é \U0001f5e1", "x: y", "it's", "@home", "[draft]", "null"]


def random_fields(rng):
    pool = {
        "name": rng.choice(TEXTS),
        "description": rng.choice(TEXTS),
        "cost": rng.choice([0, 7, 2.5]),
        "isUsable": rng.random() < 0.5,
        "tags": rng.sample(["a", "no", "10"], rng.randint(1, 3)),
        "attributes": {key: rng.randint(-3, 3) for key in rng.sample(["hp", "mp", "ac"], rng.randint(1, 2))},
        "onAttack": [{"id": "cut", "maxValue": rng.choice([4, "2*LVL"])} for _ in range(rng.randint(1, 2))],
        "onUse": rng.choice([{"uses": 2}, {"useWhen": "non-combat"}]),
    }
    return dict(rng.sample(sorted(pool.items()), rng.randint(1, 5)))


def random_tree(rng):
    tree = {"e0": random_fields(rng) | {"name": "Root"}}
    for n in range(1, 12):
        tree[f"e{n}"] = random_fields(rng) | {"proto": rng.sample(sorted(tree), min(n, rng.randint(1, 3)))}
    return tree


def obviously_flattened(tree, entry_id):
    def under(over, base):
        both = isinstance(over, dict) and isinstance(base, dict)
        return base | {key: under(value, base.get(key)) for key, value in over.items()} if both else over

    result = {key: value for key, value in tree[entry_id].items() if key != "proto"}
    for parent in tree[entry_id].get("proto", ()):
        result = under(result, obviously_flattened(tree, parent))
    return result | {"id": entry_id}


def as_xml(tag, value):
    members = {"tags": "Tag", "onAttack": "Effect", "proto": "Proto"}
    if isinstance(value, list):
        inner = "".join(as_xml(members[tag], member) for member in value)
        return inner if tag == "proto" else f"<{tag}>{inner}</{tag}>"
    inner = "".join(as_xml(*pair) for pair in value.items()) if isinstance(value, dict) else escape(str(value))
    return f"<{tag}>{inner}</{tag}>"


def as_ini(key, value):
    if isinstance(value, list) and isinstance(value[0], str):
        return f"{key} = {', '.join(value)}\n"
    if isinstance(value, dict | list):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return "".join(as_ini(f"{key}.{inner}".lstrip("."), member) for inner, member in pairs)
    return f"{key} = {value}\n"


WRITERS = {
    "yaml": lambda tree: yaml.safe_dump(tree, sort_keys=False),
    "json": json.dumps,
    "xml": lambda tree: (
        f"<Items>{''.join(as_xml('Item', {'id': key, **entry}) for key, entry in tree.items())}</Items>"
    ),
    "ini": lambda tree: "".join(f"[{key}]\n{as_ini('', entry)}" for key, entry in tree.items()),
}


@pytest.mark.parametrize("seed", range(25))
def test_format_and_order_never_change_the_bundle(tmp_path, seed):
    rng = random.Random(seed)
    tree = random_tree(rng)
    layouts = [{f"items.{suffix}": writer(tree)} for suffix, writer in WRITERS.items()]
    scattered = {}
    for number, (key, entry) in enumerate(rng.sample(sorted(tree.items()), len(tree))):
        suffix = rng.choice(sorted(WRITERS))
        scattered[f"items/{number}.{suffix}"] = WRITERS[suffix]({key: dict(reversed(entry.items()))})
    bundles = set()
    for number, files in enumerate([*layouts, scattered]):
        assert clean(tmp_path / str(number), files)["items"] == {key: obviously_flattened(tree, key) for key in tree}
        lootsmith.build(tmp_path / str(number), tmp_path / "build", docs=False)
        bundles.add((tmp_path / "build" / "data" / "items.json").read_bytes())
    assert len(bundles) == 1


def everything(game):
    origins = [(entry.id, key, origin(spot)) for entry in game.finished() for key, spot in entry.value.at.items()]
    return dict(data_files(game, 0)), [finding.to_json() for finding in game.findings], origins


@pytest.mark.parametrize("seed", range(8))
def test_recompiling_after_edits_equals_a_cold_build(tmp_path, seed):
    rng, memo = random.Random(seed), Memo()
    tree = random_tree(rng)
    files = {f"items/{key}.yaml": WRITERS["yaml"]({key: entry}) for key, entry in tree.items()}
    others = [
        {"lootsmith.toml": "[kinds.items]\nmerge = 'shallow'"},
        {"lootsmith.toml": "[checks]\nunknown-reference = 'off'"},
        {"lootsmith.toml": "oops"},
        {"effects.yaml": "cut: {}"},
        {"effects.yaml": "cat: {formerIds: [cut]}"},
        {"a.xml": "<Item id='xa' proto='e3'><Own>1</Own></Item>"},
        {"b.xml": "<Item id='xb' proto='e4'><Own>1</Own><Own>2</Own></Item>"},
        {"items/family.yaml": "'{a}-x': {variants: {a: [e1, e2]}, name: '{a.name}!'}"},
    ]
    write(tmp_path, files)
    for _ in range(30):
        key, other = rng.choice(sorted(tree)), rng.choice(sorted(tree))
        entry = random_fields(rng) | rng.choice(
            [{}, {"proto": other}, {"cost": "x"}, {"proto": other, "cost": {"$mod": 1}}]
        )
        text = rng.choice([WRITERS["yaml"]({key: entry})] * 4 + [WRITERS["yaml"]({other: entry}), f"{key}: ["])
        if rng.random() < 0.15:
            rng.choice(sorted(tmp_path.rglob("*.*"))).unlink()
        else:
            write(
                tmp_path,
                rng.choice(others) if rng.random() < 0.3 else {f"items/{key}.yaml": "\n" * rng.randint(0, 2) + text},
            )
        assert everything(compile_content([tmp_path], memo=memo)) == everything(compile_content([tmp_path]))
