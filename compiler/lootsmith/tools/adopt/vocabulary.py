"""The words by which games name the parts of their data. All are folded, and the likeliest come first."""

import re
from functools import lru_cache

from ...base.names import singular

IDS = ("id", "defname", "index", "key", "identifier", "uid", "uuid", "guid", "slug", "code", "internalname")
NAMES_AS_IDS = ("name", "type", "title", "label")  # These serve where a record has no id.
RANGES = (("fromid", "toid"), ("firstid", "lastid"), ("minid", "maxid"), ("startid", "endid"), ("idfrom", "idto"))
KINDS = ("type", "kind", "$type", "@type", "class", "recordtype")
GROUPS = frozenset(["category", "group", "section", "folder", "sheet"])
NAMING_WORDS = frozenset(  # The last word of a field by which a record may be named.
    "abbreviation alias code href id identifier key name slug symbol tag title uri url".split()  # noqa: SIM905
)
ADDRESSES = ("url", "uri", "href", "@id", "$id")
ABSTRACT = ("abstract", "isabstract")
INHERITS = ("copyfrom", "extends", "inherits", "inheritsfrom", "inheritfrom", "basedon", "parentname")
PARENTS = (*INHERITS, "parent", "parents", "parentid", "proto", "prototype", "template", "base", "baseid", "inherit")

# What a file says about itself.
HEADERS = frozenset(
    "header footer meta metadata version formatversion fileversion schemaversion $schema comment comments $comment // "  # noqa: SIM905
    "include includes import imports".split()
)
# Files that are for people to read.
DOCUMENTS = frozenset(["readme", "license", "licence", "copying", "credits", "authors", "changelog", "todo"])
# Names that say nothing of what they hold.
CONTAINERS = frozenset(
    "asset body config content csv data database db def definition element entry file json li line list node object "  # noqa: SIM905
    "prototype record resource result root row sheet table value xml yaml".split()
)
# Fields that kinds of any sort share.
COMMON_FIELDS = frozenset(
    [*IDS, *NAMES_AS_IDS, *ADDRESSES, "displayname", "description", "desc", "icon", "image", "note", "tags", *HEADERS]
)


@lru_cache(4096)
def word_list(name: str) -> tuple[str, ...]:
    """`ItemTypes_02` gives `item` and `type`."""
    found = re.findall(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[^\W\dA-Z_]+|[A-Z]", name)
    return tuple([singular(word.lower()) for word in found])


def specific_words(name: str) -> tuple[str, ...]:
    return tuple([word for word in word_list(name) if word not in CONTAINERS])


def says_nothing(name: str) -> bool:
    """As `Body`, `rows` and `Sheet1` do. Two such words may make a name, as in `BodyDef`."""
    return len(word_list(name)) < 2 and not specific_words(name)


def is_id_name(name: str) -> bool:
    """As `id`, `item_id` and `classID` are."""
    return word_list(name)[-1:] == ("id",)
