"""The table of fields that play ignores: for each sort of record, which fields, when, and what to write instead."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ...analysis.effects import EffectUse
from ...base.model import Map, Steps
from ...project.compilation import Compilation, Compiled
from ...runtime import skills
from ...runtime._core import levels
from ...runtime._data.entries import Entry
from ...runtime._data.paths import is_number
from ...runtime._effects.resolve import saving_throw
from ...runtime._game.definitions import HEALTH_TYPES, Type, type_of
from ...runtime._game.holdings import is_passive
from ...runtime._items import appearance, recipes, treasure_rows, uses
from ..levels import has_valid_levels, is_generated
from ._wearing import is_never_worn


class Site(NamedTuple):
    """One record, and what is around it."""

    game: Compilation
    entry: Compiled
    record: Map
    path: Steps
    use: EffectUse | None = None

    @property
    def effect(self) -> Entry:
        return self.use.effect if self.use else self.record


class Ignored(NamedTuple):
    fields: str  # With spaces between them.
    where: str  # Ends the sentence "X does nothing".
    hint: str
    when: Callable[[Site], object] | None = None  # Without this, always.
    needs_game: bool = True  # False for what is very likely a mistake even where the game's own code plays.
    harmless: tuple[object, ...] = ()  # Values that only say what happens anyway, besides the field's default.


def _has(*fields: str) -> Callable[[Site], bool]:
    return lambda site: any(site.record.get(field) for field in fields)


def _lacks(*fields: str) -> Callable[[Site], bool]:
    return lambda site: not any(site.record.get(field) for field in fields)


def _is_passive(site: Site) -> bool:
    return is_passive(site.record) if site.game.project.game else site.record.get("type", "passive") == "passive"


def _skill_is_not(*classes: type[skills.Skill]) -> Callable[[Site], bool]:
    """Without `[game]`, a base skill is there for the game's own logic, which may read any field."""

    def test(site: Site) -> bool:
        name = site.record.get("type", "passive")
        return not issubclass(skills._TYPES[name], classes) and (name != "base" or bool(site.game.project.game))

    return test


def _names_no_total(site: Site) -> bool:
    totals = {path for field in _TOTALS.split() for path in site.record.get(field, ())}
    return totals.isdisjoint(site.record["propertiesTotalOperators"])


def _is_never_worn(site: Site) -> bool:
    return is_never_worn(site.game, site.entry)


def _was_meant_to_be_worn(site: Site) -> bool:
    """With `isEquipable: false`, attributes alone describe the item, as a potion's weight does."""
    is_described = site.record.get("isEquipable") is False and not _has("onAttack", "skills", "slot")(site)
    return not is_described and _is_never_worn(site)


def _has_no_purpose(site: Site) -> bool:
    """An item with fields for wearing or using is reported for those."""
    item = site.record
    is_meant_for_use = item.keys() & {"onUse", "effects", "onAttack", "attributes", "skills", "slot"}
    return not (is_meant_for_use or uses.use_of(item) is not None or recipes.spells_taught(item)) and _is_never_worn(
        site
    )


def _first_levels(game: Compilation) -> dict[str, int]:
    paths = game.entries["classPaths"].values()
    return {path.id: levels.written(path.value)[0]["level"] for path in paths if has_valid_levels(path)}


def _is_never_reached(site: Site) -> bool:
    """Nobody levels up to the lowest level, but generated levels just above it repeat its modifiers."""
    if site.record.get("level") != site.game.cached(_first_levels).get(site.entry.id, -1):
        return False
    above = (level for level in site.entry.value["levels"] if level["level"] == site.record["level"] + 1)
    return not any(is_generated(level, site.entry) for level in above)


def _is_held(site: Site) -> bool:
    return bool(site.use and site.use.is_held)


def _built_in(when: Callable[[Site], object]) -> Callable[[Site], object]:
    """The game's own code plays a custom effect, and may read any of its fields."""
    return lambda site: type_of(site.effect) != Type.CUSTOM and when(site)


def _is_aimed_at_one(site: Site) -> bool:
    return _is_held(site) or site.record.get("range") == "self" or site.path[0] == "onAttack"


def _is_on_weapon(site: Site) -> bool:
    return site.path[0] == "onAttack" or site.record.get("target") == "weapon"


def _attack_has(site: Site, *fields: str) -> bool:
    """In the effect, or else in `[game.attack]` wherever that can count."""
    game = site.game.project.game
    table = game.get("attack", ()) if game and (not site.use or _is_on_weapon(site)) else ()
    return any(field in site.effect or field in table for field in fields)


def _is_instant(site: Site) -> bool:
    effect = site.effect
    lasts = effect.keys() & {"every", "modifiers", "blocks"} or site.record.get("target") == "weapon"
    return type_of(effect) in HEALTH_TYPES and not lasts and not _is_held(site)


