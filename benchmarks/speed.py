"""Measures the compiler against CUE and Jsonnet, its scaling, and the time from a save to a page under `serve`.

Run it on Linux, with cue on PATH. By itself it prints the main table of docs/performance.md, from weapons.py.
`peers`, `scaling` and `serve` use the second game, of workload.py, and `peers` needs jsonnet too.
`own_game --content FOLDER` times a game of your own. Memory is the largest process's, unless a row says otherwise.
"""

import argparse
import compileall
import hashlib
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
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import weapons
import workload

from lootsmith.host.resources import PACKAGE

ITEMS = 10_000
ROUNDS = 5
LARGE_ROUNDS = 5
FIRST_SITE_MEGABYTES = 100.8  # The site's size when the aim of half was set.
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


def total_megabytes(command, folder):
    """The peak of a command and its workers together. Sampling takes time, so this run is not a timed one."""
    peak = 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, kilobytes_of_tree(process.pid))
            time.sleep(0.01)
    if process.returncode or not peak:
        sys.exit(f"{command} failed, or its memory cannot be read")
    return peak / 1024


def kilobytes_of_tree(pid):
    """By proportional set size, which counts a shared page once."""
    total = 0
    with suppress(OSError):  # It has just ended.
        total += sum(map(int, re.findall(r"(?m)^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text("ascii"))))
        for file in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(map(kilobytes_of_tree, file.read_text("ascii").split()))
    return total


def forget_builds(home):
    shutil.rmtree(home / "build", ignore_errors=True)
    shutil.rmtree(os.environ["LOOTSMITH_CACHE"], ignore_errors=True)


def build(content, *flags, exit_code=0):
    """A cold build: into a new folder, with a cache that starts empty."""
    forget_builds(content.parent)
    return build_again(content, *flags, exit_code=exit_code)


def build_again(content, *flags, exit_code=0):
    return measure([*LOOTSMITH, "build", ".", "-o", "../build", *flags], content, exit_code)


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def files_in(folder):
    """The time and the digest of each file of a build."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lootsmith-lock")
    return {path.relative_to(folder): (path.stat().st_mtime_ns, hash(path.read_bytes())) for path in paths}


def digest_of_items(path):
    """Of a bundle or of CUE's output, which has no ids inside. It runs in a process of its own, as `generate` does."""
    items = {key: {**item, "id": key} for key, item in json.loads(path.read_bytes()).items()}
    for item in items.values():  # XML writes a class as a list of them, and has no way to write an empty list.
        needs = item["requirements"]
        needs["class"] = [needs["class"]] if isinstance(needs["class"], str) else needs["class"]
        item["crafting"].setdefault("itemsRequired", [])
    return hashlib.sha256(json.dumps(items, sort_keys=True).encode()).hexdigest()


def raise_cost(content, number):
    """Add 1 to the cost of one item."""
    setting = re.compile(rf"(?ms)^(item{number}:\n.*?^  cost: )(\d+)")
    for file in (content / "items").iterdir():
        text, found = setting.subn(lambda old: f"{old[1]}{int(old[2]) + 1}", file.read_text(encoding="utf-8"), 1)
        if found:
            file.write_text(text, encoding="utf-8")
            return
    sys.exit(f"The cost of item{number} was not found.")


def exit_unless_as_cold(content, output):
    measure([*LOOTSMITH, "build", ".", "-o", "../cold", "--no-cache"], content)
    warm, cold = (
        {path: file[1] for path, file in files_in(each).items()} for each in (output, content.parent / "cold")
    )
    if warm != cold:
        sys.exit("A build that used the cache differs from one that did not.")


def table(home):
    forms = ("yaml", "cue", "xml", "json", "one json")
    game = {form: generate(weapons.write, home / form, ITEMS, form) for form in forms}
    output, costs, outputs, written = home / "build", defaultdict(list), set(), []
    edited = shutil.copytree(game["yaml"], home / "edited")
    with multiprocessing.Pool(1) as helper:
        for turn in range(ROUNDS):  # Taking turns, so that a slow spell of the machine falls on all of them.
            costs["cue"].append(measure(["cue", "export", "items.cue"], game["cue"]))
            outputs.add(helper.apply(digest_of_items, [home / "output.txt"]))
            for form in ("yaml", "xml", "json", "one json"):
                costs[form].append(build(game[form], "--no-docs"))
                outputs.add(helper.apply(digest_of_items, [output / "data/items.json"]))
            costs["site"].append(build(edited))
            costs["build again"].append(build_again(edited))
            measure([*LOOTSMITH, "check", "."], edited)
            costs["check again"].append(measure([*LOOTSMITH, "check", "."], edited))
            before = files_in(output)
            raise_cost(edited, ITEMS * (2 * turn + 1) // (2 * ROUNDS))  # Spread out, since early ones have more users.
            costs["one changed"].append(build_again(edited))
            touched = {path: file for path, file in files_in(output).items() if file != before.get(path)}
            if not touched:
                sys.exit("The edit changed no output.")
            needless = sum(path in before and file[1] == before[path][1] for path, file in touched.items())
            written.append((len(touched), needless))
    if len(outputs) != 1:
        sys.exit("The outputs differ.")
    exit_unless_as_cold(edited, output)
    site = sum(path.stat().st_size for path in (output / "docs").rglob("*") if path.is_file()) / 1e6
    totals = defaultdict(list)
    for _ in range(ROUNDS):
        forget_builds(home)
        totals["cue"].append(total_megabytes(["cue", "export", "items.cue"], game["cue"]))
        totals["yaml"].append(total_megabytes([*LOOTSMITH, "build", ".", "-o", output, "--no-docs"], game["yaml"]))
    cost = {name: median(each) for name, each in costs.items()}
    cue, yaml = cost["cue"], cost["yaml"]

    def row(what, name, result, aim, is_met):
        figures = f"{cost[name].seconds:.2f} s | {cost[name].megabytes:,.0f} MB"
        print(f"| {what} | {figures} | {result} | {aim} | {'Met' if is_met else 'Missed'} |", flush=True)

    def against_cue(what, name, aim):
        speed = cue.seconds / cost[name].seconds
        row(what, name, f"{speed:.2f}x CUE's speed", f"{aim}x", speed >= aim)

    print(f"{ITEMS:,} items, median of {ROUNDS}. CUE's output and every bundle hold the same items.\n")
    print("| | Time | Largest process | Result | Aim | |\n|---|---|---|---|---|---|")
    print(f"| `cue export` | {cue.seconds:.2f} s | {cue.megabytes:,.0f} MB | | | |")
    against_cue("Cold `build --no-docs`", "yaml", 3)
    # The sum is too low where other programs share our libraries, so it never counts as less than the largest process.
    ours, theirs = (max(statistics.median(totals[name]), cost[name].megabytes) for name in ("yaml", "cue"))
    result = f"{ours / theirs:.2f} of CUE's memory: {ours:,.0f} MB in all processes, to {theirs:,.0f} MB"
    row("The same", "yaml", result, 0.25, ours / theirs <= 0.25)
    against_cue("Cold `build`", "site", 1.5)
    row(
        "The same",
        "site",
        f"A site of {site:.1f} MB",
        f"{FIRST_SITE_MEGABYTES / 2} MB",
        site <= FIRST_SITE_MEGABYTES / 2,
    )
    against_cue("`build` again, nothing changed", "build again", 5)
    against_cue("`check` again, nothing changed", "check again", 5)
    against_cue("`build` again, one item's cost changed", "one changed", 2.5)
    most, needless = max(count for count, _ in written), sum(count for _, count in written)
    row(
        "The same",
        "one changed",
        f"At most {most:,} files written, {needless} unchanged",
        "None unchanged",
        not needless,
    )
    for what, form in (("one `Items.xml`", "xml"), ("JSON, 200 to a file", "json"), ("one `items.json`", "one json")):
        times = cost[form].seconds / yaml.seconds
        row(f"Cold `--no-docs` from {what}", form, f"{times:.2f}x YAML's time", "1.5x", times <= 1.5)
    if LARGE_ROUNDS:
        large = generate(weapons.write, home / "large", ITEMS * 10, "yaml")
        cost["large"] = median([build(large, "--no-docs") for _ in range(LARGE_ROUNDS)])
        times, memory = (ours / small for ours, small in zip(cost["large"], yaml, strict=True))
        result = f"{times:.1f}x the time, {memory:.1f}x the memory"
        row(
            f"The same from YAML, {ITEMS * 10:,} items, median of {LARGE_ROUNDS}",
            "large",
            result,
            "12x",
            max(times, memory) <= 12,
        )


def own_game(home):
    flags = ["--keep-going", *(["--config", CONFIG.resolve()] if CONFIG else [])]
    content = shutil.copytree(CONTENT, home / "content")
    code = subprocess.run([*LOOTSMITH, "check", ".", *flags[1:]], cwd=content, capture_output=True).returncode
    if code not in (0, 1):
        sys.exit(f"{CONTENT} cannot be checked.")
    costs = defaultdict(list)
    for _ in range(ROUNDS):
        costs["cold --no-docs"].append(build(content, "--no-docs", *flags, exit_code=code))
        costs["cold"].append(build(content, *flags, exit_code=code))
        costs["again"].append(build_again(content, *flags, exit_code=code))
    print(f"Builds of {CONTENT}, median of {ROUNDS}.")
    for name, each in costs.items():
        print(f"  {name:20} {median(each)}")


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
    parts = {part.__name__: part for part in (table, own_game, peers, scaling, serve)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, default="table")
    parser.add_argument("--items", type=int, default=ITEMS)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--large-rounds", type=int, default=LARGE_ROUNDS, help="At ten times the items. 0 for none.")
    parser.add_argument("--content", type=Path, default=Path("content"), help="For own_game.")
    parser.add_argument("--config", type=Path, help="For own_game.")
    given = parser.parse_args()
    CONTENT, CONFIG = given.content, given.config
    ITEMS, ROUNDS, LARGE_ROUNDS = given.items, given.rounds, given.large_rounds
    compileall.compile_dir(PACKAGE, quiet=1)  # As installing does.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LOOTSMITH_CACHE"] = f"{folder}/cache"
        parts[given.part](Path(folder))
