"""Work shared among cores gives what one core gives. These run in new processes, since one with threads never forks."""

import os
import subprocess
import sys

import pytest

from support import write

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores"
)


def python(script, *arguments):
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, timeout=120)


PARALLEL_MAP = """
import os, sys, time
from lootsmith.host.cores import parallel_map
parent, how = os.getpid(), sys.argv[1]
def work(task):
    time.sleep(0.002)
    if how == "killed" and os.getpid() != parent and task > 20:
        os.kill(os.getpid(), 9)
    if how == "raises" and task % 50 == 49:
        raise ValueError("from the work")
    return task * 2, os.getpid()
results = list(parallel_map(work, range(300), True))
print(sorted((task, double) for task, (double, _) in results) == [(task, task * 2) for task in range(300)])
print(how == "killed" or len({pid for _, (_, pid) in results}) > 1)
"""


@pytest.mark.parametrize("how", ["normal", "killed"])
def test_each_task_is_done_once(how):
    assert python(PARALLEL_MAP, how).stdout == "True\nTrue\n"


def test_an_error_is_raised_once_in_the_parent():
    assert python(PARALLEL_MAP, "raises").stderr.count("ValueError: from the work") == 1


BUILD = """
import os, sys, lootsmith
content, output, cores = sys.argv[1:]
if cores == "one":
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
forks = []
os.register_at_fork(before=lambda: forks.append(1))
print(lootsmith.build(content, output, keep_going=True).report())
print(len(forks), file=sys.stderr)
"""


def test_a_build_is_the_same_on_one_core_and_on_several(tmp_path):
    def part(number):
        rows = (
            f"i{number}-{n}: {{proto: '@a', name: I{n}, cost: {{$mod: {n}}}, lore: {'x' * 900}}}\n" for n in range(60)
        )
        return "".join(rows) + f"bad{number}: {{name: Bad, cost: x}}\n"

    files = {f"items/{number}.yaml": part(number) for number in range(12)}
    content = write(tmp_path / "content", files | {"Items.xml": "<Item id='@a' cost='3'/>", "shops.json": "{"})
    one, many = (python(BUILD, content, tmp_path / cores, cores) for cores in ("one", "many"))
    assert one.stdout == many.stdout and "13 errors" in one.stdout
    assert int(one.stderr) == 0 and int(many.stderr) >= 2
    built = [
        {path.relative_to(top): path.read_bytes() for path in top.rglob("*") if path.is_file()}
        for top in (tmp_path / "one", tmp_path / "many")
    ]
    assert built[0] == built[1]
