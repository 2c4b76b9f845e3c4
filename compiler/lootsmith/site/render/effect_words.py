"""Says what an effect's own entry does in a game with `[game]`, a sentence for each thing."""

from collections.abc import Iterator

from markupsafe import Markup

from ...runtime._data.entries import Entry
from ...runtime._game.declarations import path_to
from ...runtime._game.definitions import HEALTH_TYPES, Type, stat_of, type_of
from .context import Context
from .formulas import worked_out
from .modifiers import modifier_phrase
from .text import duration, join
from .words import all_of, any_of, say, say_count

_ACTIONS = {"attacks": "attack", "skills": "use skills", "spells": "cast spells", "items": "use items"}
_STACKING = {
    "refresh": "If it lands again, it takes the new amount and duration.",
    "stack": "If it lands again, both count, and each has its own duration.",
    "strongest": "If it lands again, only the strongest counts.",
}


def effect_sentences(context: Context, effect: Entry, health: str) -> list[Markup]:
    return [*_main(context, effect, health), *side_effects(context, effect), *_rules(context, effect)]


def effect_summary(context: Context, effect: Entry, health: str) -> Markup:
    """What must be said where an effect is used. Plain damage and healing need no words."""
    kind, pool = type_of(effect), path_to(health)
    is_plain = kind == Type.CUSTOM or (kind in HEALTH_TYPES and stat_of(effect, pool) == pool)
    return join([*(() if is_plain else _main(context, effect, health)), *side_effects(context, effect)], " ")


def side_effects(context: Context, effect: Entry) -> Iterator[Markup]:
    for modifier in effect.get("modifiers", ()):
        yield say("{change}.", change=modifier_phrase(context, modifier, exact=True))
    if blocks := effect.get("blocks"):
        yield say("The target cannot {actions}.", actions=any_of(say(_ACTIONS[each]) for each in blocks))
    if effect.get("endsOnDamage"):
        yield say("Losing health ends it.")
    if removes := effect.get("removes"):
        yield say("Ends {effects}.", effects=all_of(context.links.mention("effects", each) for each in removes))
    if effect.get("revives"):
        yield say("Raises a target that is down.")


def _main(context: Context, effect: Entry, health: str) -> Iterator[Markup]:
    kind = type_of(effect)
    if kind in HEALTH_TYPES:
        pattern = "Lowers {stat} by its amount." if kind == Type.DAMAGE else "Restores {stat} by its amount."
        yield say(pattern, stat=context.links.stat(stat_of(effect, path_to(health))))
    elif kind == Type.BONUS and stat_of(effect):
        yield say("Adds its amount to {stat}.", stat=context.links.stat(stat_of(effect)))
    elif kind == Type.CUSTOM:
        yield say("The game's own code decides what it does.")


def _rules(context: Context, effect: Entry) -> Iterator[Markup]:
    if "every" in effect:
        yield say("While it lasts, it happens again every {time}.", time=duration(effect["every"]))
    for key, pattern in (
        ("damage", "Its damage is {formula}."),
        ("roll", "Its roll to hit is {formula}."),
        ("against", "The roll to hit has to reach {formula}."),
    ):
        if key in effect:
            yield say(pattern, formula=worked_out(context, effect[key], exact=True))
    if "stacking" in effect:
        yield say(_STACKING[effect["stacking"]])
    if "maxStacks" in effect:
        yield say_count("At most {count} counts at once.", "At most {count} count at once.", effect["maxStacks"])
