"""Changes content files by span, leaves every other byte alone, and saves all of the files or none.

    draft = Draft(folders, config)               # Compiles the content: see `draft.game` and `draft.entries`.
    for entry in draft.entries:                  # Each as one file writes it, with nothing inherited.
        if "cost" in entry.fields:
            draft.remove_field(entry.fields, "cost")
    draft.put_file(Path("content/items.csv"), data)
    after = draft.compile().game                 # The game as it would be. Nothing has been written.
    if not new_findings(draft.game, after) and ...:
        draft.save()

Edits work on text, and cannot know what else depends on it, such as a YAML alias. So compare the two games before
saving. An edit that the format cannot make raises `CannotEdit`, and a file that cannot be saved raises `UsageError`.
"""

from .draft import Draft, Snapshot, new_findings, replace_spans
from .editor import CannotEdit

__all__ = ["CannotEdit", "Draft", "Snapshot", "new_findings", "replace_spans"]
