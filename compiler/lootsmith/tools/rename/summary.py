"""Words what a rename changes."""

from ...base.wording import count, quote
from ...report.entry import table_lines
from ...report.text import sanitize
from .planning import Plan


def describe(plan: Plan, is_saved: bool) -> str:
    rows = []
    for text, occurrence in plan.mentions.items():
        place = text.place
        owner = "/".join(place.source.owner(place.offset) or ())
        rows.append((f"{place.file}:{place.label}", owner, ".".join(map(str, occurrence.path))))
    entry, old, new = plan.target
    files = {text.place.file for text in plan.mentions}
    lines = table_lines(rows)
    done = f"{'Renamed' if is_saved else 'Would rename'} {entry.kind}/{old} to {new}"
    lines.append(f"{done}, at {count(len(rows), 'place')} in {count(len(files), 'file')}.")
    if not entry.abstract:
        lines.append(f"Its formerIds {'has' if is_saved else 'would have'} {quote(old)}, so that old saves load.")
    if plan.doubts:
        lines.append(f"Look at the {count(len(plan.doubts), 'place')} in the warning above.")
    return "".join(sanitize(line) + "\n" for line in lines)
