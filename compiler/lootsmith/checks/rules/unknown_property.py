"""Reports property paths that the game's creatures cannot have, or that would stop being numbers."""

from collections.abc import Iterator

from ...analysis.creatures import bare_attributes, numeric_attributes
from ...analysis.effects import attribute_uses
from ...analysis.modifiers import PropertyUse, modifiers_of, property_uses
from ...base.codes import error
from ...base.findings import Finding, Note, at_key, at_value, fault
from ...base.names import noun
from ...base.suggest import Speller
from ...base.wording import quote, shown
from ...project.compilation import Compilation
from ...runtime._core.formulas import AMOUNT, is_formula
from ...runtime._core.levels import starting_class
from ...runtime._data.paths import KEYED_BY_ID
from ..rule import Rule

CODE = error(
    "unknown-property",
    "A path such as `attributes/hp` names an attribute or skill that the game does not have, or `set` puts a word "
    "in a property that is used as a number. It is a warning when a character lacks an attribute that its class "
    "path changes.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check_ids(game: Compilation) -> Iterator[Finding]:
    uses = _all_uses(game)
    for kind in (kind for kind in KEYED_BY_ID if game.entries.get(kind) and game.is_whole):
        named = [(use, use.property.split("/")[1]) for use in uses if use.property.startswith(f"{kind}/")]
        if unknown := [(use, name) for use, name in named if name not in game.entries[kind]]:
            speller, renamed = Speller(game.entries[kind]), game.cached(Compilation.former_ids).get(kind, {})
            for use, name in unknown:
                near = renamed.get(name) or speller.nearest(name)
                hint = f"Did you mean '{kind}/{near}'?" if near else f"Correct the path, or add that {noun(kind)}."
                message = f"No {noun(kind)} has the id {quote(name)}, so nobody has {quote(use.property)}."
                yield fault(CODE, at_value(use.spot), message, hint, path=use.path)


@RULE.whole_game
def check_bare_ids(game: Compilation) -> Iterator[Finding]:
    """In a `Game` a creature's fields come from its entry, so `might` alone is an attribute's path cut short."""
    bare = game.cached(bare_attributes)
    for use in _all_uses(game):
        if use.property in bare:
            message = f"No creature has the property {quote(use.property)}."
            hint = f"Write 'attributes/{use.property}'."
            yield fault(CODE, at_value(use.spot), message, hint, path=use.path)


@RULE.whole_game
def check_words_set_as_numbers(game: Compilation) -> Iterator[Finding]:
    uses = [*_all_uses(game), *(use for _, use in game.cached(attribute_uses))]
    numbers = {use.property: use for use in reversed(uses) if use.is_number}
    entries = filter(None, game.cached(property_uses))
    for modifier, path, _ in (modifier for entry in entries for modifier in modifiers_of(entry, game.project)):
        value, changed = modifier.get("value"), modifier.get("propertyKey", "")
        if modifier.get("operation") != "set" or not isinstance(value, str | bool):
            continue
        if not ((use := numbers.get(changed)) or _is_always_a_number(game, changed)):
            continue
        if isinstance(value, bool) or not is_formula(value, {AMOUNT: 0, **game.project.names}):
            message = f"This sets {quote(changed)} to the word {shown(value)}, but it has to stay a number."
            hint = "Write a number, a dice roll or a formula. A variable is in capitals, and listed in lootsmith.toml."
            notes = [Note(at_value(use.spot), "It is used as a number here.")] if use else []
            place = at_value(modifier.at["value"])
            yield fault(CODE, place, message, hint, path=(*path, "value"), notes=notes)


@RULE.whole_game
def check_class_attributes(game: Compilation) -> Iterator[Finding]:
    """A character that lacks an attribute which its own class path changes. In a `Game`, none lacks one."""
    if not game.is_whole or game.project.game is not None:
        return
    uses = game.cached(property_uses)
    declared = game.entries.get("attributes", {})
    changed = {
        key: {use.property.removeprefix("attributes/"): use for use in uses[path] if use.is_written}
        for key, path in game.entries.get("classPaths", {}).items()
    }
    for character in game.entries.get("characters", {}).values():
        for name, use in changed.get(starting_class(character.value)[0] or "", {}).items():
            is_lacked = name not in character.value.get("attributes", ()) and not character.had_invalid("attributes")
            if is_lacked and use.property.startswith("attributes/") and name in declared:
                message = f"This character has no {quote(name)}, so it could not gain a level that changes that."
                notes = [Note(at_value(use.spot), "Its class path changes it here.")]
                hint, place = f"Add {name} to its attributes, even as 0.", at_key(character.spot)
                path = ("attributes", name)
                yield fault(CODE, place, message, hint, path=path, notes=notes, severity="warning")


def _is_always_a_number(game: Compilation, path: str) -> bool:
    if game.project.game is None:
        return False
    is_attribute = path.startswith("attributes/") and path.partition("/")[2] in game.cached(numeric_attributes)
    return is_attribute or path in ("level", "money") or path.startswith("skills/")


def _all_uses(game: Compilation) -> list[PropertyUse]:
    return [use for uses in game.cached(property_uses).values() for use in uses]
