"""Works out the damage of an item's attack."""

from ...project.compilation import Compilation, Compiled
from .amounts import Damage, attack_damage, ends_of


class ItemDamage:
    def __init__(self, compilation: Compilation) -> None:
        self._damages: dict[Compiled, Damage | None] = {}
        self._harmless = {key for key, each in compilation.entries.get("effects", {}).items() if not _is_damage(each)}

    def damage(self, item: Compiled) -> Damage | None:
        """None for an item with no attack that deals damage, or one that cannot be worked out."""
        if item not in self._damages:
            effects = item.value.get("onAttack", ())
            amounts = [() if effect.get("id") in self._harmless else ends_of(effect) for effect in effects]
            percents = [effect.get("percent", 100) for effect in effects]
            self._damages[item] = attack_damage(percents, amounts) if any(amounts) else None
        return self._damages[item]


def _is_damage(effect: Compiled) -> bool:
    """An attack's amounts are damage, unless the effect's own entry gives it another type."""
    return "damageType" in effect.value or "damage" in effect.value.get("type", "damage").lower()
