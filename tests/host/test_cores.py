"""Work shared among cores gives what one core gives. These run in new processes, since one with threads never forks."""

import os
import signal
import subprocess
import sys
import time

import pytest

import lootsmith
from lootsmith.host import cores
from lootsmith.host.cores import parallel_map
from lootsmith.read import files as reading
from support import ROOT, files_of, write
from support import run as run_command

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
METHODS = [pytest.param("fork", marks=ON_LINUX), "spawn"]

# A thread rules out forking. With no least size, even these small jobs get workers.
START = """
import os, sys, threading, time
from lootsmith.host import cores
if sys.argv.pop(1) == "spawn":
    threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
    cores._TRIAL_SECONDS = cores._SECONDS_WORTH_SPAWNING = -1
"""


def command(script, *arguments):
    return [sys.executable, "-c", START + script, *map(str, arguments)]


def python(script, *arguments):
    return subprocess.run(command(script, *arguments), capture_output=True, text=True, timeout=240)


PARALLEL_MAP = """
parent, how = os.getpid(), sys.argv[1]
def work(task):
    if how == "dies" and os.getpid() != parent and task > 20:
        os._exit(9)
    if how == "raises" and task % 50 == 49:
        raise ValueError("from the work")
    return task * 2, os.getpid()
results = list(cores.parallel_map(work, range(300), True, jobs=None if how == "unasked" else 2))
print([(task, double) for task, (double, _) in results] == [(task, task * 2) for task in range(300)])
print("here" if results[-1][1][1] == parent else "worker")
"""


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("how", "where"), [("normal", "worker"), ("dies", "here")])
def test_each_task_is_done_once_and_in_order(method, how, where):
    run = python(PARALLEL_MAP, method, how)
    assert (run.stdout.split(), run.stderr) == (["True", where], "")


def test_no_worker_is_spawned_unasked():
    assert python(PARALLEL_MAP, "spawn", "unasked").stdout.split() == ["True", "here"]


@pytest.mark.parametrize("method", METHODS)
def test_an_error_is_raised_once_in_the_parent(method):
    assert python(PARALLEL_MAP, method, "raises").stderr.count("ValueError: from the work") == 1


ENDLESS = """
def work(task):
    if task:
        os.write(1, b"started\\n")
        time.sleep(200)
try:
    list(cores.parallel_map(work, range(3), True, jobs=2))
except KeyboardInterrupt:
    os._exit(1)
"""


@ON_LINUX
@pytest.mark.parametrize(("stop", "send"), [("SIGINT", "killpg"), ("SIGKILL", "kill")])
def test_workers_end_quietly_with_their_parent(stop, send):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command(ENDLESS, "fork"), start_new_session=True, **pipes) as process:
        assert [process.stdout.readline() for _ in range(2)] == [b"started\n"] * 2
        time.sleep(0.1)
        getattr(os, send)(process.pid, getattr(signal, stop))
        assert process.communicate(timeout=60) == (b"", b"")  # The pipes stay open for as long as a worker lives.


# Prints whether the workers did all that they were given, since the parent would do the rest without a word.
WATCHED = """
in_workers = cores._in_workers
def watched(work, tasks, *others):
    results = list(in_workers(work, tasks, *others))
    print(len(results) == len(tasks), file=sys.stderr)
    return results
cores._in_workers = watched
"""
BUILD = """
import lootsmith
print(ascii(lootsmith.build(sys.argv[2:], sys.argv[1], keep_going=True, jobs=2).report()))
"""
XSD = '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="Mobs" type="xs:int"/></xs:schema>'


