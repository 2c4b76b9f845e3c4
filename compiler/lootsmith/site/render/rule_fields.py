"""Gives a game's own fields the words of the built-in kinds, where they use Lootsmith's schemas for rules."""

from typing import Any

from markupsafe import Markup

from ...analysis.effects import is_effect_list
from ...analysis.modifiers import is_modifier_list
from ...schema.shape import Shape
from .context import Context
from .effects import effect_rows
from .formulas import with_figure
from .modifiers import conditions_phrase, modifier_items


def field_text(context: Context, value: Any, shape: Shape) -> Markup:
    """As `Fields.show`, but for effects, modifiers, conditions and formulas."""
    if isinstance(value, str) and shape.is_dice and not shape.link:
        return with_figure(context, value, exact="exact" in shape.formula_traits)
    if isinstance(value, list) and value and shape.members and all(isinstance(each, dict) for each in value):
        if is_effect_list(shape):
            return context.macro("effects", "", effect_rows(context, value))
        if is_modifier_list(shape):
            return context.macro("effects", "", modifier_items(context, value))
        if shape.members.title == "condition" and "conditional" in shape.members.fields:
            return conditions_phrase(context, value)
    return context.fields.show(value, shape)
