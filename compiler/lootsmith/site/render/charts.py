"""Numbers go in, and inline SVG comes out. The page puts the same numbers beside each chart as a table.

Positions across are percentages and there is no viewBox, so a chart fits any width while its text keeps its size.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup, escape

from .text import escaped, number, percent

_TOP = 24
_LINE_HEIGHT = 14
_BAR_FLOOR = 132
_MOST_LABELS = 10


class Point(NamedTuple):
    x: float
    y: float
    title: str
    href: str = ""
    note: str = ""  # Marks the point, and is written beside it if there is room.


def histogram(names: tuple[str, ...], chances: Sequence[float], summary: str) -> Markup:
    """A bar for the chance of each outcome. They are the strokes of one path, which keeps 10,000 pages small."""
    tallest = max(chances)
    scale = (_BAR_FLOOR - _TOP) / tallest
    strokes = "".join([f"M{index} 0v-{int(chance * scale + 0.5)}" for index, chance in enumerate(chances)])
    box = f'viewBox="-.5 -{_BAR_FLOOR} {len(names)} {_BAR_FLOOR}" height="{_BAR_FLOOR}" preserveAspectRatio="none"'
    bars = f'<svg {box}><path class="bars" d="{strokes}"/></svg>'
    return _svg([_rule(_TOP, percent(tallest)), bars, _bar_names(names)], _BAR_FLOOR, summary)


@lru_cache(1024)
def _bar_names(names: tuple[str, ...]) -> str:
    every = math.ceil(len(names) * max(2, len(names[-1])) / (3 * _MOST_LABELS))
    return "".join(_tick((at + 0.5) * 100 / len(names), _BAR_FLOOR, names[at]) for at in range(0, len(names), every))


def curve(points: Sequence[Point], summary: str) -> Markup:
    """Points joined from left to right."""
    floor = 200
    across = _scale(points[0].x, points[-1].x, 12, 96)
    marks, up = _grid([point.y for point in points], floor)
    marks += [_line(across(a.x), up(a.y), across(b.x), up(b.y)) for a, b in pairwise(points)]
    marks += [_dot(point, across(point.x), up(point.y)) for point in points]
    marks += [_tick(across(p.x), floor, number(p.x)) for p in points[:: math.ceil(len(points) / _MOST_LABELS)]]
    return _svg(marks, floor, summary)


def scatter(points: Sequence[Point], trend: Callable[[float], float] | None, summary: str) -> Markup:
    """Points whose x is the logarithm, to base ten, of what the axis shows."""
    floor = 260
    low, high = min(point.x for point in points) - 0.1, max(point.x for point in points) + 0.1
    across = _scale(low, high, 8, 98)
    ends = [trend(low), trend(high)] if trend else []
    marks, up = _grid([*(point.y for point in points), *(max(end, 0) for end in ends)], floor)
    if ends:
        line = _line(across(low), up(ends[0]), across(high), up(ends[1]))
        marks.append(f'<svg class="trend" height="{floor}">{line}</svg>')
    steps = (1, 2, 5) if high - low < 1.7 else (1, 3) if high - low < 2.8 else (1,)
    ticks = [step * 10.0**power for power in range(math.floor(low), min(math.ceil(high), 308)) for step in steps]
    ticks = [tick for tick in ticks if tick and low <= math.log10(tick) <= high] or [10 ** points[0].x]
    marks += [_tick(across(math.log10(tick)), floor, number(tick)) for tick in ticks[:: math.ceil(len(ticks) / 6)]]
    marks += [_dot(point, across(point.x), up(point.y)) for point in points]
    taken: list[float] = []
    for point in points:
        if point.note and all(abs(up(point.y) - y) >= _LINE_HEIGHT for y in taken):
            taken.append(up(point.y))
            marks.append(_note(point.note, across(point.x), up(point.y)))
    return _svg(marks, floor, summary)


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * ((value - low) / (high - low) if high > low else 0.5)


def _grid(values: list[float], floor: int) -> tuple[list[str], Callable[[float], float]]:
    """Rules at round values, and the scale that they stand on."""
    low, high = min(0, *values), max(1, *values)
    rough = high / 4 - low / 4
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    rules = [step * index for index in range(math.floor(low / step), math.ceil(high / step) + 1)]
    up = _scale(rules[0], rules[-1], floor, _TOP)
    return [_rule(up(value), number(value)) for value in rules], up


@lru_cache(1024)
def _rule(y: float, text: str) -> str:
    return f'<line class="rule" x2="100%" y1="{y:.0f}" y2="{y:.0f}"/><text y="{y - 6:.0f}">{text}</text>'


def _tick(x: float, floor: int, text: str) -> str:
    return f'<text class="tick" x="{x:.2f}%" y="{floor + 18}">{text}</text>'


def _line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="curve" x1="{x1:.2f}%" y1="{y1:.1f}" x2="{x2:.2f}%" y2="{y2:.1f}"/>'


def _dot(point: Point, x: float, y: float) -> str:
    place = f'cx="{x:.2f}%" cy="{y:.1f}"'
    look = 'class="outlier" r="6"' if point.note else 'r="4"'
    dot = f"<circle {look} {place}><title>{escape(point.title)}</title></circle>"
    return f'<a href="{point.href}" tabindex="-1">{dot}</a>' if point.href else dot


def _note(text: str, x: float, y: float) -> str:
    side = 'dx="-10" text-anchor="end"' if x > 55 else 'dx="10"'
    return f'<text class="note" x="{x:.2f}%" y="{y + 4:.1f}" {side}>{escape(text)}</text>'


def _svg(marks: list[str], floor: int, summary: str) -> Markup:
    axis = f'<line class="axis" x2="100%" y1="{floor}" y2="{floor}"/>'
    size = f'width="100%" height="{floor + 24}"'
    return Markup(f'<svg class="chart" {size} role="img" aria-label="{escaped(summary)}">{axis}{"".join(marks)}</svg>')
