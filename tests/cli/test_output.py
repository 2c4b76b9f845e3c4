"""Where output goes, how it is encoded, and what the program says when its surroundings fail."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import lootsmith
from support import files_of, run, write

COMMANDS = [
    ["types", "typescript"],
    ["check"],
    ["check", "--format", "github"],
    ["check", "--format", "sarif"],
    ["diff", "old", "content"],
    ["diff", "old", "content", "--format", "markdown"],
]
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and devices")


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"content/items.yaml": "épée剣: {name: A}", "old/items.yaml": "a: {name: 剣é, cost: 剣é}"})


def in_shell(script):
    shell = ["sh", "-c", f'lootsmith() {{ "$0" -m lootsmith "$@"; }}; {script}', sys.executable]
    return subprocess.run(shell, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("arguments", "stream"),
    [(["check", "old", "--format", "github"], "stdout"), (["check", "old"], "stdout"), (["show", "剣é"], "stderr")],
)
def test_a_pipe_gets_utf_8_whatever_the_systems_code_page(arguments, stream):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-m", "lootsmith", *arguments], env=env, capture_output=True)
    assert "剣é".encode() in getattr(done, stream)


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_an_output_file_gets_what_would_be_printed(command):
    Path("out.txt").write_text("Earlier output")
    assert run(*command, "-o", "out.txt").stdout == ""
    assert Path("out.txt").read_bytes() == run(*command).stdout.encode()


@pytest.mark.parametrize("command", [COMMANDS[0], COMMANDS[1], COMMANDS[4]], ids=" ".join)
@pytest.mark.parametrize("name", ["content/items.yaml", "content/new.JSON", "content/lootsmith.toml", "no/such/file"])
def test_an_output_file_cannot_be_content_or_in_a_missing_folder(tmp_path, command, name):
    before = files_of(tmp_path)
    result = run(*command, "-o", name)
    assert result.exit_code == 2 and str(Path(name)) in result.stderr and files_of(tmp_path) == before


def test_an_output_file_stays_whole_if_the_content_is_faulty_or_the_disk_is_full(tmp_path, monkeypatch):
    def write_half(path, data):
        path.write_text("Half")
        raise OSError(errno.ENOSPC, "No space left on device")

    before = files_of(write(tmp_path, {"out.ts": "Earlier output"}))
    assert run("types", "typescript", "old", "-o", "out.ts").exit_code == 1
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert "No space left" in run("types", "typescript", "-o", "out.ts").stderr
    assert "No space left" in run("check", "--write-baseline", "known.json").stderr
    assert files_of(tmp_path) == before


@needs_posix
def test_an_output_file_may_be_a_pipe():
    done = in_shell("mkfifo pipe; lootsmith check -o pipe & cat pipe; wait")
    assert done.stdout.startswith("Checked 1 entry") and Path("pipe").is_fifo()


@needs_posix
@pytest.mark.parametrize("command", ["--help", "check", "types csharp"])
@pytest.mark.parametrize("redirection", ["> /dev/full", ">&-"])
def test_output_that_cannot_be_written_gets_a_message(command, redirection):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    done = in_shell(f"lootsmith {command} {redirection}")
    assert done.returncode == 2 and done.stderr.startswith("Error: Cannot write the output: ")
    assert done.stderr.count("\n") == 1


@needs_posix
def test_a_check_needs_no_standard_error():
    done = in_shell("lootsmith check 2>&-")
    assert done.returncode == 0 and done.stdout.startswith("Checked 1 entry")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete a working folder")
def test_a_deleted_working_folder_is_named_as_the_cause(tmp_path, monkeypatch):
    content, gone = tmp_path / "content", tmp_path / "gone"
    gone.mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    for command in (["check"], ["build", content], ["serve", content], ["init"], ["diff", content, content]):
        result = run(*command)
        assert result.exit_code == 2 and "working folder has been deleted" in result.stderr
    with pytest.raises(lootsmith.UsageError, match="working folder"):
        lootsmith.check(content)


INTERRUPT_AT_IMPORT = """
import signal, sys
module, statement = sys.argv.pop(), sys.argv.pop()
def interrupt(*_):
    signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, args: event == "import" and args[0] == module and exec(statement))
from lootsmith.__main__ import run
run()
"""


@pytest.mark.parametrize(
    ("statement", "module"),
    [
        ("interrupt()", "click"),
        ("interrupt()", "lootsmith.driver"),
        ("type('Finalized', (), {'__del__': interrupt})()", "click"),
        ("class Owner: field = type('Field', (), {'__set_name__': interrupt})()", "lootsmith.driver"),
    ],
)
def test_ctrl_c_while_starting_gets_a_message(statement, module):
    command = [sys.executable, "-c", INTERRUPT_AT_IMPORT, "check", statement, module]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "--format", "json", "-o", "build/data/items.json"], "part of a build"),
        (["check", "--write-baseline", "build/data/manifest.json"], "part of a build"),
        (["types", "typescript", "-o", "build/schemas/items.schema.json"], "part of a build"),
        (["build", "-o", "build/data"], "part of another build"),
        (["build", "-o", "build/data/new"], "part of another build"),
        (["build", "-o", ""], "empty"),
        (["build", "-o", "old/items.yaml"], "is a file"),
        (["build", "-o", "old/items.yaml/out"], "is a file"),
    ],
)
def test_an_output_that_would_do_damage_is_refused(tmp_path, arguments, words):
    run("build", "--no-docs")
    before = files_of(tmp_path)
    result = run(*arguments)
    assert result.exit_code == 2 and words in result.stderr and files_of(tmp_path) == before


def test_output_may_go_beside_the_folders_of_a_build():
    run("build", "--no-docs")
    assert run("check", "-o", "build/report.txt").exit_code == 0
    assert run("build", "--no-docs", "-o", "build/second").exit_code == 0
