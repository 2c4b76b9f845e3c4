"""Reports the odd entry that repeats a field, since that makes the field a list in every entry of its kind."""

from collections import Counter
from collections.abc import Iterator

from ..base import codes
from ..base.findings import Finding, Note, at_key, fault
from ..base.wording import quote
from ..schema.scalars import read_number
from .raw import Repeat, Route

# How many times a field must be written once, for a repeat to be likelier a slip than an ordinary list.
_SINGLES_FOR_NUMBERS = 2
_SINGLES_FOR_TEXTS = 5
_SINGLES_FOR_GROUPS = 20
_SINGLES_FOR_EACH_OF_SEVERAL = 100


def odd_repeats(
    in_file: dict[Route, list[Repeat]], repeated: Counter[Route], single: Counter[Route]
) -> Iterator[Finding]:
    """`repeated` and `single` count how often each field is written each way, in the whole kind."""
    for route, repeats in in_file.items():
        for path, first, second, texts in repeats:
            if texts and single[route] >= _singles_needed(texts, repeated[route]):
                message = f"{quote(route[-1])} is repeated here and single elsewhere, so it is a list in every entry."
                hint = "Keep only one. If it is meant to be a list, say so in a schema for the kind."
                notes = [Note(at_key(first), "It is first written here.")]
                yield fault(codes.AMBIGUOUS_TEXT, at_key(second), message, hint, path=path, notes=notes)


def is_rare(repeats: int, singles: int) -> bool:
    """In existing data, a field that repeats this seldom is a list only where it does."""
    return singles >= _SINGLES_FOR_GROUPS * repeats


def repeated_by_slip(
    in_file: dict[Route, list[Repeat]], repeated: Counter[Route], single: Counter[Route]
) -> Iterator[Finding]:
    """As `odd_repeats`, for existing data."""
    for route, repeats in in_file.items():
        for path, first, second, texts in repeats if is_rare(repeated[route], single[route]) else ():
            if len(texts) == 2 and all(texts) and (texts[0] == texts[1] or repeated[route] == 1):
                message = f"{quote(route[-1])} is written twice here, and once in nearly every other record."
                hint = "Keep only one. Until then, it is a list of both."
                notes = [Note(at_key(first), "It is first written here.")]
                yield fault(codes.AMBIGUOUS_TEXT, at_key(second), message, hint, path=path, notes=notes)


def _singles_needed(texts: tuple[str, ...], repeats: int) -> int:
    if repeats > 1:
        return _SINGLES_FOR_EACH_OF_SEVERAL * repeats
    if len(texts) > 2 or not all(texts):
        return _SINGLES_FOR_GROUPS
    is_copy = texts[0] == texts[1]
    return _SINGLES_FOR_NUMBERS if is_copy or None not in map(read_number, texts) else _SINGLES_FOR_TEXTS
