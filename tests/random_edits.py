"""Edits a project at random, as a designer might between two builds."""

import re

from support import write

MOD = "modded: &modded\n  name: Modded\n  cost: 4\ncopied:\n  <<: *modded\n  name: Copied\n"
_CONTENT = (".yaml", ".json", ".xml", ".ini", ".csv")
_SETTING = re.compile(r"""(\w+)(?:"?: +| = |="|>)("[^"\n]*"|[\w@/.+*-]+)""")


def edit_at_random(rng, content, mod, item_ids):
    files = [path for path in sorted(content.rglob("*.*")) if path.suffix in _CONTENT]
    texts = {path: path.read_text(encoding="utf-8") for path in files}
    settings = [(path, found) for path, text in texts.items() for found in _SETTING.finditer(text)]
    path, found = rng.choice(settings)
    text, (start, end) = texts[path], found.span(2)
    line_start, line_end = text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1 or len(text)
    item = rng.choice(item_ids)
    match rng.randrange(12):
        case 0 | 1 | 2:  # A value that the same field has elsewhere, which is mostly valid.
            value = rng.choice([other[2] for _, other in settings if other[1] == found[1]])
            text = text[:start] + value + text[end:]
        case 3 | 4:
            text = text[:start] + (str(rng.randint(0, 99)) if found[2].isdigit() else found[2].title()) + text[end:]
        case 5:
            text = text[:line_start] + rng.choice(["", "\n" + text[line_start:line_end]]) + text[line_end:]
        case 6:
            patch = rng.choice(["name: Renamed", "cost: {$mod: 7}", "hidden: true", "icon: sword.svg", "type: misc"])
            write(mod, {"patch/items.yaml": f"{item}: {{{patch}}}\n"})
        case 7:
            recipe = f"{{itemsRequired: [{{id: {item}, usedUp: true}}]}}"
            write(mod, {"items.yaml": f"new{rng.randrange(3)}: {{name: New, crafting: {recipe}}}\n"})
        case 8:
            path.unlink()
            path = path.with_stem(f"{path.stem}2") if path.parent != content else path
        case 9 | 10 | 11:
            path = rng.choice([mod / "items.yaml", rng.choice([each for each in files if each.suffix == ".yaml"])])
            text = _with_an_entry_changed(rng, path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8", newline="\n")


def _with_an_entry_changed(rng, text):
    """YAML with one entry renamed, deleted or moved to the end."""
    entries = re.split(r"(?m)^(?=[\w\"-])", text)
    at = rng.randrange(len(entries) > 1, len(entries))
    entry = entries.pop(at)
    match rng.randrange(3):
        case 0:
            entries.insert(at, re.sub(r"\w+(?=\"?:)", r"\g<0>2", entry, count=1))
        case 1:
            entries.append(f"\n{entry}")
    return "".join(entries)
