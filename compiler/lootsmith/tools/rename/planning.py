"""Plans a rename: finds the mentions, edits them in a draft, and compiles that to see that the game is the same."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...base.findings import Finding, Place, at_key, at_value, fault
from ...base.model import Entry, Name, Seq
from ...base.sheets import Sheet
from ...base.wording import quote
from ..editing import CannotEdit, Draft, new_findings, replace_spans
from .codes import CANNOT_RENAME, NOT_RENAMED
from .comparing import Comparison, parent_names
from .item_types import changes_in_play
from .mentions import Occurrence, Occurrences, Text
from .project_files import add_project_file, project_files
from .target import Target, find_target
from .unread import mentions_in_unread_cells, unread_files

_BY_HAND = "Change it by hand, and run the command again."
_IN_A_WORKBOOK = "Write the new id here and the old one under a heading formerIds, and run the command again."


@dataclass
class Plan:
    target: Target
    mentions: dict[Text, Occurrence] = field(default_factory=dict)  # What the draft changes, in the order of the files.
    obstacles: list[Finding] = field(default_factory=list)  # With any of these, the draft must not be saved.
    doubts: list[Finding] = field(default_factory=list)


def plan_rename(draft: Draft, config: Path | None, address: str, new: str) -> Plan:
    """Makes the edits in the draft. Raises `UsageError` for an id that is unknown, or that cannot be had."""
    target = find_target(draft.game, address, new)
    plan = _existing_data(target) if target.entry.spot[0].is_existing else _Planner(draft, config, target).plan()
    by_place: dict[object, Finding] = {}
    for finding in sorted(plan.obstacles, key=lambda each: _order(each.place)):
        kind, entry_id = finding.place.source.owner(finding.place.offset) or (None, None)
        by_place.setdefault((finding.place.start, finding.message), replace(finding, kind=kind, id=entry_id))
    return replace(plan, obstacles=list(by_place.values()))


def _existing_data(target: Target) -> Plan:
    message = "This record is in the game's own format, which has no formerIds to keep old saves working."
    hint = "Change the id by hand. Then lootsmith check lists each declared reference that still has the old one."
    return Plan(target, obstacles=[fault(CANNOT_RENAME, at_key(target.entry.spot), message, hint)])


class _Planner:
    def __init__(self, draft: Draft, config: Path | None, target: Target) -> None:
        self._draft = draft
        self._config = config
        self._target = target
        self._parts = [each for each in draft.entries if (each.kind, each.id) == (target.kind, target.old)]
        self._tables = project_files(draft.game.project, config)
        self._refusals: list[Finding] = []

    def plan(self) -> Plan:
        written, finished = self._written(), self._finished()
        # Only a finished entry shows which branch of a schema holds, so it has the last word.
        mentions = {text: each for text, each in written.mentions.items() if text not in finished.others}
        for text in finished.mentions.keys() & (written.mentions.keys() | written.others.keys()):
            holder = (written.mentions.get(text) or written.others[text]).holder
            mentions[text] = finished.mentions[text]._replace(holder=holder)
        mentions = dict(sorted(mentions.items(), key=lambda each: _order(each[0].place)))
        plan = Plan(self._target, mentions, [*self._family_obstacles(), *_unwritten(finished, mentions)])
        plan.obstacles += mentions_in_unread_cells(self._draft.game, self._target)
        self._edit(mentions)
        if plan.obstacles:
            plan.obstacles += self._refusals
        elif differences := self._differences({**finished.mentions, **mentions}):
            plan.obstacles = self._refusals or differences  # Without any, a refused YAML alias followed its anchor.
        doubts = sorted(written.doubts.keys() - mentions.keys(), key=lambda each: _order(each.place))
        plan.doubts = [*map(self._doubt, doubts), *unread_files(self._draft.game)]
        return plan

    def _written(self) -> Occurrences:
        game, target = self._draft.game, self._target
        found = Occurrences(game, target)
        for entry in self._draft.entries:
            found.add_entry(game.project.kind(entry.kind), entry.fields, {})
            if entry.kind == target.kind:
                found.add_names([Name(entry.id, entry.spot)], "id")
                found.add_names(parent_names(entry), "proto")
        for table in self._tables:
            add_project_file(table, found, target)
        return found

    def _finished(self) -> Occurrences:
        game = self._draft.game
        found = Occurrences(game, self._target)
        for entry in game.finished():
            links = {(each.path, each.is_key): each.link for each in entry.references}
            found.add_entry(game.project.kind(entry.kind), entry.value, links)
        return found

    def _family_obstacles(self) -> Iterator[Finding]:
        target = self._target
        for entry in self._draft.entries:
            if entry.kind != target.kind or not entry.family:
                continue
            if entry.spot == target.entry.spot:
                message = f"This pattern makes the id {quote(target.old)}, so that id cannot change by itself."
                hint = "Leave it out under 'except', and write it as an entry of its own, with the same parents."
                yield fault(CANNOT_RENAME, at_key(entry.spot), message, hint)
            is_same_word = target.old.removeprefix("@") == target.new.removeprefix("@")
            for axis, choices in entry.family.axes.items():
                if not is_same_word and f"{{{axis}}}" in entry.id and any(each.text == target.old for each in choices):
                    message = f"This pattern makes ids from {quote(target.old)}, so they would all change too."
                    hint = "Rename these by hand, and give each an entry with its old id under 'formerIds'."
                    yield fault(CANNOT_RENAME, at_key(entry.spot), message, hint)

    def _edit(self, mentions: dict[Text, Occurrence]) -> None:
        draft, new = self._draft, self._target.new
        ids = {entry.spot: entry for entry in self._parts}
        for text, (path, spans, holder) in mentions.items():
            is_id = path == ("id",)
            with self._noting_refusal(_IN_A_WORKBOOK if is_id and _is_in_workbook(text.place) else _BY_HAND):
                if is_id:
                    draft.replace_id(ids[text.spot], new)
                elif holder is not None:
                    draft.replace_key(holder, text.text, replace_spans(text.text, spans, new))
                else:
                    draft.replace_in_scalar(text.place, text.text, list(spans), new)
        if self._parts and not self._target.is_renamed_already and not self._target.entry.abstract:
            self._add_former_id()

    def _add_former_id(self) -> None:
        old, new = self._target.old, self._target.new
        listing = [each for each in self._parts if "formerIds" in each.fields]
        for former in (each.fields["formerIds"] for each in listing):
            if isinstance(former, Seq) and new in former:  # It is getting an earlier id back.
                with self._noting_refusal(_BY_HAND):
                    self._draft.replace_scalar(at_value(former.at[former.index(new)]), new, old)
                return

        def rank(entry: Entry) -> tuple[int, bool, bool]:
            return entry.spot[0].layer, entry not in listing, isinstance(entry.spot[0], Sheet)

        home = min(self._parts, key=rank)
        if home in listing or not _is_in_workbook(at_key(home.spot)):  # Its id has been refused already.
            with self._noting_refusal(_BY_HAND):
                self._draft.add_to_list(home, "formerIds", old)

    @contextmanager
    def _noting_refusal(self, hint: str) -> Iterator[None]:
        try:
            yield
        except CannotEdit as error:
            self._refusals.append(fault(CANNOT_RENAME, error.place, error.reason, hint))

    def _differences(self, mentions: dict[Text, Occurrence]) -> list[Finding]:
        """How the content would differ, other than by the id."""
        draft, target = self._draft, self._target
        try:
            after = draft.compile()
        except CannotEdit as error:
            return [fault(CANNOT_RENAME, error.place, error.reason, _BY_HAND)]
        if added := new_findings(draft.game, after.game, lambda each: each.id and target.renamed(each.kind, each.id)):
            return [
                fault(CANNOT_RENAME, each.place, f"After the rename: {each.message}", each.hint, notes=each.notes)
                for each in added
            ]
        changes = {text: replace_spans(text.text, each.spans, target.new) for text, each in mentions.items()}
        comparison = Comparison(target, changes)
        found = list(comparison.written(draft.entries, after.entries))
        tables = project_files(after.game.project, self._config)
        for old, new in zip(self._tables, tables, strict=True):
            found += comparison.values(old, new, target.entry.spot)
        if found or target.is_renamed_already:  # The game is not the same once two halves of an entry are joined again.
            return found
        if found := list(comparison.compiled(draft.game, after.game)):
            return found
        place = at_key(target.entry.spot)
        for change, hint in changes_in_play(draft.game, after.game, target):
            message = f"The runtime knows some item types by id, so the items of this one would {change}."
            found.append(fault(CANNOT_RENAME, place, message, hint))
        formers = {*target.entry.value.get("formerIds", ()), target.old} - {target.new}
        renamed = after.game.entries[target.kind].get(target.new)
        if renamed and set(renamed.value.get("formerIds", ())) != formers:
            message = f"{quote(target.old)} cannot be added to this entry's 'formerIds'."
            found.append(fault(CANNOT_RENAME, place, message, "Write them as a plain list, wherever they are set."))
        return found

    def _doubt(self, text: Text) -> Finding:
        message = f"{quote(text.text)} is left as it is here, since no schema says that it names an entry."
        hint = f"If it does, change it to {quote(self._target.new)}. With x-ref in a schema, it would be followed."
        return fault(NOT_RENAMED, text.place, message, hint, entry=text.spot[0].owner(text.place.offset))


def _unwritten(finished: Occurrences, mentions: dict[Text, Occurrence]) -> Iterator[Finding]:
    """The mentions in finished entries that have no text of their own to change."""
    spots = {text.spot for text in mentions}
    for text in finished.mentions:
        if text in finished.others:
            message = "This is used in several places, and names the entry in only some of them."
            yield fault(CANNOT_RENAME, text.place, message, "Write it out in each place first.")
        elif text.spot not in spots:
            message = f"A family's pattern makes {quote(text.text)} here."
            yield fault(CANNOT_RENAME, text.place, message, "Write it out in the members that have it first.")


def _is_in_workbook(place: Place) -> bool:
    return isinstance(place.source, Sheet) and place.source.is_in_workbook


def _order(place: Place) -> tuple[int, str, str, int]:
    return place.source.layer, place.file, place.sheet or "", place.offset
