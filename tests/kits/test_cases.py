"""Both kits give Python's answer to every generated case."""

import json
from collections import Counter

import pytest

from kit_programs import output


@pytest.mark.parametrize("platform", ["node", "dotnet", "mono"])
def test_the_kit_matches_python(platform, compiled, cases, tmp_path):
    _, command = compiled(platform)
    folder, expected = cases()
    output(tmp_path, *command, folder, "answers.jsonl")
    answers = [json.loads(line, parse_int=float) for line in (tmp_path / "answers.jsonl").read_bytes().splitlines()]
    for (request, wanted), answer in zip(expected, answers, strict=True):
        assert answer == wanted and flags(answer) == flags(wanted), request


def flags(value):
    """Which values are true or false, since Python takes those to equal 1 and 0."""
    if isinstance(value, dict):
        return {key: flags(inner) for key, inner in value.items()}
    return list(map(flags, value)) if isinstance(value, list) else isinstance(value, bool)


def test_the_cases_reach_every_sort_of_result(cases):
    """So that a change to the generator cannot leave the kits matching nothing."""
    rolls, attacks = Counter(), Counter()
    for request, answer in cases()[1]:
        if request["case"] == "roll":
            rolls[answer[0].get("noAnswer")] += 1
        elif request["case"] == "play" and request["steps"]:
            steps = zip(request["steps"], answer[1:], strict=True)
            attacks.update(
                str(result[: 1 if len(result) == 2 else 2]) for step, (result, *_) in steps if step["do"] == "attack"
            )
    refusals = ["down", "target_down", "blocked", "missing", "range", "ammunition", "impossible"]
    results = [[True, True], [True, False], [False, False], *([code] for code in refusals)]
    assert min(attacks[str(result)] for result in results) >= 3
    assert min(rolls[None], rolls[True], rolls[False]) > 100
