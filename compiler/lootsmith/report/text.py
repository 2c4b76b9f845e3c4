"""Findings as a designer reads them: the source lines with the place underlined, repeats grouped, and a summary."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from ..base.findings import Finding, Place
from ..base.wording import count, listing

Paint = Callable[[str, str], str]  # Given text and its role (error, warning, note, help or margin), styles it.

_PLACES_LISTED = 12
_NOTES_SHOWN = 12
_WIDTH = 110
_LINES_SHOWN = 4  # Of one place. A longer one shows its first lines and its last.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def render_text(findings: Sequence[Finding], paint: Paint = lambda text, _role: text, most: int | None = None) -> str:
    """The groups of findings, or the first `most`, each followed by an empty line."""
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.code, finding.severity, finding.message), []).append(finding)
    shown = list(groups.values())[:most]
    more = f"... and {len(findings) - sum(map(len, shown)):,} more.\n" if len(shown) < len(groups) else ""
    return "".join("\n".join(_group(group, paint)) + "\n\n" for group in shown) + more


def summary(findings: Sequence[Finding], entries: int) -> str:
    """The closing lines: what was found, and how often each code."""
    checked = count(entries, "entry", "entries")
    if not findings:
        return f"Checked {checked}: no errors, no warnings.\n"
    severities = Counter(finding.severity for finding in findings)
    totals = listing([count(severities[severity], severity) for severity in ("error", "warning")], "and")
    codes = Counter(finding.code for finding in findings).most_common()
    rows = [f"{number:>8,}  {code}\n" for code, number in codes] if len(findings) > 5 else []
    return f"{''.join(rows)}Checked {checked}: {totals}.\n"


def baseline_note(known: int, fixed: int) -> str:
    hides = f"The baseline hides {count(known, 'known finding')}.\n"
    lists = f"The baseline lists {count(fixed, 'fixed finding')}. Write it again to keep them fixed.\n"
    return hides * bool(known) + lists * bool(fixed)


def sanitize(text: str) -> str:
    """Escape whatever a terminal or a CI log would act on in text that comes from content."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text).replace("##[", "## [")


def _group(group: list[Finding], paint: Paint) -> Iterator[str]:
    first = group[0]
    notes = first.notes[:_NOTES_SHOWN]
    margin = " " * max(len(str(place.end_line)) for place in (first.place, *(note.place for note in notes)))
    times = f" ({len(group):,} times)" if len(group) > 1 else ""
    yield paint(f"{first.severity}[{first.code}]", first.severity) + f": {sanitize(first.message)}{times}"
    inside = f" in {first.kind}/{first.id}" if first.id else ""
    label = next((note.message for note in notes if note.place.start == first.place.start), "")
    yield from _excerpt(first.place, inside, "^", label, margin, lambda text: paint(text, first.severity), paint)
    for place, message in notes:
        if place.start != first.place.start:
            yield from _excerpt(place, "", "-", message, margin, lambda text: paint(text, "note"), paint)
    if len(first.notes) > len(notes):
        yield f"{margin} {paint('=', 'margin')} and {len(first.notes) - len(notes):,} more; --format json has them all"
    if first.hint:
        yield f"{margin} {paint('= help:', 'help')} {sanitize(first.hint)}"
    if len(group) > 1:
        yield f"{margin} {paint('= also:', 'margin')} {sanitize(_other_places(group[1:]))}"


def _other_places(findings: list[Finding]) -> str:
    listed = [
        f"{file}:{', '.join(dict.fromkeys(str(finding.line) for finding in in_file))}"
        for file, in_file in groupby(findings[:_PLACES_LISTED], key=lambda finding: finding.file)
    ]
    more = len(findings) - _PLACES_LISTED
    return "; ".join(listed) + (f" and {more:,} more (--format json lists them all)" if more > 0 else "")


def _excerpt(
    place: Place, inside: str, mark: str, label: str, margin: str, marked: Callable[[str], str], paint: Paint
) -> Iterator[str]:
    source, first, last = place.source, place.line, place.end_line
    yield f"{margin}{paint('-->', 'margin')} {sanitize(f'{source.path}:{first}:{place.column}{inside}')}"
    if not source.text:
        return
    is_long = last - first >= _LINES_SHOWN
    for line in [*range(first, first + _LINES_SHOWN - 2 if is_long else last), last]:
        if is_long and line == last:
            yield f"{margin} {paint(':', 'margin')}"
        before, underlined, after = _split_line(place, line)
        yield f"{paint(f'{line:>{len(margin)}} |', 'margin')} {sanitize(before + underlined + after)}".rstrip()
        if underlined or line in (first, last):
            underline = " " * _width(sanitize(before)) + marked(mark * max(1, _width(sanitize(underlined))))
            yield f"{margin} {paint('|', 'margin')} {underline} {sanitize(label) if line == last else ''}".rstrip()


def _split_line(place: Place, line: int) -> tuple[str, str, str]:
    """The parts of a line before, in and after a place, shortened to fit the width."""
    text, line_start = place.source.text, place.source.offset(line, 1)
    start = max(place.offset, line_start)
    before = text[max(line_start, start - _WIDTH) : start].replace("\t", "    ")
    rest = text[start : start + _WIDTH + 1].partition("\n")[0].rstrip()
    in_place = rest[: place.offset + place.length - start].replace("\t", "    ")
    rest = rest.replace("\t", "    ")
    if len(before) + len(rest) > _WIDTH:
        before = before if len(before) <= _WIDTH // 2 else "..." + before[-_WIDTH // 2 :]
        rest = rest if len(before) + len(rest) <= _WIDTH else rest[: _WIDTH - len(before)] + "..."
    indent = len(in_place) - len(in_place.lstrip()) if line > place.line else 0
    return before + rest[:indent], rest[indent : len(in_place)], rest[len(in_place) :]


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
