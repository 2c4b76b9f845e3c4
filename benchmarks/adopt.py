"""Times `adopt` against `check` on the same data. The aim is at most three times as long.

Run it as `python benchmarks/adopt.py [FOLDER...]`, on Linux. With no folder it makes up a game of many small tables.
A time is the CPU time of a whole process and its workers, and the least of three.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

TABLES = 400
ROUNDS = 3


def seconds(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "lootsmith", *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def many_tables(folder):
    folder.mkdir()
    rows = "".join(f"{at},{101 + 7 * at},{203 + 3 * at}\n" for at in range(10))
    for number in range(TABLES):
        name = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        (folder / f"{name}x.csv").write_text(f"id,price,weight\n{rows}", encoding="utf-8")
    return folder


def main():
    with tempfile.TemporaryDirectory() as temporary:
        config = Path(temporary) / "adopted.toml"
        for folder in sys.argv[1:] or [many_tables(Path(temporary) / "tables")]:
            adopting, checking = [], []
            for _ in range(ROUNDS):
                config.unlink(missing_ok=True)
                adopting.append(seconds("adopt", folder, "-o", config))
                checking.append(seconds("check", folder, "--config", config, "--no-cache"))
            adopt, check = min(adopting), min(checking)
            print(f"{folder}: adopt {adopt:.2f} s, check {check:.2f} s, {adopt / check:.1f} times")


if __name__ == "__main__":
    main()
