"""Carries the translators' work from a file's old messages over to the ones that it should have now."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...project.po_files import FUZZY, Message

BRACE_FORMAT = "python-brace-format"  # Has translators' tools check the placeholders as they are typed.


class Wanted(NamedTuple):
    message: Message  # Untranslated.
    contexts: Sequence[str]  # Its own, and then its former ones.


class _Match(NamedTuple):
    """One way in which an old message can be the forerunner of a wanted one."""

    key: Callable[[str, str], Hashable]  # Given a context and a source.
    is_sure: bool
    is_copy: bool = False  # The old message is also kept, in case its own text comes back.


def _entry_context(context: str) -> str:
    return context.rpartition("/")[0] or context


# The surest first.
_MATCHES = (
    _Match(lambda context, source: (context, source), is_sure=True),
    _Match(lambda context, source: (_entry_context(context), source), is_sure=True),  # It has moved in its list.
    _Match(lambda context, source: context if "/" in context else (context, source), is_sure=False),  # It was edited.
    _Match(lambda _context, source: source, is_sure=False, is_copy=True),  # Another entry has it now.
)


def merged(wanted: Sequence[Wanted], old: Iterable[Message]) -> list[Message]:
    """The wanted messages, and then as obsolete each old one that has work in it and was not carried over."""
    left = dict(enumerate(_one_for_each_key(filter(_has_work, old))))
    done: dict[int, Message] = {}
    for match in _MATCHES:
        offered: dict[Hashable, deque[int]] = defaultdict(deque)
        for number, message in left.items():
            if not (match.is_copy and message.is_obsolete):
                offered[match.key(message.context or "", message.source)].append(number)
        for index, (message, contexts) in enumerate(wanted):
            rows = (offered.get(match.key(context, message.source)) for context in contexts)
            if index not in done and (row := next(filter(None, rows), None)):
                number = row.popleft()
                done[index] = _carried_over(left[number] if match.is_copy else left.pop(number), message, match.is_sure)
    messages = {each.message.key: done.get(index, each.message) for index, each in enumerate(wanted)}
    for message in left.values():
        messages.setdefault(message.key, replace(message, about=(), references=(), is_obsolete=True))
    return list(messages.values())


def _one_for_each_key(messages: Iterable[Message]) -> list[Message]:
    """Those in use come first. An obsolete one that repeats a key gives its translation, or else leaves a comment."""
    by_key: dict[Hashable, Message] = {}
    for message in sorted(messages, key=lambda each: each.is_obsolete):
        if (first := by_key.setdefault(message.key, message)) is not message:
            texts = first.texts if any(first.texts) else message.texts
            others = (f"Earlier: {' '.join(text.split())}" for text in message.texts if text and text not in texts)
            by_key[message.key] = replace(first, texts=texts, comments=(*first.comments, *message.comments, *others))
    return list(by_key.values())


def _has_work(message: Message) -> bool:
    return any(message.texts) or bool(message.comments) or bool(set(message.flags) - {FUZZY, BRACE_FORMAT})


def _carried_over(old: Message, new: Message, is_sure: bool) -> Message:
    has_same_forms = (old.plural, len(old.texts)) == (new.plural, len(new.texts))
    is_fuzzy = any(old.texts) and (old.is_fuzzy or not is_sure or not has_same_forms)
    others = [flag for flag in old.flags if flag not in (FUZZY, BRACE_FORMAT)]
    previous = (old.is_fuzzy and old.previous) or old.source
    return replace(
        new,
        texts=(*old.texts, *new.texts)[: len(new.texts)],
        flags=(*[FUZZY] * is_fuzzy, *new.flags, *others),
        comments=old.comments,
        previous=previous if is_fuzzy and previous != new.source else None,
    )
