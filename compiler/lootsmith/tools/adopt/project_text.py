"""Writes a draft as a project file, with a comment on each key where it first comes."""

import json
import re
from collections.abc import Iterator, Sequence

from ...base import codes
from ...checks.rules import unknown_reference
from ...report.text import sanitize
from .draft import Draft, KindDraft, SourceDraft

# The faults that existing data is expected to have, and why each is put up with.
EXPECTED = {
    unknown_reference.CODE.name: "some values under refs name nothing",
    codes.UNKNOWN_PROTO.name: "some parents are not here, as in a mod without its base game",
    codes.DUPLICATE_ID.name: "some ids are used twice; both records are kept",
    codes.DUPLICATE_KEY.name: "some fields are set twice; the last counts",
    codes.PROTO_CYCLE.name: "some records inherit from themselves",
}
_MEANINGS = {
    "{kind}": "this part of the name gives the kind",
    "format": "their ending does not say it",
    "records": "where the records are in a file",
    'records = "*"': "each row, member or element at the top of a file is a record",
    'records = "."': "each file is one record",
    "skip": "these are no records, and are left out",
    "kind_key": "the field that gives the kind",
    'kind_key = "$key"': "the name of the element or section gives the kind",
    'kind_key = "$group"': "the name that a record stands under gives its kind",
    'kind_key = "$file"': "the sheet's name gives the kind",
    "id_key": "what gives the id",
    "proto_key": "names the parents to inherit from",
    "proto_id_key": "what a parent is called by its children",
    "abstract_key": "marks a record that is only a parent",
    "inherit_key": "where this is false, nothing is inherited",
    "pairs": "elements that are a key and a value, and where the key is",
    "name_key": "what the encyclopedia shows as the name",
    "aliases": "what the files call this kind",
    'merge = "append"': "a child's list is added to its parent's",
    'merge = "shallow"': "a field that a child sets replaces its parent's whole",
    "merge_by": "members of these lists are matched with the parent's",
}
_REFS = (
    '# Each line of refs is a field and the kind that it names: by id, or by another field as "kind.Field".',
    "# * is any member, and ** any depth. After a ?, a value that names nothing is no fault.",
)
_MOST_BRIEF_TABLES = 20  # Past this, kinds with a line or two share one heading.
_WIDTH = 110


def project_text(draft: Draft) -> str:
    lines = [
        "# Written by `lootsmith adopt` from the files here. Read it, and correct what it got wrong.",
        "tables = true  # CSV and Excel files are data too",
        *_setting("ignore", draft.ignore),
        "",
        "[site]",
        *_setting("title", draft.title),
    ]
    for source in draft.sources:
        lines += ["", "[[sources]]", *_source(source)]
    lines = list(_with_meanings([*lines, *_kinds(draft)]))
    if draft.warnings:
        lines += [
            "",
            "# The data has these faults today. Delete a line once they are fixed, to make them errors.",
            "[checks]",
        ]
        lines += [f'{code} = "warning"  # {EXPECTED[code]}' for code in draft.warnings]
    return "\n".join(lines) + "\n"


def _source(source: SourceDraft) -> Iterator[str]:
    for key in ("files", "format", "records", "skip", "kind", "kind_key"):
        yield from _setting(key, getattr(source, key))
    yield from _setting("id_key", source.id_key if source.id_key != ("id",) else "")
    for key in ("proto_key", "proto_id_key", "abstract_key", "inherit_key", "pairs"):
        yield from _setting(key, getattr(source, key))


def _kinds(draft: Draft) -> Iterator[str]:
    bodies = {_key(name): body for name, kind in sorted(draft.kinds.items()) if (body := list(_kind(kind)))}
    if any(kind.refs for kind in draft.kinds.values()):
        yield from ("", *_REFS)
    brief = {name: body for name, body in bodies.items() if len(body) < 3 and name != _key("*")}
    if len(brief) > _MOST_BRIEF_TABLES:
        yield from ("", "[kinds]", *(f"{name}.{line}" for name, body in brief.items() for line in body))
        bodies = {name: body for name, body in bodies.items() if name not in brief}
    for name, body in bodies.items():
        yield from ("", f"[kinds.{name}]", *body)


def _kind(kind: KindDraft) -> Iterator[str]:
    for key in ("aliases", "id_key", "name_key", "merge", "merge_by"):
        yield from _setting(key, getattr(kind, key))
    for path, targets, is_optional, remark in kind.refs:
        value = _value([*targets[:-1], targets[-1] + "?" * is_optional])
        yield f"refs.{_key(path)} = {value}" + f"  # {sanitize(remark)}" * bool(remark)


def _setting(key: str, value: str | Sequence[str] | dict[str, str] | dict[str, list[str]]) -> Iterator[str]:
    if isinstance(value, dict) and value:
        yield f"{key} = {{ {', '.join(f'{_key(name)} = {_value(each)}' for name, each in value.items())} }}"
    elif value and not isinstance(value, dict):
        yield f"{key} = {_value(value)}"


def _value(value: str | Sequence[str]) -> str:
    texts = [_text(each) for each in ([value] if isinstance(value, str) else value)]
    if len(texts) == 1:
        return texts[0]
    if sum(map(len, texts)) + 2 * len(texts) < _WIDTH - 12:
        return f"[{', '.join(texts)}]"
    rows = [""]
    for text in texts:
        rows += [""] * (bool(rows[-1]) and len(rows[-1]) + len(text) > _WIDTH)
        rows[-1] += f" {text},"
    return "[\n" + "".join(f" {row}\n" for row in rows) + "]"


def _text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _text(name)


def _with_meanings(lines: list[str]) -> Iterator[str]:
    unsaid = dict(_MEANINGS)
    for line in lines:
        key = line.partition(" = ")[0]
        topic = line if line in _MEANINGS else "{kind}" if key == "files" and "{kind}" in line else key
        yield f"{line}  # {unsaid.pop(topic)}" if topic in unsaid else line
