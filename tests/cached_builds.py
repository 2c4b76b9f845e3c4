"""A small game, and ways to compare its builds with and without the cache."""

import os
import shutil

import lootsmith
from support import files_of

GAME = {
    "items/ore.yaml": "ore: {name: Ore, cost: 2}\n",
    "items/bar.yaml": "bar: {name: Bar, crafting: {itemsRequired: [{id: ore, usedUp: true}]}}\n",
    "items/cup.yaml": "cup: {name: Cup, cost: 5, cots: 1}\n",
}


def built(output, content="content", **options):
    result = lootsmith.build(content, os.path.relpath(output), **options)  # Another spelling is another job.
    findings = [finding.to_json() for finding in result.findings]
    return result.report(), findings, result.ok, result.written and files_of(output)


def assert_as_cold(tmp_path, content="content", **options):
    """Build with the cache, over the last such build, and then without it in an empty folder."""
    shutil.rmtree(tmp_path / "cold", ignore_errors=True)
    warm, cold = built(tmp_path / "warm", content, **options), built(tmp_path / "cold", content, cache=False, **options)
    assert warm[:3] == cold[:3]
    assert {name for name, _ in (warm[3] or {}).items() ^ (cold[3] or {}).items()} == set()


def stamps(output):
    found = {name: (output / name).stat() for name in files_of(output) if name != ".lootsmith-lock"}
    return {name: (about.st_ino, about.st_mtime_ns) for name, about in found.items()}
