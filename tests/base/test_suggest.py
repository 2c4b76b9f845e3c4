"""A name is suggested for any one typo in it, at any position."""

from random import Random

from lootsmith.base.suggest import Speller


def test_a_name_is_suggested_for_any_one_typo():
    rng = Random(1)
    names = ["".join(rng.sample("bcdfghjklmnp", 7)) for _ in range(40)]
    speller = Speller(names)
    for name in names:
        for cut in range(len(name)):
            head, tail = name[:cut], name[cut:]
            slips = [
                head + tail[1:],
                head + "x" + tail,
                head + "x" + tail[1:],
                head + tail[1::-1] + tail[2:],
                name + "x",
            ]
            assert {speller.nearest(slip, surely=True) for slip in slips} == {name}
