"""Reports former ids that could mean two entries."""

from collections.abc import Iterator

from ...base.codes import fatal
from ...base.findings import Finding, Note, Place, at_key, at_value, fault
from ...base.model import members
from ...base.names import noun
from ...base.wording import quote
from ...project.compilation import Compilation
from ..rule import Rule

CODE = fatal("former-id", "An id in `formerIds` is in use, or two entries claim it, so a save could not be migrated.")
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for kind, entries in game.entries.items():
        claimed: dict[str, tuple[str, Place]] = {}
        for entry in entries.values():
            if "formerIds" not in entry.value:
                continue
            for index, former, spot in members(entry.value["formerIds"]):
                owner, first = claimed.setdefault(former, (entry.id, at_value(spot)))
                if former in entries:
                    message = f"The former id {quote(former)} is still in use."
                    note = Note(at_key(entries[former].spot), f"This {noun(kind)} has it.")
                elif owner != entry.id:
                    message = f"The former id {quote(former)} belongs to {quote(owner)} too."
                    note = Note(first, "It is also listed here.")
                else:
                    continue
                hint = "An old save could mean either of the two. Delete it here, or rename the other."
                yield fault(CODE, at_value(spot), message, hint, path=("formerIds", index), notes=[note])
