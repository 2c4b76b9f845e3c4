"""The page of one entry, of any kind."""

import json
from collections.abc import Sequence

from ...project.compilation import Compiled
from ..index.catalog import description_of, name_of
from ..render.formulas import has_level_figure, levels_of, variable_meanings
from ..render.text import join
from ..render.words import word
from .backlinks import backlink_sections
from .card import Card
from .context import PageContext
from .designers.origins import Origins
from .layout import render_page
from .route import route_section


def entry_page(context: PageContext, entry: Compiled) -> str:
    catalog, page = context.catalog, context.kinds[entry.kind]
    card = Card(context, entry)
    page.fill_card(card)
    card.finish()
    backlinks = backlink_sections(context, entry)
    if route := route_section(context, entry):
        backlinks.insert(0, (word("How to reach it"), route))
    own = "".join([part for row in (*card.stats, *card.facts, *card.sections) for part in row])
    if meanings := variable_meanings(context, own):
        card.section("In the formulas", context.macro("facts", meanings))
    has_level = has_level_figure(own) or any(has_level_figure(body) for _, body in backlinks)
    values = {
        "icon": catalog.icon(entry),
        "subtitle": join(card.subtitle, " &middot; "),
        "stats": _translated(card.stats),
        "facts": _translated(card.facts),
        "sections": _translated(card.sections),
        "backlinks": backlinks,
        "footnotes": join(card.footnotes, " &middot; "),
        "levels": " ".join(map(str, levels_of(context))) if has_level else "",
        "listing": page.entry_listing(context, entry) if page.entry_listing else "",
        "designer": None if catalog.is_public else context.cached(Origins).template_values(entry),
    }
    template = "entry.html"
    if context.templates.is_overridden:
        values["entry"] = json.loads(json.dumps(entry.value))  # Plain data, with no way back into the compiler.
        template = name if context.templates.has(name := f"kinds/{entry.kind}.html") else template
    return render_page(context, template, name_of(entry), description_of(entry), values, entry.kind)


def _translated(rows: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(word(name), value) for name, value in rows]
