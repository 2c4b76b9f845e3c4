"""Resolves the references of a project's schema, and rewrites it as 2020-12 with each target in `$defs`."""

import posixpath
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import quote as to_url
from urllib.parse import unquote, urldefrag, urljoin

from ...base import codes
from ...base.suggest import Speller
from ...base.wording import quote
from ..documents import ABOUT_THE_FILE, BUILT_IN, SchemaCollector, shared_part_names
from ..drafts import DRAFT_2019, Draft, Schema, map_subschemas, subschemas, upgrade
from ..patterns import pattern_matcher
from .files import Problem, SchemaFile

if TYPE_CHECKING:
    from referencing import Registry, Resource

# Our own schemas use these to steer the readers, which trust them. In a project's schema they are not ours.
_PRIVATE = {
    *("x-aliases", "x-value-aliases", "x-expected", "x-member", "x-one-or-more", "x-shorthand", "x-soft-ref"),
    *("x-requirements", "x-xml", "x-form", "x-in-place", "x-unit", "x-formula"),
}
_HOME = "file:///content/"  # Stands for the content folder in addresses. Nothing is ever opened by its address.


class SchemaFolder(Protocol):
    def load(self, name: str, usual: Draft) -> SchemaFile | None:
        """The file with this relative name, or None if there is none. `usual` is its draft if it names none."""

    def names_with_id(self, address: str) -> Iterable[str]:
        """The schema files that give this as their `$id`."""


class _Unfollowable(Exception):
    """A reference leads nowhere. The argument is the hint, or empty where the file that it leads to is at fault."""


class OwnSchemaCollector:
    """Adds a project's schemas to a collector. Each mistake goes in the `problems` of the file that has it."""

    def __init__(self, collector: SchemaCollector, folder: SchemaFolder) -> None:
        self._collector = collector
        self._folder = folder
        self._files: list[SchemaFile] = []
        self._owners: dict[int, SchemaFile] = {}  # The file that each object is in, by id().
        self._registry: Registry[Any] | None = None
        self._old_contains: list[Schema] = []
        self._has_unevaluated_items = False

    @property
    def is_valid(self) -> bool:
        return all(file.is_valid for file in self._files)

    def root(self, file: SchemaFile) -> Any:
        if not self._add_file(file):
            return True
        made = self._rewrite(file.contents)
        for schema in self._old_contains if self._has_unevaluated_items else ():
            message = "Lootsmith cannot use draft 2019-09's 'contains' together with 'unevaluatedItems'."
            self._report(
                schema, ("contains",), message, "Use draft 2020-12, or 'items' in place of 'unevaluatedItems'."
            )
        return made

    def _add_file(self, file: SchemaFile) -> bool:
        """Returns whether its keywords are sound enough to work with."""
        if file not in self._files:
            self._files.append(file)
            self._owners |= dict.fromkeys(file.paths, file)
        return file.is_well_formed

    def _report(self, schema: Schema, steps: tuple[str, ...], message: str, hint: str) -> None:
        file = self._owners[id(schema)]
        path = (*file.paths[id(schema)], *steps)
        file.problems.append(Problem(codes.INVALID_SCHEMA, path, message, hint, is_in_key=len(steps) > 1))

    def _rewrite(self, schema: Any) -> Any:
        if not isinstance(schema, dict):
            return schema
        draft = self._owners[id(schema)].drafts[id(schema)]
        kept = {word: value for word, value in schema.items() if word not in ABOUT_THE_FILE and word not in _PRIVATE}
        made = map_subschemas(upgrade(kept, draft), self._rewrite)
        self._check(schema, made)
        self._old_contains += [schema] * (draft is DRAFT_2019 and "contains" in made)
        self._has_unevaluated_items |= "unevaluatedItems" in made
        if "$ref" in made:
            try:
                made |= self._define(schema, made["$ref"])
            except _Unfollowable as error:
                if str(error):
                    self._report(
                        schema, ("$ref",), f"The reference {quote(made['$ref'])} cannot be followed.", str(error)
                    )
        return made

    def _check(self, schema: Schema, made: Schema) -> None:
        """Report what a metaschema allows, but Lootsmith cannot use."""
        for word in {"$dynamicRef", "$recursiveRef"} & made.keys():
            self._report(schema, (word,), f"Lootsmith cannot follow a {word}.", "Use $ref in its place.")
        kinds = made.get("x-ref", "items")
        if not all(isinstance(kind, str) for kind in (kinds if isinstance(kinds, list) and kinds else [kinds])):
            self._report(
                schema, ("x-ref",), "'x-ref' must name a kind.", 'Write one, such as "items", or a list of them.'
            )
        patterns: dict[tuple[str, ...], str] = {("pattern",): made.get("pattern", "")}
        patterns |= {("patternProperties", each): each for each in made.get("patternProperties", ())}
        for steps, pattern in patterns.items():
            try:
                pattern_matcher(pattern)
            except ValueError:
                hint = r"Check that its brackets pair up. To match one of ( [ { * + ? itself, put \\ before it."
                self._report(schema, steps, f"{quote(pattern)} is not a regular expression.", hint)

    def _define(self, schema: Schema, reference: str) -> Schema:
        if reference.startswith(BUILT_IN):
            try:
                return self._collector.define(reference)
            except LookupError as error:
                otherwise = "Lootsmith has no such schema. The shared parts are in lootsmith:common#/$defs/."
                raise _Unfollowable(
                    Speller(shared_part_names()).hint(reference.rpartition("/")[2], otherwise)
                ) from error
        target = self._resolve(schema, reference)
        if isinstance(target, bool):
            return self._collector.add(target, str(target).lower(), lambda: target)
        if not isinstance(target, dict):
            raise _Unfollowable("What it points at is not a schema. Write it like #/$defs/name.")
        file = self._owners[id(target)]
        file.add_schema(target, file.draft)  # It may stand under a keyword that is unknown to JSON Schema.
        if not file.is_well_formed:
            raise _Unfollowable
        path = file.paths[id(target)]
        name = str(path[-1]) if path else posixpath.basename(file.name).split(".")[0]
        return self._collector.add(id(target), name, lambda: self._rewrite(target))

    def _resolve(self, schema: Schema, reference: str) -> Any:
        from referencing import Registry
        from referencing.exceptions import Unresolvable

        file = self._owners[id(schema)]
        try:
            if self._registry is None:
                self._registry = Registry().with_resource(_address(file), _resource(file)).crawl()
            base = _base_address(file, schema)
            address = base if reference.startswith("#") else urldefrag(urljoin(base, reference)).url
            if address not in self._registry:
                other = self._find(address, file)
                if _address(other) not in self._registry:
                    self._registry = self._registry.with_resource(_address(other), _resource(other)).crawl()
                address = _base_address(other, other.contents)
            return self._registry.resolver(address).lookup("#" + urldefrag(reference).fragment).contents
        except (Unresolvable, ValueError, TypeError) as error:  # The last two come from a pointer into a list or text.
            names = (
                str(path[-1]) for each in self._files for key, path in each.paths.items() if path and key in each.drafts
            )
            word = reference.replace("#", "/").rpartition("/")[2]
            otherwise = "There is no schema at the part after '#'. Write it like #/$defs/name."
            near = Speller(names).nearest(word)
            raise _Unfollowable(f"Did you mean {quote(near)}?" if near and near != word else otherwise) from error

    def _find(self, address: str, referrer: SchemaFile) -> SchemaFile:
        """An `$id` is a name and not a place, so what lies beside it is looked for beside the file that has it."""
        own = _base_address(referrer, referrer.contents)
        names = [unquote(address.removeprefix(_HOME))] if address.startswith(_HOME) else []
        if _site(address) == _site(own):
            step = posixpath.relpath("/" + address, "/" + posixpath.dirname(own))
            names.append(posixpath.normpath(posixpath.join(posixpath.dirname(referrer.name), unquote(step))))
        files = (self._folder.load(name, referrer.draft) for name in names)
        named = (self._folder.load(name, referrer.draft) for name in self._folder.names_with_id(address))
        found = next(filter(None, files), None) or next(filter(None, named), None)
        if found is None and address.startswith(("http:", "https:", "ftp:")) and (not names or own.startswith(_HOME)):
            raise _Unfollowable("Schemas are never fetched. Save a copy in the content folder, and refer to that.")
        if found is None:
            raise _Unfollowable("There is no such file inside the content folder, and schemas are never fetched.")
        if not self._add_file(found):
            raise _Unfollowable
        return found


