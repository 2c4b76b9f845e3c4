"""A kind's prototype tree, which shows each entry once, under its last parent.

Mixins are listed first, so the last parent is the one that an entry is a sort of.
"""

from markupsafe import Markup

from ....project.compilation import Compiled
from ...index.catalog import DESIGNERS_FOLDER, Catalog
from ...index.filenames import hashed_stem
from ...render.context import Context
from ...render.markup import markup
from ...render.text import escaped, join
from ...render.words import say

_MAX_DEPTH = 16  # Browsers give up on very deep nesting, so below this a chain goes on at the same depth.


def tree_kinds(context: Context) -> list[str]:
    """The kinds in which anything inherits or could."""
    compilation = context.catalog.compilation
    kinds = dict.fromkeys([*context.catalog.entries, *compilation.entries])
    return [
        kind
        for kind in kinds
        if compilation.prototypes[kind] or any(entry.parents for entry in compilation.entries[kind].values())
    ]


def tree_path(context: Context, kind: str) -> str:
    return f"{DESIGNERS_FOLDER}/prototypes-{context.catalog.folders.stem_of(kind)}.html"


def abstract_path(entry: Compiled) -> str:
    return f"{DESIGNERS_FOLDER}/{hashed_stem(f'{entry.kind}/{entry.id}')}.html"


def entry_path(catalog: Catalog, entry: Compiled) -> str:
    return abstract_path(entry) if entry.abstract else catalog.path(entry)


def prototype_link(context: Context, entry: Compiled) -> Markup:
    """To the page of an entry, finished or abstract, under its id."""
    return context.cached(_link, entry)


def _link(context: Context, entry: Compiled) -> Markup:
    return markup(f'<a href="../{entry_path(context.catalog, entry)}">{escaped(entry.id)}</a>')


def tree(context: Context, kind: str) -> Markup:
    compilation = context.catalog.compilation
    entries = compilation.prototypes[kind] | compilation.entries[kind]
    children_of: dict[str, list[Compiled]] = {}
    for entry in entries.values():
        if entry.parents:
            children_of.setdefault(entry.parents[-1], []).append(entry)
    used = {parent for entry in entries.values() for parent in entry.parents}
    roots = [entry for entry in entries.values() if not entry.parents and (entry.abstract or entry.id in used)]
    roots.sort(key=lambda entry: entry.id not in children_of)
    roots += [entry for entry in entries.values() if entry.parents]  # Reached by now, unless they are in a cycle.

    parts, seen = [], set()
    stack: list[tuple[Compiled, int] | str] = [(root, 0) for root in reversed(roots)]
    while stack:
        step = stack.pop()
        if isinstance(step, str):
            parts.append(step)
        elif step[0] not in seen:
            entry, depth = step
            seen.add(entry)
            other_parents = entry.parents[:-1] if 0 < depth <= _MAX_DEPTH else entry.parents
            parts.append(_node(context, entry, [entries[parent] for parent in other_parents if parent in entries]))
            children = children_of.get(entry.id, [])
            if children and depth < _MAX_DEPTH:
                parts.append("<ul>")
                stack.append("</ul>")
            stack += [(child, depth + 1) for child in reversed(children)]
    return Markup("".join(parts))


def _node(context: Context, entry: Compiled, others: list[Compiled]) -> str:
    links = [prototype_link(context, other) for other in others]
    also = f" <small>{say('with {parents}', parents=join(links))}</small>" if links else ""
    if entry.abstract:
        return f'<li><p id="{hashed_stem(entry.id)}"><code>{prototype_link(context, entry)}</code>{also}</p>'
    return f"<li><p>{context.links.icon_link(entry)} <small>{escaped(entry.id)}</small>{also}</p>"
