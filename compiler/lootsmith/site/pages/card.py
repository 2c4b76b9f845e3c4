"""Collects what an entry's page says. Its kind takes the fields that it knows, and the rest are shown generically."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from ...base.names import noun
from ...project.compilation import Compiled
from ..render.context import Context
from ..render.requirements import requirement_phrases
from ..render.text import html, join, label

_MAX_FACT_LENGTH = 40
_MAX_FACTS = 8
_MAX_SECTIONS = 12


class Card:
    def __init__(self, context: Context, entry: Compiled) -> None:
        self.context = context
        self.catalog = context.catalog
        self.links = context.links
        self.entry = entry
        self.subtitle: list[Markup] = [context.cached(_kind_link, entry.kind)]
        self.stats: list[tuple[str, str]] = []  # Large figures. Text or Markup, which the template tells apart.
        self.facts: list[tuple[str, str]] = []  # Short lines under them.
        self.sections: list[tuple[str, Markup]] = []
        self._remaining = dict(entry.value)
        for key in ("id", "formerIds", "hidden"):
            self._remaining.pop(key, None)
        for key in ("name", "description"):
            if isinstance(self._remaining.get(key), str):
                del self._remaining[key]
        if "icon" in self._remaining and (self.catalog.icon(entry) or "icon" in context.shape(entry.kind).fields):
            del self._remaining["icon"]

    def take(self, key: str, default: Any = None) -> Any:
        """Read a field, and mark it as shown so that `finish` leaves it out."""
        return self._remaining.pop(key, default)

    def keep_unused(self, key: str, record: Mapping[str, Any], used: frozenset[str]) -> None:
        """Put back the fields of a taken record that are not among `used`, so that `finish` shows them."""
        if not used.issuperset(record):
            self._remaining[key] = {name: value for name, value in record.items() if name not in used}

    def section(self, heading: str, *parts: Markup) -> None:
        if body := join(parts, ""):
            self.sections.append((heading, body))

    def mentions(self, heading: str, kind: str, key: str) -> None:
        if ids := self.take(key):
            self.facts.append((heading, join(self.links.mention(kind, each) for each in ids)))

    def requirements(self) -> None:
        if (needs := self.take("requirements")) and (phrases := self.context.cached_by_value(_requirements, needs)):
            self.facts.append(("Requires", phrases))

    def finish(self, short_fields_as_facts: bool) -> None:
        """Show the tags, and every field that was not taken."""
        tags = self._remaining.get("tags")
        if isinstance(tags, list) and all(isinstance(tag, str) for tag in tags) and self.take("tags"):
            self.facts.append(("Tags", self.context.cached(_tags, self.entry.kind, *tags)))
        if self.entry.value.get("hidden") is True:
            self.subtitle.append(Markup('<span class="tag">Hidden from players</span>'))
        if not self._remaining:
            return
        fields, shape = self.context.fields, self.context.shape(self.entry.kind)
        if short_fields_as_facts:
            short = [
                key for key, value in self._remaining.items() if _is_short(value) or shape.child(key).is_requirements
            ]
            for key in short[:_MAX_FACTS]:
                self.facts.append((fields.key(key, shape), fields.show(self.take(key), shape.child(key))))
        large = [key for key, value in self._remaining.items() if isinstance(value, dict | list) and value]
        for key in large if len(large) <= _MAX_SECTIONS else ():
            self.section(fields.key(key, shape), fields.show(self.take(key), shape.child(key)))
        if self._remaining:
            self.section("Details", self.context.macro("facts", fields.facts(self._remaining, shape, self._remaining)))


def _is_short(value: Any) -> bool:
    return isinstance(value, int | float) or (isinstance(value, str) and len(value) <= _MAX_FACT_LENGTH)


def _kind_link(context: Context, kind: str) -> Markup:
    return Markup('<a href="../{}">{}</a>').format(context.catalog.list_path(kind), label(noun(kind)))


def _requirements(context: Context, needs: Any) -> Markup:
    shape = context.shape("items").child("requirements")
    return join(requirement_phrases(context.links, needs, shape), " &middot; ")


def _tags(context: Context, kind: str, *tags: str) -> Markup:
    shown = (html("Secret" if context.catalog.redactor.hides_in_field(kind, "tags", tag) else tag) for tag in tags)
    return Markup(" ".join(f'<span class="tag">{tag}</span>' for tag in shown))
