"""Generated levels in the bundle, and the checks that need the whole game. The rest are in cases/play-*."""

import pytest

from lootsmith.pipeline import compile_content
from lootsmith.runtime import progression
from support import clean, write


def test_generated_levels_are_written_out_but_not_inherited(tmp_path):
    text = """
monk:
  autoFillRanges: true
  levels:
    - {level: 4, requiredExperience: 900}
    - {level: 1, requiredExperience: 3, modifiers: [{propertyKey: hp, operation: inc, value: 1}]}
abbot: {proto: monk, autoFillExperienceMultiplier: 10}
"""
    paths = clean(tmp_path, {"classPaths.yaml": text})["classPaths"]
    for name, thresholds in [("monk", [3, 5, 8, 900]), ("abbot", [3, 30, 300, 900])]:
        assert [level["requiredExperience"] for level in paths[name]["levels"]] == thresholds
    path = progression.create(paths["monk"], {"hp": 0})
    path.add_experience(8)
    assert (path.level, path.owner["hp"]) == (3, 2)


@pytest.mark.parametrize(
    ("treasures", "lines"),
    [
        ("a: {always: [{treasure: b}]}\nb: {always: [{treasure: c}]}\nc: {always: [{treasure: b}]}", [2]),
        ("a: {rolls: 1d5, entries: [{treasure: a}, {item: gem}]}", [1]),
        ("a: {rolls: 500, entries: [{treasure: b}]}\nb: {rolls: 500, entries: [gem]}", [1]),
        ("a: {always: [{treasure: a, percent: 40, quantity: LVL}]}", [1]),
        ("a: {entries: [{item: gem, weight: 99}, {treasure: b, quantity: 200000}]}\nb: {entries: [gem]}", [1]),
        ("a: {rolls: 1d20-10, entries: [{treasure: a}]}", [1]),
        ("a: {rolls: 20000, always: [gem]}", []),
        ("a: {rolls: 1d2, entries: [{treasure: a}, {item: gem}]}", []),
    ],
)
def test_endless_treasures(treasures, lines, tmp_path):
    game = compile_content([write(tmp_path, {"treasures.yaml": treasures, "items.yaml": "gem: {name: Gem}"})])
    assert [finding.line for finding in game.findings if finding.code == "endless-treasure"] == lines
