"""Reports a `[game.attack]` that has one key without another that it needs."""

from collections.abc import Iterator

from ...base import codes
from ...base.findings import Finding, at_key, fault
from ...project.compilation import Compilation
from ..rule import Rule

CODE = codes.MISSING_FIELD
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None or (attack := game.project.game.get("attack")) is None:
        return
    needs = [("against", "roll", '"1d20 + LVL"'), ("critical_on", "roll", '"1d20 + LVL"')]
    for given, lacked, example in needs if "critical_on" in attack else [*needs, ("roll", "against", "10")]:
        if given in attack and lacked not in attack:
            message, hint = f"{given} does nothing without {lacked}.", f"Add {lacked} = {example}, or delete {given}."
            yield fault(CODE, at_key(attack.at[given]), message, hint, path=("game", "attack", lacked))
