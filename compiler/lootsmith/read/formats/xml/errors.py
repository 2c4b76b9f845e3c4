"""Rewords expat's errors as the mistake that a designer is likely to have made."""

import re
from html.entities import html5
from xml.parsers import expat

from ....base import codes
from ....base.findings import Note, Place, Unreadable
from ....base.model import Source

UNKNOWN_ENTITY = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)[^;]*;")
_OPEN_ENTITY = re.compile(r"&\w*$")
_NAME = re.compile(r"[^\s=/>]+")
_BEFORE_VALUE = r"\s++[^\s=]++\s*+=\s*+"
# A start tag, up to the quote of the first attribute that is not plainly closed.
_LAST_QUOTE = re.compile(rf"""<[^\s<>=]++(?:{_BEFORE_VALUE}(?:"[^"<=]*+"|'[^'<=]*+'))*+{_BEFORE_VALUE}(["'])""")
# expat says where an error starts. For these errors, XML's grammar says where it ends.
_ERROR_TOKENS = {
    expat.errors.XML_ERROR_TAG_MISMATCH: _NAME,
    expat.errors.XML_ERROR_DUPLICATE_ATTRIBUTE: _NAME,
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: re.compile(r"<[^<>]*>"),
}
_ADVICE = {
    expat.errors.XML_ERROR_INVALID_TOKEN: (
        "This character cannot stand here in XML.",
        "In text, write &lt; for <. In a tag, check the name, the quotes and the closing >.",
    ),
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: (
        "There is more after the outermost element has closed.",
        "Put every entry inside one element, such as <Items> ... </Items>.",
    ),
    expat.errors.XML_ERROR_DUPLICATE_ATTRIBUTE: ("This attribute is set twice.", "Delete one of the two."),
}


def explain(reason: str, source: Source, offset: int, opened: Place) -> Unreadable:
    """`opened` is the start tag of the element that the error is in."""
    text = source.text
    name = "".join(_NAME.findall(text, opened.offset + 1, opened.offset + opened.length)[:1])
    here = Place(source, offset, len(text[offset : offset + 1].strip()))
    if (token := _ERROR_TOKENS.get(reason)) and (found := token.match(text, offset)):
        here = here._replace(length=len(found[0]))
    if reason == expat.errors.XML_ERROR_UNDEFINED_ENTITY:
        return unknown_entity(source, offset)
    if reason == expat.errors.XML_ERROR_NO_ELEMENTS:
        return Unreadable(codes.SYNTAX, opened, f"<{name}> is never closed.", f"Add </{name}>.")
    if reason == expat.errors.XML_ERROR_TAG_MISMATCH:
        message = f"This closing tag does not match <{name}>, which is still open."
        hint = f"Close that with </{name}>, with the same spelling and capitals."
        return Unreadable(codes.SYNTAX, here, message, hint, [Note(opened, "It is opened here.")])
    if reason == expat.errors.XML_ERROR_INVALID_TOKEN:
        if ampersand := _OPEN_ENTITY.search(text, max(0, offset - 30), offset):
            place = Place(source, ampersand.start(), 1)
            return Unreadable(codes.SYNTAX, place, "XML cannot have a bare &.", "Write &amp; in its place.")
        if quote := _open_quote(text, offset):
            place = Place(source, quote, 1)
            return Unreadable(codes.SYNTAX, place, "This quote is never closed.", "Add the closing quote.")
    other = (f"This is not valid XML: {reason}.", "Check the tags, quotes and comments around here.")
    return Unreadable(codes.SYNTAX, here, *_ADVICE.get(reason, other))


def unknown_entity(source: Source, start: int) -> Unreadable:
    """For the first one from an offset on, since expat places one in an attribute at the start of its tag."""
    found = UNKNOWN_ENTITY.search(source.text, start)
    written, start = (found[0], found.start()) if found else ("", start)
    character = html5.get(written[1:], "")
    fix = f"Write &#{ord(character)}; in its place." if len(character) == 1 else "Type the text itself."
    hint = f"{fix} XML knows only &amp; &lt; &gt; &quot; and &apos;."
    return Unreadable(codes.SYNTAX, Place(source, start, len(written)), "XML does not know this &name;.", hint)


def _open_quote(text: str, offset: int) -> int | None:
    """The quote of an attribute that runs on to the error: to a <, or to the next attribute's opening quote."""
    found = _LAST_QUOTE.match(text, max(0, text.rfind("<", 0, offset)), offset)
    if not found:
        return None
    value = text[found.end() : offset]
    takes_in_a_tag = text.startswith("<", offset) and found[1] not in value and ">" in value
    return found.start(1) if takes_in_a_tag or value.replace(" ", "").endswith(f"={found[1]}") else None