def _site(address: str) -> list[str]:
    return address.split("/")[:3]


def _address(file: SchemaFile) -> str:
    return _HOME + to_url(file.name)


def _id_of(file: SchemaFile, schema: Any) -> str | None:
    from referencing.jsonschema import specification_with

    draft = file.drafts.get(id(schema))
    return specification_with(draft.address).create_resource(schema).id() if draft else None


def _base_address(file: SchemaFile, schema: Any) -> str:
    """The address that a schema's references start from: its file's, changed by each `$id` on the way down to it."""
    inner = file.contents
    address = urljoin(_address(file), _id_of(file, inner) or "")
    for step in file.paths.get(id(schema), ()):
        inner = inner[step]
        address = urljoin(address, _id_of(file, inner) or "")
    return address


def _resource(file: SchemaFile) -> "Resource[Any]":
    """`referencing` is told which objects are schemas. Left to itself, it takes a field called `id` for draft 4's."""
    from referencing import Specification
    from referencing.jsonschema import specification_with

    def anchors_in(_: Any, schema: Any) -> Any:
        draft = file.drafts.get(id(schema))
        return specification_with(draft.address).anchors_in(schema) if draft else ()

    specification: Specification[Any] = Specification(  # type: ignore[call-arg]  # mypy cannot see its attrs fields.
        name=file.draft.name,
        id_of=lambda schema: _id_of(file, schema),
        subresources_of=lambda schema: subschemas(schema) if id(schema) in file.drafts else (),
        anchors_in=anchors_in,
        maybe_in_subresource=lambda segments, resolver, subresource: resolver.in_subresource(subresource),
    )
    return specification.create_resource(file.contents)
