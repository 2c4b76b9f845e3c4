"""Adopts a folder, and reads what comes of it."""

import json
import tomllib
from typing import NamedTuple

from lootsmith.pipeline import compile_content
from lootsmith.project.compilation import Compilation
from support import run, write


class Adopted(NamedTuple):
    output: str
    text: str
    game: Compilation

    @property
    def settings(self):
        return tomllib.loads(self.text)

    @property
    def bundles(self):
        return {kind: {key: each.value for key, each in row.items()} for kind, row in self.game.entries.items()}

    @property
    def ids(self):
        return {kind: list(row) for kind, row in self.game.entries.items()}

    @property
    def links(self):
        """Each as "kind/id kind/id"."""
        pairs = ((entry, self.game.target(each)) for entry in self.game.finished() for each in entry.references)
        return sorted({f"{entry.kind}/{entry.id} {target.kind}/{target.id}" for entry, target in pairs})

    @property
    def findings(self):
        return [(each.severity, each.code, each.message) for each in self.game.findings]


def adopted(folder, config=None):
    result = run("adopt", folder, *(["-o", config] if config else []))
    assert result.exit_code == 0, result.output
    text = (config or folder / "lootsmith.toml").read_text(encoding="utf-8")
    return Adopted(result.stdout, text, compile_content([folder], config))


def made_up(folder, files):
    """Write a game and adopt it. A file that is given as data is written as JSON."""
    texts = {
        name: body if isinstance(body, str | bytes) else json.dumps(body, indent=1) for name, body in files.items()
    }
    return adopted(write(folder / "data", texts))
