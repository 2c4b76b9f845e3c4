"""Walks for graphs that may loop, share parts or be thousands of steps deep, as recipes and treasures do."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Key = TypeVar("Key", str, int)


def ordered_groups(links: Mapping[Key, Collection[Key]]) -> list[list[Key]]:
    """The strongly connected components, each after all that it links to.

    Within a group, one pass in the given order carries a value all the way round a circle, however long it is.
    """
    # Only a key that something links to needs sorting or can be in a circle, and most are not one.
    inner = sorted({other for others in links.values() for other in others if other in links})
    edges = {key: [other for other in links[key] if other in links] for key in inner}
    return _components(edges) + [[key] for key in links if key not in edges]


def _components(edges: dict[Key, list[Key]]) -> list[list[Key]]:
    with suppress(CycleError):
        return [[key] for key in TopologicalSorter(edges).static_order()]
    import networkx  # Only for a graph with a circle, because importing it takes a tenth of a small game's build.

    graph: networkx.DiGraph[Key] = networkx.DiGraph(edges)
    finished = {key: index for index, key in enumerate(networkx.dfs_postorder_nodes(graph))}
    groups = [sorted(group, key=finished.__getitem__) for group in networkx.strongly_connected_components(graph)]
    return sorted(groups, key=lambda group: finished[group[-1]])


def is_circle(group: list[str], links: Mapping[str, Collection[str]]) -> bool:
    return len(group) > 1 or group[0] in links[group[0]]


def breadth_first(
    starts: Iterable[Node], following: Callable[[Node], Iterable[Node]], steps: int
) -> tuple[list[Node], bool]:
    """The starts and the nodes found by following at most `steps` links, and whether the search was complete."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in following(node):
            if (steps := steps - 1) < 0:
                return found, False
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found, True
