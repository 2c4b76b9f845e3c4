"""Describes requirements in words, with links: "Strength 10 or more", "Class: Scout or Mage"."""

from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup

from ...runtime.requirements import is_test
from ...schema.shape import Shape
from ..index.aliases import is_alias
from .links import Links, secret
from .text import EMPTY, amount, html, join, label, lower_label
from .words import all_of, any_of, say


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
                yield _bounds(links, name, tests)
            if tests.get("has"):
                needed = all_of(_values(links, tests["has"], inner.child("has")))
                yield say("{field}: {value}", field=name, value=needed)
            if not need and not (inner.fields or inner.key_link):
                yield name
            yield from requirement_phrases(links, need, inner, name)
        elif choices := list(_values(links, need, inner)):
            yield say("{field}: {value}", field=name, value=any_of(choices))
        else:
            yield say("{field}: nobody qualifies", field=name)


def _name(links: Links, key: str, shape: Shape, above: Markup) -> Markup:
    if shape.key_link:
        return links.mention(shape.key_link.kinds, key)
    first, _, rest = key.partition(".")
    words = lower_label(first) if above else label(first)
    name = secret() if is_alias(first) else html(words)
    name = join((above, name), " ") if above else name
    return _name(links, rest, shape.child(first), name) if rest and key.count(".") < 16 else name


def _bounds(links: Links, name: Markup, tests: Mapping[str, Any]) -> Markup:
    low, high = (join(_values(links, tests[end], Shape())) if end in tests else "" for end in ("min", "max"))
    if low and high:
        return say("{field} {low} to {high}", field=name, low=low, high=high)
    return say("{field} {low} or more" if low else "{field} {high} or less", field=name, low=low, high=high)


def _values(links: Links, values: Any, shape: Shape) -> Iterator[Markup]:
    link = shape.link or shape.child(0).link
    for value in values if isinstance(values, list) else [values]:
        if isinstance(value, str):
            yield links.mention(link.kinds, value) if link else links.term(value)
        elif isinstance(value, bool):
            yield say("yes" if value else "no")
        elif isinstance(value, int | float):
            yield html(amount(value))
        elif not value:
            yield say("nothing")
        else:
            is_record = isinstance(value, Mapping)
            inner = requirement_phrases(links, value, Shape()) if is_record else _values(links, value, Shape())
            yield Markup(f"({join(inner)})")
