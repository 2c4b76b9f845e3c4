"""Walks for graphs that may loop, share parts or be thousands of steps deep: recipes, treasures and prototypes.

A page asks about one entry, so these look only at what that entry reaches. networkx would need the whole graph first.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def nearest(starts: Iterable[Node], following: Callable[[Node], Iterable[Node]], steps: int) -> tuple[list[Node], bool]:
    """The starts and what they reach in so many steps, breadth first, and whether that is all that they reach."""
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


def components(start: Node, following: Callable[[Node], Iterable[Node]], done: Container[Node]) -> Iterator[list[Node]]:
    """Tarjan's strongly connected components, each after all that it reaches. The caller adds each one to `done`."""
    if start in done:
        return
    waiting = [start]
    position = {start: 0}
    lowest = {start: 0}
    trail = [(start, iter(following(start)))]
    while trail:
        node, others = trail[-1]
        for other in others:
            if other in done:
                continue
            if other not in position:
                position[other] = lowest[other] = len(waiting)
                waiting.append(other)
                trail.append((other, iter(following(other))))
                break
            lowest[node] = min(lowest[node], position[other])
        else:
            trail.pop()
            if lowest[node] == position[node]:
                yield waiting[position[node] :]
                del waiting[position[node] :]
            else:
                lowest[trail[-1][0]] = min(lowest[trail[-1][0]], lowest[node])