def _takes_no_amount(site: Site) -> bool:
    effect = site.effect
    return type_of(effect) == Type.CONDITION and not effect.get("modifiers") and effect.get("stacking") != "strongest"


def _save_has_no_value(site: Site) -> bool:
    save = site.record["savingThrows"]
    return save.get("allowed", True) and saving_throw({"savingThrows": save}) is None


_TOTALS = "attackProperties defenseProperties aimProperties dodgeProperties"
_POSITIONS = "rangePropertyX rangePropertyY rangeTargetPropertyX rangeTargetPropertyY rangeAutomaticValidation"
_CRITICALS = "criticalMultiplier criticalFixedValue"
_TO_WEAR = "Give the item a slot or a type that has one, such as weapon, and delete any isEquipable: false."
_ON_SKILL, _ON_SPELL, _ON_ITEM = "on the skill itself", "on the spell itself", "on the item itself"
_IN_A_USE = "where an effect is used"
_COSTS = "manaCost mpCost staminaCost energyCost"
_WRITE_COST = "Write cost: {mana: 10}, with the id of the attribute that it spends."
_OWNER_ID = Ignored("ownerIdProperty", "in a game with [game], which gives each creature its id", "Delete it.")
_MODIFIERS = Ignored("modifiers", "here", "Move them to an effect's own entry, and name that effect under effects.")
_MODIFIER = [Ignored("duration", "on one modifier", "Give the duration to the skill, or where the effect is used.")]
_TREASURE_ROW = [
    Ignored("minQuantity maxQuantity", "in a treasure", "Write a roll, such as quantity: 1d3.", needs_game=False),
    Ignored(
        "quantity",
        "in a row that gives nothing",
        "Add the item or the treasure that it gives.",
        _lacks("item", "treasure"),
        needs_game=False,
    ),
]
_CREATURE = [
    Ignored("onAttack", "on a creature", "Move it to an item with type: weapon, and list that under equipment."),
    Ignored("effects", "on a creature", "Move them to a feat, and list that under feats."),
]
_CARRIED = [
    Ignored("slot", "for what is only carried", "Move the item to equipment, or delete slot."),
    Ignored("maxQuantity", "for what a creature carries", "Write quantity. For a random number, use a treasure."),
]

