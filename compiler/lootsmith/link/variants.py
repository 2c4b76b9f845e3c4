"""Families: one entry for each combination of parents, with `{metal}` and `{metal.name}` filled in."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from ..base import codes, limits
from ..base.findings import Finding, Unreadable, at_key, at_value, fault
from ..base.model import Calculation, Entry, Family, Map, Name, Pending, Seq, Spot, members, rebuilt
from ..base.suggest import Speller
from ..base.wording import listing, quote
from ..schema.scalars import UNREPRESENTABLE, coerce_scalar
from ..schema.shape import Shape

_WORD = r"[^{}.\s]+"
PATTERN = re.compile(rf"\{{({_WORD})((?:\.{_WORD})*)\}}")


@dataclass
class Budget:
    """How many more entries the game's families may make."""

    left: int = limits.VARIANTS


def combinations(
    pattern: Name, family: Family, budget: Budget, findings: list[Finding]
) -> Iterator[tuple[str, tuple[Name, ...]]]:
    """Each member's id, and its choices in the order that the names were written."""
    if not family.axes or not _validate_family(pattern, family, findings):
        return
    budget.left -= math.prod(map(len, family.axes.values()))
    if budget.left < 0:
        message = f"With this family, 'variants' makes more than {limits.VARIANTS:,} entries in the game."
        raise Unreadable(codes.LIMIT, at_key(pattern.spot), message, "Give it fewer names, or fewer choices for each.")
    left_out = {name.text for name in family.left_out}
    ids = set()
    for chosen in itertools.product(*family.axes.values()):
        entry_id = _member_id(pattern.text, dict(zip(family.axes, chosen, strict=True)))
        ids.add(entry_id)
        if entry_id not in left_out:
            yield entry_id, chosen
    if unknown := [name for name in family.left_out if name.text not in ids]:
        speller, otherwise = Speller(ids), f"Write a whole id, such as {quote(min(ids))}."
        for text, spot in unknown:
            message, hint = f"This family makes no {quote(text)} to leave out.", speller.hint(text, otherwise)
            findings.append(fault(codes.INVALID_VARIANTS, at_value(spot), message, hint, path=("except",)))


def is_pattern(entry_id: str) -> bool:
    return "{" in entry_id and any(found[1].isalpha() for found in PATTERN.finditer(entry_id))


def pattern_without_variants(entry: Entry) -> Finding:
    """The finding for an entry whose id has a `{name}` in it, but which has no `variants`."""
    typo = Speller(entry.fields).nearest("variants", surely=True)
    hint = f"It has {quote(typo)}. Did you mean 'variants'?" if typo else "Add them, or take the braces out of the id."
    message = "This id has a {name} in it, but the entry has no 'variants', so it makes no family."
    return fault(codes.INVALID_VARIANTS, at_key(entry.spot), message, hint, path=("variants",), severity="warning")


def _member_id(pattern: str, chosen: dict[str, Name]) -> str:
    return PATTERN.sub(lambda found: chosen[found[1]].text.removeprefix("@"), pattern)


def _validate_family(pattern: Name, family: Family, findings: list[Finding]) -> bool:
    used = [found[0][1:-1] for found in PATTERN.finditer(pattern.text)]
    if unwritable := [axis for axis in family.axes if not re.fullmatch(_WORD, axis)]:
        message = f"{quote(unwritable[0])} cannot be a name in 'variants'."
        hint = "Use one word with no dot, space or brace, like 'metal', here and in the id."
    elif unknown := [name for name in used if name not in family.axes]:
        message = f"The id has {{{unknown[0]}}}, which 'variants' gives no choices for."
        hint = f"The names here are {listing(map(quote, family.axes), 'and')}."
    elif empty := [axis for axis, choices in family.axes.items() if not choices]:
        message, hint = f"There are no choices for {quote(empty[0])}.", 'List some, like ["@iron", "@steel"].'
    elif unused := [axis for axis, choices in family.axes.items() if axis not in used and len(choices) > 1]:
        message = f"The id lacks {{{unused[0]}}}, so its choices would all have the same id."
        hint = f'Write the id in quotes, like "{{{unused[0]}}}-sword".'
    else:
        return True
    findings.append(fault(codes.INVALID_VARIANTS, at_key(pattern.spot), message, hint, path=("variants",)))
    return False


