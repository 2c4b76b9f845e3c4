"""Renders references to entries as links, and masks those that a public site hides.

Every page but the home page is one folder deep, so a link is the same wherever it stands and is made once.
"""

from functools import cached_property

from markupsafe import Markup

from ...project.compilation import Compiled
from ...runtime._data.paths import KEYED_BY_ID
from ...schema.shape import Shape
from ..index.aliases import SECRET, is_alias
from ..index.catalog import Catalog, name_of
from .markup import markup
from .text import EMPTY, amount, escaped, html, join, label
from .words import say, word


def secret() -> Markup:
    """What stands for a hidden entry."""
    return Markup(f'<span class="secret">{say(SECRET)}</span>')


class Links:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._links: dict[Compiled, Markup] = {}
        self._icon_links: dict[Compiled, Markup] = {}
        self._mentions: dict[tuple[object, ...], Markup] = {}
        self._titles: dict[tuple[str, str], str] = {}

    def link(self, entry: Compiled) -> Markup:
        if entry not in self._links:
            self._links[entry] = self._anchor(entry, "")
        return self._links[entry]

    def icon_link(self, entry: Compiled) -> Markup:
        """A link with the entry's icon."""
        if entry not in self._icon_links:
            icon = self.catalog.icon(entry)
            self._icon_links[entry] = self._anchor(entry, icon and f'<img src="../{icon}" alt="">')
        return self._icon_links[entry]

    def mention(self, kinds: str | tuple[str, ...], entry_id: str | None, *, icon: bool = False) -> Markup:
        """A link to the entry with this id, or a placeholder if it is hidden or missing."""
        key = kinds, entry_id, icon
        if (mention := self._mentions.get(key)) is None:
            mention = self._mentions[key] = self._mention((kinds,) if isinstance(kinds, str) else kinds, entry_id, icon)
        return mention

    def _mention(self, kinds: tuple[str, ...], entry_id: str | None, icon: bool) -> Markup:
        for kind in kinds:
            if entry := self.catalog.get(kind, entry_id):
                return self.icon_link(entry) if icon else self.link(entry)
        if entry_id is None:
            return Markup(f'<span class="missing">{say("Unknown")}</span>')
        if is_alias(entry_id):
            return secret()
        if not any(map(self.catalog.compilation.entries.get, kinds)):
            return self.term(entry_id)  # A game may keep a whole kind, such as its races, in its code.
        return Markup('<span class="missing">{} <small>{}</small></span>').format(entry_id, say("(missing)"))

    def stat(self, path: str) -> Markup:
        """A property path: `attributes/hp` is a link to that attribute. Any other shows each step."""
        section, _, name = path.partition("/")
        if section in KEYED_BY_ID and (entry := self.catalog.get(section, name)):
            namesake = section == "skills" and self.catalog.get("attributes", name)
            is_unclear = namesake and name_of(namesake) == name_of(entry)
            return say("{name} (skill)", name=self.link(entry)) if is_unclear else self.link(entry)
        steps = (name if section == "attributes" and name else path).split("/")
        return join((secret() if is_alias(step) else html(label(step)) for step in steps), " &rsaquo; ")

    def title(self, kind: str, entry_id: str) -> str:
        """A reference as plain text, for places that cannot hold a link."""
        key = kind, entry_id
        if (title := self._titles.get(key)) is None:
            title = self._titles[key] = self._title(kind, entry_id)
        return title

    def _title(self, kind: str, entry_id: str) -> str:
        if entry := self.catalog.get(kind, entry_id):
            return name_of(entry)
        return word(SECRET) if is_alias(entry_id) else label(entry_id)

    def text(self, text: str, shape: Shape | None = None) -> Markup:
        """Text that might be an id, in a field that no schema marks as a reference."""
        if is_alias(text):
            return secret()
        return html(word(text) if shape and (text in shape.options or shape is self._attribute_group) else text)

    @cached_property
    def _attribute_group(self) -> Shape | None:
        """That field takes any word, but is used as a choice is."""
        return self.catalog.compilation.project.kind("attributes").shape.fields.get("group")

    def term(self, text: str) -> Markup:
        """A word that sorts entries into groups, such as a tag. It is translated once, among the site's words."""
        return secret() if is_alias(text) else html(word(text))

    def price(self, cost: float) -> Markup:
        return markup(f'<span class="price">{amount(cost)}{self._currency_sign}</span>')

    @cached_property
    def _currency_sign(self) -> Markup:
        currency = self.catalog.compilation.project.currency
        entry = currency and self.catalog.get("items", currency.text)
        if not entry:
            return EMPTY
        if icon := self.catalog.icons.path(entry.value.get("icon")):
            return Markup('<img src="../{0}" alt=" {1}" title="{1}">').format(icon, name_of(entry))
        return Markup(" <small>{}</small>").format(name_of(entry))

    def _anchor(self, entry: Compiled, image: str) -> Markup:
        return markup(f'<a href="../{self.catalog.path(entry)}">{image}{escaped(name_of(entry))}</a>')
