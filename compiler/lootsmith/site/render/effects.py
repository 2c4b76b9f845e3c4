"""Describes effects, modifiers and conditions in the words that a player reads."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from ...analysis.amounts import ends_with_constants, spread
from ...analysis.attacks import Attack
from ...runtime._effects.amounts import Ends
from ...runtime._effects.resolve import saving_throw
from ...runtime.chance import percent_of
from .context import Context
from .links import REDACTED, Links
from .text import EMPTY, amount, caveat, duration, html, join, label, number, percent, signed, span

_RANGES = {"self": "On the user", "touch": "By touch", "thrown": "Thrown", "extralong": "Very long range"}
_GROUPS = {"any": ("target", "targets"), "allies": ("ally", "allies"), "enemies": ("enemy", "enemies")}
_AMOUNT_FIELDS = frozenset({"id", "percent", "minValue", "maxValue", "dice"})
_OPERATIONS = {
    "inc": "{0} +{1}",
    "dec": "{0} &minus;{1}",
    "mul": "{0} &times;{1}",
    "div": "{0} &divide;{1}",
    "inc_p": "{0} +{1}%",
    "dec_p": "{0} &minus;{1}%",
    "set": "{0} becomes {1}",
    "method": "{0} changes by a special rule",
}
_COMPARISONS = {"eq": "is", "ne": "is not", "lt": "is under", "gt": "is over", "le": "is at most", "ge": "is at least"}

Record = Mapping[str, Any]


def effect_rows(context: Context, effects: Sequence[Record]) -> Markup:
    """A list item for each effect of a use, a spell or a feat, where each has its own chance."""
    rows = ((effect, ends_with_constants(effect, context.project), percent_of(effect) / 100) for effect in effects)
    return join((_row(context, *row, False) for row in rows), "")


def attack_rows(context: Context, attack: Attack) -> Markup:
    return join([_row(context, effect, ends, chance, True) for effect, ends, chance in attack.effects], "")


def effect_amount(ends: Ends) -> str:
    return span(ends[0], ends[-1]) if ends else ""


def _row(context: Context, effect: Record, ends: Ends, chance: float, is_attack: bool) -> Markup:
    shown = percent(chance) if is_attack or chance < 1 else ""
    notes = save = EMPTY
    if not _AMOUNT_FIELDS.issuperset(effect):
        notes, save = context.cached_by_value(
            _notes_and_save, {key: value for key, value in effect.items() if key not in _AMOUNT_FIELDS}
        )
    return context.cached(_rendered_row, shown, effect.get("id"), ends, notes, save)


def _rendered_row(
    context: Context, chance: str, effect_id: str | None, ends: Ends, notes: Markup, save: Markup
) -> Markup:
    return context.macro("effect", chance, *context.cached(_amount, effect_id, ends), notes, save)


def _amount(context: Context, effect_id: str | None, ends: Ends) -> tuple[str, Markup, str]:
    totals = spread(ends)
    mean = number(totals.mean) + caveat(ends) if totals and (totals.low != totals.high or caveat(ends)) else ""
    effect = context.catalog.get("effects", effect_id) if context.project.game is not None else None
    pace = f" every {duration(effect.value['every'])}" if ends and effect and "every" in effect.value else ""
    return effect_amount(ends) + pace, context.links.mention("effects", effect_id), mean


def _notes_and_save(context: Context, effect: Record) -> tuple[Markup, Markup]:
    return join(_notes(context, effect), " &middot; "), _saving_throw(context.links, saving_throw(effect))


def _notes(context: Context, effect: Record) -> Iterator[Markup]:
    links = context.links
    if isinstance(effect.get("value"), str):
        yield links.text(effect["value"])
    if reach := effect.get("range"):
        yield html(_RANGES.get(reach) or f"{label(reach)} range")
    if ("group" in effect or "target" in effect) and reach != "self":
        one, many = _GROUPS[effect.get("group", "any")]
        whom = {"single": f"One {one}", "some": f"Several {many}", "all": f"All {many}", "weapon": "On a weapon"}
        yield html(whom[effect.get("target", "single")])
    if lasts := effect.get("duration"):
        yield html("Permanent" if isinstance(lasts, str) else f"Lasts {duration(lasts)}")
    if "restriction" in effect:
        yield Markup("Only against {}").format(links.text(effect["restriction"]))
    if "maxLevel" in effect:
        yield html(f"Counts up to level {effect['maxLevel']}")
    if effect.get("canBeResisted") is False:
        yield html("Cannot be resisted")
    for key, bonus in effect.get("toHit", {}).items():
        if bonus:
            yield Markup(f"{links.mention('attributes', key)} {signed(bonus)}")
    if effect.get("uses"):
        yield Markup("Needs {}").format(join((links.mention("items", each) for each in effect["uses"]), " or "))
    shape = context.shape("items").child("onAttack").child(0)
    own = [key for key, value in effect.items() if key not in shape.fields and not isinstance(value, dict | list)]
    yield from (join(fact, ": ") for fact in context.fields.facts(effect, shape, own))


def _saving_throw(links: Links, save: Record | None) -> Markup:
    if save is None:
        return EMPTY
    roll = Markup("d20 + {}").format(links.mention("attributes", save["attribute"])) if "attribute" in save else "d20"
    result = "halves the damage" if save.get("saveEffect") == "halfdamage" else "negates it"
    return Markup("Saving throw: {} of {} or more {}.").format(roll, amount(save["value"]), result)


def property_name(links: Links, path: str) -> Markup:
    """`attributes/hp` is a link to that attribute."""
    *above, last = path.split("/")
    if entry := links.catalog.get(above[0] if above else "attributes", last) or links.catalog.get("attributes", last):
        return links.link(entry)
    return REDACTED if links.catalog.redactor.hides_value(last) else html(label(last))


def modifier_phrase(links: Links, modifier: Record) -> Markup:
    value = _value(links, modifier.get("value", "?"))
    if modifier.get("operation") != "set" and isinstance(modifier.get("value"), str) and not value.isalnum():
        value = Markup("({})").format(value)
    pattern = _OPERATIONS.get(modifier.get("operation", ""), "{0} changes")
    parts = [Markup(pattern).format(property_name(links, modifier.get("propertyKey", "?")), value)]
    for end, words in (("min", "no lower than {}"), ("max", "no higher than {}")):
        if f"{end}Value" in modifier:
            parts.append(Markup(words).format(number(modifier[f"{end}Value"])))
        if f"{end}Property" in modifier:
            parts.append(Markup(words).format(property_name(links, modifier[f"{end}Property"])))
    if modifier.get("conditions"):
        parts.append(Markup("while {}").format(conditions_phrase(links, modifier["conditions"])))
    return join(parts)


def conditions_phrase(links: Links, conditions: Sequence[Record]) -> Markup:
    phrases = (
        Markup("{} {} {}").format(
            property_name(links, condition.get("propertyKey", "?")),
            _COMPARISONS.get(condition.get("conditional", ""), "compares with"),
            _value(links, condition.get("value", "?")),
        )
        for condition in conditions
    )
    return join(phrases, " and ")


def _value(links: Links, value: bool | float | str) -> Markup:
    return html("yes" if value else "no") if isinstance(value, bool) else links.text(amount(value))
