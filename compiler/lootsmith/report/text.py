"""Findings as a designer reads them: the source lines with the place underlined, repeats grouped, and a summary."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from ..base.findings import Finding, Place
from ..base.sheets import Sheet, column_letters
from ..base.wording import count, listing

Paint = Callable[[str, str], str]  # Given text and its role (error, warning, note, help or margin), styles it.

_PLACES_LISTED = 12
_NOTES_SHOWN = 12
_WIDTH = 110
_CELL_WIDTH = 28
_LINES_SHOWN = 4  # Of one place. A longer one shows its first lines and its last.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def render_text(
    findings: Sequence[Finding],
    paint: Paint = lambda text, _role: text,
    most: int | None = None,
    all_places: bool = False,
) -> str:
    """The groups of findings, or the first `most`, each followed by an empty line."""
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.code, finding.severity, finding.message), []).append(finding)
    shown = list(groups.values())[:most]
    more = f"... and {len(findings) - sum(map(len, shown)):,} more.\n" if len(shown) < len(groups) else ""
    return "".join("\n".join(_group(group, paint, all_places)) + "\n\n" for group in shown) + more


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


def _group(group: list[Finding], paint: Paint, all_places: bool) -> Iterator[str]:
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
        places = _other_places(group[1:], len(group) if all_places else _PLACES_LISTED)
        yield f"{margin} {paint('= also:', 'margin')} {sanitize(places)}"


def _other_places(findings: list[Finding], most: int) -> str:
    listed = [
        f"{file}:{', '.join(dict.fromkeys(finding.place.label for finding in in_file))}"
        for file, in_file in groupby(findings[:most], key=lambda finding: finding.file)
    ]
    more = len(findings) - most
    return "; ".join(listed) + (f" and {more:,} more (--format json lists them all)" if more > 0 else "")


def _excerpt(
    place: Place, inside: str, mark: str, label: str, margin: str, marked: Callable[[str], str], paint: Paint
) -> Iterator[str]:
    source, first, last = place.source, place.line, place.end_line
    cell = f" ({place.label})" if place.cell else ""
    yield f"{margin}{paint('-->', 'margin')} {sanitize(f'{source.path}:{first}:{place.column}{cell}{inside}')}"
    if isinstance(source, Sheet):
        rows, indent, width = _row_under_headings(source, place)
        for number, text in rows:
            yield f"{paint(f'{number:>{len(margin)}} |', 'margin')} {text}".rstrip()
        yield f"{margin} {paint('|', 'margin')} {' ' * indent}{marked(mark * width)} {sanitize(label)}".rstrip()
        return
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


def _row_under_headings(sheet: Sheet, place: Place) -> tuple[list[tuple[str, str]], int, int]:
    """The number and text of each line that shows a place's row, and the indent and width of its underline."""
    row, at = place.line, place.column - 1
    numbers = [sheet.header_row, row] if 0 < sheet.header_row < row else [row]
    rows = [dict(enumerate(sheet.row(number))) for number in numbers]
    # The id says which row it is. After that, the nearest columns that the row fills say most.
    ids = [index for index, heading in rows[0].items() if heading.lower() == "id"]
    nearest = sorted((index for index, cell in rows[-1].items() if cell), key=lambda index: abs(index - at))
    columns: dict[int, list[str]] = {}
    room = _WIDTH
    for index in dict.fromkeys([at, *ids[:1], *nearest]):
        longest = _WIDTH // 2 if index == at else _CELL_WIDTH
        texts = [column_letters(index + 1), *(_shortened(sanitize(each.get(index, "")), longest) for each in rows)]
        width = max(map(_width, texts)) + 2
        if (room := room - width) < 0 and columns:
            break
        columns[index] = [text + " " * (width - _width(text)) for text in texts]
    lines = ["".join(cells) for cells in zip(*(columns[index] for index in sorted(columns)), strict=True)]
    indent = sum(len(cells[0]) for index, cells in columns.items() if index < at)
    start, shown = place.offset - sheet.offset(row, at + 1), _width(columns[at][-1].rstrip())
    cell = rows[-1].get(at, "")
    before, inside = _width(sanitize(cell[:start])), _width(sanitize(cell[start : start + place.length]))
    before, inside = (before, inside) if before + inside <= shown else (0, shown)
    return list(zip(["", *map(str, numbers)], lines, strict=True)), indent + before, max(1, inside)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 3] + "..."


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
