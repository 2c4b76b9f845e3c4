"""The bundles, their manifest, their schemas and the copy of the runtime, as file names and bytes."""

import hashlib
import json
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import msgspec

from ..analysis.translations import translations
from ..host.resources import PACKAGE
from ..project.compilation import Compilation, Compiled
from ..runtime._data.bundles import FORMAT_VERSION, LOCALES, MANIFEST
from ..schema.kinds import Kind
from .overlays import overlay

Files = Iterator[tuple[str, bytes]]

_compact = msgspec.json.Encoder(order="sorted").encode


def data_files(game: Compilation, errors: int) -> Files:
    """The bundles and their manifest. Sorted keys and one entry to a line keep a diff of two builds small."""
    kinds = {}
    for kind, entries in game.entries.items():
        data = _bundle(entries)
        kinds[kind] = {"file": f"{kind}.json", "count": len(entries), "sha256": hashlib.sha256(data).hexdigest()}
        yield f"{kind}.json", data
    languages = {}
    for tag, translation in game.cached(translations).items():
        name, data = f"{LOCALES}/{tag}.json", msgspec.json.format(_compact(overlay(translation)), indent=1) + b"\n"
        languages[tag] = {"file": name, "sha256": hashlib.sha256(data).hexdigest()}
        yield name, data
    currency = game.project.currency
    manifest = {
        "formatVersion": FORMAT_VERSION,
        "errors": errors,
        "kinds": kinds,
        "currency": currency.text if currency else None,
        "variables": dict(sorted(game.project.variables.items())),
        "formerIds": {kind: dict(sorted(ids.items())) for kind, ids in game.former_ids().items()},
    }
    project = game.project
    for_play = {"constants": dict(sorted(project.constants.items())), "hands": project.hands, "game": project.game}
    optional = {**for_play, "languages": languages}
    yield MANIFEST, _pretty(manifest | {key: value for key, value in optional.items() if value})


def _bundle(entries: dict[str, Compiled]) -> bytes:
    data = BytesIO()  # Joining rows would hold the whole bundle three times, just when memory is at its peak.
    for number, (entry_id, entry) in enumerate(entries.items()):
        data.write(b"%b\n%b:%b" % (b"," if number else b"{", _compact(entry_id), _compact(entry.value)))
    data.write(b"\n}\n" if entries else b"{}\n")
    return data.getvalue()


def bundle_schema(kind: Kind) -> dict[str, Any]:
    """The JSON Schema of a kind's whole bundle. It refers to no other file."""
    entry = {keyword: value for keyword, value in kind.schema.items() if keyword not in ("$schema", "$defs")}
    return {
        "$schema": kind.schema["$schema"],
        "title": kind.name,
        "description": f"The {kind.name} bundle: each flattened entry, by id.",
        "type": "object",
        "additionalProperties": entry | {"required": ["id", *entry.get("required", ())]},
        "$defs": kind.schema["$defs"],
    }


def schema_files(game: Compilation) -> Files:
    for kind in game.entries:
        yield f"{kind}.schema.json", _pretty(bundle_schema(game.project.kind(kind)))


def runtime_files() -> Files:
    runtime = PACKAGE / "runtime"
    for path in sorted(runtime.rglob("*.py")):
        yield path.relative_to(runtime).as_posix(), path.read_text(encoding="utf-8").encode()
    yield "py.typed", b""


def _pretty(value: Any) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode()
