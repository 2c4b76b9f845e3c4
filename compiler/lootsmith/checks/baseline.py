"""A baseline: the findings that a project accepts for now, matched by entry, code and field and never by line."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.codes import Code, is_of_absent_plugin
from ..base.errors import UsageError
from ..base.findings import Finding
from ..host.writing import save_file

_VERSION = 1


class _Key(NamedTuple):
    kind: str
    id: str
    code: str
    field: str


class BaselineResult(NamedTuple):
    new: list[Finding]
    known: int
    fixed: int  # In the baseline, but no longer found.


def _key(finding: Finding) -> _Key:
    """List positions are left out of the field, so that adding a member above an old fault does not make it new."""
    field = ".".join(step for step in finding.path.split(".") if not step.isdecimal())
    return _Key(finding.kind or "", finding.id or "", finding.code, field)


def write_baseline(path: Path, findings: Iterable[Finding], plugin_codes: Sequence[Code] = ()) -> None:
    """What the file records for a plugin that is not loaded stays, since this run could not look for it."""
    counts = Counter(map(_key, findings))
    if path.is_file() and path.stat().st_size:
        # Reading it also means that a slip on the command line cannot replace some other file.
        counts += _of_absent_plugins(_read(path), plugin_codes)
    rows = ",\n".join(json.dumps({**key._asdict(), "count": counts[key]}) for key in sorted(counts))
    save_file(path, f'{{"baselineVersion": {_VERSION}, "findings": [\n{rows}\n]}}\n'.encode())


def apply_baseline(findings: Sequence[Finding], path: Path, plugin_codes: Sequence[Code] = ()) -> BaselineResult:
    """Leave out the findings that the baseline lists.

    Where a field has more findings than the baseline counts, all are new, since nothing says which was added.
    """
    allowed = _read(path)
    allowed -= _of_absent_plugins(allowed, plugin_codes)
    found = Counter(_key(finding) for finding in findings if not finding.hides_content)
    new = [each for each in findings if each.hides_content or found[_key(each)] > allowed[_key(each)]]
    is_whole = not any(finding.hides_content for finding in new)
    return BaselineResult(new, len(findings) - len(new), (allowed - found).total() if is_whole else 0)


def _of_absent_plugins(recorded: Counter[_Key], plugin_codes: Sequence[Code]) -> Counter[_Key]:
    names = [code.name for code in plugin_codes]
    return Counter({key: count for key, count in recorded.items() if is_of_absent_plugin(str(key.code), names)})


def _read(path: Path) -> Counter[_Key]:
    try:
        baseline = json.loads(path.read_bytes())
        if baseline["baselineVersion"] > _VERSION:
            raise UsageError(f"The baseline '{path}' was written by a newer Lootsmith. Upgrade to read it.")
        return Counter({_Key(*map(row.__getitem__, _Key._fields)): int(row["count"]) for row in baseline["findings"]})
    except OSError as error:
        raise UsageError(f"Cannot read '{path}': {error.strerror}. Write it with check --write-baseline.") from error
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        where = f" (see line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise UsageError(f"'{path}' is not a baseline, or is damaged{where}. Correct it, or name another.") from error
