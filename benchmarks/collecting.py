"""Reading files, extracting pages and collecting over loopback: `python -m benchmarks.collecting`."""

import csv
import datetime as dt
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import xlsxwriter

from tests.support.news_site import GLEANER, NewsSite
from webapp.archive.collection import status
from webapp.archive.database import Archive
from webapp.archive.work import Queue
from webapp.scraper.background import collect
from webapp.scraper.extraction import extract_article
from webapp.scraper.links import Link, Period

SAVED_PAGES = Path(__file__).resolve().parents[2] / "shared/sites"
STORY = ["A bus overturned near Brown’s Town on Monday, and two passengers were taken to hospital."]
# The peak that getrusage gives would include the parent's, which a child inherits.
_READ = """
import re, sys, time
from webapp.readers import read_articles
count = sum(1 for _ in read_articles(open(sys.argv[1], "rb"), sys.argv[1]))
print(count / time.process_time(), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""

Measure = tuple[str, str]


def write_file(path: Path, count: int) -> None:
    header = ("id", "published", "text")
    rows = ((str(number), "2026-03-04", f"{number} {STORY[0] * 28}") for number in range(count))
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as workbook:
            sheet = workbook.add_worksheet()
            for number, row in enumerate([header, *rows]):
                sheet.write_row(number, 0, row)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([header, *rows])
        else:
            file.writelines(json.dumps(dict(zip(header, row, strict=True))) + "\n" for row in rows)


def files(folder: Path) -> Iterator[Measure]:
    for kind in ("jsonl", "csv", "xlsx"):
        for count in (5_000, 100_000):
            path = folder / f"articles.{kind}"
            write_file(path, count)
            rate, peak = map(float, subprocess.check_output([sys.executable, "-c", _READ, path]).split())
            path.unlink()
            yield f"read {count:,} articles, {kind}", f"{rate:,.0f} a second, peak {peak / 1024:.0f} MB"


def milliseconds(job: Callable[..., object], *arguments: object) -> str:
    times = []
    for _ in range(5):
        start = time.process_time()
        job(*arguments)
        times.append(time.process_time() - start)
    return f"{min(times) * 1000:.0f} ms"


def pages() -> Iterator[Measure]:
    import trafilatura

    def peer(content: bytes) -> object:
        return trafilatura.extract(content, with_metadata=True)

    for path in sorted(SAVED_PAGES.glob("*/article-*.html")):
        content = path.read_bytes()
        times = f"{milliseconds(extract_article, content)} (trafilatura: {milliseconds(peer, content)})"
        yield f"extract {path.parent.name}/{path.name}", times


def collecting(folder: Path, count: int = 500) -> Iterator[Measure]:
    first = dt.date(2026, 1, 1)
    with (
        NewsSite() as site,
        patch.dict(os.environ, site.environment),
        Archive.open(folder / "a.db") as archive,
    ):
        for number in range(count):
            site.add_article(f"Crash {number}", STORY, first + dt.timedelta(number % 300))
        start = time.process_time()
        stored = collect(archive, ["gleaner"], Period(first), wayback=False).stored
        yield (
            f"collect {stored} pages with no pause",
            f"{stored / (time.process_time() - start):.0f} a second",
        )


def long_queue(folder: Path, count: int = 1_000_000) -> Iterator[Measure]:
    first = dt.date(2000, 1, 1)
    with Archive.open(folder / "b.db") as archive:
        queue = Queue(archive, "gleaner", Period())
        queue.add(Link(f"{GLEANER}/{number}", first + dt.timedelta(number // 110)) for number in range(count))
        yield f"claim a page, {count:,} waiting", milliseconds(queue.claim)
        yield f"status, {count:,} pages", milliseconds(status, archive)


def main() -> None:
    print("| job | by CPU time |\n|---|---|")
    with tempfile.TemporaryDirectory() as name:
        for measures in (files(Path(name)), pages(), collecting(Path(name)), long_queue(Path(name))):
            for job, result in measures:
                print(f"| {job} | {result} |", flush=True)


if __name__ == "__main__":
    main()
