"""`$calc`: its arithmetic, how it is inherited, and what is said when it has no result."""

import random

import pytest

from lootsmith.link.calc.formula import evaluate, parse_formula
from lootsmith.runtime import dice
from support import clean, compiled, run, write

CONSTANTS = {"lootsmith.toml": "tables = true\n[constants]\nMARKUP = 1.5"}


def item(formula):
    fields = "name: A, tier: 4, zero: 0, max-hp: 1, size: {weight: 0.1}, steps: [2, 3]"
    return {**CONSTANTS, "items.yaml": f'a: {{{fields},\n  worth: {{$calc: "{formula}"}}}}'}


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("round(tier * 12 * MARKUP)", 72),
        ("size.weight * 3", 0.3),
        ("steps.1 / steps.0", 1.5),
        ("-2 ** 2", -4),
        ("2 ** 3 ** 2", 512),
        ("2 ** -1", 0.5),
        ("tier ** 0.5", 2),
        ("round(2.5) + round(-2.5)", 1),
        ("max(1, min(tier, 3)) + abs(-1) + floor(1.9) + ceil(0.1)", 6),
        ("1 / 3 * 3", 1),
    ],
)
def test_arithmetic(tmp_path, formula, result):
    worth = clean(tmp_path, item(formula))["items"]["a"]["worth"]
    assert (worth, type(worth)) == (result, type(result))


def test_a_formula_means_what_it_does_in_play():
    rng = random.Random(1)

    def formula(depth):
        if not depth:
            return rng.choice(["1", "2", "7", "0.5", "12"])
        form = rng.choice(["{} + {}", "{} - {}", "{} * {}", "({}) / 4 + {}", "min({}, {})", "round({}) * ({})"])
        return form.format(formula(depth - 1), formula(rng.randrange(depth)))

    for text in (formula(3) for _ in range(200)):
        assert evaluate(parse_formula(text).root, {}) == pytest.approx(dice.parse(text, True).bounds[0]), text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("items.yaml", 'a: {name: A, tier: 4, cost: {$calc: "max(tier, 2) * MARKUP"}}'),
        ("items.json", '{"a": {"name": "A", "tier": 4, "cost": {"$calc": "max(tier, 2) * MARKUP"}}}'),
        ("items.ini", "[a]\nname = A\ntier = 4\ncost.$calc = max(tier, 2) * MARKUP"),
        (
            "Items.xml",
            '<Items><Item id="a" name="A" tier="4"><Cost op="calc">max(tier, 2) * MARKUP</Cost></Item></Items>',
        ),
        ("items.csv", 'id,name,tier,cost.$calc\na,A,4,"max(tier, 2) * MARKUP"\n'),
        ("items.csv", "id;name;tier;cost.$calc\na;A;4;max(tier, 2) * MARKUP\n"),
    ],
)
def test_every_format(tmp_path, name, text):
    bundles, findings = compiled(tmp_path, {**CONSTANTS, name: text})
    assert (bundles["items"]["a"]["cost"], findings) == (6, [])


def test_children_inherit_the_formula_and_a_mod_applies_to_its_result(tmp_path):
    text = """
"@gear": {cost: {$calc: tier * 10}, resale: {$calc: cost / 2}}
"@fine": {cost: {$mod: "+50%"}}
plain: {proto: "@gear", name: A, tier: 1}
better: {proto: plain, name: B, tier: 2, cost: {$mod: 4}}
best: {proto: ["@fine", better], name: C, tier: 3}
fixed: {proto: best, name: D, cost: 8}
"""
    items = clean(tmp_path, {"items.yaml": text})["items"]
    prices = {key: (each["cost"], each["resale"]) for key, each in items.items()}
    assert prices == {"plain": (10, 5), "better": (24, 12), "best": (51, 25.5), "fixed": (8, 4)}


