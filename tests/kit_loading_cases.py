"""The kits' cases for loading a build: damage, defaults, former ids and translations."""

import hashlib
import json
import re
import shutil

from lootsmith.pipeline import compile_content
from lootsmith.runtime import BundleError, load, requirements
from support import ROOT, write

LANGUAGES = [None, "pt", "PT_br", "pt-PT", "de", "ptx"]
KINDS = ["items", "monsters", "skills", "classPaths", "quests"]


def add_languages(data, rng):
    """Give a build `pt` and `pt-BR`, which each mark some of its texts and of the runtime's templates as theirs."""
    source = "".join(path.read_text("utf-8") for path in sorted((ROOT / "compiler/lootsmith/runtime").rglob("*.py")))
    content, manifest = load(data, allow_errors=True), json.loads((data / "manifest.json").read_bytes())
    manifest["languages"] = {}
    for tag, share in ("pt-BR", 0.3), ("pt", 0.9):

        def some(texts, tag=tag, share=share):
            return {key: f"«{tag} $& {text}»" for key, text in texts if rng.random() < share}

        overlay = {
            "formatVersion": 1,
            "language": tag,
            "texts": {kind: {key: some(texts_in(it)) for key, it in row.items()} for kind, row in content.items()},
            "messages": some((text, text) for text in re.findall(r'\bsay\(\s*"([^"]+)"', source)),
        }
        file, text = f"locales/{tag}.json", json.dumps(overlay, ensure_ascii=False).encode()
        manifest["languages"][tag] = {"file": file, "sha256": hashlib.sha256(text).hexdigest()}
        write(data, {file: text, "manifest.json": json.dumps(manifest)})


def texts_in(value, steps=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts_in(inner, (*steps, str(key)))
    elif steps[-1] in ("name", "title", "description"):
        yield ".".join(steps), value


def loading_cases(folder):
    """The sample as it was built, and as it may reach a player."""
    project = compile_content([ROOT / "content"]).project
    manifest = json.loads((folder / "sample/data/manifest.json").read_bytes())
    items = (folder / "sample/data/items.json").read_bytes()
    edits = [
        {"items.json": items.replace(b"\n", b"\r\n"), "manifest.json": "\ufeff" + json.dumps(manifest)},
        {"items.json": items.replace(b"Sword", b"Spoon")},
        {"locales/pt.json": "{}"},
        *({"manifest.json": text} for text in ("", "[]", "{}", json.dumps(manifest)[:-9])),
        *(
            {"manifest.json": json.dumps(manifest | change)}
            for change in ({"formatVersion": 2}, {"errors": 3}, {"kinds": []}, {"kinds": {"items": {"file": "gone"}}})
        ),
    ]
    builds = [("sample/data", language) for language in LANGUAGES]
    for number, files in enumerate(edits):
        write(shutil.copytree(folder / "sample/data", folder / f"edited{number}"), files)
        builds.append((f"edited{number}", "pt"))
    for build, language in builds:
        ids = ["shortsword", "gladius", "nope", "constructor"]
        try:
            answer = loaded(load(folder / build, language=language), ids, project)
        except BundleError:
            answer = "BundleError"
        yield {"case": "load", "build": build, "language": language, "ids": ids}, answer


def loaded(content, ids, project):
    entries = {
        kind: {key: with_defaults(entry, project.kind(kind).shape) for key, entry in content[kind].items()}
        for kind in KINDS
    }
    for key, skill in content["skills"].items():
        if "type" not in skill and skill.keys() & {"effects", "cost"}:
            entries["skills"][key]["type"] = "base"
    return {
        "language": content.language,
        "languages": sorted(content.languages),
        "ids": [content.current_id("items", each) for each in ids],
        "entries": entries,
        "unmet": [len(requirements.unmet({"level": 1}, it.get("requirements"))) for it in content["items"].values()],
    }


def with_defaults(value, shape):
    if isinstance(value, list):
        return [with_defaults(member, shape.child(0)) for member in value]
    if not isinstance(value, dict):
        return value
    defaults = {key: field.default for key, field in shape.fields.items() if field.default is not None}
    return {key: with_defaults(inner, shape.child(key)) for key, inner in (defaults | value).items()}