# By kind, and then by the pattern of the records. A field is reported for the first row that holds.
IGNORED: Mapping[str, Mapping[str, list[Ignored]]] = {
    "attributes": {
        "": [
            Ignored(
                "regen regeneration regenRate", "on an attribute", "What it gains each second is called regenerates."
            ),
            Ignored("minValue maxValue", "on an attribute", "Its bounds are called min and max."),
            Ignored(
                "value base", "on an attribute", "Its usual value is called default.", _lacks("default", "formula")
            ),
        ]
    },
    "characters": {"": _CREATURE, "inventory/*": _CARRIED, "items/*": _CARRIED},
    "monsters": {
        "": [
            *_CREATURE,
            Ignored("xp exp", "on a monster", "What it is worth is called experience.", _lacks("experience")),
            Ignored("loot drops", "on a monster", "Name a treasure under treasure.", _lacks("treasure")),
        ],
        "inventory/*": _CARRIED,
        "items/*": _CARRIED,
    },
    "classPaths": {
        "": [
            _OWNER_ID,
            Ignored(
                "autoFillExperienceMultiplier",
                "unless levels are generated",
                "Add autoFillRanges: true, or delete it.",
                _lacks("autoFillRanges"),
            ),
        ],
        "levels/*": [
            Ignored(
                "modifiers",
                "on the level that everyone starts at",
                "Modifiers are gained by levelling up. Put these values in the character's own attributes.",
                _is_never_reached,
                needs_game=False,
            ),
            Ignored(
                "label",
                "where labelsByLevel names the same level",
                "Delete one of the two.",
                lambda site: str(site.record.get("level")) in site.entry.value.get("labelsByLevel", ()),
            ),
            Ignored("skills", "on a level", "List them under the class path's skillsByLevel."),
        ],
        "levels/*/modifiers/*": _MODIFIER,
    },
    "effects": {
        "": [
            Ignored(
                "duration dice minValue maxValue savingThrows percent",
                "on the effect itself",
                "Move it to where the effect is used: the weapon, item, spell or skill.",
            ),
            Ignored(
                "skill", "beside attribute", "An effect changes one of the two. Delete the other.", _has("attribute")
            ),
            Ignored(
                "against",
                "without a roll",
                "Add a roll, such as roll: 1d20 + LVL.",
                lambda site: not _attack_has(site, "roll"),
            ),
            Ignored(
                "roll",
                "without a number to reach",
                "Add against, such as against: 10.",
                lambda site: not _attack_has(site, "against", "critical_on"),
            ),
        ],
        "modifiers/*": _MODIFIER,
    },
    "feats": {
        "": [
            Ignored("attributes", "on the feat itself", "Write effects: [{attribute: ..., value: ...}] in its place."),
            Ignored("cooldown skillDelay", "on the feat itself", "Write usesPerDay, or write this as a skill."),
            _MODIFIERS,
        ]
    },
    "items": {
        "": [
            Ignored("cooldown uses usesPerDay useWhen", _ON_ITEM, "Move it inside onUse."),
            Ignored("price", "on an item", "An item's price is called cost.", _lacks("cost")),
            Ignored("damage", _ON_ITEM, "Write onAttack: [{id: ..., dice: ...}].", _lacks("onAttack", "onUse")),
            _MODIFIERS,
            Ignored(
                "onUse",
                "while isUsable is false",
                "Delete one of the two.",
                lambda site: uses.use_of(site.record) is None,
            ),
            Ignored(
                "effects",
                "on an item that cannot be worn",
                "For what using it does, write onUse: {uses: 1, effects: [...]}. To have it worn, give it a slot.",
                _is_never_worn,
            ),
            Ignored(
                "onAttack attributes skills slot", "on an item that cannot be equipped", _TO_WEAR, _was_meant_to_be_worn
            ),
            Ignored(
                "requirements",
                "on an item that is neither equipped nor used",
                "Give the item a slot or an onUse, or delete the requirements.",
                _has_no_purpose,
            ),
            Ignored(
                "unidentifiedName unidentifiedDescription",
                "on an item that is identified from the start",
                "Add the skill needed to identify it, such as assayingValue: 5.",
                lambda site: appearance.is_identified(site.record),
            ),
        ],
        "onUse": [Ignored("duration percent dice value", "on onUse itself", "Move it into one of its effects.")],
        "crafting": [
            Ignored(
                "itemsRequired skills quantityCreated",
                "while isCraftable is false",
                "Delete isCraftable, or the recipe.",
                lambda site: recipes.recipe_of(site.entry.value) is None,
            )
        ],
    },
    "shops": {"stock/*": [Ignored("cost", "in a shop's stock", "A shop's own price is called price.")]},
    "skills": {
        "": [
            Ignored("cooldown", _ON_SKILL, "A skill's cooldown is called skillDelay."),
            Ignored(_COSTS, _ON_SKILL, _WRITE_COST),
            _MODIFIERS,
            _OWNER_ID,
            Ignored(
                f"hitDamage affectedProperty {_TOTALS} propertiesTotalOperators applyDirectDamage allowEffectBelowZero "
                "dodgeFullEnabled dodgeOverAimSuccess damageAffected criticalAffected",
                "in a skill that is not an attack",
                "Write type: attack, or delete what is only for attacks.",
                _skill_is_not(skills.Attack),
                needs_game=False,
            ),
            Ignored(
                "targetEffects duration",
                "in a skill whose type is not effect",
                "Write type: effect, or make a second skill of that type.",
                lambda site: "targetEffects" in site.record and _skill_is_not(skills.Effect)(site),
                needs_game=False,
            ),
            Ignored(
                "magnitude objectWidth objectHeight validateTargetOnHit",
                "in a skill that launches no projectile",
                "Set type to physicalAttack or physicalEffect, or delete what is only for projectiles.",
                _skill_is_not(skills.PhysicalAttack, skills.PhysicalEffect),
            ),
            Ignored(
                f"cost skillDelay castTime usesLimit range ownerConditions ownerEffects criticalChance {_CRITICALS} "
                + _POSITIONS,
                "in a passive skill, which is never used",
                "Give the skill another type, such as type: base.",
                lambda site: _is_passive(site) and not _has("hitDamage", "affectedProperty", "targetEffects")(site),
            ),
            Ignored(
                "duration",
                _ON_SKILL,
                "It is only for targetEffects. Give each effect its own duration.",
                _lacks("targetEffects"),
                harmless=(0,),
            ),
            Ignored(
                f"criticalChance {_CRITICALS}",
                "in a skill that has no amount to raise",
                "Add effects, or delete it.",
                lambda site: _lacks("effects", "hitDamage", "affectedProperty", "targetEffects")(site),
            ),
            Ignored(
                f"{_CRITICALS} criticalAffected",
                "in a skill that is never critical",
                "Add a chance in percent, such as criticalChance: 10.",
                _lacks("criticalChance"),
            ),
            Ignored(_POSITIONS, "in a skill that reaches any distance", "Add a range, or delete it.", _lacks("range")),
            Ignored(
                "attackProperties defenseProperties damageAffected",
                "while applyDirectDamage is true",
                "Delete one of the two.",
                _has("applyDirectDamage"),
            ),
            Ignored(
                "aimProperties dodgeOverAimSuccess damageAffected criticalAffected",
                "in an attack that cannot be dodged",
                "Add dodgeProperties, or delete it.",
                _lacks("dodgeProperties"),
            ),
            Ignored(
                "dodgeOverAimSuccess",
                "while dodgeFullEnabled is false",
                "Delete one of the two.",
                lambda site: site.record.get("dodgeFullEnabled") is False,
            ),
            Ignored(
                "propertiesTotalOperators",
                "as it names no property of the attack, aim, defense or dodge",
                "Write each path just as it is in those lists.",
                _names_no_total,
            ),
        ],
        "ownerEffects/*": [Ignored("duration", "in ownerEffects, which stay", "Use effects, with range: self.")],
        "targetEffects/*": _MODIFIER,
    },
    "spells": {
        "": [
            Ignored(
                "cooldown skillDelay castTime",
                _ON_SPELL,
                "A spell has no timing. Write this as a skill, which can have the same effects and cost.",
            ),
            Ignored(_COSTS, _ON_SPELL, _WRITE_COST),
            Ignored("duration range target savingThrows", _ON_SPELL, "Move it into each of its effects."),
        ]
    },
    "treasures": {
        "": [
            Ignored(
                "rolls",
                "in a treasure with no entries",
                "Only entries are drawn. To get more of what is under always, give it a quantity.",
                lambda site: not treasure_rows.table_of(site.record).entries,
                needs_game=False,
            )
        ],
        "entries/*": [
            Ignored(
                "percent chance",
                "under entries, which are drawn by weight",
                "Write weight in its place. For a drop with a chance of its own, move the row to always, with percent.",
                needs_game=False,
            ),
            Ignored(
                "weight",
                "on the only entry, which is drawn every time",
                "Add a row for the chance of nothing, such as {weight: 90}, or delete weight.",
                lambda site: len(site.entry.value["entries"]) == 1,
            ),
            *_TREASURE_ROW,
        ],
        "always/*": [
            Ignored(
                "weight chance",
                "under always, where each row has its own percent",
                "Write percent in its place, or move the row to entries, with weight.",
                needs_game=False,
            ),
            *_TREASURE_ROW,
        ],
    },
}

