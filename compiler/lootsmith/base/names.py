"""Spellings of names: camelCase, singulars and plurals, and the form in which two spellings compare equal."""

import re
import unicodedata
from functools import lru_cache

# What games call an entry's name and its description, folded, and the likeliest first.
NAME_FIELDS = ("displayname", "label", "name", "title", "identifier")
DESCRIPTION_FIELDS = ("description", "desc")


@lru_cache(4096)
def fold(name: str) -> str:
    """`Non-combat`, `non_combat` and `NonCombat` all give `noncombat`."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFC", name)).casefold()


@lru_cache(4096)
def lower_first(name: str) -> str:
    """`IsRPC` gives `isRPC`, and `HPRegen` gives `hpRegen`."""
    return re.sub(r"^[A-Z]+(?![a-z])|^.", lambda found: found[0].lower(), name)


@lru_cache(4096)
def camel(name: str) -> str:
    first, *rest = re.split(r"(?<=[^_-])[_-](?=[^_-])", name.lower() if name.isupper() else name)
    return lower_first(first) + "".join(map(upper_first, rest))


def upper_first(name: str) -> str:
    return name[:1].upper() + name[1:]


@lru_cache(4096)
def plural(name: str) -> str:
    if re.search("[^aeiou]y$", name):
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")


@lru_cache(4096)
def singular(name: str) -> str:
    """The name itself, where it is no plural."""
    if name.endswith(("pecies", "series")):
        return name
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<!s)s$", "", re.sub("ies$", "y", name))


def words(name: str) -> str:
    """`itemTypes` gives `item types`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name).lower()


def noun(kind: str) -> str:
    """What one entry of a kind is called: `itemTypes` gives `item type`."""
    return words(singular(kind))
