"""Reports the odd entry that repeats a field, since that makes the field a list in every entry of its kind."""

from collections import Counter
from collections.abc import Iterator

from ..base import codes
from ..base.findings import Finding, Note, at_key, fault
from ..base.wording import quote
from .raw import Repeat, Route

_SINGLES_FOR_ONE = 9  # Among fewer entries, one with two values is an ordinary list.
_SINGLES_FOR_EACH_OF_SEVERAL = 100


def odd_repeats(
    in_file: dict[Route, list[Repeat]], repeated: Counter[Route], single: Counter[Route]
) -> Iterator[Finding]:
    """`repeated` and `single` count how often each field is written each way, in the whole kind."""
    for route, repeats in in_file.items():
        needed = _SINGLES_FOR_ONE if repeated[route] == 1 else _SINGLES_FOR_EACH_OF_SEVERAL * repeated[route]
        for path, first, second, may_be_a_slip in repeats if single[route] >= needed else ():
            if may_be_a_slip:
                message = f"{quote(route[-1])} is here twice and elsewhere once, so it is a list in every entry."
                hint = "Delete one of the two. If it is meant to be a list, say so in a schema for the kind."
                notes = [Note(at_key(first), "It is first written here.")]
                yield fault(codes.AMBIGUOUS_TEXT, at_key(second), message, hint, path=path, notes=notes)
