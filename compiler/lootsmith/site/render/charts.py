"""Draws charts as inline SVG. The page puts the same numbers beside each chart as a table.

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
_BAR_BASELINE = 132
_MAX_LABELS = 10


class Point(NamedTuple):
    x: float
    y: float
    title: str
    href: str = ""
    note: str = ""  # Marks the point, and is written beside it if there is room.


def histogram(names: tuple[str, ...], chances: Sequence[float], summary: str) -> Markup:
    """A bar for the chance of each outcome. They are the strokes of one path, which keeps 10,000 pages small."""
    tallest = max(chances)
    scale = (_BAR_BASELINE - _TOP) / tallest
    strokes = "".join([f"M{index} 0v-{int(chance * scale + 0.5)}" for index, chance in enumerate(chances)])
    height = _BAR_BASELINE
    box = f'viewBox="-.5 -{height} {len(names)} {height}" height="{height}" preserveAspectRatio="none"'
    bars = f'<svg {box}><path class="bars" d="{strokes}"/></svg>'
    return _svg([_gridline(_TOP, percent(tallest)), bars, _bar_names(names)], _BAR_BASELINE, summary)


@lru_cache(1024)
def _bar_names(names: tuple[str, ...]) -> str:
    every = math.ceil(len(names) * max(2, len(names[-1])) / (3 * _MAX_LABELS))
    ticks = (f'<text x="{(at + 0.5) * 100 / len(names):.3g}%">{names[at]}</text>' for at in range(0, len(names), every))
    return f'<g class="tick" transform="translate(0 {_BAR_BASELINE + 18})">{"".join(ticks)}</g>'


def curve(points: Sequence[Point], summary: str) -> Markup:
    """Points joined from left to right."""
    baseline = 200
    to_x = _scale(points[0].x, points[-1].x, 12, 96)
    elements, to_y = _grid([point.y for point in points], baseline)
    elements += [_line(to_x(a.x), to_y(a.y), to_x(b.x), to_y(b.y)) for a, b in pairwise(points)]
    elements += [_dot(point, to_x(point.x), to_y(point.y)) for point in points]
    elements += [_tick(to_x(p.x), baseline, number(p.x)) for p in points[:: math.ceil(len(points) / _MAX_LABELS)]]
    return _svg(elements, baseline, summary)


def scatter(points: Sequence[Point], trend: Callable[[float], float] | None, summary: str) -> Markup:
    """Points whose x is the logarithm, to base ten, of what the axis shows."""
    baseline = 260
    low, high = min(point.x for point in points) - 0.1, max(point.x for point in points) + 0.1
    to_x = _scale(low, high, 8, 98)
    ends = [trend(low), trend(high)] if trend else []
    elements, to_y = _grid([*(point.y for point in points), *(max(end, 0) for end in ends)], baseline)
    if ends:
        line = _line(to_x(low), to_y(ends[0]), to_x(high), to_y(ends[1]))
        elements.append(f'<svg class="trend" height="{baseline}">{line}</svg>')
    steps = (1, 2, 5) if high - low < 1.7 else (1, 3) if high - low < 2.8 else (1,)
    ticks = [step * 10.0**power for power in range(math.floor(low), min(math.ceil(high), 308)) for step in steps]
    ticks = [tick for tick in ticks if tick and low <= math.log10(tick) <= high] or [10 ** points[0].x]
    elements += [_tick(to_x(math.log10(tick)), baseline, number(tick)) for tick in ticks[:: math.ceil(len(ticks) / 6)]]
    elements += [_dot(point, to_x(point.x), to_y(point.y)) for point in points]
    taken: list[float] = []
    for point in points:
        if point.note and all(abs(to_y(point.y) - y) >= _LINE_HEIGHT for y in taken):
            taken.append(to_y(point.y))
            elements.append(_note(point.note, to_x(point.x), to_y(point.y)))
    return _svg(elements, baseline, summary)


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * ((value - low) / (high - low) if high > low else 0.5)


def _grid(values: list[float], baseline: int) -> tuple[list[str], Callable[[float], float]]:
    """Gridlines at round values, and the scale from a value to its y."""
    low, high = min(0, *values), max(1, *values)
    rough = high / 4 - low / 4
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    ticks = [step * index for index in range(math.floor(low / step), math.ceil(high / step) + 1)]
    to_y = _scale(ticks[0], ticks[-1], baseline, _TOP)
    return [_gridline(to_y(value), number(value)) for value in ticks], to_y


@lru_cache(1024)
def _gridline(y: float, text: str) -> str:
    return f'<line class="rule" x2="100%" y1="{y:.0f}" y2="{y:.0f}"/><text y="{y - 6:.0f}">{text}</text>'


def _tick(x: float, baseline: int, text: str) -> str:
    return f'<text class="tick" x="{x:.2f}%" y="{baseline + 18}">{text}</text>'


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


def _svg(elements: list[str], baseline: int, summary: str) -> Markup:
    axis = f'<line class="axis" x2="100%" y1="{baseline}" y2="{baseline}"/>'
    size = f'width="100%" height="{baseline + 24}"'
    role = "group" if any(each.startswith("<a ") for each in elements) else "img"  # An image can hold no links.
    return Markup(
        f'<svg class="chart" {size} role="{role}" aria-label="{escaped(summary)}">{axis}{"".join(elements)}</svg>'
    )
