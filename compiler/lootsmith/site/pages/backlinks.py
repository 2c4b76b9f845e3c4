"""Lists the entries that refer to an entry, grouped under headings such as "Sold at"."""

import math
from collections import defaultdict

from markupsafe import Markup

from ...base.model import Steps
from ...project.compilation import Compiled
from ..render.text import label
from .context import PageContext
from .relations import Heading, Relation, bonus_note, quantity_note, value_note

_GIVEN_BY = Heading(40, "Given by")
# Requirements and effects have the same fields in every kind, a game's own included.
_COMMON_RELATIONS = (
    Relation(Heading(90, "Required by"), ("requirements",), value_note),
    Relation(Heading(110, "Ammunition for"), ("uses",)),
    Relation(Heading(120, "Saves against"), ("savingThrows",)),
    Relation(Heading(130, "Changed in attacks by"), ("toHit",), bonus_note),
)


def backlink_sections(context: PageContext, entry: Compiled) -> list[tuple[str, Markup]]:
    """Each heading with its list of links."""
    rows = {heading: _sort_rows(context, notes) for heading, notes in _group_by_heading(context, entry).items()}
    if extra := context.kinds[entry.kind].extra_backlinks:
        for heading, holder, note in extra(context, entry):
            rows.setdefault(heading, []).append((holder, note))
    link, sections = context.links.icon_link, []
    for heading in sorted(rows):
        links = [f"{link(holder)} <small>{note}</small>" if note else link(holder) for holder, note in rows[heading]]
        sections.append((heading.text, context.link_list(links)))
    return sections


def _group_by_heading(context: PageContext, entry: Compiled) -> dict[Heading, dict[Compiled, str]]:
    """Under each heading, the entries that refer to this one, with their notes."""
    groups: dict[Heading, dict[Compiled, str]] = defaultdict(dict)
    relations: dict[tuple[str, Steps], list[Relation]] = {}  # Thousands of holders may have it at the same path.
    for holder, reference in context.backlinks.to(entry):
        path = reference.path
        key = holder.kind, path
        if key not in relations:
            fields = tuple(step for step in (path[:-1] if reference.is_key else path) if isinstance(step, str))
            relations[key] = context.cached(_matching_relations, holder.kind, fields, reference.link.source)
        for heading, _, note, when in relations[key]:
            if when is None or when(holder, path):
                groups[heading].setdefault(holder, note(context, holder, path, entry) if note else "")
                break
    return groups


def _matching_relations(context: PageContext, kind: str, fields: tuple[str, ...], is_source: bool) -> list[Relation]:
    """The relations that may list a reference, best first. The last is a fallback that always applies."""
    page = context.kinds[kind]
    if page.omits_backlink and page.omits_backlink(fields, is_source):
        return []
    matching = [each for each in (*page.relations, *_COMMON_RELATIONS) if not set(fields).isdisjoint(each.fields)]
    generic = Heading(math.inf, f"{label(kind)}: {label(fields[0]).lower()}" if fields else label(kind))
    fallback = Relation(_GIVEN_BY if is_source else generic, (), quantity_note)
    return [*sorted(matching, key=lambda relation: relation.heading), fallback]


def _sort_rows(context: PageContext, notes: dict[Compiled, str]) -> list[tuple[Compiled, str]]:
    """By name, but those who have none of a skill or attribute come last."""
    rows = [(holder, notes[holder]) for holder in sorted(notes, key=context.catalog.sort_key)]
    return sorted(rows, key=lambda row: row[1] == "0") if "0" in notes.values() else rows
