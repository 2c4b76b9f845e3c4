"""Reads an XML file: its root element gives the kind, and each element in that is an entry."""

from ....base import codes
from ....base.findings import fault
from ....base.model import Name, Source, make_spot
from ....base.names import camel, fold, plural, singular, upper_first
from ....project.settings import Project
from ....schema.kinds import Kind
from ....schema.shape import ANY
from ...raw import ParsedFile, Record
from .. import ReadContext
from .encoding import stale_declaration
from .fields import Converter
from .own_op import with_own_op_as_field
from .plain import plain_document
from .structure import check_entry_tag, check_structure
from .tree import Element, parse_tree


def parse_xml(source: Source, context: ReadContext) -> ParsedFile:
    parsed, project = ParsedFile(findings=stale_declaration(source)), context.project
    named = context.convention.kind if context.convention else None
    root = parse_tree(source, parsed.findings)
    if root is None:
        return parsed
    if source.is_existing:
        parsed.document = plain_document(root, source, parsed, context)
        if xsd := context.kind and project.kind(context.kind).own_xsd:
            from .own_xsd import check_with_own_xsd

            parsed.findings += check_with_own_xsd(source, xsd, parsed.findings, ANY, False)
        return parsed
    root_kind, is_lone = _kind(root, project, source, parsed) if named is None else (named, False)
    kind = project.kind(root_kind)
    converter = Converter(source, parsed, context.list_routes)
    waiting = [root]
    if not is_lone:
        converter.stray_text(root, ())
        waiting, root.children = list(reversed(root.children)), ()
    while waiting:
        element = waiting.pop()  # Let go of each entry's elements as its fields are made.
        if element.op and not kind.is_built_in:
            element = with_own_op_as_field(element, kind.xml_shape if "op" in kind.xml_shape.fields else ANY)
        if not _is_entry(element, root, kind, source, parsed):
            continue
        if kind.is_built_in:
            parsed.findings += check_structure(element, kind, source)
        fields = converter.record(element, kind.xml_shape, ())
        parsed.records.append(Record(None, fields, converter.spot(element)))
    parsed.kind = Name(root_kind, make_spot(source, root.tag_span))
    if xsd := kind.own_xsd or (context.kind and project.kind(context.kind).own_xsd):
        from .own_xsd import check_with_own_xsd  # Here, since xmlschema is slow to import.

        parsed.findings += check_with_own_xsd(source, xsd, parsed.findings, kind.xml_shape, is_lone)
    return parsed


def _kind(root: Element, project: Project, source: Source, parsed: ParsedFile) -> tuple[str, bool]:
    """The kind, and whether the root is itself the one entry."""
    name = root.child("id")
    has_id = name is not None and not name.children
    if kind := project.kind_names.find(root.tag, or_singular=True):
        return kind, fold(root.tag) != fold(kind) or (has_id and kind == singular(kind))
    kind = plural(camel(root.tag)) if has_id else camel(root.tag)
    if near := project.kind_names.misspelt_as(kind):
        message = f"<{root.tag}> makes a new kind, '{kind}', which nothing checks."
        hint = f"Did you mean <{upper_first(near)}>? If not, add [kinds.{kind}] to lootsmith.toml."
        parsed.findings.append(fault(codes.GUESSED_KIND, root.place(source), message, hint))
    return kind, has_id


def _is_entry(element: Element, root: Element, kind: Kind, source: Source, parsed: ParsedFile) -> bool:
    if element.is_attribute:
        place = element.place(source)
        message = f"The attribute '{element.tag}' of <{root.tag}> belongs to no entry, so it is left out."
        parsed.findings.append(fault(codes.STRAY_TEXT, place, message, "Delete it, or make it a <!-- comment -->."))
    elif element.op:
        place, hint = element.place(source), 'Put it on one field, such as <Cost op="mod">5</Cost>.'
        parsed.findings.append(fault(codes.INVALID_OPERATOR, place, "An operator cannot work on a whole entry.", hint))
    elif kind.is_built_in and (misplaced := check_entry_tag(element, root, kind, source)):
        parsed.findings.append(misplaced)
        return element.child("id") is not None
    return not element.is_attribute and (not element.op or bool(element.children))
