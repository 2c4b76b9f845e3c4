"""The page of one entry, of any kind."""

import json

from ...project.compilation import Compiled
from ..index.catalog import description_of, name_of
from ..render.text import join
from .backlinks import backlink_sections
from .card import Card
from .context import PageContext
from .designers.origins import Origins
from .layout import render_page


def entry_page(context: PageContext, entry: Compiled) -> str:
    catalog, page = context.catalog, context.kinds[entry.kind]
    card = Card(context, entry)
    if page.fill_card:
        page.fill_card(card)
    card.finish(short_fields_as_facts=page.fill_card is None)
    values = {
        "icon": catalog.icon(entry),
        "subtitle": join(card.subtitle, " &middot; "),
        "stats": card.stats,
        "facts": card.facts,
        "sections": card.sections,
        "backlinks": backlink_sections(context, entry),
        "listing": page.entry_listing(context, entry) if page.entry_listing else "",
        "designer": None if catalog.is_public else context.cached(Origins).template_values(entry),
    }
    template = "entry.html"
    if context.templates.is_overridden:
        values["entry"] = json.loads(json.dumps(entry.value))  # Plain data, with no way back into the compiler.
        template = own if context.templates.has(own := f"kinds/{entry.kind}.html") else template
    return render_page(context, template, name_of(entry), description_of(entry), values, entry.kind)
