"""Finds every unknown, missing, repeated or misplaced child of an element.

xmlschema loses its place after the first of these. So each is mended in a list of the tags, which is then tried again.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from xmlschema.validators import XsdGroup

from ...base.suggest import Speller
from ...base.wording import listing
from .fault import FEW_NAMES, XsdFault, local_name, namespace_hint, shown_tag

_MOST_REPAIRS = 100  # For one element, as each costs a pass over its children. Unknown children do not count.


class _Child(NamedTuple):
    tag: str
    element: Any = None  # None for one that has been filled in.


def child_faults(parent: Any, group: Any, xsd_name: str) -> Iterator[XsdFault]:
    """`group` is xmlschema's model of the element's content."""
    owner, present = shown_tag(parent.tag), {child.tag for child in parent}
    known = list(dict.fromkeys(each.name for each in group.iter_elements() if each.name))
    row = []
    for child in parent:
        if group.match_element(child.tag) is not None or _is_open_content(group, child.tag):
            row.append(_Child(child.tag, child))
            continue
        meant, hint = _meant(child.tag, known)
        lacks = (parent, meant) if meant and meant not in present else None
        yield XsdFault(child, f"{xsd_name} does not allow {shown_tag(child.tag)} in {owner}.", hint, lacks=lacks)
        row += [_Child(lacks[1])] if lacks else []
    taken_out: Counter[str] = Counter()
    for _ in range(_MOST_REPAIRS):
        tags = [child.tag for child in row]
        if (misfit := _first_misfit(group, tags)) is None:
            return
        index, wanted = misfit
        if wanted and set(wanted).isdisjoint(tags[index:]):
            moved = next((tag for tag in wanted if taken_out[tag]), None)
            if moved:
                taken_out[moved] -= 1
            else:
                yield _missing(parent, wanted, tags[:index], group)
            row.insert(index, _Child(moved or wanted[0]))
        elif index < len(row):
            tag, element = row.pop(index)
            taken_out[tag] += 1
            if element is not None:
                yield XsdFault(element, *_surplus(tag, tags[:index], known, group, owner, xsd_name))
        else:
            yield XsdFault(parent, f"{owner} lacks an element that {xsd_name} asks for.", "Add it at the end.")
            return


def _is_open_content(group: Any, tag: str) -> bool:
    """XSD 1.1 can allow further elements outside the model."""
    wildcard = getattr(group.open_content, "any_element", None)
    return wildcard is not None and bool(wildcard.is_matching(tag))


def _meant(tag: str, known: list[str]) -> tuple[str | None, str]:
    by_local_name = {local_name(name): name for name in known}
    if local_name(tag) in by_local_name:
        return by_local_name[local_name(tag)], namespace_hint(by_local_name[local_name(tag)])
    if near := Speller(by_local_name).nearest(local_name(tag)):
        return by_local_name[near], f"Did you mean <{near}>?"
    few = 0 < len(known) <= FEW_NAMES
    return None, f"Delete it, or use {listing(map(shown_tag, known))}." if few else "Delete it."


def _first_misfit(group: Any, tags: list[str]) -> tuple[int, list[str]] | None:
    """The position at which the tags stop fitting the model, and the tags of which one is needed there."""
    model = group.get_model_visitor()
    for index, tag in enumerate(tags):
        while True:
            if model.element is None:
                return index, []
            is_match = model.match_element(tag) is not None
            for particle, _, expected in model.advance(is_match):
                return index, [] if is_match else _needed(particle, expected)
            if is_match:
                break
    return next(((len(tags), _needed(particle, expected)) for particle, _, expected in model.stop()), None)


def _needed(particle: Any, expected: list[Any] | None) -> list[str]:
    if getattr(particle, "model", None) == "choice":
        return [
            name
            for option in particle
            for name in _needed(option, list(option.iter_elements()) if isinstance(option, XsdGroup) else [option])
        ]
    return [each.name for each in expected or () if each.name and each.min_occurs][:1]


def _missing(parent: Any, wanted: list[str], before: list[str], group: Any) -> XsdFault:
    owner, names = shown_tag(parent.tag), listing(map(shown_tag, wanted[:FEW_NAMES]))
    where = "" if group.model == "all" else f" after {shown_tag(before[-1])}" if before else " at the start"
    lack = "needs another" if wanted[0] in before else "has no"
    hint = f"Add {'one' if wanted[1:] else 'it'}{where}."
    return XsdFault(parent, f"{owner} {lack} {names}.", hint, lacks=None if wanted[1:] else (parent, wanted[0]))


def _surplus(tag: str, before: list[str], known: list[str], group: Any, owner: str, xsd_name: str) -> tuple[str, str]:
    most = getattr(group.match_element(tag), "max_occurs", None)
    if most is not None and before.count(tag) >= most:
        return f"{owner} has more {shown_tag(tag)} elements than {xsd_name} allows.", "Delete this one."
    message = f"{shown_tag(tag)} cannot stand at this place in {owner}."
    if group.model == "choice" and before:
        return message, f"Keep either it or {shown_tag(before[-1])}."
    start = max(0, known.index(tag) - FEW_NAMES // 2) if tag in known else 0
    order = ", ".join(map(shown_tag, known[start : start + FEW_NAMES]))
    return message, f"Move it, or delete it if it excludes another. {xsd_name} has them in this order: {order}."