def test_in_lists_and_families(tmp_path):
    text = """
"@iron": {density: -2}
"@blade": {tier: 3, hits: [{low: 1}, {low: 2}]}
"{metal}-sword":
  variants: {metal: ["@iron"]}
  proto: "@blade"
  name: Sword
  hits: {$each: {high: {$calc: "tier * {metal.density} ** 2"}}}
"""
    assert [each["high"] for each in clean(tmp_path, {"items.yaml": text})["items"]["iron-sword"]["hits"]] == [12, 12]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("worth + 1", "In 'a', this formula needs its own result (worth -> worth)"),
        ("teir", "In 'a', this formula names 'teir', which is not a field. Did you mean 'tier'?"),
        ("MARKPU", "Did you mean 'MARKUP'?"),
        ("max-hp", "cannot name 'max-hp'"),
        ("LVL", "LVL is a variable"),
        ("name * 2", "In 'a', this formula needs a number"),
        ("1 / zero", "In 'a', this formula divides by zero"),
        ("zero ** -1", "divides by zero"),
        ("9 ** 9 ** 9 ** 9", "In 'a', this formula gives a number that is too large"),
        ("10 ** 16", "too large"),
        ("(0 - tier) ** 0.5", "raises a negative number"),
        ("2d6", "no dice"),
        ("tier ^ 2", "written with **"),
        ("tier *", "the formula ends here"),
        ("=tier * 2", "is not a formula"),
        ("sqrt(tier)", "is not a formula"),
    ],
)
def test_a_formula_with_no_result_gets_one_finding(tmp_path, formula, words):
    bundles, (finding,) = compiled(tmp_path, item(formula))
    assert (finding.code, finding.line, finding.id) == ("invalid-calc", 2, "a")
    assert words in f"{finding.message} {finding.hint}"
    assert "worth" not in bundles["items"]["a"]


def test_a_result_that_the_field_cannot_have_blames_the_formula(tmp_path):
    text = '"@gear": {cost: {$calc: tier - 5}}\na: {proto: "@gear", name: A, tier: 1}\nb: {proto: a, name: B, tier: 9}'
    _, (finding,) = compiled(tmp_path, {"items.yaml": text})
    assert (finding.code, finding.line, finding.id) == ("invalid-calc", 1, "a")


def test_entries_that_fail_alike_share_a_finding(tmp_path):
    children = "".join(f'e{n}: {{proto: "@gear", name: E{n}}}\n' for n in range(30))
    _, (finding,) = compiled(tmp_path, {"items.yaml": '"@gear": {cost: {$calc: tier * 2}}\n' + children})
    assert finding.line == 1
    assert "29 other entries" in finding.hint


def test_a_long_chain_of_formulas(tmp_path):
    chain = "".join(f"  f{n}: {{$calc: f{n + 1} + 1}}\n" for n in range(2000))
    assert clean(tmp_path, {"items.yaml": f"a:\n  name: A\n  f2000: 0\n{chain}"})["items"]["a"]["f0"] == 2000


def test_show_gives_the_working_with_a_mods_constant(tmp_path):
    text = '"@gear": {cost: {$calc: tier * MARKUP}}\na: {proto: "@gear", name: A, tier: 4, cost: {$mod: "+50%"}}'
    base = write(tmp_path / "base", {**CONSTANTS, "items.yaml": text})
    mod = write(tmp_path / "mod", {"lootsmith.toml": "[constants]\nMARKUP = 3", "items.yaml": "a: {tier: 5}"})
    shown = run("show", "items/a", base, mod).stdout
    assert "tier * MARKUP = 5 * 3 = 15" in shown
    assert "$mod +50% = 23" in shown
    assert "tier * MARKUP" in run("show", "items/@gear", base).stdout


def test_show_lists_a_formula_that_a_later_mod_overrode(tmp_path):
    texts = ["a: {name: A, cost: 1}", "a: {cost: {$calc: 2 * 3}}", "a: {cost: 9}"]
    layers = [write(tmp_path / str(n), {"items.yaml": text}) for n, text in enumerate(texts)]
    assert "cost: $calc 2 * 3" in run("show", "items/a", *layers).stdout
