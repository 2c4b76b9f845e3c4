"""What an attribute is taken to mean by its name alone, where the game does not say."""

from collections.abc import Iterable

from ..base.names import fold

_HEALTH = ("maxhp", "maximumhp", "maxhealth", "maximumhealth", "hp", "health", "hitpoints", "life")


def usual_health(names: Iterable[str]) -> str | None:
    """The one that is likeliest to be health. Only `[game]` says for sure."""
    by_spelling = {fold(name): name for name in names}
    return next((by_spelling[name] for name in _HEALTH if name in by_spelling), None)


def is_burden(attribute: str) -> bool:
    """Whether an item's value for it is no bonus, so that less is better."""
    return attribute == "weight"
