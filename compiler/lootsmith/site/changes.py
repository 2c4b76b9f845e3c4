"""Works out which pages can differ between two builds.

A page draws on its entries, on those that mention them, and on those that they mention. The rules for built-in kinds
look further: down from an item to its ingredients' ingredients, and up from it to the monsters whose treasures hold it.
So a change spreads up to whatever mentions the changed entry, and from there down. It goes up only through built-in
kinds, and down only through those other than items. In a kind with a schema, a mention is any text that is an id,
of whatever kind, in the entry or in a reference's default, which errs towards making a page again.

What a page takes from the game as a whole has to be added to the fingerprints. tests/site/test_changes.py lists such
results, and fails when a page uses a new one, but it cannot see a page that looks through the catalog by itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

import msgspec

from ..analysis.creatures import spawned
from ..analysis.drops import DROPPERS
from ..analysis.stats import CreatureStats
from ..project.compilation import Compiled
from ..schema.kinds import builtin_kinds
from ..schema.shape import Shape
from .folds import fold_digests
from .index.idle import misplaced_paths
from .pages.context import PageContext
from .pages.designers.prototypes import abstract_path
from .pages.route import route_section
from .pages.search import search_page
from .render.formulas import levels_of
from .render.namesakes import namesake_note

# Other built-in kinds set rules that hold without a mention, as an attribute's default does.
_KNOWN_BY_MENTION = ("items", "monsters", "characters", "encounters", "shops", "treasures")

_encode = msgspec.json.Encoder(enc_hook=str).encode


class Fingerprints(NamedTuple):
    shared: bytes  # Of what any page may draw on.
    values: dict[str, bytes]  # By id, of the entries that have it.
    mentions: dict[str, tuple[str, ...]]  # By id.
    up: set[str]  # The ids that a change can spread up through,
    down: set[str]  # and down through.
    pages: dict[str, tuple[tuple[str, ...], bytes]]  # By path, its entries' ids, and a digest of what only it shows.

    def unchanged_since(self, old: "Fingerprints") -> set[str]:
        """The paths of the pages that are sure to be the same."""
        if self.shared != old.shared:
            return set()
        below = self.mentions | {
            holder: (*targets, *self.mentions.get(holder, ())) for holder, targets in old.mentions.items()
        }
        above: dict[str, list[str]] = defaultdict(list)
        for holder, targets in below.items():
            for target in targets:
                above[target].append(holder)
        changed = {entry_id for entry_id, _ in self.values.items() ^ old.values.items()}
        holders, down = _reached(changed, above, self.up | old.up), self.down | old.down
        touched = holders | _reached(changed | (holders & down), below, down)
        return {
            path for path, page in self.pages.items() if touched.isdisjoint(page[0]) and old.pages.get(path) == page
        }


def fingerprints(context: PageContext) -> Fingerprints:
    catalog = context.catalog
    game = catalog.compilation
    project = game.project
    currency = project.currency and project.currency.text
    built_in = builtin_kinds(project.game is not None)
    rule_kinds = built_in.keys() - _KNOWN_BY_MENTION
    entries = [entry for rows in (game.entries, game.prototypes) for row in rows.values() for entry in row.values()]
    ids = {entry.id for entry in entries}
    with_schemas = [name for name in game.entries if not project.kind(name).is_plain]
    defaults = {name: _linked_defaults(project.kind(name).shape) for name in with_schemas}
    idle, folds = game.cached(misplaced_paths), {} if catalog.is_public else fold_digests(context)
    # Creatures are spawned with one set of dice, so what one of them rolls depends on those before it.
    rolled = {each.entry: game.cached(CreatureStats).of(each.entry) for each in game.cached(spawned) if each.is_rolled}
    shared: list[object] = [
        search_page(context),  # For the menu and the footer.
        [(kind, bool(row)) for kind, row in game.entries.items()],
        [currency, project.names, project.hands, project.game],  # A public site masks these.
        levels_of(context),
        _drop_limits(context, len(entries)),
        [game.is_whole, bool(game.cached(spawned)), any(_has_errors(entry) for entry in game.written)],
    ]
    up = [entry for entry in entries if entry.kind in built_in]
    found = Fingerprints(b"", {}, {}, {each.id for each in up}, {each.id for each in up if each.kind != "items"}, {})
    for entry in entries:
        key, is_shown = entry.id, catalog.get(entry.kind, entry.id) is entry
        path, note = (catalog.path(entry), namesake_note(context, entry)) if is_shown else ("", "")
        faults = entry.is_broken, _has_errors(entry), sorted(map(repr, entry.rejected)), idle.get(entry)
        targets = [reference.target for reference in entry.references]
        value = _encode((entry.value, game.as_built.get(entry)))
        text = value + _encode((entry.kind, path, note, faults, targets, rolled.get(entry)))
        found.values[key] = _digest(found.values.get(key, b"") + text)
        words = ids.intersection((value + defaults[entry.kind]).decode().split('"')) if entry.kind in defaults else ()
        found.mentions[key] = tuple({*words, *targets, *found.mentions.get(key, ())})
        if entry.kind in rule_kinds or key == currency:
            shared.append(text)
        elif is_shown:
            found.pages[path] = (key,), _digest(route_section(context, entry).encode() + folds.get(entry, b""))
        elif entry.abstract and entry in folds and entry not in game.waiting:
            found.pages[abstract_path(entry)] = (key,), folds[entry]
    for kind in catalog.entries.keys() - rule_kinds:
        found.pages[catalog.list_path(kind)] = tuple(catalog.entries[kind]), b""
    return found._replace(shared=_digest(_encode(shared)))


def combined(by_prefix: Mapping[str, Fingerprints], secret_names: list[str]) -> Fingerprints:
    """Those of every language's pages as one. A hidden entry's name is masked in the site's words, on any page."""
    if len(by_prefix) == 1 and not secret_names:
        return by_prefix[""]
    values: dict[str, bytes] = defaultdict(bytes)
    mentions: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for part in by_prefix.values():
        for key, value in part.values.items():
            values[key] = _digest(values[key] + value)
            mentions[key] = tuple({*mentions[key], *part.mentions[key]})
    shared = _digest(_encode([secret_names, [part.shared for part in by_prefix.values()]]))
    pages = {prefix + path: page for prefix, part in by_prefix.items() for path, page in part.pages.items()}
    up = {key for part in by_prefix.values() for key in part.up}
    down = {key for part in by_prefix.values() for key in part.down}
    return Fingerprints(shared, dict(values), dict(mentions), up, down, pages)


def _linked_defaults(shape: Shape) -> bytes:
    """A table shows these where a row has no value."""
    return _encode([each.default for each in shape.with_inner_shapes() if each.default and each.has_references_or_dice])


def _drop_limits(context: PageContext, longest: int) -> list[int]:
    """Where lists of drops are cut, which depends on how many there are. 0 for a limit that no list can reach."""
    if not context.catalog.compilation.entries.get("treasures"):
        return []
    pages = [sum(len(context.catalog.entries.get(kind, ())) for kind in kinds) for kinds in (["items"], DROPPERS)]
    drops = context.drops
    limits = [drops.most_rows(lists, by_level) for lists in (*pages, drops.nesting) for by_level in (False, True)]
    return [limit if limit <= longest else 0 for limit in limits]


def _has_errors(entry: Compiled) -> bool:
    return bool(entry.findings) and any(finding.severity == "error" for finding in entry.findings)


def _digest(data: bytes) -> bytes:
    return sha256(data).digest()[:16]


def _reached(starts: set[str], links: Mapping[str, Iterable[str]], through: set[str]) -> set[str]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        new = set(links.get(waiting.pop(), ())) - found
        found |= new
        waiting += new & through
    return found
