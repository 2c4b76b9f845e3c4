"""Finds a folder's data files, and parses each as it is."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...base.findings import Finding, Unreadable
from ...host.cores import parallel_map
from ...project.settings import Project, RecordSource
from ...read.discovery import ContentFile, find_files
from ...read.existing.records import documents
from ...read.formats import ReadContext, format_of
from ...read.text import blame_foreign_line, read_bytes
from .draft import DataFile
from .pairs import find_pairs

_OF_OTHER_TOOLS = re.compile(r"(?:.*?/)?(?:node_modules(?=/)|(?:package|package-lock|tsconfig|jsconfig)\.json$)")
_OPEN_ENDINGS = (
    "txt",
    "cfg",
    "conf",
    "dat",
    "def",
    "rul",
    "tab",
    "tmx",
    "tsx",
    "tmj",
    "tsj",
)  # Of any format, or none.
_INI_LINE = re.compile(r"\s*(?:\[[^\]]+\]|[\w.\[\]-]+\s*=|[A-Z]+(?: \S+)?$|[0-9,]+$)")
_YAML_LINE = re.compile(r"\s*(?:- |[\w.\"'-]+:(?: |$))|---|\s\s")
_BYTES_SNIFFED = 8192
_BYTES_FOR_MORE_CORES = 500_000
_WHOLE = RecordSource(("**",), records=(".",), keep_tags=True)


class Survey(NamedTuple):
    files: list[DataFile]
    unreadable: list[Finding]
    others: list[str]  # Files that are no data, although their ending may be that of some that are.
    ignore: list[str]
    pairs: dict[str, list[str]]


def survey(folder: Path) -> Survey:
    """Files with any other ending are tried only where nothing else is data: most are pictures, sounds and code."""
    usual = _survey(folder, _OPEN_ENDINGS)
    return usual if usual.files or usual.unreadable else _survey(folder, ("*",))


def _survey(folder: Path, endings: tuple[str, ...]) -> Survey:
    open_endings = replace(_WHOLE, files=tuple(f"**/*.{ending}" for ending in endings), format="ini")
    project = Project((folder,), sources=[open_endings, _WHOLE], tables=True)
    found, others, ignore = [], [], []
    for file in find_files(project, []):
        if (foreign := _OF_OTHER_TOOLS.match(file.name)) and (foreign[0] != file.name or not _is_list(file)):
            ignore.append(foreign[0])
        elif file_format := format_of(file.path) or format_of(PurePosixPath(f"file.{_sniffed(file)}")):
            found.append(file._replace(format=file_format, convention=_WHOLE))
        else:
            others.append(file.name)
    parsed = _parse_all(found, project)
    if pairs := find_pairs([each for each in parsed.values() if isinstance(each, DataFile) and each.format == "XML"]):
        paired = replace(_WHOLE, pairs=tuple((tag, tuple(keys)) for tag, keys in pairs.items()))
        parsed |= _parse_all([each._replace(convention=paired) for each in found if each.format.name == "XML"], project)
    unreadable = {name: each for name, each in parsed.items() if isinstance(each, Finding)}
    others += [name for name in unreadable if not format_of(PurePosixPath(name))]
    files = [each for each in parsed.values() if isinstance(each, DataFile)]
    return Survey(files, list(unreadable.values()), others, list(dict.fromkeys(ignore)), pairs)


def _start(file: ContentFile) -> str:
    try:
        return read_bytes(file.path, file.source(), {})[:_BYTES_SNIFFED].decode("utf-8-sig", "replace")
    except Unreadable:
        return ""


def _is_list(file: ContentFile) -> bool:
    return _start(file).lstrip().startswith("[")


def _sniffed(file: ContentFile) -> str:
    """The usual ending of the format that a file starts in, if it plainly has one."""
    start = _start(file)
    lines = [line for line in start.splitlines() if line.strip() and not line.lstrip().startswith(("#", ";", "//"))]
    if start.startswith("<?xml"):
        return "xml"
    if re.match(r'\s*(?:\{\s*"|\[\s*(?:\{|null))', "".join(lines)):
        return "json"
    if sum(bool(_INI_LINE.match(line)) for line in lines) >= 0.9 * len(lines) and any("=" in line for line in lines):
        return "ini"
    if len(lines) < 2:
        return ""
    if all(map(_YAML_LINE.match, lines[:-1])) and re.search(r"(?m)^(?:- \w+:|\w+:\s*\n\s+[\w-])", start):
        return "yaml"
    widths = {line.count("\t") for line in lines[:-1]}
    return "csv" if len(lines) > 2 and len(widths) == 1 and widths != {0} and lines[0][0] != "\t" else ""


def _parse_all(files: list[ContentFile], project: Project) -> dict[str, DataFile | Finding]:
    is_big = sum(file.path.stat().st_size for file in files) > _BYTES_FOR_MORE_CORES
    return {file.name: parsed for file, parsed in parallel_map(partial(_parse, project), files, is_big)}


def _parse(project: Project, file: ContentFile) -> DataFile | Finding:
    source, context = file.source(), ReadContext(project, None, file.convention, frozenset())
    try:
        parts = file.format.read(read_bytes(file.path, source, {}), source, context)
    except Unreadable as error:
        return blame_foreign_line(error.finding)
    trees = [tree for parsed in parts for tree in documents(parsed, source) if tree.value]
    return DataFile(file.name, file.format.name, format_of(file.path) is not None, trees)
