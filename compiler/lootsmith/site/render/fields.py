"""Renders any value as HTML, guided by its shape, with each reference as a link.

This is how a kind with no card of its own is shown, and a game's own fields on the kinds that have one.
"""

from collections.abc import Container, Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import repeat
from typing import Any

from markupsafe import Markup

from ...runtime._data.paths import KEYED_BY_ID
from ...schema.shape import Shape
from ..index.aliases import is_alias
from ..index.presented import Mention
from .language import cached_by_language, current_language
from .links import Links, secret
from .markup import markup
from .requirements import requirement_phrases
from .text import DASH, duration, formula, html, join, label, number
from .words import say

_MAX_COLUMNS = 6
_PLAIN = frozenset({str, int, bool})


class Fields:
    def __init__(self, links: Links) -> None:
        self._links = links
        self._plain_fact = lru_cache(2**15, typed=True)(self._fact)  # A game says the same things many times.
        self._shown: dict[tuple[int, Shape], tuple[Any, Markup]] = {}

    def show(self, value: Any, shape: Shape) -> Markup:
        if isinstance(value, str):
            if isinstance(value, Mention):
                return self._links.mention(value.kind, value.id, icon=True)
            if shape.link:
                return self._links.mention(shape.link.kinds, value, icon=True)
            if shape.title == "path" and value.partition("/")[0] in KEYED_BY_ID:
                return self._links.stat(value)
            return formula(value) if shape.is_dice else self._links.text(value, shape)
        if isinstance(value, bool):
            return say("Yes" if value else "No")
        if isinstance(value, (int, float)):
            if shape.unit:
                return duration(value / 1000 if shape.unit == "ms" else value)
            digits = f"{Decimal(repr(value)):f}" if 1e-12 < abs(value) < 1 else repr(value).removesuffix(".0")
            return html(number(value) if isinstance(value, int) else current_language().number(digits))
        if not value:
            return DASH
        key = id(value), shape  # Children share what they inherit. The value is kept so that its id stays its own.
        if (shown := self._shown.get(key)) is None:
            shown = self._shown[key] = value, self._container(value, shape)
        return shown[1]

    def facts(self, value: Mapping[str, Any], shape: Shape, keys: Iterable[str]) -> list[tuple[Markup, Markup]]:
        """The name and value of some of a mapping's members."""
        return [(self.key(key, shape), self.show(value[key], shape.child(key))) for key in keys]

    def others(self, record: Mapping[str, Any], shape: Shape, shown: Container[str]) -> list[Markup]:
        """A short phrase for each member of a row that is not among `shown`, such as a game's own."""
        return [
            say("{field}: {value}", field=self.key(key, shape), value=self._inline(value, shape.child(key)))
            for key, value in record.items()
            if key not in shown
        ]

    def _inline(self, value: Any, shape: Shape) -> Markup:
        if isinstance(value, list) and value:
            return join(self._inline(each, shape.child(index)) for index, each in enumerate(value))
        if isinstance(value, dict) and value:
            is_needs = shape.is_requirements
            parts = requirement_phrases(self._links, value, shape) if is_needs else self.others(value, shape, ())
            return Markup(f"({join(parts, '; ')})")
        return self.show(value, shape)

    def key(self, key: str, shape: Shape) -> Markup:
        if isinstance(key, Mention):
            return self._links.mention(key.kind, key.id)
        return self._links.mention(shape.key_link.kinds, key) if shape.key_link else _key_text(key)

    def _fact(self, key: str, value: Any, shape: Shape) -> str:
        return f"<dt>{self.key(key, shape)}</dt><dd>{self.show(value, shape.child(key))}</dd>"

    def _cell(self, row: Mapping[str, Any], key: str, shape: Shape) -> str:
        return self.show(row.get(key, shape.default), shape) if key in row or shape.default is not None else ""

    def _container(self, value: list[Any] | dict[str, Any], shape: Shape) -> Markup:
        if isinstance(value, dict):
            if shape.is_requirements:
                return join(requirement_phrases(self._links, value, shape), "<br>")
            facts = [
                (self._plain_fact if type(inner) in _PLAIN and type(key) is str else self._fact)(key, inner, shape)
                for key, inner in value.items()
            ]
            return markup(f'<dl class="fields">{"".join(facts)}</dl>')
        member = shape.child(0)
        if not _has_containers(value):
            if member.options and not (member.link or shape.link):
                return join(
                    self._links.term(each) if _is_choice(each, member) else self.show(each, shape) for each in value
                )
            return join(self.show(each, member if member.link or member.title == "path" else shape) for each in value)
        columns = _columns(value)
        if columns in (["id"], ["id", "value"]):  # XML's way to write a list of names, or of names with values.
            return join(join((self.show(row[key], member.child(key)) for key in row), ": ") for row in value)
        if columns:
            head = "".join(f'<th scope="col">{self.key(key, member)}</th>' for key in columns)
            cells = ([self._cell(row, key, member.child(key)) for key in columns] for row in value)
            rows = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in cells)
            return Markup(
                f'<div class="scroll"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>'
            )
        return Markup(
            f'<ul class="records"><li>{"</li><li>".join(self.show(each, member) for each in value)}</li></ul>'
        )


@cached_by_language
def _key_text(key: str) -> Markup:
    return secret() if is_alias(key) else html(label(key))


def _is_choice(value: Any, shape: Shape) -> bool:
    return type(value) is str and value in shape.options


def _has_containers(values: Iterable[Any]) -> bool:
    return any(map(isinstance, values, repeat((dict, list))))


def _columns(rows: list[Any]) -> list[str]:
    """The keys of a list that reads well as a table: flat records with much the same fields."""
    columns: dict[str, None] = {}
    for row in rows:
        if not isinstance(row, dict) or _has_containers(row.values()):
            return []
        columns |= dict.fromkeys(row)
        if len(columns) > _MAX_COLUMNS:
            return []
    return list(columns) if 2 * sum(map(len, rows)) > len(rows) * len(columns) else []
