"""Lists the entries that refer to an entry, grouped under headings such as "Sold at"."""

import math
from collections import defaultdict

from markupsafe import Markup

from ...analysis.effects import is_effect_row
from ...base.model import Steps
from ...project.compilation import Compiled
from ...schema.shape import Shape
from ..render.namesakes import namesake_notes
from ..render.text import escaped, html, label, lower_label
from ..render.words import say, word
from .context import PageContext
from .relations import Heading, Note, Relation, bonus_note, plain_note, quantity_note, value_note

_GIVEN_BY = Heading(40, "Given by")
# Requirements and effects mean the same in every kind that uses their schemas, a game's own included.
_REQUIRED_BY = Relation(Heading(90, "Required by"), (), value_note)
_IN_AN_EFFECT = (
    Relation(Heading(110, "Ammunition for"), ("uses",)),
    Relation(Heading(120, "Saves against"), ("savingThrows.attribute",)),
    Relation(Heading(130, "Changed in attacks by"), ("toHit",), bonus_note),
)
_CAUSED_BY = Relation(Heading(140, "Caused by"), ())

_Group = dict[Compiled, tuple[Note | None, list[Steps]]]


def backlink_sections(context: PageContext, entry: Compiled) -> list[tuple[str, Markup]]:
    """Each heading with its list of links."""
    rows = {heading: _rows(context, group, entry) for heading, group in _group_by_heading(context, entry).items()}
    if extra := context.kinds[entry.kind].extra_backlinks:
        for heading, holder, note in extra(context, entry):
            notes = rows.setdefault(heading, {})
            notes[holder] = ", ".join(filter(None, (notes[holder], note))) if holder in notes else note
    link, sections = context.links.icon_link, []
    for heading in sorted(rows):
        notes = rows[heading]
        # Those who have none of a skill or attribute come last.
        holders = sorted(notes, key=lambda holder: notes[holder] == "0") if "0" in notes.values() else notes
        for kind in {each.kind for each in notes}:
            namesakes = context.cached(namesake_notes, kind)
            for each in (each for each in notes if each in namesakes) if namesakes else ():
                notes[each] = " &middot; ".join(filter(None, (escaped(namesakes[each]), str(notes[each]))))
        links = [f"{link(each)} <small>{notes[each]}</small>" if notes[each] else link(each) for each in holders]
        sections.append((word(heading.text), context.link_list(links)))
    return sections


def _group_by_heading(context: PageContext, entry: Compiled) -> dict[Heading, _Group]:
    """Under each heading, the entries that refer to this one, with where they do."""
    groups: dict[Heading, _Group] = defaultdict(dict)
    relations: dict[tuple[str, Steps], list[Relation]] = {}  # Thousands of holders may have it at the same path.
    for holder, reference in context.backlinks.to(entry):
        path = reference.path
        key = holder.kind, path
        if key not in relations:
            place = tuple(0 if isinstance(step, int) else step for step in (path[:-1] if reference.is_key else path))
            relations[key] = context.cached(_matching_relations, holder.kind, place, reference.link.source)
        for heading, _, note, when in relations[key]:
            if when is None or when(holder, path):
                groups[heading].setdefault(holder, (note, []))[1].append(path)
                break
    return groups


def _matching_relations(context: PageContext, kind: str, path: Steps, is_source: bool) -> list[Relation]:
    """The relations that may list a reference, best first. The last is a fallback that always applies."""
    page, fields = context.kinds[kind], _fields(path)
    if page.omits_backlink and page.omits_backlink(fields, is_source):
        return []
    matching = [each for each in page.relations if each.covers(fields)] + _common(context.shape(kind), path)
    text = say("{kind}: {field}", kind=label(kind), field=lower_label(fields[0])) if fields else html(label(kind))
    fallback = (
        Relation(_GIVEN_BY, (), quantity_note) if is_source else Relation(Heading(math.inf, text), (), plain_note)
    )
    return [*sorted(matching, key=lambda relation: relation.heading), fallback]


def _fields(path: Steps) -> tuple[str, ...]:
    is_row_id = len(path) > 1 and path[-1] == "id"
    return tuple(step for step in (path[:-1] if is_row_id else path) if isinstance(step, str))


def _common(shape: Shape, path: Steps) -> list[Relation]:
    """By the schema and not by names, which a game may use for fields of its own."""
    found: list[Relation] = []
    for depth, step in enumerate(path):
        if is_effect_row(shape):
            inside = _fields(path[depth:])
            found = [_CAUSED_BY] if inside == ("id",) else [each for each in _IN_AN_EFFECT if each.covers(inside)]
        shape = shape.child(step)
        if shape.is_requirements:
            return [_REQUIRED_BY]
    return found


def _rows(context: PageContext, group: _Group, entry: Compiled) -> dict[Compiled, str]:
    """Each holder with its note, by name."""
    rows = {}
    for holder in sorted(group, key=context.catalog.sort_key):
        note, paths = group[holder]
        rows[holder] = note(context, holder, paths, entry) if note else ""
    return rows
