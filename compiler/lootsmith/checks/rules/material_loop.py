"""Reports circles of recipes that make items from nothing."""

from collections.abc import Iterator

from ...analysis.loops.materials import material_loops
from ...analysis.recipes import has_crafted_parts, valid_recipes
from ...base.codes import error
from ...base.findings import Finding, fault
from ...base.wording import count, quote
from ...project.compilation import Compilation
from ..rule import Rule
from ._steps import amount, amounts, recipe_note, sentence

CODE = error(
    "material-loop",
    "A circle of recipes gives back all that it uses up, and more. One that also uses up something from outside "
    "the circle, as seeds use water, is not reported, and nor is a recipe that needs only tools.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    if not has_crafted_parts(game):
        return
    graph = game.cached(valid_recipes)
    for item, circle, plan in material_loops(graph):
        if plan:
            steps = sentence([f"craft {amount(plan.crafts[key] * graph.recipes[key].makes, key)}" for key in circle])
            how = f"{steps}: you have all that you began with, plus {amounts(plan.gains)}."
        else:
            how = f"A circle of {count(len(circle), 'recipe')} gives more {quote(item)} each time."
        message = f"Crafting makes items from nothing. {how}"
        hint = "Make one of these recipes use up more or create fewer, or use up something from outside the circle."
        place, notes = recipe_note(game, item).place, [recipe_note(game, key) for key in circle]
        yield fault(CODE, place, message, hint, path=("crafting",), notes=notes, entry=("items", item))
