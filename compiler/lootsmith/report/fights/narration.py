"""One fight, blow by blow, told from the game's own events."""

from collections import Counter
from typing import NamedTuple

from ...analysis.fights.actions import ATTACK, WAIT
from ...analysis.fights.fight import LOSS, STALEMATE, WIN, Fight, Turn
from ...analysis.fights.scenario import AGAINST, PARTY
from ...runtime._data.entries import title
from ...runtime._game.definitions import UNARMED, definition_of, stat_of
from ...runtime.effects import Outcome
from ...runtime.events import Event
from ...runtime.game import Creature
from ...runtime.skills import Result, Skill
from ..markup import Text
from .words import CUT_SHORT, Words, number

_ENDINGS = {WIN: "The party wins.", LOSS: "The party loses.", STALEMATE: "It is a stalemate."}


class Line(NamedTuple):
    seconds: float
    text: str


def narrate(fight: Fight) -> list[Line]:
    """Play a fight that has not begun."""
    return _Narrator(fight).play()


def render_lines(lines: list[Line]) -> str:
    """The time is given where it changes."""
    times = [f"{line.seconds:.3f} s" for line in lines]
    shown = [time if time != earlier else "" for earlier, time in zip(["", *times], times, strict=False)]
    return "\n".join(f"{time:>{len(times[-1])}}  {line.text}" for time, line in zip(shown, lines, strict=True))


class _Narrator:
    def __init__(self, fight: Fight) -> None:
        self._fight, self._game = fight, fight.game
        self._markup = Text()
        self._words = Words(fight.game.content, self._markup)
        self._lines: list[Line] = []
        self._held: list[str] = []  # What an action caused. It is told after the action, whose result comes last.
        self._names = self._numbered_names()
        self._idle: dict[Creature, str] = {}  # Why each did nothing at its last turn.

    def play(self) -> list[Line]:
        fight, on = self._fight, self._game.on
        fight.on_turn = self._turn
        on(Event.DAMAGE, lambda *facts: self._change("loses", *facts))
        on(Event.HEALING, lambda *facts: self._change("gains", *facts))
        on(Event.EFFECT_STARTED, lambda outcome: self._effect("has", outcome))
        on(Event.EFFECT_ENDED, lambda outcome: self._effect("no longer has", outcome))
        on(Event.EFFECT_MODIFIERS, self._modifiers)
        on(Event.BUFF_ENDED, lambda skill, target: self._say(target, f"no longer has {self._skill(skill)}"))
        on(Event.AFTER_CAST, lambda skill, _: self._say(skill.owner, f"finishes {self._skill(skill)}"))
        on(Event.CAST_CANCELLED, lambda skill, _: self._say(skill.owner, f"cannot finish {self._skill(skill)}"))
        on(Event.AFTER_LOGIC, self._after_skill)
        on(Event.DOWN, lambda creature: self._say(creature, "is down"))
        on(Event.REVIVED, lambda creature: self._say(creature, "is up again"))
        for label, side in (("Party", PARTY), ("Against", AGAINST)):
            everyone = (f"{self._names[each.creature]} ({number(each.health)})" for each in fight.sides[side].all)
            self._add(f"{label}, with health: {', '.join(everyone) or 'nobody'}")
        fight.play()
        for text in (*self._held, CUT_SHORT if fight.is_cut_short else _ENDINGS[fight.outcome]):
            self._add(text)
        return self._lines

    def _numbered_names(self) -> dict[Creature, str]:
        names = {creature: self._markup.name(each.role.name) for creature, each in self._fight.fighters.items()}
        totals, seen = Counter(names.values()), Counter[str]()
        for creature, name in names.items():
            seen[name] += 1
            names[creature] = f"{name} #{seen[name]}" if totals[name] > 1 else name
        return names

    def _add(self, text: str) -> None:
        self._lines.append(Line(self._game.time, text))

    def _say(self, creature: Creature, text: str) -> None:
        sentence = f"{self._names[creature]} {text}."
        if self._fight.is_acting:
            self._held.append(f"  {sentence}")
        else:
            self._add(sentence)

    def _turn(self, turn: Turn) -> None:
        """A run of turns that are lost for one reason is told once."""
        creature, result = turn.fighter.creature, turn.result
        if turn.step is None or turn.step.action.verb == WAIT:
            reason = self._markup.name(result.reason) or "No step of its policy applies."
            text = "waits." if turn.step else f"does nothing. {reason}"
            if self._idle.get(creature) != text:
                self._add(f"{self._names[creature]} {text}")
            self._idle[creature] = text
        else:
            self._idle.pop(creature, None)
            self._add(f"{self._names[creature]} {self._action(turn)}.")
            self._held[:0] = [self._save(outcome) for outcome in result.outcomes if outcome.saved]
        for text in self._held:
            self._add(text)
        self._held.clear()

    def _action(self, turn: Turn) -> str:
        assert turn.step
        action, result, target = turn.step.action, turn.result, self._names[turn.targets[0].creature]
        if action.verb == ATTACK:
            roll = f" with {self._markup.name(str(result.roll))}" if result.roll else ""
            return f"attacks {target}{roll}, and {'hits' if result.hit else 'misses'}{' critically' * result.critical}"
        verb = "begins" if result.pending else "casts" if action.verb == "cast" else "uses"
        is_idle = not (self._held or result.pending or result.outcomes) and action.verb != "skill"
        aim = "" if turn.targets[0] is turn.fighter else f" on {target}"
        return f"{verb} {self._words.source(action)}{aim}{', to no effect' * is_idle}"

    def _change(self, verb: str, cause: Outcome | Skill, target: Creature, amount: float, left: float) -> None:
        if isinstance(cause, Skill):
            path, source = cause.entry["affectedProperty"], self._skill(cause)
        else:
            path = stat_of(definition_of(cause.effect, self._game.content), self._game._declared.health.path)
            source = "a blow" if cause.id == UNARMED else self._words.name(cause.id, "effects")
        self._say(target, f"{verb} {number(amount, 2)} {self._stat(path)} from {source}, and has {number(left, 2)}")

    def _effect(self, verb: str, outcome: Outcome) -> None:
        self._say(outcome.target, f"{verb} {self._words.name(outcome.id, 'effects')}")

    def _modifiers(self, skill: Skill, target: Creature) -> None:
        paths = dict.fromkeys(each["propertyKey"] for each in skill.entry.get("targetEffects", ()))
        values = (f"{self._stat(path)} {self._value(target, path)}" for path in paths)
        self._say(target, f"now has {', '.join(values) or 'no change'}, from {self._skill(skill)}")

    def _stat(self, path: str) -> str:
        return self._words.name(path.rpartition("/")[2], "attributes")

    def _value(self, creature: Creature, path: str) -> str:
        value = creature._sheet.value(path)
        return number(value, 2) if isinstance(value, int | float) else self._markup.name(str(value))

    def _after_skill(self, skill: Skill, target: Creature, result: Result) -> None:
        if result.dodged:
            self._say(target, f"dodges {self._skill(skill)}")
        elif result.critical:
            self._say(skill.owner, f"has hit critically with {self._skill(skill)}")

    def _save(self, outcome: Outcome) -> str:
        effect = self._words.name(outcome.id, "effects")
        return f"  {self._names[outcome.target]} saves against {'' if outcome.negated else 'half of '}{effect}."

    def _skill(self, skill: Skill) -> str:
        return self._markup.name(title(skill.entry))
