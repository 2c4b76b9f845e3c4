"""Compiles a program with an engine kit. Each function gives the command that runs its first source."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from support import ROOT, outside_file, program, run

_TSC = "--strict --noUncheckedIndexedAccess --noUnusedLocals --noImplicitOverride --skipLibCheck --target es2020"
_CSC = "-nologo -optimize -nostdlib -langversion:9 -warn:9999 -warnaserror -nullable:enable"
_DOTNET = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", "DOTNET_NOLOGO": "1"}


def output(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", env=os.environ | _DOTNET)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def with_kit(folder, language, sources, content):
    result = run("kit", language, content, "-o", folder / "kit")
    assert result.exit_code == 0, result.output
    return [shutil.copy(source, folder) for source in sources]


def for_node(folder, sources, content=ROOT / "content"):
    """As modules that a browser loads too."""
    node, tsc = program("node"), program("tsc")
    files = with_kit(folder, "typescript", sources, content)
    (folder / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    output(folder, tsc, *_TSC.split(), "--module", "node16", *files)
    return [node, str(Path(files[0]).with_suffix(".js"))]


def for_dotnet(folder, sources, content=ROOT / "content"):
    """With System.Text.Json."""
    framework = {"name": "Microsoft.NETCore.App", "version": "8.0.0"}
    analyzers = _sdk() / "Sdks/Microsoft.NET.Sdk/analyzers"  # What warns in a project that `dotnet new` makes.
    options = [f"-analyzer:{analyzers}/Microsoft.CodeAnalysis.{part}NetAnalyzers.dll" for part in ("", "CSharp.")]
    options += [f"-analyzerconfig:{analyzers}/build/config/analysislevel_8_default.globalconfig"]
    _compile(folder, sources, content, "Microsoft.NETCore.App.Ref", "-define:NETCOREAPP", *options)
    config = json.dumps({"runtimeOptions": {"framework": framework}})
    (folder / "program.runtimeconfig.json").write_text(config, encoding="utf-8")
    return [program("dotnet"), str(folder / "program.exe")]


def for_mono(folder, sources, content=ROOT / "content"):
    """As Unity has it: .NET Standard 2.1 and Newtonsoft.Json. Mono's own compiler does not know C# 9."""
    mono, library = program("mono"), outside_file("NEWTONSOFT_JSON", "Newtonsoft.Json.dll")
    _compile(folder, sources, content, "NETStandard.Library.Ref", "-define:UNITY_5_3_OR_NEWER", f"-r:{library}")
    shutil.copy(library, folder)
    return [mono, str(folder / "program.exe")]


def _sdk():
    version, _, sdks = output(ROOT, program("dotnet"), "--list-sdks").splitlines()[-1].partition(" ")
    return Path(sdks.strip("[]")) / version


def _compile(folder, sources, content, pack, *options):
    """Calls the SDK's compiler itself, which takes a fraction of the time of `dotnet build`."""
    dotnet, sdk = program("dotnet"), _sdk()
    assemblies = [f"-r:{path}" for path in max(sdk.parent.parent.glob(f"packs/{pack}/*")).glob("ref/*/*.dll")]
    files = [*with_kit(folder, "csharp", sources, content), "-recurse:kit/*.cs"]
    compiler = [dotnet, sdk / "Roslyn/bincore/csc.dll", *_CSC.split(), "-out:program.exe"]
    compiler += [f"-main:{Path(sources[0]).stem}"] * (len(sources) > 1)
    output(folder, *compiler, *options, *assemblies, *files)
