"""Walks for graphs that may loop, share parts or be thousands of steps deep, as recipes and treasures do."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def ordered_groups(links: Mapping[str, Collection[str]]) -> list[list[str]]:
    """The strongly connected components, each after all that it links to.

    Within a group, one pass in the given order carries a value all the way round a circle, however long it is.
    """
    # Only a key that something links to needs sorting or can be in a circle, and most are not one.
    inner = sorted({other for others in links.values() for other in others if other in links})
    if not inner:
        return [[key] for key in links]
    import networkx  # Late, because it is slow to import and many games never get here.

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(inner)
    graph.add_edges_from((key, other) for key in inner for other in links[key] if other in links)
    finished = {key: index for index, key in enumerate(networkx.dfs_postorder_nodes(graph))}
    groups = [sorted(group, key=finished.__getitem__) for group in networkx.strongly_connected_components(graph)]
    groups.sort(key=lambda group: finished[group[-1]])
    return groups + [[key] for key in links if key not in finished]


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
