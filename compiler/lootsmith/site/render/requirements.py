"""Describes requirements in words, with links: "Strength 10 or more", "Class: Scout or Mage"."""

from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup

from ...base.wording import listing
from ...runtime.requirements import is_test
from ...schema.shape import Shape
from .links import REDACTED, Links
from .text import EMPTY, amount, html, join, label


def requirement_phrases(
    links: Links, needs: Mapping[str, Any], shape: Shape, above: Markup = EMPTY
) -> Iterator[Markup]:
    for key, need in needs.items():
        if above and is_test(key, need):
            continue
        inner = shape.child(key)
        name = _name(links, key, shape, above)
        if isinstance(need, Mapping):
            tests = {test: value for test, value in need.items() if is_test(test, value) and value is not None}
            if "min" in tests or "max" in tests:
                yield Markup(f"{name} {_bounds(links, tests)}")
            if tests.get("has"):
                yield Markup(f"{name}: {listing(_values(links, tests['has'], inner.child('has')), 'and')}")
            if not need and not (inner.fields or inner.key_link):
                yield name
            yield from requirement_phrases(links, need, inner, name)
        else:
            yield Markup(f"{name}: {listing(list(_values(links, need, inner)) or ['nobody qualifies'])}")


def _name(links: Links, key: str, shape: Shape, above: Markup) -> Markup:
    if shape.key_link:
        return links.mention(shape.key_link.kinds, key)
    first, _, rest = key.partition(".")
    words = label(first).lower() if above else label(first)
    name = REDACTED if links.catalog.redactor.hides_key(first, shape) else html(words)
    name = join((above, name), " ") if above else name
    return _name(links, rest, shape.child(first), name) if rest and key.count(".") < 16 else name


def _bounds(links: Links, tests: Mapping[str, Any]) -> str:
    low, high = (join(_values(links, tests[end], Shape())) if end in tests else "" for end in ("min", "max"))
    return f"{low} to {high}" if low and high else f"{low} or more" if low else f"{high} or less"


def _values(links: Links, values: Any, shape: Shape) -> Iterator[Markup]:
    link = shape.link or shape.child(0).link
    for value in values if isinstance(values, list) else [values]:
        if isinstance(value, str):
            yield links.mention(link.kinds, value) if link else links.text(value)
        elif isinstance(value, bool):
            yield html("yes" if value else "no")
        else:
            yield html(amount(value) if isinstance(value, int | float) else "something else" if value else "nothing")
