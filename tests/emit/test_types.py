"""The generated types, tried with real compilers on real bundles; and the bundles' schemas."""

import json
import os
import re
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import jsonschema
import pytest

import lootsmith
from support import ROOT, outside_file, program, run, write

PROGRAMS = ROOT / "tests/emit/programs"
PRINTED = """\
Arming Sword costs 100.
It takes 3 Iron Ore.
It takes 1 Smith's Hammer.
A quest gives Emberbrand.
The shortsword is now the gladius.
"""
TEXT = '*/ oops(); /* </summary> "\\ \u2028 oops();\n\x85oops(); 🗡'
IDS = ["a-b", "a_b", "AB", "1st", "class", "ToString", "ItemIds", "é", "剣", "__proto__", TEXT]
AWKWARD = {
    "lootsmith.toml": '[kinds.lists]\nschema = "lists.schema.json"\n[kinds.sheep]\n[kinds.manifests]',
    "items.json": json.dumps({key: {"name": TEXT, "own field": [1], "item": 1, "extra": 2} for key in IDS}),
    "lists.schema.json": json.dumps(
        {
            "description": TEXT,
            "properties": {
                TEXT: {"type": "string", "description": TEXT, "default": TEXT, "enum": [TEXT, "b"]},
                "mood": {"anyOf": [{"enum": ["calm"]}, {"type": "string"}]},
                "size": {"type": ["integer", "null"], "default": 3},
                "gifts": {"type": "array", "x-ref": "items"},
                "tree": {"$ref": "#/$defs/node"},
                "either": {"anyOf": [{"required": ["a"]}, {"required": ["b"]}], "properties": {"a": {}, "b": {}}},
                "rows": {"$ref": "#/$defs/rows"},
                "damage": {"$ref": "lootsmith:common#/$defs/dice"},
                "effects": {"$ref": "lootsmith:common#/$defs/effects"},
                "modifiers": {"$ref": "lootsmith:common#/$defs/modifiers"},
            },
            "$defs": {
                "node": {"properties": {"children": {"type": "array", "items": {"$ref": "#/$defs/node"}}}},
                "rows": {"type": "array", "items": {"$ref": "#/$defs/rows"}},
            },
        }
    ),
    "lists.yaml": """
one:
  {mood: wild, size: null, gifts: [AB], tree: {children: [{children: []}]}, either: {b: 1}, rows: [[]], damage: 2d6,
   effects: [{id: burn, duration: permanent}], modifiers: [{propertyKey: hp, operation: inc, value: 1}]}
""",
    "sheep.yaml": "dolly: {wool: 1}",
    "manifests.yaml": "",
}


@pytest.fixture(params=["sample", "awkward"])
def game(request, tmp_path, sample_build):
    """A content folder and its build."""
    if request.param == "sample":
        return ROOT / "content", sample_build
    assert lootsmith.build(write(tmp_path / "content", AWKWARD), tmp_path / "build", docs=False).ok
    return tmp_path / "content", tmp_path / "build"


def bundles(build):
    kinds = json.loads((build / "data" / "manifest.json").read_bytes())["kinds"]
    return {kind: json.loads((build / "data" / about["file"]).read_bytes()) for kind, about in kinds.items()}


def generated_types(language, content):
    result = run("types", language, content)
    assert result.exit_code == 0
    return result.stdout_bytes


def tool(folder, *command):
    quiet = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", "DOTNET_NOLOGO": "1"}
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, env=os.environ | quiet)


def output(folder, *command):
    done = tool(folder, *command)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_bundle_is_valid_by_its_schema(game):
    for kind, bundle in bundles(game[1]).items():
        schema = json.loads((game[1] / "schemas" / f"{kind}.schema.json").read_bytes())
        jsonschema.validate(bundle, schema)
        assert not jsonschema.Draft202012Validator(schema).is_valid({"x": {"id": 1}})


def test_faulty_content_gets_no_types(tmp_path):
    result = run("types", "csharp", write(tmp_path, {"items.yaml": "a: {}"}))
    assert (result.exit_code, result.stdout) == (1, "") and "missing-field" in result.stderr


def tsc():
    return program("tsc"), "--strict", "--target", "es2020", "--module", "commonjs", "--skipLibCheck"


def test_typescript_runs_on_the_bundles_and_rejects_a_misspelt_id(tmp_path, sample_build):
    source = (PROGRAMS / "web.ts").read_text(encoding="utf-8")
    wrong = source.replace('"armingsword"', '"armingswrod"').replace("sword.cost", "sword.cots")
    write(
        tmp_path, {"content.ts": generated_types("typescript", ROOT / "content"), "web.ts": source, "wrong.ts": wrong}
    )
    errors = tool(tmp_path, *tsc(), "web.ts", "wrong.ts").stdout.splitlines()
    assert [line.partition("(")[0] for line in errors] == ["wrong.ts"] * 2
    assert "armingswrod" in errors[0] and "cots" in errors[1]
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=sample_build)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        script = f"require('./web').main('http://127.0.0.1:{server.server_port}/data')"
        assert output(tmp_path, program("node"), "-e", script) == PRINTED
        server.shutdown()


