"""Dice notation, chance, and agreement between rolls and their exact odds."""

import json
import math
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lootsmith.analysis import odds
from lootsmith.runtime import chance, dice
from support import run

TABLE = [
    ("3d6", [4, 5, 3], 12, None),
    ("2d4+2", [4, 1], 7, None),
    ("2d-H", [2, 5], 5, [5]),
    ("2d-L", [2, 5], 2, [2]),
    ("5d6l2", [4, 5, 3, 2, 1], 3, [2, 1]),
    ("5d6h2", [3, 2, 4, 4, 1], 8, [4, 4]),
    ("5d6d2", [4, 5, 2, 3, 1], 12, [4, 5, 3]),
    ("5d6k3", [1, 3, 4, 5, 5], 14, [4, 5, 5]),
    ("3d10r3", [7, 8, 4], 19, None),
    ("3d10r3", [7, 2, 8, 1, 3], 18, [7, 8, 3]),
    ("5d6e", [1, 3, 6, 2, 4, 3], 19, None),
    ("5d6s5", [1, 4, 5, 6, 3], 2, None),
    ("6d6es5", [2, 3, 5, 6, 6, 4, 3, 5], 4, None),
    ("3d10o", [7, 10, 3, 6], 13, [13]),
    ("4d6g1", [1, 1, 1, 5], 3, None),
    ("[1d12 2d8 3d6]k2", [7, 3, 1, 3, 5, 1], 12, [7, 5]),
    ("[3d6 2d8]h2", [3, 1, 5, 5, 7], 12, [5, 7]),
    ("d", [6], 6, None),
    ("D%", [100], 100, None),
    ("1d1027", [1027], 1027, None),
    (" 4 D 6 KH 3 ", [1, 2, 3, 4], 9, None),
    ("4d6dh1 + 2d20kl1 + 2d4dl1 + d6!", [1, 2, 3, 4, 9, 8, 1, 4, 6, 1], 25, None),
    ("-(1d6 + 2) * 3 / 2 - -1", [1], -3, None),
    ("1d20-LVL", [10], 7, None),
    ("1.5 * LVL", [], 4.5, None),
]


@pytest.mark.parametrize(("text", "faces", "total", "kept"), TABLE)
def test_table(text, faces, total, kept, scripted):
    rng = scripted(*faces)
    roll = dice.roll(text, rng=rng, variables={"LVL": 3})
    assert (roll.total, rng.faces) == (total, [])
    assert kept is None or roll.kept == kept


@pytest.mark.parametrize(
    ("faces", "expected"),
    [((1, 1, 1, 5), (1, True, True)), ((1, 1, 6, 5), (2, True, False)), ((2, 2, 2, 2), (0, False, False))],
)
def test_glitch_is_a_flag_beside_successes(faces, expected, scripted):
    roll = dice.roll("4d6s5g1", scripted(*faces))
    assert (roll.total, roll.glitch, roll.critical_glitch) == expected


