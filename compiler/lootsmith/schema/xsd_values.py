"""The simple types of a generated XSD: numbers, booleans and choices, with the other things that may stand for one."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement

from .choices import SEPARATOR
from .scalars import LARGEST_EXACT
from .shape import Shape

TEXT_TYPE = "xs:string"

_BOOLEANS = ("true", "false", "yes", "no", "on", "off", "1", "0")
_DIGITS = r"([0-9]+(\.[0-9]*)?|\.[0-9]+)"
# XSD 1.0 cannot make a type depend on an attribute, so what op="mod" takes is allowed wherever a number is.
_MOD_AMOUNT = rf"[+\-] ?{_DIGITS}|([+\-] ?)?{_DIGITS} ?%"
# So is what op="calc" takes, if it has an operator, brackets or a path. A lone word would let every slip through.
_FORMULA = r".+[+\-*/].+|.*\(.+\).*|\p{L}[\w_]*\..+"
_TIME = rf"{_DIGITS} ?(ms|s|m)"
_ABSENT_OR_PATTERN = r"(.*\{.+\}.*)?"  # An empty element counts as absent, and a family writes {metal.weight}.


class ValueTypes:
    """Adds each simple type to a schema when it is first asked for."""

    def __init__(self, schema: Element) -> None:
        self._schema = schema
        self._names: dict[object, str] = {}
        self._taken: set[str] = set()

    def free_name(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self._taken:
            number += 1
            name = f"{wanted}{number}"
        self._taken.add(name)
        return name

    def name(self, shape: Shape, tag: str) -> str:
        types = shape.types
        if shape.is_loose or ("string" in types and not shape.only_options):
            return TEXT_TYPE
        parts = []
        numbers = tuple(each for each in shape.options if type(each) in (int, float)) if not shape.certain else ()
        if words := tuple(each for each in shape.options if isinstance(each, str) and each.isprintable()):
            parts.append(self._choices(f"{tag}Choices", words, (*words, *shape.choice_aliases)))
        if not types.isdisjoint(("number", "integer")):
            parts += [self._number(shape, numbers), self._pattern("ModAmount", _MOD_AMOUNT)]
            parts.append(self._pattern("Formula", _FORMULA))
        if shape.unit:
            parts.append(self._pattern("Time", _TIME))
        if "boolean" in types:
            parts.append(self._choices("BooleanChoices", _BOOLEANS[:2], _BOOLEANS))
        if "null" in types:
            parts.append(self._pattern("Null", "~|null|Null|NULL"))
        parts.append(self._pattern("EmptyOrPattern", _ABSENT_OR_PATTERN))
        wanted = re.sub(r"Choices\d*$", "", parts[0]) + "Value"
        return self._add(tuple(parts), wanted, lambda made: SubElement(made, "xs:union", memberTypes=" ".join(parts)))

    def _add(self, key: object, wanted: str, fill: Callable[[Element], object]) -> str:
        if key not in self._names:
            self._names[key] = name = self.free_name(wanted)
            fill(SubElement(self._schema, "xs:simpleType", name=name))
        return self._names[key]

    def _pattern(self, name: str, pattern: str) -> str:
        return self._add(name, name, lambda made: _restrict(made, "xs:token", pattern=[pattern]))

    def _choices(self, name: str, options: tuple[str, ...], spellings: tuple[str, ...]) -> str:
        """The enumeration is for an editor to offer, and the pattern takes any letter case."""

        def fill(made: Element) -> None:
            union = SubElement(made, "xs:union")
            restriction(union, "xs:token", enumeration=[" ".join(option.split()) for option in options])
            restriction(union, "xs:token", pattern=["|".join(map(_any_case, spellings))])

        return self._add(spellings, name, fill)

    def _number(self, shape: Shape, options: tuple[float, ...]) -> str:
        is_whole = "number" not in shape.types
        low, high = (each if _is_plain(each, is_whole) else None for each in (shape.minimum, shape.maximum))
        options = options if all(_is_plain(each, is_whole) for each in options) else ()
        if options or (low is not None and high is not None and low > high):
            low = high = None
        facets = {
            "enumeration": list(map(_decimal, options)),
            "minInclusive": [] if low is None else [_decimal(low)],
            "maxInclusive": [] if high is None else [_decimal(high)],
            "pattern": [] if is_whole else ["[^IN]+"],  # Leaves out INF and NaN.
        }
        name = "WholeNumber" if is_whole else "Number"
        name += "".join(
            f"{word}{_decimal(bound)}" for word, bound in (("From", low), ("To", high)) if bound is not None
        )
        base = "xs:integer" if is_whole else "xs:double"
        return self._add((name, options), name.replace("+", ""), lambda made: _restrict(made, base, **facets))


def restriction(parent: Element, base: str, **facets: Iterable[str]) -> None:
    """Add a simple type with no name."""
    _restrict(SubElement(parent, "xs:simpleType"), base, **facets)


def _restrict(simple_type: Element, base: str, **facets: Iterable[str]) -> None:
    made = SubElement(simple_type, "xs:restriction", base=base)
    for facet, values in facets.items():
        for value in values:
            SubElement(made, f"xs:{facet}", value=value)


def _is_plain(number: float | None, is_whole: bool) -> bool:
    """Whether every validator takes a number as a bound or a choice."""
    return number is not None and abs(number) <= LARGEST_EXACT and (not is_whole or number == int(number))


def _decimal(number: float) -> str:
    return str(int(number)) if number == int(number) else str(number)


@lru_cache(1024)
def _any_case(word: str) -> str:
    """XSD's patterns have no flag for letter case."""

    def piece(found: re.Match[str]) -> str:
        text = found[0]
        if found["separator"]:
            return r"[ _\-]?"
        if len(text.upper()) == len(text.lower()) == 1 and text.upper() != text.lower():
            return f"[{text.upper()}{text.lower()}]"
        return f"\\{text}" if text in r"\|.?*+(){}-[]^" else text

    return re.sub(f"(?P<separator>{SEPARATOR.pattern})|.", piece, word)
