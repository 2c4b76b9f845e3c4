"""Judges how plainly a field is named for a kind."""

from enum import IntEnum

from ....base.field_paths import ANY_MEMBER, KEY, Path
from ....base.names import fold
from ..vocabulary import CONTAINERS, IDS, specific_words, word_list


class Affinity(IntEnum):
    NONE = 0
    SOME = 1  # They share a word.
    QUALIFIED = 2  # `gift_type_id`, for types.
    END = 3  # `target_id`, for move_targets.
    OWN = 4  # The same, in a move.
    WHOLE = 5  # `type_id`, for types.


def words_of_field(path: Path) -> tuple[str, ...]:
    """Under a name such as `id`, the name above it counts."""
    steps = [step for step in path if step not in (ANY_MEMBER, KEY, "0") and fold(step) not in (*IDS, "name", "ref")]
    return tuple([word for word in words_of_kind(steps[-1]) if word != "id"]) if steps else ()


def words_of_kind(name: str) -> tuple[str, ...]:
    return specific_words(name) or word_list(name)


def affinity(holder: str, path: Path, kind: str) -> Affinity:
    """`holder` is the kind that has the field."""
    said, meant = words_of_field(path), words_of_kind(kind)
    if not said or not meant:
        return Affinity.NONE
    if said == meant:
        return Affinity.WHOLE
    if (*specific_words(holder)[:1], *said) == meant:
        return Affinity.OWN
    if meant[-len(said) :] == said or (kind == holder and said == ("parent",)):
        return Affinity.END
    if said[-len(meant) :] == meant or (said[-1] == meant[-1] and kind == holder):
        return Affinity.QUALIFIED
    return Affinity.SOME if said[-1] == meant[-1] or set(said) & set(meant) - CONTAINERS else Affinity.NONE
