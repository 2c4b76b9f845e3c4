"""Every finding's code, with its default severity and its explanation. docs/checks.md is generated from these."""

from typing import NamedTuple


class Code(NamedTuple):
    severity: str
    explanation: str
    adjustable: bool  # Whether a project may change its severity or waive it.


def _fatal(explanation: str) -> Code:
    """For content that cannot be compiled as written, where lowering the severity would hide a lost value."""
    return Code("error", explanation, adjustable=False)


def _error(explanation: str) -> Code:
    return Code("error", explanation, adjustable=True)


def _warning(explanation: str) -> Code:
    return Code("warning", explanation, adjustable=True)


CODES = {
    "syntax": _fatal(
        "The file is not valid XML, YAML, JSON, INI or TOML, or is not text. None of its entries are read, and "
        "references to ids that appear in it are not reported until it is fixed."
    ),
    "unreadable-file": _fatal(
        "The file cannot be opened, or is a link that leads out of the content folder, or the folder has no content."
    ),
    "limit": _fatal("The content is past one of the limits on size, nesting or growth in the content reference."),
    "invalid-schema": _fatal("A schema named in the project file is missing or is not JSON Schema 2020-12."),
    "invalid-kind": _fatal("A kind's name is reserved, cannot be a file name, or differs from another only by case."),
    "guessed-kind": _warning(
        "Nothing says what kind a file holds, so it is read as items; or an XML root looks like a misspelt kind; or "
        "a `[[sources]]` pattern matches no file. Move or rename the file, or correct the project file."
    ),
    "xml-structure": _fatal("An element stands where the kind's XSD does not allow it. It is left out."),
    "stray-text": _warning("Text or an attribute stands where no field can hold it. It is left out."),
    "ambiguous-text": _warning("What is written could mean two things. The message says which one was taken."),
    "duplicate-key": _fatal("One entry sets a field twice. The first stays."),
    "duplicate-id": _fatal("Two entries of one kind, in one content folder, have the same id. The first stays."),
    "similar-id": _warning("Two ids of one kind differ only by case, which people and some file systems confuse."),
    "unknown-proto": _fatal("An entry inherits from a parent that its kind does not have."),
    "proto-cycle": _fatal("An entry inherits from itself, directly or through its parents."),
    "invalid-operator": _fatal("An operator is misspelt or misused, or finds nothing to work on in a finished entry."),
    "idle-mixin": _warning(
        "A mixin stands after the parent that sets the field, so its operator never applies. List the mixin first."
    ),
    "invalid-variants": _fatal("A family's id, `variants`, `except` and text patterns do not agree with each other."),
    "invalid-value": _fatal("A value is not what its field takes. A `--keep-going` build leaves it out."),
    "missing-field": _fatal("A finished entry, or a record in one, lacks a field that it needs."),
    "unknown-field": _warning(
        "A field looks like a misspelling of a known one. It is kept as written. In a closed kind, any unknown "
        "field is an error."
    ),
    "unknown-reference": _error(
        "An id names no entry of the kind that the field refers to. This is a warning for a class or a required "
        "race, and a single warning when the game has no entries of that kind at all."
    ),
    "abstract-reference": _fatal("An id names an abstract entry, which is in no bundle and can only be a parent."),
    "former-id": _fatal("An id in `formerIds` is in use, or two entries claim it, so a save could not be migrated."),
    "unknown-property": _error(
        "A path such as `attributes/hp` names an attribute or skill that the game does not have, or `set` puts a word "
        "in a property that is used as a number. It is a warning when a character lacks an attribute that its class "
        "path changes. Other paths, such as `stats/hp`, belong to the game's code and cannot be checked."
    ),
    "reserved-property": _error(
        "A modifier or an attack changes `inventory`, `equipped` or `missing`, or an item has a field called "
        "`usesLeft`, `usesToday` or `typeSlots`. The runtime keeps its own state in those."
    ),
    "dice-trap": _warning(
        "`4d6-L` keeps only the lowest die, where `4d6d1` drops it; `r1` never rerolls; and damage that can roll below "
        "0 heals."
    ),
    "division-by-zero": _error(
        "A modifier or a formula divides by something that can be 0, with `LVL` from 1 to 100. Dividing by another "
        "property is a warning."
    ),
    "irreversible-modifier": _error(
        "A level's modifier leaves its property at 0 whatever was there, so losing the level could not undo it."
    ),
    "duplicate-level": _fatal("A class path lists one level number twice."),
    "level-order": _error("A level, written or generated, needs no more experience than the one below it."),
    "unknown-level": _error("`labelsByLevel` or `skillsByLevel` names a level that the class path does not have."),
    "no-price": _warning("A shop stocks an item that has neither a `cost` nor a `price` there, so nobody can buy it."),
    "endless-treasure": _error(
        "Treasures roll each other without end, or take more than 10,000 draws on average, with each variable at 20."
    ),
    "money-loop": _warning(
        "A player can buy, craft over any number of steps, and sell at a profit, without end. Only stock with no "
        "`quantity` counts, and what a player can get once and then multiply, as seeds are. The best-paying shop buys, "
        "and tools and skills cost nothing. Crafting the currency counts too. The step that makes the profit is "
        "reported, and not what is crafted from its result."
    ),
    "material-loop": _error(
        "A circle of recipes gives back all that it uses up, and more. One that also uses up something from outside "
        "the circle, as seeds use water, is not reported, and nor is a recipe that needs only tools."
    ),
    "unobtainable": _warning(
        "In a game with shops or treasures, nothing sells, drops or carries an item, and it cannot be crafted from "
        "things that a player can get. A reference marked `x-source` in a schema of your own counts as giving it."
    ),
    "impossible-requirement": _error(
        "No value is within the bounds or among the choices, the level is above the top of the required class paths, "
        "or a feat needs itself. Often a child sets `max` below the `min` that it inherits."
    ),
    "inherited-name": _warning("An item has no name of its own, so players see an abstract parent's placeholder."),
    "attack-chances": _warning(
        "The `onAttack` effects under 100 percent add up to more than 100. One of them is chosen, so each happens less "
        "often than it says."
    ),
    "unused-abstract": _warning("Nothing inherits from an abstract entry."),
    "missing-icon": _warning(
        "An `icon` names no image in the project's icon folder, or there is a folder `icons` that the project file "
        "does not name. Letter case counts, as it does on most web hosts."
    ),
    "unused-waiver": _warning("A waiver in the project file matches no finding any more, and can be deleted."),
}
