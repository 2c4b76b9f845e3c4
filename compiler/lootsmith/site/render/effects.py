"""Describes the effects of an attack, a use, a spell or a feat in the words that a player reads."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from ...analysis.amounts import depends_on_level, ends_with_constants, summary
from ...analysis.attacks import Attack
from ...analysis.effects import flat_rows
from ...project.compilation import Compiled
from ...runtime._effects.amounts import Ends
from ...runtime._effects.resolve import saving_throw
from ...runtime._game.definitions import ticks
from ...runtime.chance import percent_of
from ...schema.shape import Shape
from .context import Context
from .effect_words import effect_summary
from .formulas import assuming, by_level, with_figure
from .text import DASH, EMPTY, amount, duration, formula, html, join, number, percent, signed, span
from .words import any_of, say, word

Record = Mapping[str, Any]

_RANGES = {
    "self": "On the user",
    "touch": "By touch",
    "short": "Short range",
    "medium": "Medium range",
    "long": "Long range",
    "extralong": "Very long range",
    "polearm": "Polearm range",
    "missile": "Missile range",
    "thrown": "Thrown",
}
_TARGETS = {
    "single": {"any": "One target", "allies": "One ally", "enemies": "One enemy"},
    "some": {"any": "Several targets", "allies": "Several allies", "enemies": "Several enemies"},
    "all": {"any": "All targets", "allies": "All allies", "enemies": "All enemies"},
}
_SAVES = {
    "negate": "Saving throw: {roll} of {needed} or more negates it.",
    "halfdamage": "Saving throw: {roll} of {needed} or more halves the damage.",
}
_AMOUNT_FIELDS = frozenset({"id", "percent", "minValue", "maxValue", "dice"})
_NOTE_FIELDS = _AMOUNT_FIELDS | {
    *("value", "range", "group", "target", "duration", "restriction", "maxLevel", "canBeResisted", "toHit", "uses"),
    "savingThrows",
}
_SAVE_FIELDS = frozenset({"allowed", "saveEffect", "attribute", "value"})


class EffectText(NamedTuple):
    """The parts of what is said about one effect, in the order that the `effect` macro takes them."""

    chance: str
    amount: Markup
    name: Markup
    mean: Markup
    notes: Markup
    save: Markup


def effect_texts(context: Context, effects: Sequence[Record]) -> list[EffectText]:
    """For a use, a spell or a feat, where each effect has its own chance."""
    rows = ((each, ends_with_constants(each, context.project), percent_of(each) / 100) for each in flat_rows(effects))
    return [_text(context, *row, False) for row in rows]


def attack_texts(context: Context, attack: Attack) -> list[EffectText]:
    return [_text(context, effect, ends, chance, True) for effect, ends, chance in attack.effects]


def effect_rows(context: Context, effects: Sequence[Record]) -> Markup:
    """A list item for each."""
    return join([context.cached(_row, each) for each in effect_texts(context, effects)], "")


def attack_rows(context: Context, attack: Attack) -> Markup:
    return join([context.cached(_row, each) for each in attack_texts(context, attack)], "")


def effect_amount(ends: Ends) -> Markup:
    if len(set(ends)) > 1 and any(isinstance(end, str) for end in ends):
        return say("{low} to {high}", low=formula(ends[0]), high=formula(ends[-1]))
    return EMPTY if not ends else formula(ends[0]) if len(set(ends)) == 1 else html(span(*ends))


def _row(context: Context, text: EffectText) -> Markup:
    return context.macro("effect", *text)


def _text(context: Context, effect: Record, ends: Ends, chance: float, is_attack: bool) -> EffectText:
    shown = percent(chance) if is_attack or chance < 1 else ""
    is_reweighted = abs(chance * 100 - effect.get("percent", 100)) > 1e-9
    if _AMOUNT_FIELDS.issuperset(effect) and "id" in effect and "dice" not in effect and not is_reweighted:
        return context.cached(_plain_text, shown, effect["id"], ends)
    rest = {key: value for key, value in effect.items() if key != "percent" or is_reweighted}
    return EffectText(shown, *context.cached_by_value(_parts, rest))


def _plain_text(context: Context, chance: str, effect_id: str, ends: Ends) -> EffectText:
    """The usual row, which is worth making quickly."""
    link, about = context.links.mention("effects", effect_id), _summary(context, effect_id, ends)
    return EffectText(chance, effect_amount(ends), link, context.cached(_mean, ends), about, EMPTY)


def _parts(context: Context, effect: Record) -> tuple[Markup, ...]:
    """The amount, the name, the mean, the notes and the saving throw."""
    ends, shown = ends_with_constants(effect, context.project), set(_NOTE_FIELDS)
    size, name, notes = effect_amount(ends), EMPTY, []
    if "id" in effect:
        name, notes = context.links.mention("effects", effect["id"]), [_summary(context, effect["id"], ends)]
        # A hidden effect has no page, but it ticks all the same.
        own = context.catalog.compilation.find("effects", effect["id"]) if context.project.game is not None else None
        if ends and own and ticks(effect, own.value, is_held="duration" not in effect):
            size = say("{amount} every {time}", amount=size, time=duration(own.value["every"]))
    elif isinstance(effect.get("attribute"), str):
        name = context.links.mention("attributes", effect["attribute"])
        size = html(signed(ends[0])) if len(ends) == 1 and not isinstance(ends[0], str) else size
        shown.add("attribute")
    notes += [*_notes(context, effect), *context.fields.others(effect, _shape(context), shown)]
    save = _saving_throw(context, saving_throw(effect))
    return size, name, context.cached(_mean, ends), join(filter(None, notes), " &middot; "), save


def _shape(context: Context) -> Shape:
    return context.shape("items").child("onAttack").child(0)


def _summary(context: Context, effect_id: str, ends: Ends) -> Markup:
    game, effect = context.project.game, context.catalog.get("effects", effect_id)
    if not (game and effect):
        return EMPTY
    fixed = ends[0] if len(set(ends)) == 1 and not isinstance(ends[0], str) and "modifiers" in effect.value else None
    return context.cached(_summary_at, effect, game["health"], fixed)


def _summary_at(context: Context, effect: Compiled, health: str, fixed: float | None) -> Markup:
    return effect_summary(context, effect.value, health, fixed)


def _mean(context: Context, ends: Ends) -> Markup:
    totals = summary(ends)
    if totals and depends_on_level(ends):
        means = by_level(context, lambda level: number(at.mean) if (at := summary(ends, level)) else DASH.unescape())
        return assuming(means, ends)
    return assuming(number(totals.mean), ends) if totals and totals.low != totals.high else EMPTY


def _notes(context: Context, effect: Record) -> Iterator[Markup]:
    links, reach = context.links, effect.get("range")
    if "percent" in effect:
        yield say("Weight {weight}", weight=amount(effect["percent"]))
    if isinstance(effect.get("value"), str):
        yield links.text(effect["value"])
    if reach:
        yield html(word(_RANGES.get(reach) or reach))
    if effect.get("target") == "weapon":
        yield say("On a weapon")
    elif ("group" in effect or "target" in effect) and reach != "self":
        yield say(_TARGETS[effect.get("target", "single")][effect.get("group", "any")])
    if lasts := effect.get("duration"):
        yield say("Permanent") if isinstance(lasts, str) else say("Lasts {time}", time=duration(lasts))
    if "restriction" in effect:
        yield say("Only against {creatures}", creatures=links.term(effect["restriction"]))
    if "maxLevel" in effect:
        yield say("Counts up to level {level}", level=effect["maxLevel"])
    if effect.get("canBeResisted") is False:
        yield say("Cannot be resisted")
    for key, bonus in effect.get("toHit", {}).items():
        if bonus:
            yield say("{stat} {change}", stat=links.mention("attributes", key), change=signed(bonus))
    if effect.get("uses"):
        yield say("Needs {ammunition}", ammunition=any_of(links.mention("items", each) for each in effect["uses"]))


def _saving_throw(context: Context, save: Record | None) -> Markup:
    if save is None:
        return EMPTY
    roll = say("d20")
    if "attribute" in save:
        roll = say("d20 + {stat}", stat=context.links.mention("attributes", save["attribute"]))
    sentence = say(_SAVES[save.get("saveEffect", "negate")], roll=roll, needed=with_figure(context, save["value"]))
    return join([sentence, *context.fields.others(save, _shape(context).child("savingThrows"), _SAVE_FIELDS)], " ")