# For each place where an effect is used.
IGNORED_IN_A_USE = [
    Ignored(
        "every stacking maxStacks blocks removes endsOnDamage revives", _IN_A_USE, "Move it to the effect's own entry."
    ),
    Ignored("chance", _IN_A_USE, "An effect's chance is called percent."),
    Ignored(
        "damageType attribute modifiers",
        _IN_A_USE,
        "Move it to the effect's own entry.",
        _built_in(lambda site: "id" in site.record),
    ),
    Ignored(
        "restriction maxLevel",
        "unless the game's own code applies it",
        "Delete it, or give the effect type: custom and have it programmed.",
        _built_in(lambda _: True),
    ),
    Ignored(
        "percent duration savingThrows range group uses toHit",
        "in an effect that is always on",
        "Delete it, or move the effect to an action: onUse, onAttack, a feat with usesPerDay, or a skill to use.",
        lambda site: _is_held(site) and site.record.get("target") != "weapon",
        harmless=("permanent", "self", "allies", 0),
    ),
    Ignored(
        "target",
        "in an effect that reaches only one creature",
        "Delete it, or use the effect from a spell, a skill or onUse, with a range other than self.",
        _built_in(_is_aimed_at_one),
        harmless=("weapon",),
    ),
    Ignored(
        "duration",
        "for damage or healing that happens at once",
        "To repeat it, give the effect's own entry an every, such as every: 1s. Or delete duration.",
        _is_instant,
        harmless=("permanent", 0),
    ),
    Ignored(
        "dice minValue maxValue value",
        "for a condition, which has no amount",
        "Delete it. How long a condition lasts is its duration.",
        _takes_no_amount,
    ),
    Ignored(
        "minValue maxValue", "beside dice", "Keep one way of giving the amount.", lambda site: "dice" in site.record
    ),
    Ignored(
        "value",
        "beside dice, minValue or maxValue",
        "Keep one way of giving the amount. A roll can add a number, as in 1d6+2.",
        _built_in(
            lambda site: is_number(site.record["value"]) and site.record.keys() & {"dice", "minValue", "maxValue"}
        ),
    ),
    Ignored(
        "canBeResisted",
        "for an effect that deals no damage",
        "Delete it. To let the target resist, add savingThrows.",
        _built_in(lambda site: type_of(site.effect) != Type.DAMAGE),
        harmless=(False,),
    ),
    Ignored("savingThrows", "without a value", "Add the total to reach, such as value: 12.", _save_has_no_value),
    Ignored(
        "toHit",
        "where nothing is rolled to hit",
        "Give the effect's own entry a roll and an against, or delete toHit.",
        _built_in(lambda site: not _attack_has(site, "roll")),
    ),
]