class PatternFiller:
    """Fills in the patterns of one member. A choice is None where that parent is missing, which is reported already."""

    def __init__(self, chosen: dict[str, Map | None], findings: list[Finding]) -> None:
        self._chosen = chosen
        self._findings = findings
        self._characters_left = limits.ENTRY_VALUES * limits.CHARACTERS_PER_VALUE

    def fill(self, value: Any, shape: Shape, spot: Spot) -> Any:
        if isinstance(value, Map):
            rows = [
                (self._text(key, at), self.fill(inner, shape.child(key), at), at) for key, inner, at in members(value)
            ]
            return rebuilt(value, rows)
        if isinstance(value, Seq):
            return rebuilt(value, [(0, self.fill(inner, shape.child(0), at), at) for _, inner, at in members(value)])
        if isinstance(value, Pending):
            filled = [
                operation._replace(
                    argument=self.fill(operation.argument, shape.argument(operation.name), operation.spot)
                )
                for operation in value.operations
            ]
            return replace(value, operations=tuple(filled))
        if isinstance(value, Calculation):
            return replace(value, formula=PATTERN.sub(lambda found: self._term(found, value.spot), value.formula))
        if not isinstance(value, str) or (text := self._text(value, spot)) == value:
            return value
        if not shape.types:  # A pattern that stands alone keeps the type of what it names.
            whole = PATTERN.fullmatch(value)
            return self._named(whole, spot) if whole else text
        retyped = coerce_scalar(text, shape)
        return text if retyped is UNREPRESENTABLE else retyped

    def _text(self, text: str, spot: Spot) -> str:
        return PATTERN.sub(lambda found: self._piece(found, spot), text) if "{" in text else text

    def _term(self, found: re.Match[str], spot: Spot) -> str:
        """A piece of a formula, where a number has no exponent, and -2 ** 2 would be -4."""
        value = self._named(found, spot)
        if type(value) not in (int, float):
            return self._piece(found, spot)
        return f"({Decimal(str(value)):f})" if value < 0 else f"{Decimal(str(value)):f}"

    def _piece(self, found: re.Match[str], spot: Spot) -> str:
        value = self._named(found, spot)
        piece = str(value).lower() if isinstance(value, bool) else str(value)
        self._characters_left -= len(piece)
        if self._characters_left < 0:
            raise limits.too_large(at_value(spot))
        return piece

    def _named(self, found: re.Match[str], spot: Spot) -> Any:
        """The value that a pattern names, or else the pattern's own text."""
        axis, steps = found[1], found[2].split(".")[1:]
        if axis not in self._chosen:  # Perhaps a placeholder of the game's own, such as {player}.
            if near := Speller(self._chosen).nearest(axis, surely=True):
                self._report(spot, f"This family has no name {quote(axis)}.", f"Did you mean {quote(near)}?")
            return found[0]
        parent = value = self._chosen[axis]
        if parent is None:
            return found[0]
        if not steps:
            return parent["id"].removeprefix("@")
        for step in steps:
            if isinstance(value, Map) and step not in value and (near := Speller(value).nearest(step, surely=True)):
                self._report(spot, f"There is no field {quote(step)} for {found[0]}.", f"Did you mean {quote(near)}?")
                return found[0]
            value = value.get(step) if isinstance(value, Map) else None
        if value is None or isinstance(value, Map | Seq | Pending):
            message = f"{quote(parent['id'])} has no text or number at {quote(found[2][1:])} for {found[0]}."
            self._report(spot, message, "Give it that field, or correct the pattern.")
            return found[0]
        return value

    def _report(self, spot: Spot, message: str, hint: str) -> None:
        self._findings.append(fault(codes.INVALID_VARIANTS, at_value(spot), message, hint))
