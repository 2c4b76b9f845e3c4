"""A game's own XSD judges its kind's files as they are saved."""

import http.server
import threading

import pytest

from lootsmith.host.memo import Memo
from lootsmith.pipeline import compile_content
from support import compiled, write

XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'


def xsd(body, attributes=""):
    return f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" {attributes}>\n{body}\n</xs:schema>'


def mobs(content, before="", root="Mobs", entry="Mob", attributes=""):
    """An XSD for a list of entries with this content model."""
    one = f'<xs:element name="{entry}" maxOccurs="unbounded"><xs:complexType>{content}'
    one += '<xs:attribute name="id"/></xs:complexType></xs:element>'
    many = f'<xs:element name="{root}"><xs:complexType><xs:sequence>{one}</xs:sequence></xs:complexType></xs:element>'
    return xsd(f"{before}\n{many}", attributes)


def field(name, sort="xs:int", more=""):
    return f'<xs:element name="{name}" type="{sort}" {more}/>'


def project(schema, document, kind="mobs"):
    return {"lootsmith.toml": f'[kinds.{kind}]\nxsd = "game.xsd"', "game.xsd": schema, "a.xml": document}


def messages(tmp_path, files):
    return [each.message for each in compiled(tmp_path, files)[1]]


def mob(tags):
    return f'<Mobs><Mob id="a">{"".join(f"<{tag}>1</{tag}>" for tag in tags)}</Mob></Mobs>'


ABCD = "".join(map(field, "ABCD"))


@pytest.mark.parametrize(
    ("model", "tags", "expected"),
    [
        ("sequence", "ABCD", []),
        ("sequence", "C", ["<Mob> has no <A>.", "<Mob> has no <B>.", "<Mob> has no <D>."]),
        ("sequence", "DABC", ["<D> cannot stand at this place in <Mob>."]),
        ("sequence", "BACD", ["<B> cannot stand at this place in <Mob>."]),
        ("sequence", "AABCD", ["<Mob> has more <A> elements than game.xsd allows."]),
        ("sequence", "AXBYCD", ["game.xsd does not allow <X> in <Mob>.", "game.xsd does not allow <Y> in <Mob>."]),
        ("all", "DCBA", []),
        ("all", "DB", ["<Mob> has no <A>.", "<Mob> has no <C>."]),
        ("all", "DCBDA", ["<Mob> has more <D> elements than game.xsd allows."]),
        ("all", "DXCB", ["<Mob> has no <A>.", "game.xsd does not allow <X> in <Mob>."]),
        ("choice", "", ["<Mob> has no <A>, <B>, <C> or <D>."]),
        ("choice", "AB", ["<B> cannot stand at this place in <Mob>."]),
    ],
)
def test_each_fault_among_an_elements_children_is_one_finding(tmp_path, model, tags, expected):
    assert messages(tmp_path, project(mobs(f"<xs:{model}>{ABCD}</xs:{model}>"), mob(tags))) == expected


ONE_NUMBER = mobs(f"<xs:sequence>{field('A')}</xs:sequence>")


@pytest.mark.parametrize(
    ("sort", "written", "message"),
    [
        ("xs:int", "<A>x</A>", "<A> must be a whole number, but it is 'x'."),
        ("xs:byte", "<A>200</A>", "<A> must be a whole number from -128 to 127, but it is '200'."),
        ("xs:date", "<A/>", "<A> must be a date, such as 2030-12-31, but it is empty."),
        ("xs:IDREF", "<A>b</A>", "'b' refers to nothing in this file."),
        ("xs:int", f'<A {XSI} xsi:nil="true"/>', "game.xsd does not allow xsi:nil on <A>."),
        ("xs:int", "<A><B>1</B></A>", "<A> holds one value, so <B> cannot be inside it."),
    ],
)
def test_a_wrong_value_is_one_finding(tmp_path, sort, written, message):
    schema = mobs(f"<xs:sequence>{field('A', sort)}</xs:sequence>")
    assert messages(tmp_path, project(schema, f'<Mobs><Mob id="a">{written}</Mob></Mobs>')) == [message]


