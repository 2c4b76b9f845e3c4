"""Times a build of 10,000 items from YAML, from CSV and from .xlsx, and openpyxl alone reading that workbook.

Run it as `python benchmarks/tables.py`, on Linux. The three hold the same entries, and must give the same bundle.
A time is a whole process's, and the builds have no encyclopedia, which takes the same time from any format.
"""

import csv
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import openpyxl
import workload

ITEMS = 10_000
ROUNDS = 5
BUILD = [sys.executable, "-m", "lootsmith", "build", ".", "-o", "../build", "--no-docs", "--no-cache"]
# openpyxl's quickest way to every value.
READ = "import openpyxl; list(openpyxl.load_workbook('items.xlsx', read_only=True, data_only=True).active.values)"


def cells(value, path=()):
    """(heading, cell) for each of a record's values."""
    if isinstance(value, list) and not isinstance(value[0], dict):
        yield ".".join(path), ", ".join(value)
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from cells(inner, (*path, str(key)))
    else:
        yield ".".join(path), value


def table():
    entries = workload.prototypes() | workload.items(ITEMS)
    records = [dict(cells({"id": key, "proto": parent, **fields})) for key, (parent, fields) in entries.items()]
    headings = list(dict.fromkeys(heading for record in records for heading in record))
    return [headings, *([record.get(heading) for heading in headings] for record in records)]


def write_games(home):
    workload.write_yaml(home / "yaml" / "content", ITEMS)
    for name in ("csv", "xlsx"):
        shutil.copytree(home / "yaml", home / name, ignore=shutil.ignore_patterns("items"))
        (home / name / "content" / "lootsmith.toml").write_text("tables = true\n")
    rows, book = table(), openpyxl.Workbook()
    with (home / "csv" / "content" / "items.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    for row in rows:
        book.active.append(row)
    book.save(home / "xlsx" / "content" / "items.xlsx")


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(command, game):
    """Seconds on the clock and of CPU, with nothing cached."""
    shutil.rmtree(game / "build", ignore_errors=True)
    with tempfile.TemporaryDirectory() as cache:
        cpu, start = cpu_seconds(), time.perf_counter()
        environment = os.environ | {"XDG_CACHE_HOME": cache}
        subprocess.run(command, cwd=game / "content", env=environment, check=True, capture_output=True)
        return time.perf_counter() - start, cpu_seconds() - cpu


def main():
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        write_games(home)
        jobs = {"openpyxl": ([sys.executable, "-c", READ], home / "xlsx")}
        jobs |= {each: (BUILD, home / each) for each in ("yaml", "csv", "xlsx")}
        # In turns, so that a busy moment slows them all.
        rounds = [{job: measure(*jobs[job]) for job in jobs} for _ in range(ROUNDS)]
        if len({(home / each / "build/data/items.json").read_bytes() for each in ("yaml", "csv", "xlsx")}) > 1:
            sys.exit("The bundles differ.")
    for at, unit in enumerate(("clock", "CPU")):
        took = {job: statistics.median(each[job][at] for each in rounds) for job in jobs}
        print(f"{unit:6}", "   ".join(f"{job} {seconds:.2f} s" for job, seconds in took.items()))
        print(f"{'':6} csv / yaml = {took['csv'] / took['yaml']:.2f}, with an aim of at most 1")
        allowed = 1.5 * took["openpyxl"] + took["csv"]
        print(f"{'':6} xlsx / (1.5 x openpyxl + csv) = {took['xlsx'] / allowed:.2f}, likewise")


if __name__ == "__main__":
    main()
