"""Random play, compared with a slow and obvious model of the stat rules."""

from fractions import Fraction
from math import prod

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from game_content import content_with, modifier
from lootsmith.runtime import Game

SKILLS = {
    "flex": {"type": "effect", "duration": 2, "cost": {"mana": 3}, "targetEffects": [modifier("str", "inc_p", 30)]}
}
CONTENT = content_with(skills=SKILLS, items={"belt": {"slot": "waist", "attributes": {"str": 3, "crit": 50}}})
DEFAULTS = {"str": 10, "agi": 5, "crit": 0, "maxhp": 100, "maxmana": 10}
EQUIPMENT = {"belt": {"str": 3, "crit": 50}, "helm": {"maxhp": 20}}
OPERATIONS = [("inc", 7), ("dec", 4), ("inc_p", 50), ("dec_p", 20), ("mul", 1.1), ("div", 3), ("set", 6), ("set", 80)]
TICK = Fraction(1, 2)  # Every time in this test is a whole number of these.


class Model:
    def __init__(self):
        self.now, self.level, self.base = 0, 1, dict(DEFAULTS)
        self.pools = {"hp": Fraction(100), "mana": Fraction(10)}
        self.worn, self.gains = set(), []
        self.modifiers = []  # (attribute, operation, value, end or source)
        self.bonuses = {"might": [], "rage": [], "blessing": []}  # (amount, end)

    def stat(self, name):
        if name in self.pools:
            return self.pools[name]
        if name == "dodge":
            return self.stat("agi") / 2

        def values(operation):
            return [Fraction(str(value)) for each, how, value, _ in self.modifiers if (each, how) == (name, operation)]

        value = self.base[name] + sum(EQUIPMENT[item].get(name, 0) for item in self.worn)
        if name == "str":
            amounts = {key: [amount for amount, _ in each] for key, each in self.bonuses.items()}
            value += sum(amounts["might"] + amounts["rage"]) + max(amounts["blessing"], default=0)
        value += sum(values("inc")) - sum(values("dec"))
        value *= (1 + Fraction(sum(values("inc_p")) - sum(values("dec_p")), 100)) * prod(values("mul"))
        value = [value / prod(values("div")), *values("set")][-1]
        return min(max(value, 0), 75) if name == "crit" else value

    def clamp(self):
        for name in self.pools:
            self.pools[name] = max(0, min(self.pools[name], self.stat(f"max{name}")))

    def advance(self):
        self.now += TICK
        self.pools["mana"] += TICK / 2 if self.pools["hp"] else 0
        self.clamp()
        self.modifiers = [each for each in self.modifiers if each[3] != self.now]
        self.bonuses = {key: [one for one in each if one[1] != self.now] for key, each in self.bonuses.items()}
        self.clamp()


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.model, self.game = Model(), Game(CONTENT, seed=1)
        self.hero = self.game.spawn("hero")
        self.hero.learn("skills", "flex")
        for item in EQUIPMENT:
            self.hero.give(item)

    @rule(
        name=st.sampled_from(list(DEFAULTS)), change=st.sampled_from(OPERATIONS), until=st.sampled_from([1, 3, "aura"])
    )
    def modify(self, name, change, until):
        if until == "aura":
            self.hero.apply([modifier(name, *change)], source="aura")
        else:
            self.hero.apply([modifier(name, *change, duration=until)])
        self.model.modifiers.append((name, *change, until if until == "aura" else self.model.now + until))

    @rule()
    def leave_the_aura(self):
        self.hero.remove("aura")
        self.model.modifiers = [each for each in self.model.modifiers if each[3] != "aura"]

    @precondition(lambda self: not self.hero.is_down)
    @rule(effect=st.sampled_from(["might", "rage", "blessing"]), amount=st.integers(1, 5), seconds=st.integers(1, 4))
    def bonus(self, effect, amount, seconds):
        self.hero.apply([{"id": effect, "value": amount, "duration": seconds}])
        kept = {"might": 3, "rage": 1, "blessing": 99}[effect]
        self.model.bonuses[effect] = [*self.model.bonuses[effect], (amount, self.model.now + seconds)][-kept:]

    @rule()
    def use_a_skill(self):
        can = self.model.pools["hp"] > 0 and self.model.pools["mana"] >= 3
        assert bool(self.hero.use_skill("flex")) == can
        if can:
            self.model.pools["mana"] -= 3
            self.model.modifiers.append(("str", "inc_p", 30, self.model.now + 2))

    @rule(effect=st.sampled_from(["blast", "mend", "life"]), amount=st.sampled_from([5, 45]))
    def hurt_or_heal(self, effect, amount):
        self.hero.apply([{"id": effect, "value": amount}])
        if self.model.pools["hp"] or effect == "life":
            self.model.pools["hp"] += -amount if effect == "blast" else amount

    @rule(item=st.sampled_from(list(EQUIPMENT)))
    def change_clothes(self, item):
        if (self.hero.unequip if item in self.model.worn else self.hero.equip)(item):
            self.model.worn ^= {item}

    @rule(steps=st.integers(1, 3))
    def level_up(self, steps):
        model = self.model
        for _ in range(steps):
            assert self.hero.level_up() == (model.level < 5)
            if model.level < 5:
                model.level += 1
                gain = ("str", min(5, 12 - model.base["str"])) if model.level == 5 else ("maxhp", 2 * model.level)
                model.gains.append(gain)
                model.base[gain[0]] += gain[1]

    @precondition(lambda self: self.model.gains)
    @rule()
    def level_down(self):
        self.hero.level_down()
        name, gain = self.model.gains.pop()
        self.model.base[name] -= gain
        self.model.level -= 1

    @rule(amount=st.integers(-2, 3))
    def train(self, amount):
        self.hero.apply([{"id": "rage", "value": amount}])
        self.model.base["str"] += amount if self.model.pools["hp"] else 0

    @rule(steps=st.integers(1, 5))
    def wait(self, steps):
        self.game.advance(float(steps * TICK))
        for _ in range(steps):
            self.model.advance()

    @rule()
    def save_and_restore(self):
        self.game = Game.restore(CONTENT, self.game.save())
        self.hero = self.game.creatures[self.hero.id]

    @invariant()
    def stats_agree(self):
        self.model.clamp()
        names = (*DEFAULTS, "dodge", "hp", "mana")
        expected = {name: float(self.model.stat(name)) for name in names}
        assert {name: self.hero.stat(name) for name in names} == pytest.approx(expected, abs=1e-6)

    def teardown(self):
        """Once all that is temporary has ended, a stat is exact."""
        self.leave_the_aura()
        self.wait(10)
        assert [self.hero.stat(name) for name in DEFAULTS] == [self.model.stat(name) for name in DEFAULTS]


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=100, stateful_step_count=40, derandomize=True, deadline=None, database=None)
