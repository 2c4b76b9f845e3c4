"""Past a limit the answer is one finding, and nothing in the content reaches outside its folder."""

import subprocess
import sys

import pytest

import lootsmith
from lootsmith.base import limits
from support import clean, compiled, symlink, write

DEEP = 100_000
DOUBLING_MIXINS = '"@m0": {tags: {$add: [x]}}\n' + "".join(
    f'"@m{n}": {{proto: ["@m{n - 1}", "@m{n - 1}"]}}\n' for n in range(1, 60)
)
PAST_A_LIMIT = {
    "nested-yaml": ("items.yaml", "a: {own: " + "[" * DEEP + "]" * DEEP + "}"),
    "nested-json": ("items.json", '{"a": {"own": ' + "[" * DEEP + "]" * DEEP + "}}"),
    "nested-xml": ("Items.xml", "<Items><Item>" + "<A>" * DEEP + "</A>" * DEEP + "</Item></Items>"),
    "nested-ini": ("items.ini", "[a]\n" + "a." * DEEP + "a = 1"),
    "nested-aliases": (
        "items.yaml",
        "a:\n  k0: &k0 1\n" + "".join(f"  k{n}: &k{n} [*k{n - 1}]\n" for n in range(1, 300)),
    ),
    "multiplying-aliases": (
        "items.yaml",
        "a:\n  k0: &k0 [x]\n" + "".join(f"  k{n}: &k{n} [{f'*k{n - 1}, ' * 9}x]\n" for n in range(1, 20)),
    ),
    "long-text-aliases": ("items.yaml", f"a:\n  k: &k {'x' * DEEP}\n  own: [{'*k, ' * DEEP}x]"),
    "doubling-mixins": ("items.yaml", DOUBLING_MIXINS),
    "each-on-a-long-list": (
        "items.yaml",
        f"a: {{name: A, own: [{'{}, ' * 5000}]}}\nb: {{proto: a, own: {{$each: {{k: [{'1, ' * 5000}]}}}}}}",
    ),
    "huge-parent-of-many": (
        "items.yaml",
        f"a: {{name: A, own: [{'1, ' * 20_000}]}}\n" + "".join(f"e{n}: {{proto: a}}\n" for n in range(2000)),
    ),
    "variants": (
        "items.yaml",
        '"@a": {}\n"@b": {}\n"'
        + "".join(f"{{x{n}}}" for n in range(40))
        + '": {variants: {'
        + "".join(f'x{n}: ["@a", "@b"], ' for n in range(40))
        + "}}",
    ),
}
CAPPED = """
import resource, sys, lootsmith
resource.setrlimit(resource.RLIMIT_AS, (1500 * 2**20, 1500 * 2**20))
print(*{each.code for each in lootsmith.build(sys.argv[1], sys.argv[2], keep_going=True, docs=False).findings})
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_past_a_limit_under_a_memory_cap(tmp_path, case):
    content = write(tmp_path / "content", dict([PAST_A_LIMIT[case]]))
    run = subprocess.run([sys.executable, "-c", CAPPED, content, tmp_path / "build"], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("limit\n", "")


@pytest.mark.parametrize("suffix", ["xml", "yaml", "json", "ini"])
def test_a_file_past_the_size_limit_is_not_read(tmp_path, suffix):
    with (tmp_path / f"items.{suffix}").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert [finding.code for finding in lootsmith.check(tmp_path).findings] == ["limit"]


def test_nesting_just_below_the_limit_builds(tmp_path):
    depth = limits.NESTING - 3
    write(
        tmp_path / "content",
        {"items.yaml": "a: {name: A, own: " + "{k: " * depth + "1" + "}" * depth + "}\nb: {proto: a}"},
    )
    assert lootsmith.build(tmp_path / "content", tmp_path / "build").written


def test_no_dtd_or_entity_is_loaded(tmp_path):
    write(tmp_path, {"secret.txt": "SECRET", "a.dtd": '<!ENTITY x "SECRET">'})
    item = "<Item><Id>a</Id><Name>A&x;</Name></Item>"
    files = {
        "a.xml": f'<!DOCTYPE Item [<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>{item}',
        "b.xml": f'<!DOCTYPE Item SYSTEM "{(tmp_path / "a.dtd").as_uri()}">{item}',
    }
    bundles, findings = compiled(tmp_path / "content", files)
    assert (bundles, [finding.code for finding in findings]) == ({}, ["syntax", "syntax"])


def test_a_harmless_doctype_is_accepted(tmp_path):
    assert "a" in clean(tmp_path, {"a.xml": "<!DOCTYPE Items><Items><Item id='a' name='A'/></Items>"})["items"]


@pytest.mark.parametrize("link", ["items.yaml", "items", "lootsmith.toml"])
def test_links_out_of_the_folder_are_refused(tmp_path, link):
    outside = write(
        tmp_path / "outside", {"items.yaml": "SECRET", "items/a.yaml": "SECRET", "lootsmith.toml": "SECRET"}
    )
    content = write(tmp_path / "content", {"skills.yaml": "swords: {}"})
    symlink(content / link, outside / link)
    result = lootsmith.check(content)
    assert [finding.code for finding in result.findings] == ["unreadable-file"]
    assert "SECRET" not in result.report()


@pytest.mark.parametrize(
    "files",
    [
        {"lootsmith.toml": '[kinds.q]\nschema = "../secret.json"'},
        {"lootsmith.toml": '[kinds.q]\nschema = "q.schema.json"', "q.schema.json": '{"$ref": "../secret.json"}'},
        {
            "lootsmith.toml": '[kinds.q]\nschema = "q.schema.json"',
            "q.schema.json": '{"$ref": "lootsmith:../../secret"}',
        },
        {"lootsmith.toml": '[site]\ntemplates = ".."'},
        {"lootsmith.toml": '[kinds."../q"]'},
        {"lootsmith.toml": '[[sources]]\nfiles = "*"\nkind_key = "type"', "q.yaml": "- {type: ../../q, id: a}"},
    ],
)
def test_paths_out_of_the_folder_are_refused(tmp_path, files):
    write(tmp_path, {"secret.json": '{"description": "SECRET", "required": ["SECRET"]}'})
    result = lootsmith.check(write(tmp_path / "content", {"q.yaml": "a: {}"} | files))
    assert not result.ok
    assert "SECRET" not in result.report()


def test_terminal_escapes_in_content_are_not_printed(tmp_path):
    report = lootsmith.check(
        write(tmp_path, {"items.json": '{"a\\u001b[2J\\n::error::x": {"cost": "\\u202e"}}'})
    ).report()
    assert not {"\x1b", "\u202e"} & set(report)
    assert "\n::" not in report