def test_breakdown_and_damage_types(scripted):
    roll = dice.roll("3d6k2[fire] - 1d4[Cold] + 3", scripted(1, 4, 5, 2))
    assert str(roll) == "3d6k2[fire] (~1~, 4, 5) - 1d4[Cold] (2) + 3 = 10 (9 fire, -2 cold, 3 untyped)"
    assert json.loads(json.dumps(roll.to_json()))["terms"] == [
        {"text": "3d6k2[fire]", "faces": [1, 4, 5], "kept": [False, True, True], "total": 9},
        {"text": "-1d4[Cold]", "faces": [2], "kept": [True], "total": -2},
    ]
    assert (roll.against(["fire"]), roll.against(vulnerabilities=["Fire"]), roll.against(immunities="fire")) == (
        5,
        19,
        1,
    )
    assert dice.roll("(d6[fire] + d6[cold]) / 2", scripted(3, 3)).by_type == {"fire": 1, "cold": 2}


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("", 1, "ends here"),
        ("2d6 +", 6, "ends here"),
        ("2d6 x", 5, "found 'x'"),
        ("2*lvl", 3, "capitals"),
        ("(1d6", 5, "close the bracket"),
        ("1d0", 3, "at least 1 side"),
        ("1d1e", 4, "cannot end"),
        ("[1d6 1d4]r5", 10, "cannot end"),
        ("5000d6 + 5001d6", 10, "10,000 dice"),
        ("9000d2e", 1, "10,000 dice"),
        ("6/(1d2-1)", 2, "zero"),
        ("1+" * 500 + "1", 1001, "1,000 characters"),
        ("(" * 51 + "1" + ")" * 51, 51, "50 levels"),
        ("9" * 400 + "*1.5", 1, "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_point_at_the_column(text, column, words):
    with pytest.raises(dice.DiceError, match=words) as caught:
        dice.parse(text)
    assert caught.value.column == column


def test_the_limits_themselves_roll():
    assert dice.roll("10000d1").total == 10_000
    assert dice.roll("(" * 50 + "1" + ")" * 50).total == 1
    assert dice.roll("1d1000000000r1000000000").total == 1_000_000_000


def test_what_only_rolling_reveals(scripted):
    for text, variables, words in [
        ("LVL", {}, "no value"),
        ("1/LVL", {"LVL": 0}, "zero"),
        ("LVL", {"LVL": "x"}, "number"),
    ]:
        with pytest.raises(dice.DiceError, match=words):
            dice.roll(text, variables=variables)
    with pytest.raises(dice.DiceError, match="explosions"):
        dice.roll("1d6e", scripted(*[6] * 10_001))


def test_traps():
    assert [len(dice.traps(text)) for text in ("4d6-L", "2d6r1", "4d6d1", "2d6r2", "1d20-LVL", "2d20-H")] == [
        1,
        1,
        0,
        0,
        0,
        0,
    ]


PIECES = st.sampled_from([*"dDkhlresgo!%+-*/()[] .,0126", "LVL", "2d6", "[fire]", "-L", "9" * 40, "100", "٣", "ſ"])  # noqa: RUF001


@settings(max_examples=1500)
@given(st.lists(PIECES, max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_gives_a_roll_or_a_dice_error(text):
    try:
        roll = dice.roll(text, Random(1), {"LVL": 2})
    except dice.DiceError as error:
        assert 1 <= error.column <= len(text) + 1
        return
    low, high = dice.parse(text).bounds or (-math.inf, math.inf)
    assert low <= roll.total <= high
    assert sum(term.total for term in roll.terms) + roll.modifier == pytest.approx(roll.total)
    assert sum(roll.by_type.values()) == pytest.approx(roll.total)


@pytest.mark.parametrize(
    ("text", "sides"),
    [("4d4d1dh1", [4] * 4), ("[2d4 1d6]l2s3", [4, 4, 6]), ("3d4g2", [4] * 3), ("(d6-d4)*d3/2", [6, 4, 3])],
)
def test_odds_equal_rolling_every_combination(text, sides, scripted):
    totals = Counter(dice.roll(text, scripted(*faces)).total for faces in product(*(range(1, n + 1) for n in sides)))
    assert odds.distribution(text) == {total: Fraction(ways, math.prod(sides)) for total, ways in totals.items()}


@settings(max_examples=40)
@given(
    st.sampled_from(["2d4", "3d3", "[1d3 1d4]"]),
    st.sampled_from(["", "r2", "e", "o", "k1e", "ek2", "d1r3", "r2e", "er2", "l1o"]),
    st.sampled_from(["", "s3", "g1", "+d2", "/2"]),
)
def test_rolls_agree_with_the_odds(pool, suffix, rest):
    text, rng, rolls = pool + suffix + rest, Random(5), 1500
    seen, chances = Counter(dice.roll(text, rng).total for _ in range(rolls)), odds.distribution(text)
    assert sum(chances.values()) == 1
    assert seen.keys() <= chances.keys()
    for total, share in chances.items():
        assert abs(seen[total] - rolls * share) <= 4.5 * math.sqrt(rolls * share) + 1


@pytest.mark.parametrize("text", ["1000d6", "1d1000000000", "10000d6k1", "2d1000k1", "1d500*1d500"])
def test_large_odds_are_refused(text):
    with pytest.raises(odds.OddsTooLargeError):
        odds.distribution(text)


def test_roll_command():
    roll = partial(run, "roll")

    assert roll("4d6k3", "--seed", "3").stdout == f"{dice.roll('4d6k3', Random(3))}\n"
    assert json.loads(roll("-2*LVL", "--var", "LVL=4", "--json").stdout)["total"] == -8
    assert " 7  16.67% " + "#" * 40 in roll("2d6", "--odds").stdout
    assert "minimum 2, mean 7, maximum 12" in roll("2d6", "--odds").stdout
    assert "cut off after 10" in roll("2d6e", "--odds").stdout
    assert len(roll("1d1027", "--odds").stdout.splitlines()) < 70
    assert json.loads(roll("d2", "--odds", "--json").stdout)["odds"][0] == {"total": 1, "chance": 0.5, "exact": "1/2"}
    failed = roll("2d6 x")
    assert (failed.exit_code, failed.stderr.splitlines()[1:]) == (2, ["  2d6 x", "      ^"])


def test_chance():
    rng = Random(1)
    assert {chance.integer(3, rng=rng) for _ in range(99)} == {0, 1, 2}
    assert {chance.integer(-1, 1, rng=rng) for _ in range(99)} == {-1, 0}
    assert {chance.sign(rng=rng) for _ in range(99)} == {-1, 1}
    assert {chance.key(["a", "b"], rng=rng) for _ in range(99)} == {0, 1}
    assert (chance.key({"a": 1}), chance.value({"a": 1}), chance.value(["b"])) == ("a", 1, "b")
    for empty in (lambda: chance.integer(0), lambda: chance.integer(2, 2), lambda: chance.value({})):
        with pytest.raises(chance.ChanceError):
            empty()


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("min(3, LVL, 9) + MAX(1, 2)", 5),
        ("abs(2 - LVL)", 3),
        ("round(LVL/2) + round(-LVL/2)", 1),
        ("ceil(LVL/2)*10 + floor(LVL/2)", 32),
        ("floor(0.29*100)", 29),
        ("max(LVL/2, 0)", 2),
        ("(LVL/2)d1 + (LVL - 9)d6", 2),
        ("(LVL)d1k3", 3),
        ("target.LVL - LVL", 2),
    ],
)
def test_functions_counts_and_the_target(text, total):
    variables = {"LVL": 5, "target.LVL": 7}
    assert dice.roll(text, variables=variables).total == total
    assert odds.distribution(text, variables) == {total: 1}


@pytest.mark.parametrize(
    "text", ["max(1d4, 1d6 - 1)", "abs(1d6 - 3)", "(1d3)d4", "round(1d6/4)", "min(1d4, 2)*(1d2)d2"]
)
def test_odds_and_bounds_of_functions_agree_with_rolling(text):
    rng, chances = Random(1), odds.distribution(text)
    totals = [dice.roll(text, rng).total for _ in range(4000)]
    assert {total: totals.count(total) / 4000 for total in set(totals)} == pytest.approx(chances, abs=0.03)
    assert dice.parse(text).bounds == (min(chances), max(chances))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("max(1)", "two or more"),
        ("abs(1,5)", "one number"),
        ("sqrt(4)", "not a function"),
        ("target.hp", "in capitals"),
        ("min(1, 2", "to close"),
        ("(20000)d6", "at most 10,000 dice"),
        ("abs(" * 51 + "1" + ")" * 51, "levels deep"),
    ],
)
def test_mistakes_in_functions(text, reason):
    with pytest.raises(dice.DiceError, match=reason):
        dice.parse(text)


def test_a_count_from_a_variable_keeps_to_the_limit():
    with pytest.raises(dice.DiceError, match="at most 10,000 dice"):
        dice.roll("(LVL)d6", variables={"LVL": 10**12})


@pytest.mark.parametrize(
    ("text", "is_trap"),
    [
        ("LVL/2*3", True),
        ("2d6*(1 + STR/100)", True),
        ("LVL*3/2", False),
        ("floor(LVL/2)*3", False),
        ("(LVL/2)d6*2", False),
    ],
)
def test_a_rounded_quotient_that_is_multiplied_is_a_trap(text, is_trap):
    assert (len(dice.traps(text)), dice.traps(text, exact=True)) == (is_trap, [])
