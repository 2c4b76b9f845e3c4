"""Makes the final list of findings: sorts them, drops repeats, names their entries, applies severities and waivers."""

from collections.abc import Iterable
from dataclasses import replace

from ..base import codes
from ..base.findings import Finding, at_value, fault
from ..base.sheets import Sheet
from ..base.wording import quote
from ..link.calc.reporting import one_for_each_cause
from ..project.settings import Project


def finalize(found: Iterable[Finding], project: Project, is_whole: bool) -> list[Finding]:
    once: dict[object, Finding] = {}
    for finding in sorted(found, key=_reading_order):
        once.setdefault((finding.place.start, finding.code, finding.message, finding.id), finding)
    faulty = {finding.place.start for finding in once.values() if _can_explain_others(finding)}
    unread_cells = {(*_owner(each), each.path) for each in once.values() if each.code == codes.INVALID_CELL.name}
    waivers = {(waiver.code, waiver.kind, waiver.id): waiver for waiver in project.waivers}
    unused = dict(waivers)
    findings = []
    for finding in once.values():
        if finding.follows and finding.follows.start in faulty:
            continue
        kind, entry_id = (finding.kind, finding.id) if finding.id else _owner(finding)
        if finding.code == codes.MISSING_FIELD.name and (kind, entry_id, finding.path) in unread_cells:
            continue
        severity = project.severities.get(finding.code, finding.severity)
        if finding.code in codes.OF_EXISTING_DATA and not finding.place.source.is_existing:
            findings.append(replace(finding, kind=kind, id=entry_id))
        elif (key := (finding.code, kind or "", entry_id or "")) in waivers:
            unused.pop(key, None)
        elif severity != "off":
            findings.append(replace(finding, kind=kind, id=entry_id, severity=severity))
    severity = project.severities.get("unused-waiver", "warning")
    for waiver in unused.values() if is_whole and severity != "off" else ():
        message = f"{quote(f'{waiver.kind}/{waiver.id}')} has no {waiver.code} finding to waive."
        hint = "Delete the waiver, or correct the entry that it names."
        findings.append(fault(codes.UNUSED_WAIVER, at_value(waiver.spot), message, hint, severity=severity))
    return one_for_each_cause(findings)


def _can_explain_others(finding: Finding) -> bool:
    """An error that follows its own place cannot, or it would hide itself."""
    return finding.severity == "error" and not (finding.follows and finding.follows.start == finding.place.start)


def _owner(finding: Finding) -> tuple[str | None, str | None]:
    return finding.place.source.owner(finding.place.offset) or (None, None)


def _reading_order(finding: Finding) -> tuple[object, ...]:
    source, offset = finding.place.start
    sheet = source.number if isinstance(source, Sheet) else 0
    notes = [note.message for note in finding.notes[:2]]
    where = source.layer, source.path, sheet, offset
    return *where, finding.code, finding.message, finding.id or "", finding.path, notes
