"""Measures the compiler against CUE and Jsonnet, its scaling, and the time from a save to a page under `serve`.

Run it as `python benchmarks/speed.py [peers] [scaling] [serve]`, on Linux. `peers` needs cue and jsonnet on PATH.
"""

import compileall
import json
import multiprocessing
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import NamedTuple

import workload

from lootsmith.host.resources import PACKAGE

ITEMS = 10_000
ROUNDS = 5
LOOTSMITH = [sys.executable, "-m", "lootsmith"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:7.2f} s {self.megabytes:6.0f} MB"


def generate(writer, folder, *arguments):
    """In a process of its own, since a child's peak memory is never counted as less than its parent's."""
    process = multiprocessing.Process(target=writer, args=(folder, *arguments))
    process.start()
    process.join()
    return folder


def measure(command, folder, exit_code=0):
    """Run a command in a folder, with its output in `output.txt` beside that."""
    os.sync()  # Or the kernel would spend a core on the last run's files during this one.
    with (folder.parent / "output.txt").open("wb") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) != exit_code:
        sys.exit(f"{command} failed")
    return Cost(seconds, usage.ru_maxrss / 1024)


def build(content, *flags, exit_code=0):
    shutil.rmtree(content.parent / "build", ignore_errors=True)
    return measure([*LOOTSMITH, "build", ".", "-o", "../build", *flags], content, exit_code)


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def peers(home):
    content = generate(workload.write_yaml, home / "yaml", ITEMS)
    cue = generate(workload.write_cue, home / "cue", ITEMS)
    lax_cue = generate(workload.write_cue, home / "lax", ITEMS, False)
    jsonnet = generate(workload.write_jsonnet, home / "j", ITEMS)
    runs = {
        "lootsmith --no-docs": (lambda: build(content, "--no-docs"), "build/data/items.json"),
        "lootsmith": (lambda: build(content), "build/data/items.json"),
        "cue": (lambda: measure(["cue", "export", "-e", "items"], cue), "output.txt"),
        "cue, any item id": (lambda: measure(["cue", "export", "-e", "items"], lax_cue), "output.txt"),
        "jsonnet": (lambda: measure(["jsonnet", "main.jsonnet"], jsonnet), "output.txt"),
    }
    costs, outputs = {name: [] for name in runs}, set()
    for _ in range(ROUNDS):  # Taking turns, so that a slow spell of the machine falls on all of them.
        for name, (run, result) in runs.items():
            costs[name].append(run())
            outputs.add(json.dumps(json.loads((home / result).read_bytes()), sort_keys=True))
    if len(outputs) != 1:
        sys.exit("The outputs differ.")
    print(f"{ITEMS:,} items, median of {ROUNDS}. All outputs are equal.")
    peer = median(costs["cue"])
    for name, cost in ((name, median(each)) for name, each in costs.items()):
        speed, memory = peer.seconds / cost.seconds, cost.megabytes / peer.megabytes
        print(f"  {name:20} {cost}   {speed:.2f}x CUE's speed, {memory:.2f} of its memory")


def scaling(home):
    print(f"{ITEMS:,} items (median of {ROUNDS}) and {ITEMS * 10:,} items (one run), with --no-docs.")
    games = {
        "YAML": (workload.write_yaml, (), 0),
        "one Items.xml": (workload.write_xml, (), 0),
        "a fault in each": (workload.write_yaml, (True,), 1),
    }
    for name, (writer, arguments, exit_code) in games.items():
        costs = []
        for count, rounds in ((ITEMS, ROUNDS), (ITEMS * 10, 1)):
            content = generate(writer, home / f"{name}-{count}", count, *arguments)
            costs.append(
                median([build(content, "--no-docs", "--keep-going", exit_code=exit_code) for _ in range(rounds)])
            )
        small, large = costs
        ratios = f"{large.seconds / small.seconds:.1f}x the time, {large.megabytes / small.megabytes:.1f}x the memory"
        print(f"  {name:20} {small}  {large}   {ratios}")


def serve(home):
    content = generate(workload.write_yaml, home / "served", ITEMS)
    cold = median([build(content) for _ in range(ROUNDS)]).seconds
    file = content / "items" / "part0000.yaml"
    text = file.read_text(encoding="utf-8")
    with subprocess.Popen([*LOOTSMITH, "serve", content, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(filter(None, (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)))[0]

            def until_shown(edit, expected):
                time.sleep(1)
                start = time.perf_counter()
                file.write_text(text.replace("name: Sword 7\n", edit), encoding="utf-8")
                while time.perf_counter() - start < 60:
                    with urllib.request.urlopen(f"{address}/items/sword7.html") as page:
                        if expected in page.read().decode():
                            return time.perf_counter() - start
                    time.sleep(0.05)
                sys.exit("The change never showed.")

            pages = [until_shown(f"name: Renamed{n}\n", f"Renamed{n}") for n in range(5)]
            errors = [until_shown(f"name: A\n  type: wrong{n}\n", f"wrong{n}") for n in range(5)]
        finally:
            server.terminate()
    print(f"From saving one file under serve, median of 5. A cold build takes {cold:.2f} s.")
    for name, seconds in (("its new page", statistics.median(pages)), ("its error", statistics.median(errors))):
        print(f"  {name:20} {seconds:7.2f} s   {seconds / cold:.3f} of a cold build")


if __name__ == "__main__":
    compileall.compile_dir(PACKAGE, quiet=1)  # As installing does.
    parts = {part.__name__: part for part in (peers, scaling, serve)}
    for chosen in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[chosen](Path(folder))
