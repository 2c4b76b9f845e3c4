"""Describes modifiers and conditions in the words that a player reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from ...analysis.amounts import depends_on_level, summary, variables_in, with_constants
from ...runtime._data.paths import is_number
from ...schema.shape import Shape
from .context import Context
from .formulas import assuming, by_level, range_text
from .text import EMPTY, amount, formula, join
from .words import all_of, say

Record = Mapping[str, Any]

_SIGNS = {
    "inc": "+{value}",
    "dec": "\N{MINUS SIGN}{value}",
    "mul": "\N{MULTIPLICATION SIGN}{value}",
    "div": "\N{DIVISION SIGN}{value}",
    "inc_p": "+{value}%",
    "dec_p": "\N{MINUS SIGN}{value}%",
}
_OPPOSITES = {"inc": "dec", "dec": "inc", "inc_p": "dec_p", "dec_p": "inc_p"}
_BOUNDS = (("min", "no lower than {bound}"), ("max", "no higher than {bound}"))
_COMPARISONS = {
    "eq": "{stat} is {value}",
    "ne": "{stat} is not {value}",
    "lt": "{stat} is under {value}",
    "gt": "{stat} is over {value}",
    "le": "{stat} is at most {value}",
    "ge": "{stat} is at least {value}",
}
_CONDITION_FIELDS = frozenset({"key", "propertyKey", "conditional", "value"})
_MODIFIER_FIELDS = frozenset(
    {"key", "propertyKey", "operation", "value", "minValue", "maxValue", "minProperty", "maxProperty", "conditions"}
)


def modifier_phrase(context: Context, modifier: Record, level: int | None = None, exact: bool = False) -> Markup:
    """`level` is given where its formula is always rolled at one level."""
    links, operation, value = context.links, modifier.get("operation"), modifier.get("value", "?")
    stat = links.stat(modifier.get("propertyKey", "?"))
    if operation in _SIGNS:
        change = say("{stat} {change}", stat=stat, change=change_text(context, modifier))
        parts = [change + _figure(context, value, level, exact)]
    elif operation == "set":
        parts = [say("{stat} becomes {value}", stat=stat, value=_value(context, value))]
    else:
        parts = [say("{stat} changes by the game's rule {name}", stat=stat, name=_value(context, value))]
    for end, pattern in _BOUNDS:
        if f"{end}Value" in modifier:
            parts.append(say(pattern, bound=amount(modifier[f"{end}Value"])))
        if f"{end}Property" in modifier:
            parts.append(say(pattern, bound=links.stat(modifier[f"{end}Property"])))
    if modifier.get("conditions"):
        parts.append(say("while {conditions}", conditions=conditions_phrase(context, modifier["conditions"])))
    return join(parts + context.fields.others(modifier, _shape(context, "ownerEffects"), _MODIFIER_FIELDS))


def change_text(context: Context, modifier: Record) -> Markup:
    """What a modifier does, without the stat: `+5%`."""
    operation, value = modifier.get("operation", ""), modifier.get("value", "?")
    if operation not in _SIGNS:
        return say("set to {value}", value=_value(context, value)) if operation == "set" else EMPTY
    if is_number(value) and value < 0 and operation in _OPPOSITES:
        operation, value = _OPPOSITES[operation], -value
    is_one_term = value.isalnum() if isinstance(value, str) else value >= 0
    return say(_SIGNS[operation], value=formula(value) if is_one_term else Markup("({})").format(formula(value)))


def conditions_phrase(context: Context, conditions: Sequence[Record]) -> Markup:
    def one(condition: Record) -> Markup:
        pattern = _COMPARISONS.get(condition.get("conditional", ""), "{stat} compares with {value}")
        stat, value = context.links.stat(condition.get("propertyKey", "?")), condition.get("value", "?")
        own = context.fields.others(condition, _shape(context, "ownerConditions"), _CONDITION_FIELDS)
        return join([say(pattern, stat=stat, value=_value(context, value, is_formula=False)), *own])

    return all_of(map(one, conditions))


def modifier_items(context: Context, modifiers: Sequence[Record], exact: bool = False) -> Markup:
    return join((Markup("<li>{}</li>").format(modifier_phrase(context, each, None, exact)) for each in modifiers), "")


def _figure(context: Context, value: Any, level: int | None, exact: bool) -> Markup:
    ends = (with_constants(value, context.project),)
    if not (depends_on_level(ends) and summary(ends, level or 1, exact)):
        return EMPTY
    figure = range_text(summary(ends, level or 1, exact))
    if level is None:
        figure = by_level(context, lambda each: range_text(summary(ends, each, exact)))
        return Markup(" <small>({})</small>").format(assuming(figure, ends))
    return Markup(" <small>({})</small>").format(assuming(figure, ends, level=str(level)))


def _value(context: Context, value: bool | float | str, is_formula: bool = True) -> Markup:
    if isinstance(value, bool):
        return say("yes" if value else "no")
    names = variables_in(value) if is_formula else frozenset()
    if not names.isdisjoint(context.project.names):
        return formula(value)
    return (
        context.links.term(value) if isinstance(value, str) and value.isalpha() else context.links.text(amount(value))
    )


def _shape(context: Context, field: str) -> Shape:
    return context.shape("skills").child(field).child(0)
