"""Says what an effect's own entry does in a game with `[game]`, a sentence for each thing."""

from collections.abc import Iterator

from markupsafe import Markup

from ...analysis.amounts import variables_in, with_values
from ...runtime._core.formulas import AMOUNT
from ...runtime._data.entries import Entry
from ...runtime._game.declarations import path_to
from ...runtime._game.definitions import HEALTH_TYPES, Type, stat_of, type_of
from .context import Context
from .formulas import with_figure
from .modifiers import modifier_phrase
from .text import duration, join
from .words import all_of, any_of, say, say_count

_ACTIONS = {"attacks": "attack", "skills": "use skills", "spells": "cast spells", "items": "use items"}
_DAMAGE = "Its damage is {formula}."
_SIDE_EFFECTS = ("modifiers", "blocks", "removes", "revives")
_STACKING = {
    "refresh": "If it lands again, it takes the new amount and duration.",
    "stack": "If it lands again, both count, and each has its own duration.",
    "strongest": "If it lands again, only the strongest counts.",
}


def effect_sentences(context: Context, effect: Entry, health: str) -> list[Markup]:
    return [*_main(context, effect, health), *side_effects(context, effect), *_rules(context, effect)]


def effect_summary(context: Context, effect: Entry, health: str, amount: float | None) -> Markup:
    """What must be said where an effect is used, with that amount if it is fixed. Plain damage needs no words."""
    kind, pool = type_of(effect), path_to(health)
    is_plain = kind == Type.CUSTOM or (kind in HEALTH_TYPES and stat_of(effect, pool) == pool)
    sentences = [] if is_plain else list(_main(context, effect, health))
    if kind == Type.DAMAGE and "damage" in effect:
        sentences.append(say(_DAMAGE, formula=with_figure(context, effect["damage"], exact=True)))
    if amount is not None and "modifiers" in effect:
        effect = {**effect, "modifiers": [_with_amount(each, amount) for each in effect["modifiers"]]}
    return join([*sentences, *side_effects(context, effect)], " ")


def _with_amount(modifier: Entry, amount: float) -> Entry:
    value = modifier.get("value")
    if not isinstance(value, str) or AMOUNT not in variables_in(value):
        return modifier
    return {**modifier, "value": amount if value == AMOUNT else with_values(value, {AMOUNT: amount})}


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
    elif kind == Type.CUSTOM and ("type" in effect or not any(map(effect.get, _SIDE_EFFECTS))):
        yield say("The game's own code decides what it does.")


def _rules(context: Context, effect: Entry) -> Iterator[Markup]:
    if "every" in effect:
        yield say("While it lasts, it happens again every {time}.", time=duration(effect["every"]))
    for key, pattern in (
        ("damage", _DAMAGE),
        ("roll", "Its roll to hit is {formula}."),
        ("against", "The roll to hit has to reach {formula}."),
    ):
        if key in effect:
            yield say(pattern, formula=with_figure(context, effect[key], exact=True))
    if "stacking" in effect:
        yield say(_STACKING[effect["stacking"]])
    if "maxStacks" in effect:
        yield say_count("At most {count} counts at once.", "At most {count} count at once.", effect["maxStacks"])
