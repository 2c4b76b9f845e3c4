"""The differences between two versions of a game: as text, as Markdown for a pull request, and as JSON."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any

from ..analysis.differences import ABSENT, Change, Difference
from ..base.names import upper_first, words
from ..base.wording import count
from .markup import code_span
from .text import sanitize

_SIGNS = {"added": "+", "removed": "-", "renamed": ">", "changed": "~"}
_STATUSES = tuple(_SIGNS)


def render_text(differences: Sequence[Difference]) -> str:
    lines = []
    for each in differences:
        name = f" ({each.name})" if each.name else ""
        former = f", renamed from {each.former_id}" if each.former_id else ""
        lines.append(f"{_SIGNS[each.status]} {each.kind}/{each.id}{name}{former}")
        lines += [f"    warning: {_reuse_warning(each, _json)}"] if each.reused_from else []
        lines += [f"    {change.path}: {_describe_change(change, _json, '->')}" for change in each.changes]
    return "".join(sanitize(line) + "\n" for line in [*lines, *[""] * bool(lines), _summary(differences)])


def render_markdown(differences: Sequence[Difference]) -> str:
    """Text from content is put in code spans, so that it cannot become a link, image, tag or mention."""
    lines = ["## Content changes", "", _summary(differences)]
    for kind, in_kind in groupby(differences, key=lambda each: each.kind):
        lines += ["", f"### {upper_first(words(kind))}", ""]
        for each in sorted(in_kind, key=lambda each: _STATUSES.index(each.status)):
            subject = f"{code_span(each.name)} ({code_span(each.id)})" if each.name else code_span(each.id)
            former = f", from {code_span(each.former_id)}" if each.former_id else ""
            lines.append(f"- **{each.status.capitalize()}** {subject}{former}")
            lines += [f"  - **Warning:** {_reuse_warning(each, code_span)}"] if each.reused_from else []
            lines += [
                f"  - {code_span(c.path)}: {_describe_change(c, lambda value: code_span(_json(value)), '→')}"
                for c in each.changes
            ]
    return "\n".join(lines) + "\n"


def render_json(differences: Sequence[Difference], more: Mapping[str, Any]) -> str:
    report: dict[str, list[Any]] = {status: [] for status in _STATUSES}
    for each in differences:
        row: dict[str, Any] = {"kind": each.kind, "id": each.id, "name": each.name or None}
        if each.former_id:
            row["formerId"] = each.former_id
        if each.reused_from:
            row["reusedFrom"] = each.reused_from
        if each.status in ("renamed", "changed"):
            row["changes"] = [{k: v for k, v in change._asdict().items() if v is not ABSENT} for change in each.changes]
        report[each.status].append(row)
    return json.dumps({**report, **more}, indent=2, sort_keys=True) + "\n"


def _reuse_warning(difference: Difference, show: Callable[[str], str]) -> str:
    return (
        f"This id stood for {show(difference.reused_from or '')}, and now seems to be another thing. "
        "Saves that hold the old one would get this instead. Unless that is meant, give the new one an id of its own."
    )


def _summary(differences: Sequence[Difference]) -> str:
    counts = Counter(each.status for each in differences)
    totals = ", ".join(f"{counts[status]:,} {status}" for status in _STATUSES if counts[status])
    reused = sum(bool(each.reused_from) for each in differences)
    return f"{totals or 'No changes'}." + f" {count(reused, 'id seems', 'ids seem')} to be reused." * bool(reused)


def _describe_change(change: Change, show: Callable[[Any], str], arrow: str) -> str:
    _, old, new = change
    if old is ABSENT or new is ABSENT:
        return f"added {show(new)}" if old is ABSENT else f"removed {show(old)}"
    is_amount = type(old) in (int, float) and type(new) in (int, float) and old > 0 and 0 <= new < 1000 * old
    return f"{show(old)} {arrow} {show(new)}" + (f" ({(new - old) / old:+.0%})" if is_amount else "")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)
