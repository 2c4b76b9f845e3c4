"""Collects what an entry's page says. Its kind takes the fields that it knows, and the rest are shown generically.

A field that play ignores where it stands is never offered. It is listed at the end under a heading that says so.
The name of a figure, a fact or a section is translated when the page is made, unless it is Markup.
"""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from markupsafe import Markup

from ...base.model import Steps
from ...base.names import noun
from ...project.compilation import Compiled
from ...schema.shape import Shape
from ..render.context import Context
from ..render.requirements import requirement_phrases
from ..render.rule_fields import field_text
from ..render.text import EMPTY, html, join, label
from ..render.words import say, word

_MAX_FACT_LENGTH = 40
_MAX_FACTS = 8
_MAX_SECTIONS = 12


class Card:
    def __init__(self, context: Context, entry: Compiled) -> None:
        self.context = context
        self.catalog = context.catalog
        self.links = context.links
        self.entry = entry
        self.shape = context.shape(entry.kind)
        self.subtitle: list[Markup] = [context.cached(_kind_link, entry.kind)]
        self.stats: list[tuple[str, str]] = []  # Large figures. Text or Markup, which the template tells apart.
        self.facts: list[tuple[str, str]] = []  # Short lines under them.
        self.sections: list[tuple[str, Markup]] = []
        self.footnotes: list[Markup] = []  # What only a game's code has a use for.
        self._remaining = dict(context.idle.played(entry))
        self._remaining.pop("hidden", None)
        for key in ("name", "description"):
            if isinstance(self._remaining.get(key), str):
                del self._remaining[key]
        self.footnote("id", "formerIds")
        if "icon" in self._remaining:
            if self.catalog.icons.path(self._remaining["icon"]):
                del self._remaining["icon"]
            elif "icon" in self.shape.fields:
                self.footnote("icon")

    def get(self, key: str, default: Any = None) -> Any:
        """A field that has not been taken, and that play does not ignore."""
        return self._remaining.get(key, default)

    def take(self, key: str, default: Any = None) -> Any:
        """Read a field, and mark it as shown so that `finish` leaves it out."""
        return self._remaining.pop(key, default)

    def keep_unused(self, key: str, record: Mapping[str, Any], used: frozenset[str]) -> None:
        """Put back the fields of a taken record that are not among `used`, so that `finish` shows them."""
        if not used.issuperset(record):
            self._remaining[key] = {name: value for name, value in record.items() if name not in used}

    def footnote(self, *keys: str) -> None:
        for key in keys:
            if value := self._remaining.pop(key, None):
                text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
                self.footnotes.append(
                    say("{field}: {value}", field=label(key), value=word(text) if key == "slot" else text)
                )

    def others(self, row: Mapping[str, Any], path: Steps, shown: Container[str]) -> list[Markup]:
        """A phrase for each field of a row in the list at `path` that is not among `shown`."""
        shape: Shape = self.shape
        for step in (*path, 0):
            shape = shape.child(step)
        return self.context.fields.others(row, shape, shown)

    def section(self, heading: str, *parts: Markup) -> None:
        if body := join(parts, ""):
            self.sections.append((heading, body))

    def mentions(self, heading: str, kind: str, key: str) -> None:
        if ids := self.take(key):
            self.facts.append((heading, join(self.links.mention(kind, each) for each in ids)))

    def requirements(self) -> None:
        if phrases := entry_requirements(self.context, self.take("requirements") or {}):
            self.facts.append(("Requires", join(phrases, " &middot; ")))

    def short_fields(self) -> None:
        """Show the first few short fields that are left as facts."""
        fields, shape = self.context.fields, self.shape
        short = [key for key, value in self._remaining.items() if _is_short(value) or shape.child(key).is_requirements]
        for key in short[:_MAX_FACTS]:
            self.facts.append((fields.key(key, shape), field_text(self.context, self.take(key), shape.child(key))))

    def finish(self) -> None:
        """Show the tags, every field that was not taken, and those that play ignores."""
        tags = self._remaining.get("tags")
        if isinstance(tags, list) and all(isinstance(tag, str) for tag in tags) and self.take("tags"):
            self.facts.append(("Tags", self.context.cached(_tags, *tags)))
        if self.entry.value.get("hidden") is True:
            self.subtitle.append(Markup('<span class="tag">{}</span>').format(say("Hidden from players")))
        fields, shape = self.context.fields, self.shape
        large = [key for key, value in self._remaining.items() if isinstance(value, dict | list) and value]
        for key in large if len(large) <= _MAX_SECTIONS else ():
            self.section(fields.key(key, shape), field_text(self.context, self.take(key), shape.child(key)))
        if self._remaining:
            rest = self._remaining.items()
            rows = [(fields.key(key, shape), field_text(self.context, value, shape.child(key))) for key, value in rest]
            self.section("Details", self.context.macro("facts", rows))
        if idle := list(self._idle_facts()):
            self.section("No effect in play", self.context.macro("facts", idle))

    def _idle_facts(self) -> Iterator[tuple[Markup, Markup]]:
        """The path to each idle value and that value, unless it asks for nothing."""
        fields = self.context.fields
        for path in self.context.idle.paths(self.entry):
            value: Any = self.entry.value
            shape, names = self.shape, []
            for step in path:
                names.append(html(str(step + 1)) if isinstance(step, int) else fields.key(step, shape))
                value, shape = value[step], shape.child(step)
            if (value or shape.default) and value != shape.default:
                yield join(names, " &rsaquo; "), fields.show(value, shape)


def small(notes: list[Markup]) -> Markup:
    """Notes to put after a name."""
    return Markup(f" <small>{' &middot; '.join(notes)}</small>") if notes else EMPTY


def _is_short(value: Any) -> bool:
    return isinstance(value, int | float) or (isinstance(value, str) and len(value) <= _MAX_FACT_LENGTH)


def _kind_link(context: Context, kind: str) -> Markup:
    return Markup('<a href="../{}">{}</a>').format(context.catalog.list_path(kind), label(noun(kind)))


def entry_requirements(context: Context, needs: Mapping[str, Any]) -> list[Markup]:
    """Each is remembered by itself, since entries share single requirements far more often than all of theirs."""
    return [phrase for need in needs.items() for phrase in context.cached_by_value(_requirement, need)]


def _requirement(context: Context, need: tuple[str, Any]) -> list[Markup]:
    return list(requirement_phrases(context.links, dict([need]), context.shape("items").child("requirements")))


def _tags(_context: Context, *tags: str) -> Markup:
    return Markup(" ".join(f'<span class="tag">{html(word(tag))}</span>' for tag in tags))
