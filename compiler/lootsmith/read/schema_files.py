"""Reads the JSON Schema files that a project names, and gives each mistake in them its place."""

import json
import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from ..base import codes
from ..base.findings import Finding, Place, Unreadable, at_key, at_value, fault
from ..base.model import Map, Seq, Source, Spot
from ..base.wording import quote
from ..host.build_record import input_files
from ..host.paths import is_inside
from ..schema.drafts import LATEST, Draft, Schema
from ..schema.kinds import Kind, extended_schema
from ..schema.own.files import Problem, SchemaFile, check_schema_file
from .formats.json import parse_json


class SchemaFiles:
    """`find` gives the path of a relative name, if it is inside one of the `homes`. `read` reads the file there."""

    def __init__(
        self, homes: tuple[Path, ...], find: Callable[[str], Path | None], read: Callable[[Path], Source]
    ) -> None:
        self._homes = homes
        self._find = find
        self._read = read
        self._files: dict[tuple[str, Draft], SchemaFile] = {}
        self._parsed: dict[str, tuple[Source, dict[str, tuple[Any, Spot]]]] = {}
        self._findings: list[Finding] = []

    def kind_schema(self, kind: str, name: str, spot: Spot, with_game: bool) -> Schema | None:
        """The kind's schema with the named file added, or None if that has errors. `spot` is where it is named."""
        try:
            file = self.load(posixpath.normpath(name.replace("\\", "/")), LATEST)
            if file:
                return extended_schema(kind, file, self, with_game)
            reason = "There is no such file inside the content folder."
        except RecursionError:
            reason = "Its references lead too deep. Shorten the longest chain of them."
        message = f"The schema {quote(name)} cannot be read."
        self._findings.append(fault(codes.INVALID_SCHEMA, at_value(spot), message, reason))
        return None

    def compile(self, kind: Kind, spot: Spot) -> None:
        """Make a kind's validator and shape now, while a failure can still be reported at the schema's name."""
        try:
            _ = kind.validator, kind.shape
        except (ValueError, RecursionError) as error:
            message = f"This schema cannot be used: {str(error).splitlines()[0]}."
            hint = "Check its patterns, and what each $ref points at."
            self._findings.append(fault(codes.INVALID_SCHEMA, at_value(spot), message, hint))

    def findings(self) -> Iterator[Finding]:
        yield from self._findings
        for file in self._files.values():
            for problem in dict.fromkeys(file.problems) if file.name in self._parsed else ():
                yield fault(problem.code, self._place(file, problem), problem.message, problem.hint)

    def load(self, name: str, usual: Draft) -> SchemaFile | None:
        if (name, usual) not in self._files:
            path = self._find(name)
            if path is None or not path.is_file():
                return None
            try:
                contents = self._parse(name, self._read(path))
            except Unreadable as error:
                self._findings.append(error.finding)
                contents = None
            self._files[name, usual] = check_schema_file(name, contents, usual)
        return self._files[name, usual]

    def names_with_id(self, address: str) -> Iterator[str]:
        yield from self._by_id.get(address, ())

    @cached_property
    def _by_id(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for home in dict.fromkeys(self._homes):
            for path in sorted(file for file in input_files(home) if file.match("*.schema.json")):
                with suppress(Unreadable, ValueError, RecursionError):  # It is reported if something refers to it.
                    contents = json.loads(self._read(path).text) if is_inside(path, home) else None
                    if isinstance(contents, dict):
                        address = str(contents.get("$id") or contents.get("id")).rstrip("#")
                        found.setdefault(address, []).append(path.relative_to(home).as_posix())
        return found

    def _parse(self, name: str, source: Source) -> Any:
        parsed = parse_json(source)  # For its positions, its wording of syntax errors, and its limit on nesting.
        try:
            contents = json.loads(source.text, parse_constant=str)
        except json.JSONDecodeError as error:
            hint = "A schema is plain JSON, with no comments and no comma before a } or ]."
            message = "This is not plain JSON." if source.text.strip() else "This schema is empty."
            raise Unreadable(codes.INVALID_SCHEMA, Place(source, error.pos), message, hint) from error
        self._parsed[name] = source, {key: (value, spot) for key, value, spot in parsed.records if key is not None}
        return contents

    def _place(self, file: SchemaFile, problem: Problem) -> Place:
        source, top = self._parsed[file.name]
        if not problem.path or problem.path[0] not in top:
            return Place(source, 0)
        value, spot = top[str(problem.path[0])]
        for step in problem.path[1:]:
            with suppress(
                LookupError, TypeError
            ):  # Of a key that is written twice, the two parsers keep different ones.
                value, spot = value[step], value.at[step]
        return at_key(spot) if problem.is_in_key or isinstance(value, Map | Seq) else at_value(spot)
