"""What `adopt` tells its user: what it found, what it was unsure of, and what it could not read."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from ...base import codes
from ...base.findings import Finding
from ...base.wording import count, listing
from ...report.text import sanitize
from . import Adoption

_MOST_KINDS, _MOST_LINES = 30, 8
_WIDTH = 100
_NO_BREAK = "\N{NO-BREAK SPACE}"


def summary(adoption: Adoption) -> str:
    findings = adoption.game.findings
    unread = {each.file: each for each in [*adoption.unreadable, *findings] if each.hides_content}
    lines = [f"{each.place.source.name}:{each.line}: {each.message}" for each in unread.values()]
    skipped = (note for each in findings if each.code == codes.UNREAD_FILE.name for note in each.notes)
    lines += [f"{note.place.source.name}: {note.message}" for note in skipped]
    lines += [f"{name}: Its format could not be told." for name in adoption.draft.passed_over]
    faults = [each for each in findings if not each.hides_content and each.code != codes.UNREAD_FILE.name]
    parts = [
        list(_found(adoption)),
        _section("Unsure of:", list(_doubts(adoption))),
        _section("Could not read:", lines),
        _section("Faults in the data:", list(_faults(faults))),
    ]
    return "".join("\n".join(map(sanitize, part)) + "\n\n" for part in parts if part)


def _found(adoption: Adoption) -> Iterator[str]:
    game = adoption.game
    sizes = Counter({kind: len(row) for kind, row in game.entries.items()})
    files = count(sum(len(each.data) for each in adoption.draft.sources), "file")
    yield f"Found {count(sizes.total(), 'entry', 'entries')} of {count(len(sizes), 'kind')} in {files}:"
    kinds = [f"{size:,}{_NO_BREAK}{kind}" for kind, size in sizes.most_common(_MOST_KINDS)]
    more = f" and {len(sizes) - len(kinds)} more kinds" * (len(sizes) > len(kinds))
    yield from _wrapped(", ".join(kinds) + more, "  ")
    if children := sum(bool(each.parents) for each in game.finished()):
        abstract = sum(map(len, game.prototypes.values()))
        yield f"Entries with a parent: {children:,}. Abstract ones, which are only parents: {abstract:,}."
    yield f"Linked {count(sum(len(each.references) for each in game.finished()), 'reference')}."


def _doubts(adoption: Adoption) -> Iterator[str]:
    draft = adoption.draft
    yield from draft.doubts
    if hidden := sum(each.value.get("hidden") is True for each in adoption.game.finished()):
        yield f"A public encyclopedia leaves out {count(hidden, 'entry', 'entries')} whose 'hidden' is true."
    if draft.unlinked:
        yield f"Named like references, but not linked to any kind here: {_some(draft.unlinked, 3)}."
    if skipped := list(dict.fromkeys(path for each in draft.sources for path in each.skip)):
        yield f"Taken for no record, and listed under skip: {_some(skipped)}."
    if draft.ignore:
        yield f"Taken for no data, and listed under ignore: {_some(draft.ignore)}."
    if partly := [
        f"{name}.{each.path}" for name, kind in draft.kinds.items() for each in kind.refs if each.is_optional
    ]:
        yield f"Linked where a value names an entry, and marked ? as others do not: {_some(partly, 2)}."


def _some(names: list[str], most: int = 5) -> str:
    return listing(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"], "and")


def _faults(findings: list[Finding]) -> Iterator[str]:
    first = {each.code: each for each in reversed(findings)}
    for code, times in Counter(each.code for each in findings).most_common():
        each = first[code]
        yield f"{times:,} {code}{', such as' * (times > 1)} at {each.place.source.name}:{each.line}: {each.message}"


def _section(heading: str, lines: list[str]) -> list[str]:
    more = [f"and {len(lines) - _MOST_LINES:,} more"] * (len(lines) > _MOST_LINES)
    return (
        [heading, *(row for line in [*lines[:_MOST_LINES], *more] for row in _wrapped(line, "    "))] if lines else []
    )


def _wrapped(line: str, indent: str) -> list[str]:
    wrapper = textwrap.TextWrapper(_WIDTH, "  ", indent, break_long_words=False, break_on_hyphens=False)
    return [row.replace(_NO_BREAK, " ") for row in wrapper.wrap(line)]
