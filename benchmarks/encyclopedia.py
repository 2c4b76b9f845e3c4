"""Times the encyclopedia on the generated game: every file, single pages, and search and sorting in Chromium.

Run it as `python benchmarks/encyclopedia.py [ITEMS]`.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import workload
from playwright.sync_api import sync_playwright

from lootsmith.pipeline import collector_paused, compile_content
from lootsmith.site import Site

PAGES = ("items/sword7.html", "items/ore1.html", "attributes/strength.html", "index.html", "items/index.html")
QUERIES = ("s", "sword 42", "swrod 421", "ore", "nothinglikeit")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# From the event to the end of layout, which is all the work that the page does before it is painted.
TIMED = """([selector, text]) => {
    const target = document.querySelector(selector);
    const start = performance.now();
    if (text === null) target.click();
    else { target.value = text; target.dispatchEvent(new Event("input", {bubbles: true})); }
    document.body.getBoundingClientRect();
    return performance.now() - start;
}"""


def seconds(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def render(folder, count):
    workload.write_yaml(folder / "content", count)
    game = compile_content([folder / "content"])
    with collector_paused():
        took, files = seconds(lambda: dict(Site(game).files()))
        print(f"{took:8.2f} s   all {len(files):,} files, {sum(map(len, files.values())) / 1e6:.0f} MB")
        for path in PAGES:
            took = min(seconds(Site(game).file, path)[0] for _ in range(3))
            print(f"{took * 1000:8.0f} ms  {path} alone, from a new site")
    for path, body in files.items():
        if path.startswith("assets/") or path.endswith("index.html"):
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(body)


def browse(folder, chromium):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()

        def report(name, selector, text=None):
            print(f"{page.evaluate(TIMED, [selector, text]):8.0f} ms  {name}")

        page.goto((folder / "index.html").as_uri())
        page.fill("#search", "ore 1")
        page.wait_for_selector("#results a")
        for query in QUERIES:
            report(f"search for {query!r}", "#search", query)
        page.goto((folder / "items/index.html").as_uri())
        print(f"{page.evaluate('performance.now()'):8.0f} ms  open the list of items")
        for key in ("cost", "cost", "damage", "type", "name"):
            report(f"sort by {key}", f"th[data-key={key}] button")
        report("filter by cost", "[name='cost.min']", "2500")


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with tempfile.TemporaryDirectory() as name:
        render(Path(name), count)
        if chromium is None:
            sys.exit("Search and sorting were not timed: Chromium is not on PATH.")
        browse(Path(name), chromium)


if __name__ == "__main__":
    main()
