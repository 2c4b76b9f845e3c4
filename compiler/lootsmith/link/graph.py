"""The prototype graph of one kind: an order with parents first, and findings for missing parents and cycles."""

from collections.abc import Callable, Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ..base import codes
from ..base.findings import Finding, Note, at_value, fault
from ..base.model import Name, Seq
from ..base.names import noun
from ..base.suggest import Speller, former_id_hint
from ..base.wording import quote
from .definitions import Defined

_CYCLE_IDS_SHOWN = 8


class Order(NamedTuple):
    ids: list[str]
    cut: set[tuple[str, str]]  # The (child, parent) links that are part of a cycle, and so are not followed.


def parents_first(defined: Defined, findings: list[Finding]) -> Order:
    by_id = defined.by_id
    # Only an entry that is a parent needs sorting or can be in a cycle, and most are not.
    parents = sorted(defined.parents & by_id.keys())
    edges = {child: [name.text for name in by_id[child].parents if name.text in by_id] for child in parents}
    cut: set[tuple[str, str]] = set()
    try:
        order = list(TopologicalSorter(edges).static_order())
    except CycleError:
        cut = _links_in_cycles(edges, defined, findings)
        edges = {child: [each for each in edges[child] if (child, each) not in cut] for child in parents}
        order = list(TopologicalSorter(edges).static_order())
    return Order(order + [entry_id for entry_id in by_id if entry_id not in edges], cut)


def _links_in_cycles(edges: dict[str, list[str]], defined: Defined, findings: list[Finding]) -> set[tuple[str, str]]:
    import networkx  # Late, because importing it takes a tenth of a small game's build.

    graph: networkx.DiGraph[str] = networkx.DiGraph(edges)
    cut: set[tuple[str, str]] = set()
    for group in networkx.strongly_connected_components(graph):
        links = sorted((child, parent) for child in group for parent in graph[child] if parent in group)
        if links:
            loop = [link[:2] for link in networkx.find_cycle(networkx.DiGraph(links), min(group))]
            findings.append(_cycle(loop, links, defined))
            cut.update(links)
    return cut


def _cycle(loop: list[tuple[str, str]], links: list[tuple[str, str]], defined: Defined) -> Finding:
    """One finding for a group of entries that inherit from each other. Its notes list one loop, then the rest."""
    notes = []
    for child, parent in dict.fromkeys(loop + links):
        written = next(name for name in defined.by_id[child].parents if name.text == parent)
        notes.append(Note(at_value(written.spot), f"{quote(child)} inherits from {quote(parent)}."))
    ids = [child for child, _ in loop]
    if len(links) == 1 and defined.by_id[ids[0]].spot[0].is_existing:  # That is how a mod changes a record.
        message = f"There is no earlier {quote(ids[0])} for this one to inherit from."
        hint = "If it is in the base game, give that folder before this one."
        return fault(codes.UNKNOWN_PROTO, notes[0].place, message, hint, path=("proto",))
    way = " -> ".join([*ids[:_CYCLE_IDS_SHOWN], *["..."] * (len(ids) > _CYCLE_IDS_SHOWN), ids[0]])
    message = f"{quote(ids[0])} inherits from itself: {way}."
    hint = "Take one of these parents away. What they share can go in a new abstract entry."
    return fault(codes.PROTO_CYCLE, notes[0].place, message, hint, path=("proto",), notes=notes)


def unknown_parents(
    kind: str, defined: Defined, others: Mapping[str, Collection[str]], may_exist: Callable[[str], bool]
) -> list[Finding]:
    """`others` has the ids of every kind. `may_exist` says whether a file that could not be read mentions an id."""
    written = (name for child in (*defined.by_id.values(), *defined.duplicates) for name in child.parents)
    unknown: list[Name] = [name for name in written if name.text not in defined.by_id and not may_exist(name.text)]
    if not unknown:
        return []
    speller, findings = Speller(defined.by_id), []
    lists = ((each.id, part.fields.get("formerIds")) for each in defined.by_id.values() for part in each.parts)
    renamed = {str(former): now for now, formers in lists if isinstance(formers, Seq) for former in formers}
    for name in dict.fromkeys(unknown):
        elsewhere = next((other for other, ids in others.items() if name.text in ids), None)
        hint = speller.hint(name.text, "Add that entry, or correct the id.")
        if name.text in renamed:
            hint = former_id_hint(renamed[name.text])
        elif elsewhere:
            hint = f"That id is in {quote(elsewhere)}, but a parent must be of its child's kind."
        elif "," in name.text:
            hint = "Write several parents as a list, between [ and ]."
        message = f"There is no {noun(kind)} {quote(name.text)} to inherit from."
        findings.append(fault(codes.UNKNOWN_PROTO, at_value(name.spot), message, hint, path=("proto",)))
    return findings
