"""Finding codes that reading and linking report, or that several rules share. A rule's own code is in its file."""

from typing import NamedTuple


class Code(NamedTuple):
    """One sort of finding. docs/checks.md is generated from these."""

    name: str
    severity: str
    explanation: str
    adjustable: bool  # Whether a project may change its severity or waive it.


def fatal(name: str, explanation: str) -> Code:
    """An error for content that cannot be compiled as written, where lowering the severity would hide a lost value."""
    return Code(name, "error", explanation, adjustable=False)


def error(name: str, explanation: str) -> Code:
    return Code(name, "error", explanation, adjustable=True)


def warning(name: str, explanation: str) -> Code:
    return Code(name, "warning", explanation, adjustable=True)


SYNTAX = fatal(
    "syntax",
    "The file is not valid XML, YAML, JSON, INI or TOML, or is not text. None of its entries are read, and "
    "references to ids that appear in it are not reported until it is fixed.",
)
UNREADABLE_FILE = fatal(
    "unreadable-file",
    "The file cannot be opened, or is a link that leads out of the content folder, or the folder has no content.",
)
LIMIT = fatal("limit", "The content is past one of the limits on size, nesting or growth in the content reference.")
INVALID_SCHEMA = fatal("invalid-schema", "A schema named in the project file is missing or is not JSON Schema 2020-12.")
INVALID_KIND = fatal(
    "invalid-kind", "A kind's name is reserved, cannot be a file name, or differs from another only by case."
)
GUESSED_KIND = warning(
    "guessed-kind",
    "Nothing says what kind a file holds, so it is read as items; or an XML root looks like a misspelt kind; or "
    "a `[[sources]]` pattern matches no file. Move or rename the file, or correct the project file.",
)
XML_STRUCTURE = fatal("xml-structure", "An element stands where the kind's XSD does not allow it. It is left out.")
STRAY_TEXT = warning("stray-text", "Text or an attribute stands where no field can hold it. It is left out.")
AMBIGUOUS_TEXT = warning(
    "ambiguous-text", "What is written could mean two things. The message says which one was taken."
)
DUPLICATE_KEY = fatal("duplicate-key", "One entry sets a field twice. The first stays.")
DUPLICATE_ID = fatal(
    "duplicate-id", "Two entries of one kind, in one content folder, have the same id. The first stays."
)
SIMILAR_ID = warning(
    "similar-id", "Two ids of one kind differ only by case, which people and some file systems confuse."
)
UNKNOWN_PROTO = fatal("unknown-proto", "An entry inherits from a parent that its kind does not have.")
PROTO_CYCLE = fatal("proto-cycle", "An entry inherits from itself, directly or through its parents.")
INVALID_OPERATOR = fatal(
    "invalid-operator", "An operator is misspelt or misused, or finds nothing to work on in a finished entry."
)
IDLE_MIXIN = warning(
    "idle-mixin",
    "A mixin stands after the parent that sets the field, so its operator never applies. List the mixin first.",
)
INVALID_VARIANTS = fatal(
    "invalid-variants", "A family's id, `variants`, `except` and text patterns do not agree with each other."
)
INVALID_VALUE = fatal("invalid-value", "A value is not what its field takes. A `--keep-going` build leaves it out.")
MISSING_FIELD = fatal("missing-field", "A finished entry, or a record in one, lacks a field that it needs.")
UNKNOWN_FIELD = warning(
    "unknown-field",
    "A field looks like a misspelling of a known one. It is kept as written. In a closed kind, any unknown "
    "field is an error.",
)
UNKNOWN_REFERENCE = error(
    "unknown-reference",
    "An id names no entry of the kind that the field refers to. This is a warning for a class or a required "
    "race, and a single warning when the game has no entries of that kind at all.",
)
ABSTRACT_REFERENCE = fatal(
    "abstract-reference", "An id names an abstract entry, which is in no bundle and can only be a parent."
)
FORMER_ID = fatal(
    "former-id", "An id in `formerIds` is in use, or two entries claim it, so a save could not be migrated."
)
UNKNOWN_PROPERTY = error(
    "unknown-property",
    "A path such as `attributes/hp` names an attribute or skill that the game does not have, or `set` puts a word "
    "in a property that is used as a number. It is a warning when a character lacks an attribute that its class "
    "path changes. Other paths, such as `stats/hp`, belong to the game's code and cannot be checked.",
)
RESERVED_PROPERTY = error(
    "reserved-property",
    "A modifier or an attack changes `inventory`, `equipped` or `missing`, or an item has a field called "
    "`usesLeft`, `usesToday` or `typeSlots`. The runtime keeps its own state in those.",
)
DICE_TRAP = warning(
    "dice-trap",
    "`4d6-L` keeps only the lowest die, where `4d6d1` drops it; `r1` never rerolls; and damage that can roll below "
    "0 heals.",
)
DIVISION_BY_ZERO = error(
    "division-by-zero",
    "A modifier or a formula divides by something that can be 0, with `LVL` from 1 to 100. Dividing by another "
    "property is a warning.",
)
IRREVERSIBLE_MODIFIER = error(
    "irreversible-modifier",
    "A level's modifier leaves its property at 0 whatever was there, so losing the level could not undo it.",
)
DUPLICATE_LEVEL = fatal("duplicate-level", "A class path lists one level number twice.")
LEVEL_ORDER = error("level-order", "A level, written or generated, needs no more experience than the one below it.")
UNKNOWN_LEVEL = error(
    "unknown-level", "`labelsByLevel` or `skillsByLevel` names a level that the class path does not have."
)
NO_PRICE = warning(
    "no-price", "A shop stocks an item that has neither a `cost` nor a `price` there, so nobody can buy it."
)
ENDLESS_TREASURE = error(
    "endless-treasure",
    "Treasures roll each other without end, or take more than 10,000 draws on average, with each variable at 20.",
)
MONEY_LOOP = warning(
    "money-loop",
    "A player can buy, craft over any number of steps, and sell at a profit, without end. Only stock with no "
    "`quantity` counts, and what a player can get once and then multiply, as seeds are. The best-paying shop buys, "
    "and tools and skills cost nothing. Crafting the currency counts too. The step that makes the profit is "
    "reported, and not what is crafted from its result.",
)
MATERIAL_LOOP = error(
    "material-loop",
    "A circle of recipes gives back all that it uses up, and more. One that also uses up something from outside "
    "the circle, as seeds use water, is not reported, and nor is a recipe that needs only tools.",
)
UNOBTAINABLE = warning(
    "unobtainable",
    "In a game with shops or treasures, nothing sells, drops or carries an item, and it cannot be crafted from "
    "things that a player can get. A reference marked `x-source` in a schema of your own counts as giving it.",
)
IMPOSSIBLE_REQUIREMENT = error(
    "impossible-requirement",
    "No value is within the bounds or among the choices, the level is above the top of the required class paths, "
    "or a feat needs itself. Often a child sets `max` below the `min` that it inherits.",
)
INHERITED_NAME = warning(
    "inherited-name", "An item has no name of its own, so players see an abstract parent's placeholder."
)
ATTACK_CHANCES = warning(
    "attack-chances",
    "The `onAttack` effects under 100 percent add up to more than 100. One of them is chosen, so each happens less "
    "often than it says.",
)
UNUSED_ABSTRACT = warning("unused-abstract", "Nothing inherits from an abstract entry.")
MISSING_ICON = warning(
    "missing-icon",
    "An `icon` names no image in the project's icon folder, or there is a folder `icons` that the project file "
    "does not name. Letter case counts, as it does on most web hosts.",
)
UNUSED_WAIVER = warning(
    "unused-waiver", "A waiver in the project file matches no finding any more, and can be deleted."
)

CODES = {code.name: code for code in list(globals().values()) if isinstance(code, Code)}
