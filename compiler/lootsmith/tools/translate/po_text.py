"""Writes messages as the text of a PO file."""

import re
from collections.abc import Iterable, Iterator

from ...project.po_files import Message

_ESCAPES = {code: f"\\{code:03o}" for code in range(32)} | str.maketrans(
    {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
)


def po_text(messages: Iterable[Message]) -> str:
    return "\n".join("".join(f"{line}\n" for line in _lines(message)) for message in messages)


def _lines(message: Message) -> Iterator[str]:
    obsolete = "#~" if message.is_obsolete else ""
    marked = {"": message.comments, ".": message.about, ":": message.references}
    for mark, comments in marked.items():
        yield from (f"#{mark} {comment}".rstrip() for comment in comments)
    if message.flags:
        yield f"#, {', '.join(message.flags)}"
    yield from (f"{obsolete or '#'}| {line}" for line in _field("msgid", message.previous))
    forms = [f"msgstr[{form}]" for form in range(len(message.texts))] if message.plural else ["msgstr"]
    fields = {"msgctxt": message.context, "msgid": message.source, "msgid_plural": message.plural}
    for keyword, text in (*fields.items(), *zip(forms, message.texts, strict=False)):
        yield from (f"{obsolete} {line}".lstrip() for line in _field(keyword, text))


def _field(keyword: str, text: str | None) -> list[str]:
    """Lines break only where the text's do, so that a change to one word is a change to one line."""
    if text is None:
        return []
    pieces = [f'"{line.translate(_ESCAPES)}"' for line in re.findall(r".*\n|.+", text) or [""]]
    return [f'{keyword} ""', *pieces] if len(pieces) > 1 else [f"{keyword} {pieces[0]}"]