@pytest.mark.parametrize("method", METHODS)
def test_a_build_is_the_same_on_one_core_and_on_several(tmp_path, method):
    def part(number):
        rows = (
            f"i{number}-{n}: {{proto: '@a', name: I{n}, cost: {{$mod: {n}}}, lore: {'x' * 900}}}\n" for n in range(50)
        )
        return "".join(rows) + f"bad{number}: {{name: Bad, cost: x}}\n"

    files = {f"items/{number}.yaml": part(number) for number in range(12)}
    files |= {"Items.xml": "<Item id='@a' cost='3'/>", "shops.json": "{", "mobs.xsd": XSD}
    files |= {"mobs.xml": "<Mobs><Mob id='a'/></Mobs>", "lootsmith.toml": "[kinds.mobs]\nxsd = 'mobs.xsd'"}
    layers = [str(ROOT / "content"), str(write(tmp_path / "mod", files))]
    one = lootsmith.build(layers, tmp_path / "one", keep_going=True, jobs=1)
    many = python(WATCHED + BUILD, method, tmp_path / "many", *layers)
    assert many.stdout.strip() == ascii(one.report()) and "bad11" in {finding.id for finding in one.findings}
    assert many.stderr.split() == ["True"] * len(many.stderr.split()) and many.stderr.count("True") >= 2
    assert files_of(tmp_path / "one") == files_of(tmp_path / "many")


SIMULATE = """
from pathlib import Path
from lootsmith.analysis.content import ContentView
from lootsmith.analysis.fights.scenario import read_scenario
from lootsmith.analysis.fights.estimates import estimate
from lootsmith.analysis.fights.simulation import Simulation
from lootsmith.pipeline import compile_content
content = ContentView(compile_content([Path(sys.argv[1])]))
simulations = [Simulation(content, read_scenario(entry, content)) for entry in content["scenarios"].values()]
one, two = ([each.figures for each in estimate(simulations, 23, jobs)] for jobs in (1, 2))
print(len(one), one == two)
"""
FIGHTS = {
    "lootsmith.toml": "[game]\nhealth = 'hp'\n[game.attack]\nunarmed = '1d6'",
    "attributes.yaml": "hp: {default: 20}",
    "characters.yaml": "hero: {name: Hero}",
    "monsters.yaml": "rat: {name: Rat}\nbat: {name: Bat, attributes: {hp: 15}}",
    "scenarios.yaml": "a: {party: [{id: hero}], against: rat}\nb: {party: [{id: hero}], against: bat}",
}


@pytest.mark.parametrize("method", METHODS)
def test_fights_are_the_same_on_one_core_and_on_several(tmp_path, method):
    run = python(WATCHED + SIMULATE, method, write(tmp_path, FIGHTS))
    assert (run.stdout.split(), run.stderr.split()) == (["2", "True"], ["True"])


@pytest.mark.parametrize("jobs", [0, -1, "2"])
def test_jobs_must_be_a_positive_number(jobs):
    with pytest.raises(lootsmith.UsageError, match="jobs must be"):
        lootsmith.check(ROOT / "content", jobs=jobs)


UNGUARDED = """
import sys, threading, time, lootsmith
from lootsmith.host import cores
threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
cores._TRIAL_SECONDS = cores._SECONDS_WORTH_SPAWNING = -1
print(lootsmith.build(sys.argv[1], sys.argv[2], **eval(sys.argv[3])).ok)
"""


@pytest.mark.parametrize(("options", "is_told"), [("{}", False), ("{'jobs': 2}", True)])
def test_a_program_without_a_main_guard_builds_once(tmp_path, options, is_told):
    write(tmp_path, {"make.py": UNGUARDED, "content/items.yaml": "".join(f"i{n}: {{name: I}}\n" for n in range(600))})
    program = [sys.executable, *(tmp_path / name for name in ("make.py", "content", "build")), options]
    run = subprocess.run(program, capture_output=True, text=True, timeout=240)
    assert (run.stdout.split(), "Put this call under `if __name__" in run.stderr) == (["True"], is_told)
    assert (tmp_path / "build/docs/items/i599.html").exists()


@pytest.mark.parametrize("name", ["check", "build"])
def test_the_commands_take_a_number_of_jobs(tmp_path, monkeypatch, name):
    asked = []
    monkeypatch.chdir(write(tmp_path, {"content/items.yaml": "cup: {name: Cup}"}))
    monkeypatch.setattr(reading, "parallel_map", lambda *given: asked.append(cores._jobs.get()) or parallel_map(*given))
    assert (run_command(name, "--jobs", "3").exit_code, set(asked)) == (0, {3})
