"""Finding codes that reading and linking report, or that several rules share. A rule's own code is in its file."""

from collections.abc import Iterable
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


def is_of_absent_plugin(name: str, known: Iterable[str]) -> bool:
    """Whether a code is a plugin's, and no known code has the same part before the slash. Such a code is ignored."""
    prefix, slash, _ = name.partition("/")
    return bool(slash) and not any(each.startswith(prefix + slash) for each in known)


SYNTAX = fatal(
    "syntax",
    "The file is not valid in its format, or is not text. None of its entries are read, and "
    "references to ids that appear in it are not reported until it is fixed.",
)
UNREADABLE_FILE = fatal(
    "unreadable-file",
    "The file cannot be opened, or is a link that leads out of the content folder, or the folder has no content.",
)
UNREAD_FILE = warning(
    "unread-file",
    "The content folder has files that look like data but are in no format that is read, or links to folders, which "
    "are not followed. List them under `ignore` in the project file if they are not content.",
)
LIMIT = fatal("limit", "The content is past one of the limits on size, nesting or growth in the content reference.")
INVALID_SCHEMA = fatal(
    "invalid-schema",
    "A schema named in the project file is missing, is not valid, or uses something that Lootsmith cannot.",
)
IGNORED_KEYWORD = warning(
    "ignored-keyword",
    "A keyword in one of the project's JSON Schemas does nothing, as it is misspelt, misplaced or from another draft.",
)
INVALID_KIND = fatal(
    "invalid-kind", "A kind's name is reserved, cannot be a file name, or differs from another only by case."
)
GUESSED_KIND = warning(
    "guessed-kind",
    "Nothing says what kind a file holds, so it is read as items; or an XML root looks like a misspelt kind; or "
    "a `[[sources]]` pattern or an `xsd` matches no file. Move or rename the file, or correct the project file.",
)
XML_STRUCTURE = fatal("xml-structure", "An element stands where the kind's XSD does not allow it. It is left out.")
OWN_XSD = error(
    "own-xsd", "An XML file breaks the game's own XSD, which `xsd` names in the project file. It is still read."
)
STRAY_TEXT = warning("stray-text", "Text or an attribute stands where no field can hold it. It is left out.")
AMBIGUOUS_TEXT = warning(
    "ambiguous-text", "What is written could mean two things. The message says which one was taken."
)
SPREADSHEET_VALUE = warning(
    "spreadsheet-value",
    "A value shows the damage that spreadsheets do: a range or a roll that became a date, or a number that ends in a "
    "rounding error. It is kept as written.",
)
INVALID_CELL = fatal(
    "invalid-cell",
    "A table's cell has no value to read: it is an error such as `#REF!`, a formula with no saved value, a date, or "
    "JSON that is not valid. Or a heading cannot name a field, or a CSV row is longer than its header.",
)
DUPLICATE_KEY = fatal(
    "duplicate-key", "One entry sets a field twice, or a text file and a table disagree about it. The first stays."
)
DUPLICATE_ID = fatal(
    "duplicate-id", "Two entries of one kind, in one content folder, have the same id. The first stays."
)
SIMILAR_ID = warning(
    "similar-id",
    "Two ids of one kind differ only by case, which people and some file systems confuse. Or a table's row misses "
    "the entry that it would complete by a letter.",
)
UNKNOWN_PROTO = fatal("unknown-proto", "An entry inherits from a parent that its kind does not have.")
PROTO_CYCLE = fatal("proto-cycle", "An entry inherits from itself, directly or through its parents.")
INVALID_OPERATOR = fatal(
    "invalid-operator", "An operator is misspelt or misused, or finds nothing to work on in a finished entry."
)
INVALID_CALC = fatal(
    "invalid-calc",
    "A `$calc` is not a formula, or in a finished entry it needs its own result, names something that is missing or "
    "is no number, divides by zero, or gives a number that its field cannot have.",
)
IDLE_MIXIN = warning(
    "idle-mixin",
    "A mixin stands after the parent that sets the field, so its operator never applies. List the mixin first.",
)
UNDONE_MOD = warning(
    "undone-mod",
    "A mod repeats most of an entry, and so puts back a value that an earlier mod had changed. A patch that has only "
    "the fields it changes is taken to mean them.",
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
# A project may adjust these too, for the files that it reads as existing data.
OF_EXISTING_DATA = frozenset(each.name for each in (DUPLICATE_ID, DUPLICATE_KEY, UNKNOWN_PROTO, PROTO_CYCLE))
PLUGIN_FAILED = fatal(
    "plugin-failed",
    "A file given with `--plugin` could not be loaded, or one of its rules raised an exception. The finding is at the "
    "plugin's line, and cannot go in a baseline.",
)
UNUSED_WAIVER = warning(
    "unused-waiver", "A waiver in the project file matches no finding any more, and can be deleted."
)
