"""Words the errors that xmlschema finds in a document for a designer, with one fault for each mistake."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from xmlschema import XMLSchemaException
from xmlschema.validators import XMLSchemaChildrenValidationError, XsdAssert, XsdSimpleType

from ...base.names import camel
from ...base.suggest import Speller
from ...base.wording import count, listing, number_hint, quote, shown
from .children import child_faults
from .fault import FEW_NAMES, XsdFault, local_name, namespace_hint, shown_tag

_BOUNDS = {
    "minInclusive": "at least",
    "maxInclusive": "at most",
    "minExclusive": "more than",
    "maxExclusive": "less than",
}
_LENGTHS = {"length": "exactly", "minLength": "at least", "maxLength": "at most"}
_TYPE_WORDS = {
    **dict.fromkeys(("decimal", "double", "float"), "a number"),
    "integer": "a whole number",
    "long": "a whole number of up to 18 digits",
    "int": "a whole number of up to about 2 billion",
    "short": "a whole number from -32768 to 32767",
    "byte": "a whole number from -128 to 127",
    "unsignedShort": "a whole number from 0 to 65535",
    "unsignedByte": "a whole number from 0 to 255",
    "unsignedInt": "a whole number from 0 to about 4 billion",
    "nonNegativeInteger": "a whole number, 0 or more",
    "positiveInteger": "a whole number, 1 or more",
    "nonPositiveInteger": "a whole number, 0 or less",
    "negativeInteger": "a whole number below 0",
    "boolean": "true or false, in small letters",
    "date": "a date, such as 2030-12-31",
    "time": "a time, such as 18:30:00",
    "dateTime": "a date and a time, such as 2030-12-31T18:30:00",
    "duration": "a length of time, such as PT1M30S",
    "unsignedLong": "a whole number, 0 or more",
    "hexBinary": "pairs of hexadecimal digits",
    **dict.fromkeys(("Name", "NCName"), "one word that starts with a letter"),
    "NMTOKEN": "one word",
}

# xmlschema has one class for all of these errors, and says which it is only in words.
_ATTRIBUTE = re.compile(r"attribute (?P<name>[^\s'=]+)=['\"]")
_MISSING_ATTRIBUTE = re.compile(r"missing required attribute '(.*)'")
_UNKNOWN_ATTRIBUTE = re.compile(r"'(.*)' attribute not allowed|use of attribute '(.*)' is prohibited")
_FIRST_VALUE = r"""\(?(?:\w+\()?(?:'([^']*)'|"([^"]*)"|([^,)]+))"""
_REPEATED = re.compile(rf"duplicated (?:xs:ID )?value {_FIRST_VALUE}")
_NOT_FOUND = re.compile(rf"(?:IDREF|value) {_FIRST_VALUE}.* not found (?:in XML|for \w+\(name='(?P<key>[^']*))")
_NO_KEY = re.compile(r"missing key field '([^']*)'")
_XSI_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
_FIXED = re.compile(r"(?:attribute '(.*)' has a|must have the) fixed value '(.*)'")


def document_faults(schema: Any, root: Any, xsd_name: str) -> Iterator[XsdFault]:
    if root.tag not in schema.maps.elements:
        yield _unknown_root(schema, root, xsd_name)
        return
    unknown_types = list(_take_unknown_types(schema, root, xsd_name))
    yield from unknown_types
    unjudged = {each for fault in unknown_types for each in fault.element.iter()}
    errors, wording = list[Any](), _Wording(schema, root, xsd_name)
    try:
        errors.extend(error for error in schema.iter_errors(root) if error.elem not in unjudged)
    except XMLSchemaException as stop:  # Such as one of its limits on size.
        yield XsdFault(root, f"{xsd_name} cannot judge all of this file: {stop}.", "Split the file, or simplify it.")
    # An assertion cannot be worked out on a value that is missing or of the wrong type.
    faulty = [error.elem for error in errors if error.elem is not None and not _is_assertion(error)]
    upset = {each for element in faulty for each in (element, *element.iterancestors())}
    done: set[object] = set()
    for error in errors:
        element = root if error.elem is None else error.elem
        if isinstance(error, XMLSchemaChildrenValidationError):
            if element not in done:
                done.add(element)
                yield from child_faults(element, error.validator, xsd_name)
        elif not _is_assertion(error) or element not in upset:
            for fault in wording.faults(error, element):
                key = (fault.element, fault.attribute, fault.is_in_value or fault.message)
                if key not in done:
                    done.add(key)
                    yield fault


def _is_assertion(error: Any) -> bool:
    return isinstance(error.validator, XsdAssert)


def _take_unknown_types(schema: Any, root: Any, xsd_name: str) -> Iterator[XsdFault]:
    """Report and remove each xsi:type that names no type, since xmlschema gives up at one."""
    speller = Speller(each.local_name for each in schema.maps.types.values())
    for element in root.iterfind(f".//*[@{_XSI_TYPE}]"):
        prefix, _, name = element.get(_XSI_TYPE).strip().rpartition(":")
        namespace = element.nsmap.get(prefix or None)
        if (f"{{{namespace}}}{name}" if namespace else name) not in schema.maps.types or (prefix and not namespace):
            del element.attrib[_XSI_TYPE]
            hint = speller.hint(name, "Use one of the types that it names.")
            hint = "Correct the prefix before the name." if speller.nearest(name) == name else hint
            yield XsdFault(element, f"{xsd_name} has no type {quote(name)}.", hint, _XSI_TYPE)


def _unknown_root(schema: Any, root: Any, xsd_name: str) -> XsdFault:
    known = [each.name for each in schema.root_elements or schema.elements.values()]
    hint = f"Start the file with {listing(map(shown_tag, known[:FEW_NAMES]))}." if known else "Declare it in the XSD."
    if same := next((each for each in known if local_name(each) == local_name(root.tag)), None):
        hint = namespace_hint(same)
    return XsdFault(root, f"{xsd_name} does not allow {shown_tag(root.tag)} as the outermost element.", hint)


class _Wording:
    def __init__(self, schema: Any, root: Any, xsd_name: str) -> None:
        self._schema = schema
        self._root = root
        self._name = xsd_name

    def faults(self, error: Any, element: Any) -> list[XsdFault]:
        reason, tag, validator = str(error.reason or error.message), shown_tag(element.tag), error.validator
        attribute = found["name"] if (found := _ATTRIBUTE.match(reason)) else None
        if found := _MISSING_ATTRIBUTE.match(reason):
            name = local_name(found[1])
            is_misspelt = Speller(set(element.attrib) - set(validator)).nearest(name)
            missing = XsdFault(element, f"{tag} has no {quote(name)}.", f'Add {name}="...".', lacks=(element, name))
            return [] if is_misspelt else [missing]
        if found := _UNKNOWN_ATTRIBUTE.match(reason):
            name = found[1] or found[2]
            hint = Speller(each for each in validator if each and each != name).hint(local_name(name), "Delete it.")
            return [XsdFault(element, f"{self._name} does not allow {quote(local_name(name))} on {tag}.", hint, name)]
        if found := _REPEATED.search(reason):
            message = f"{quote(_first_value(found))} is used twice, but {self._name} wants each to be different."
            holders = self._holders(_first_value(found), element) or [(element, attribute)]
            return [XsdFault(holders[0][0], message, "Change one of the two.", holders[0][1], is_in_value=True)]
        if found := _NOT_FOUND.match(reason):
            return self._broken_references(_first_value(found), found["key"], element)
        if found := _NO_KEY.match(reason):
            name = quote(found[1].removeprefix("@"))
            return [XsdFault(element, f"{tag} has no {name}, by which {self._name} tells these apart.", "Add it.")]
        if reason == "element is not nillable":
            message = f"{self._name} does not allow xsi:nil on {tag}."
            return [XsdFault(element, message, "Give it a value.", is_in_value=True)]
        if reason.endswith("is abstract"):
            return [XsdFault(element, f"{tag} must say which type it is.", 'Add xsi:type="...".')]
        if found := _FIXED.search(reason):
            return [_wrong_value(element, attribute or found[1], quote(found[2]), "Write that.")]
        if reason.endswith("-128 <= x < 128"):  # xmlschema blames xs:int for this.
            return [_wrong_value(element, attribute, _TYPE_WORDS["byte"], "")]
        if wanted := _wanted(validator, error.obj if isinstance(error.obj, str) else _text(element, attribute)):
            return [_wrong_value(element, attribute, *wanted)]
        if _is_assertion(error):
            hint = _documentation(validator) or "Change its values so that the rule holds."
            return [XsdFault(element, f"{tag} breaks this rule of {self._name}: {validator.path}", hint)]
        if reason.startswith("character data"):
            text = next(filter(None, ((each or "").strip() for each in (element.text, *(c.tail for c in element)))), "")
            message = f"{self._name} allows no text directly in {tag}, but it has {quote(text)}."
            return [XsdFault(element, message, "Delete it, or make it a <!-- comment -->.")]
        if "can't have child elements" in reason and len(element):
            message = f"{tag} holds one value, so {shown_tag(element[0].tag)} cannot be inside it."
            return [XsdFault(element[0], message, "Write only the value between the tags.")]
        message = f"{tag} is not what {self._name} allows: {reason.splitlines()[0][:200].rstrip('.')}."
        return [XsdFault(element, message, "Correct it.", attribute)]

    @cached_property
    def _by_value(self) -> dict[str, list[tuple[Any, str | None]]]:
        found: dict[str, list[tuple[Any, str | None]]] = {}
        for element in self._root.iter():
            for attribute in (None, *element.attrib):
                text = _text(element, attribute)
                for value in {text, *text.split()}:
                    found.setdefault(value, []).append((element, attribute))
        return found

    def _holders(self, value: str, scope: Any) -> list[tuple[Any, str | None]]:
        """Each element and attribute, in or below an element, that has this value."""
        if scope is self._root:
            return self._by_value.get(value, [])
        pairs = ((element, attribute) for element in scope.iter() for attribute in (None, *element.attrib))
        return [pair for pair in pairs if _text(*pair) == value]

    def _broken_references(self, value: str, key: str | None, scope: Any) -> list[XsdFault]:
        """xmlschema reports these at the element that declares the key, which is usually the outermost."""
        holders = self._holders(value, scope)
        references = [
            each for each in self._schema.maps.identities.values() if getattr(each, "refer", None) is not None
        ]
        if paths := [
            f"{each.selector.path}/{each.fields[0].path}" for each in references if each.refer.prefixed_name == key
        ]:
            names = {name for path in paths for part in path.split("|") for name in re.findall(r"[\w-]+", part)[-1:]}
            holders = [(each, name) for each, name in holders if local_name(name or each.tag) in names] or holders
        message = f"{quote(value)} refers to nothing in this file."
        hint = f"Correct it, or add what it refers to. {self._name} wants the two in one file."
        return [XsdFault(each, message, hint, name, is_in_value=True) for each, name in holders or [(scope, None)]]


def _first_value(found: re.Match[str]) -> str:
    return found[1] or found[2] or found[3] or ""


def _text(element: Any, attribute: str | None) -> str:
    if attribute is None:
        return str(element.text or "").strip()
    wanted = local_name(attribute).rpartition(":")[2]
    return next((str(text).strip() for name, text in element.items() if local_name(name) == wanted), "")


def _documentation(component: Any) -> str:
    notes = component.annotation.documentation if component.annotation is not None else ()
    return " ".join(word for note in notes for text in note.itertext() for word in text.split())


def _wrong_value(element: Any, attribute: str | None, wanted: str, hint: str) -> XsdFault:
    name = attribute and local_name(attribute).rpartition(":")[2]
    subject = f"{quote(name)} of {shown_tag(element.tag)}" if name else shown_tag(element.tag)
    message = f"{subject} must be {wanted}, but it is {shown(_text(element, name))}."
    return XsdFault(element, message, hint or "Correct it.", name, is_in_value=True)


def _wanted(validator: Any, text: str) -> tuple[str, str] | None:
    """What a facet or a simple type asks for, and a hint."""
    facet = local_name(str(getattr(getattr(validator, "elem", None), "tag", "")))
    if facet in _BOUNDS:
        return f"{_BOUNDS[facet]} {validator.value}", ""
    if facet in _LENGTHS:
        unit = "word" if validator.base_type.is_list() else "character"
        return f"{_LENGTHS[facet]} {count(validator.value, unit)} long", ""
    if facet in ("totalDigits", "fractionDigits"):
        return f"a number with at most {count(validator.value, 'digit')}{' after the point' * (facet[0] == 'f')}", ""
    if facet == "pattern":
        built_in = _TYPE_WORDS.get(getattr(validator.parent, "local_name", None) or "")
        return built_in or f"text that matches {listing(validator.regexps)}", ""
    if facet == "assertion":
        return f"a value for which {validator.path} holds", _documentation(validator)
    if facet == "enumeration":
        return _choices([str(each) for each in validator.enumeration], text)
    if callable(validator) and (name := getattr(validator, "__name__", "")).endswith("_validator"):
        name = camel(name.removesuffix("_validator"))  # A function such as positive_int_validator.
        return _TYPE_WORDS.get(name) or _TYPE_WORDS.get(f"{name}eger", "a value of its type"), ""
    if isinstance(validator, XsdSimpleType):
        return _of_type(validator, text), number_hint(text)
    return None


def _choices(options: list[str], text: str) -> tuple[str, str]:
    wanted = listing(map(quote, options)) if len(options) <= FEW_NAMES else f"one of its {len(options)} choices"
    return wanted, Speller(options).hint(text)


def _of_type(simple_type: Any, text: str) -> str:
    if members := getattr(simple_type, "member_types", None):
        return listing(dict.fromkeys(_of_type(each, text) for each in members))
    if getattr(simple_type, "enumeration", None):
        return _choices([str(each) for each in simple_type.enumeration], text)[0]
    if simple_type.local_name in ("int", "long"):  # The text is no number at all, so their range is beside the point.
        return _TYPE_WORDS["integer"]
    while simple_type is not None and simple_type.local_name not in _TYPE_WORDS:
        simple_type = simple_type.base_type
    return "a value of its type" if simple_type is None else _TYPE_WORDS[simple_type.local_name]