def test_the_bundles_have_the_typescript_types(tmp_path, game):
    """As a constant, so that the compiler judges every value. A game's own nested fields are not declared."""
    check = f"""
import type {{ Bundles }} from "./content";
type Loose<T> = T extends object ? {{ readonly [K in keyof T]: Loose<T[K]> }} : T;
const data = {json.dumps(bundles(game[1]))} as const;
export const typed: Loose<Bundles> = data;
"""
    write(tmp_path, {"content.ts": generated_types("typescript", game[0]), "check.ts": check})
    assert output(tmp_path, *tsc(), "--noEmit", "check.ts") == ""


def mono(folder, *files):
    library = shutil.copy(outside_file("NEWTONSOFT_JSON", "Newtonsoft.Json.dll"), folder)
    return program("mcs"), "-warnaserror", "-d:LOOTSMITH_NEWTONSOFT", f"-r:{library}", "-out:game.exe", *files


def test_csharp_runs_on_the_bundles_and_rejects_a_misspelt_id(tmp_path, sample_build):
    source = (PROGRAMS / "Game.cs").read_text(encoding="utf-8")
    wrong = source.replace("Armingsword", "Armingswrod")
    write(tmp_path, {"Content.cs": generated_types("csharp", ROOT / "content"), "Game.cs": source, "Wrong.cs": wrong})
    assert "Armingswrod" in tool(tmp_path, *mono(tmp_path, "Content.cs", "Wrong.cs")).stderr
    output(tmp_path, *mono(tmp_path, "Content.cs", "Game.cs"))
    assert output(tmp_path, program("mono"), "game.exe", sample_build / "data") == PRINTED
    output(tmp_path, "mcs", "-warnaserror", "-target:library", "Content.cs")  # With no JSON library at all.


def reads_everything(types, parse):
    """A program that reads each bundle, and looks up each id constant in it."""
    kinds = re.findall(r"The ids in (\w+)\.json.*\n.*class ((\w+)Ids)", types.decode())
    calls = "".join(
        f'Read<Lootsmith.{entry}>(args[0], "{kind}", typeof(Lootsmith.{ids}));' for kind, ids, entry in kinds
    )
    return f"""
static class All {{
  static void Read<T>(string data, string kind, System.Type ids) {{
    var bundle = {parse}<System.Collections.Generic.Dictionary<string, T>>(
      System.IO.File.ReadAllText(data + "/" + kind + ".json"));
    foreach (var id in ids.GetFields()) bundle[(string)id.GetValue(null)].ToString();
    System.Console.WriteLine(kind + " " + ids.GetFields().Length);
  }}
  static void Main(string[] args) {{ {calls} }}
}}"""


def sizes(build):
    return "".join(f"{kind} {len(bundle)}\n" for kind, bundle in bundles(build).items())


def test_newtonsoft_reads_every_bundle(tmp_path, game):
    types = generated_types("csharp", game[0])
    write(
        tmp_path,
        {"Content.cs": types, "All.cs": reads_everything(types, "Newtonsoft.Json.JsonConvert.DeserializeObject")},
    )
    output(tmp_path, *mono(tmp_path, "Content.cs", "All.cs"))
    assert output(tmp_path, program("mono"), "game.exe", game[1] / "data") == sizes(game[1])


@pytest.mark.skipif(not shutil.which("dotnet"), reason="needs dotnet on PATH")
def test_system_text_json_reads_every_bundle(tmp_path, game):
    types, is_sample = generated_types("csharp", game[0]), game[0] == ROOT / "content"
    everything = reads_everything(types, "System.Text.Json.JsonSerializer.Deserialize")
    version = output(tmp_path, "dotnet", "--version").partition(".")[0]
    files = {
        "Content.cs": types,
        "All.cs": everything.replace("args) {", "args) { Game.Main(args);") if is_sample else everything,
        "Game.cs": (PROGRAMS / "Game.cs").read_bytes() if is_sample else "",
        "nuget.config": "<configuration><packageSources><clear/></packageSources></configuration>",
        "game.csproj": f"""<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<TargetFramework>net{version}.0</TargetFramework><OutputType>Exe</OutputType><StartupObject>All</StartupObject>
<Nullable>enable</Nullable><UseAppHost>false</UseAppHost><NuGetAudit>false</NuGetAudit>
</PropertyGroup></Project>""",
    }
    project = write(tmp_path / "project", files)
    output(project, "dotnet", "build", "--disable-build-servers", "--output", "out")
    assert output(project, "dotnet", "out/game.dll", game[1] / "data") == PRINTED * is_sample + sizes(game[1])
