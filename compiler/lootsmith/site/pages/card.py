"""A card being filled in. Each kind takes the fields that it has words for, and the rest are shown plainly."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from ...base.names import noun
from ...project.compilation import Compiled
from ..render.context import Context
from ..render.requirements import requirement_phrases
from ..render.text import html, join, label

_SHORT = 40
_MOST_FACTS = 8
_MOST_SECTIONS = 12


class Card:
    def __init__(self, context: Context, entry: Compiled) -> None:
        self.context = context
        self.catalog = context.catalog
        self.entry = entry
        self.subtitle: list[Markup] = [context.once(_kind_link, entry.kind)]
        self.stats: list[tuple[str, str]] = []  # Large figures. Text or Markup, which the template tells apart.
        self.facts: list[tuple[str, str]] = []  # Short lines under them.
        self.sections: list[tuple[str, Markup]] = []
        self._left = dict(entry.value)
        for key in ("id", "formerIds", "hidden"):
            self._left.pop(key, None)
        for key in ("name", "description"):
            if isinstance(self._left.get(key), str):
                del self._left[key]
        if "icon" in self._left and (self.catalog.icon(entry) or "icon" in context.shape(entry.kind).fields):
            del self._left["icon"]

    def take(self, key: str, default: Any = None) -> Any:
        return self._left.pop(key, default)

    def leave(self, key: str, record: Mapping[str, Any], used: frozenset[str]) -> None:
        """Keep a game's own fields, inside a record that was taken, for the plain part of the page."""
        if not used.issuperset(record):
            self._left[key] = {name: value for name, value in record.items() if name not in used}

    def section(self, heading: str, *parts: Markup) -> None:
        if body := join(parts, ""):
            self.sections.append((heading, body))

    def mentions(self, heading: str, kind: str, key: str) -> None:
        if ids := self.take(key):
            self.facts.append((heading, join(self.catalog.mention(kind, each) for each in ids)))

    def requirements(self) -> None:
        if (needs := self.take("requirements")) and (phrases := self.context.shared(_requirements, needs)):
            self.facts.append(("Requires", phrases))

    def finish(self, is_plain: bool) -> None:
        tags = self._left.get("tags")
        if isinstance(tags, list) and all(isinstance(tag, str) for tag in tags) and self.take("tags"):
            self.facts.append(("Tags", self.context.once(_tags, self.entry.kind, *tags)))
        if self.entry.value.get("hidden") is True:
            self.subtitle.append(Markup('<span class="tag">Hidden from players</span>'))
        if not self._left:
            return
        fields, shape = self.context.fields, self.context.shape(self.entry.kind)
        if is_plain:
            short = [key for key, value in self._left.items() if _is_short(value) or shape.child(key).is_requirements]
            for key in short[:_MOST_FACTS]:
                self.facts.append((fields.key(key, shape), fields.show(self.take(key), shape.child(key))))
        large = [key for key, value in self._left.items() if isinstance(value, dict | list) and value]
        for key in large if len(large) <= _MOST_SECTIONS else ():
            self.section(fields.key(key, shape), fields.show(self.take(key), shape.child(key)))
        if self._left:
            self.section("Details", self.context.part("facts", fields.facts(self._left, shape, self._left)))


def _is_short(value: Any) -> bool:
    return isinstance(value, int | float) or (isinstance(value, str) and len(value) <= _SHORT)


def _kind_link(context: Context, kind: str) -> Markup:
    return Markup('<a href="../{}">{}</a>').format(context.catalog.list_path(kind), label(noun(kind)))


def _requirements(context: Context, needs: Any) -> Markup:
    shape = context.shape("items").child("requirements")
    return join(requirement_phrases(context.catalog, needs, shape), " &middot; ")


def _tags(context: Context, kind: str, *tags: str) -> Markup:
    shown = (html("Secret" if context.catalog.secrets.covers_in(kind, "tags", tag) else tag) for tag in tags)
    return Markup(" ".join(f'<span class="tag">{tag}</span>' for tag in shown))
