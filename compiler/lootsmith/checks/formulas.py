"""Checks a dice roll or formula with the runtime's own parser."""

from collections.abc import Iterator

from ..findings import Finding, at_value, fault
from ..model import Spot, Steps
from ..project import Project
from ..runtime import dice
from ..suggest import Speller
from ..wording import number_hint, quote


def check_formula(text: str, spot: Spot, path: Steps, project: Project) -> Iterator[Finding]:
    place = at_value(spot)
    try:
        expression = dice.parse(text)
    except dice.DiceError as error:
        message = f"{quote(text)} is not a number, a dice roll or a formula."
        hint = number_hint(text) or f"{error.reason} (At character {error.column}.) Write it like 4, 2d6+1 or 8*LVL."
        yield fault("invalid-value", place, message, hint, path=path)
        return
    for name in sorted(expression.variables - project.variables.keys()):
        otherwise = f'Say what it means under [variables] in lootsmith.toml, like {name} = "attributes/strength".'
        hint = Speller(project.variables).hint(name, otherwise)
        yield fault("invalid-value", place, f"The formula names {name}, which is not a variable.", hint, path=path)
    for message, hint in dice.traps(text):
        yield fault("dice-trap", place, message, hint, path=path)