def test_a_file_is_judged_as_saved_and_still_read(tmp_path):
    bundles, findings = compiled(tmp_path, project(ONE_NUMBER, '<Mobs><Mob id="a"><a>1</a><Empty/></Mob></Mobs>'))
    assert [each.hint for each in findings] == ["Did you mean <A>?", "Delete it, or use <A>."]
    assert bundles["mobs"] == {"a": {"id": "a", "a": 1}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_lines_are_right_in_a_long_file_however_it_is_saved(tmp_path, encoding):
    start = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n'
    document = f'{start}<Mobs><!-- <é> -->{chr(10) * 70_000}<Mob id="é>"><A><![CDATA[<x>]]></A></Mob></Mobs>'
    schema = (start + ONE_NUMBER.replace("\n", "<!-- é -->\r\n")).encode(encoding)
    _, (finding,) = compiled(tmp_path, project(schema, document.encode(encoding)))
    assert (finding.code, finding.line, finding.column, finding.id, finding.path) == ("own-xsd", 70_002, 14, "é>", "a")


def test_a_mistake_that_lootsmith_also_finds_is_one_finding(tmp_path):
    schema = mobs(f"<xs:all>{field('Name', 'xs:string')}{field('Cost')}</xs:all>", root="Items", entry="Item")
    document = '<Items><Item id="a"><Name>A</Name><Name>B</Name><Cost> cheap</Cost></Item></Items>'
    _, findings = compiled(tmp_path, project(schema, document, "items"))
    assert [each.code for each in findings] == ["duplicate-key", "invalid-value"]


def test_namespaces_and_derived_types(tmp_path):
    types = '<xs:complexType name="Act"/><xs:complexType name="Burn"><xs:complexContent><xs:extension base="Act">'
    types += '<xs:attribute name="heat" type="xs:int"/></xs:extension></xs:complexContent></xs:complexType>'
    space = 'targetNamespace="urn:game" xmlns="urn:game" elementFormDefault="qualified"'
    schema = mobs(f"<xs:sequence>{field('Act', 'Act')}</xs:sequence>", types, attributes=space)
    document = f'<Mobs xmlns="urn:game" {XSI}><Mob id="a"><Act xsi:type="Burn" heat="hot"/></Mob></Mobs>'
    (message,) = messages(tmp_path, project(schema, document))
    assert message.startswith("'heat' of <Act> must be a whole number")
    _, (finding,) = compiled(tmp_path, project(schema, document.replace("Burn", "Brun")))
    assert (finding.message, finding.hint) == ("game.xsd has no type 'Brun'.", "Did you mean 'Burn'?")
    _, (finding,) = compiled(tmp_path, project(schema, mob("")))
    assert finding.hint == 'It is in the wrong namespace. Write xmlns="urn:game" in its tag.'


def test_an_xsd_that_judges_no_file_gets_a_warning(tmp_path):
    files = project(mobs(f"<xs:sequence>{field('A')}</xs:sequence>", root="Data"), mob("").replace("Mobs", "Data"))
    assert messages(tmp_path, files) == ["No XML file holds the kind 'mobs', so this XSD judges nothing."]
    files["lootsmith.toml"] += '\n[[sources]]\nfiles = "a.xml"\nkind = "mobs"'
    assert messages(tmp_path, files) == ["<Mob> has no <A>."]


def test_an_undeclared_prefix_is_a_finding(tmp_path):
    _, (finding,) = compiled(tmp_path, project(ONE_NUMBER, '<Mobs>\n<Mob id="a"><g:A>1</g:A></Mob></Mobs>'))
    assert (finding.code, finding.line) == ("own-xsd", 2)


@pytest.mark.parametrize(
    ("schema", "lines"),
    [
        ("", [1]),
        ("<Mobs/>", [1]),
        (xsd("<xs:element>"), [3]),
        (xsd(f"{field('A', 'Absent')}\n{field('B', 'xs:integr')}"), [2, 3]),
        (xsd('<xs:elemnt name="A"/>'), [2]),
        (xsd('<xs:include schemaLocation="absent.xsd"/>\n<xs:include schemaLocation="../outside.xsd"/>'), [2, 3]),
        ('<!DOCTYPE x [<!ENTITY a "b">]>' + xsd(""), [1]),
    ],
)
def test_each_mistake_in_an_xsd_has_its_line(tmp_path, schema, lines):
    write(tmp_path, {"outside.xsd": xsd("")})
    _, findings = compiled(tmp_path / "content", project(schema, mob("A")))
    assert [(each.place.source.name, each.line) for each in findings] == [("game.xsd", line) for line in lines]


def test_included_files_are_read_and_watched(tmp_path):
    def number(base):
        sort = f'<xs:simpleType name="N"><xs:restriction base="{base}"/></xs:simpleType>'
        return {"our types/n.xsd": xsd(f'<xs:include schemaLocation="../game.xsd"/>{sort}')}

    schema = mobs(f"<xs:sequence>{field('A', 'N')}</xs:sequence>", '<xs:include schemaLocation="our%20types/n.xsd"/>')
    files, memo = project(schema, mob("A")), Memo()
    assert compile_content([write(tmp_path, files | number("xs:int"))], memo=memo).findings == []
    assert len(compile_content([write(tmp_path, number("xs:date"))], memo=memo).findings) == 1
    (finding,) = compile_content([write(tmp_path, number("xs:absent"))], memo=memo).findings
    assert (finding.code, finding.place.source.name) == ("invalid-schema", "n.xsd")


@pytest.fixture
def server():
    """The address of a server on this machine. The test fails if anything asks it for a file."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()
    assert asked == []


@pytest.mark.parametrize("tag", ["include", 'import namespace="urn:other"'])
def test_an_address_in_an_xsd_is_refused(tmp_path, server, tag):
    _, (finding,) = compiled(tmp_path, project(xsd(f'<xs:{tag} schemaLocation="{server}/a.xsd"/>'), mob("A")))
    assert finding.line == 2 and "never fetched" in finding.hint


def test_addresses_that_are_only_hints_are_not_fetched(tmp_path, server):
    xlink = f'<xs:import namespace="http://www.w3.org/1999/xlink" schemaLocation="{server}/xlink.xsd"/>'
    content = '<xs:sequence><xs:any processContents="lax"/></xs:sequence><xs:attribute ref="xlink:href"/>'
    schema = mobs(content, xlink, attributes='xmlns:xlink="http://www.w3.org/1999/xlink"')
    document = f'<!DOCTYPE Mobs SYSTEM "{server}/a.dtd"><Mobs {XSI} xsi:noNamespaceSchemaLocation="{server}/b.xsd">'
    document += f'<Mob id="a"><A xmlns="urn:other" xsi:schemaLocation="urn:other {server}/c.xsd">1</A></Mob></Mobs>'
    assert messages(tmp_path, project(schema, document)) == []


ON_ATTACK = """<xs:element name="OnAttack" minOccurs="0"><xs:complexType><xs:all><xs:element name="Effect">
<xs:complexType><xs:attribute name="id" use="required"/><xs:attribute name="dice"/></xs:complexType>
</xs:element></xs:all></xs:complexType></xs:element>"""


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ('<Item id="a"><Cost>1</Cost></Item>', ["missing-field"]),
        ('<Item id="a"><Nmae>A</Nmae><Cost>1</Cost></Item>', ["missing-field"]),
        ('<Item id="a"/>', ["own-xsd", "missing-field"]),
        ('<Item id="@a"><Cost>1</Cost></Item>', ["own-xsd"]),
        (
            '<Item id="a"><Name>A</Name><Cost>1</Cost><OnAttack><Effect dice="1"/></OnAttack></Item>',
            ["missing-field"],
        ),
    ],
)
def test_a_field_that_both_schemas_require_is_reported_once(tmp_path, entries, expected):
    content = f"<xs:all>{field('Name', 'xs:string')}{field('Cost')}{ON_ATTACK}</xs:all>"
    files = project(mobs(content, root="Items", entry="Item"), f"<Items>{entries}</Items>", "items")
    assert [each.code for each in compiled(tmp_path, files)[1] if each.severity == "error"] == expected
