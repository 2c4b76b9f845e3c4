"""A quick, seeded run of the fuzzing property."""

import random

import pytest

from fuzzing import mutated, samples, survives


@pytest.mark.parametrize("suffix", ["xml", "yaml", "json", "ini", "toml", "dice"])
def test_mutated_input_gives_a_result_or_a_finding(tmp_path, suffix):
    rng, seeds = random.Random(suffix), samples(suffix)
    for _ in range(300):
        name, data = rng.choice(seeds)
        survives(name, mutated(data, rng), tmp_path)
