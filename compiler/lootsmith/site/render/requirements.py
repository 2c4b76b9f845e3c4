"""Requirements go in, and come out in words, with links: "Strength 10 or more", "Class: Scout or Mage"."""

from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup

from ...base.wording import listing
from ...runtime.requirements import is_test
from ...schema.shape import Shape
from ..index.catalog import SECRET, Catalog
from .text import NOTHING, amount, html, join, label


def requirement_phrases(
    catalog: Catalog, needs: Mapping[str, Any], shape: Shape, above: Markup = NOTHING
) -> Iterator[Markup]:
    for key, need in needs.items():
        if above and is_test(key, need):
            continue
        inner = shape.child(key)
        name = _name(catalog, key, shape, above)
        if isinstance(need, Mapping):
            tests = {test: value for test, value in need.items() if is_test(test, value) and value is not None}
            if "min" in tests or "max" in tests:
                yield Markup(f"{name} {_bounds(catalog, tests)}")
            if tests.get("has"):
                yield Markup(f"{name}: {listing(_values(catalog, tests['has'], inner.child('has')), 'and')}")
            if not need and not (inner.fields or inner.key_link):
                yield name
            yield from requirement_phrases(catalog, need, inner, name)
        else:
            yield Markup(f"{name}: {listing(list(_values(catalog, need, inner)) or ['nobody qualifies'])}")


def _name(catalog: Catalog, key: str, shape: Shape, above: Markup) -> Markup:
    if shape.key_link:
        return catalog.mention(shape.key_link.kinds, key)
    first, _, rest = key.partition(".")
    words = label(first).lower() if above else label(first)
    name = SECRET if catalog.secrets.covers_key(first, shape) else html(words)
    name = join((above, name), " ") if above else name
    return _name(catalog, rest, shape.child(first), name) if rest and key.count(".") < 16 else name


def _bounds(catalog: Catalog, tests: Mapping[str, Any]) -> str:
    low, high = (join(_values(catalog, tests[end], Shape())) if end in tests else "" for end in ("min", "max"))
    return f"{low} to {high}" if low and high else f"{low} or more" if low else f"{high} or less"


def _values(catalog: Catalog, values: Any, shape: Shape) -> Iterator[Markup]:
    link = shape.link or shape.child(0).link
    for value in values if isinstance(values, list) else [values]:
        if isinstance(value, str):
            yield catalog.mention(link.kinds, value) if link else catalog.text(value)
        elif isinstance(value, bool):
            yield html("yes" if value else "no")
        else:
            yield html(amount(value) if isinstance(value, int | float) else "something else" if value else "nothing")
