import subprocess
import sys
import threading
import time
from itertools import pairwise

import pytest
from click.testing import CliRunner

from tests.support.news_site import GLEANER, in_turn, reply, rss
from webapp.archive import ingest, work
from webapp.archive.collection import status
from webapp.archive.database import Archive
from webapp.archive.location import ArchiveError
from webapp.cli import main
from webapp.scraper.background import Collector, collect

STORY = ["A bus overturned in Lucea on Monday."]


def scrape(*options, lease=work.LEASE):
    program = f"from webapp.archive import work; work.LEASE = {lease}; from webapp.cli import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", program, "scrape", *options], stdout=subprocess.PIPE, text=True
    )


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_workers_share_the_pages_and_one_pace(site, archive, add_days, stored, monkeypatch):
    monkeypatch.setenv("YAADMAP_PACE", "0.1")
    urls = add_days(8)
    with Archive.open() as second, Archive.open() as third:
        collectors = [Collector(opened) for opened in (archive, second, third)]
        for collector in collectors:
            collector.start()
        assert all(collector.wait(60) for collector in collectors)
    assert sorted(stored(archive)) == urls
    assert len(site.visited("/article/")) == sum(collector.progress().stored for collector in collectors) == 8
    assert min(later.at - earlier.at for earlier, later in pairwise(site.visits)) >= 0.09


def test_a_slow_page_is_not_taken_from_a_live_worker(site, sqlite_archive, add_days, monkeypatch):
    monkeypatch.setattr(work, "LEASE", 0.8)
    path = add_days(1)[0].removeprefix(GLEANER)
    page = site.routes[path]
    site.routes[path] = lambda request: (time.sleep(1.6), reply(page)(request))
    first = Collector(sqlite_archive)
    first.start()
    eventually(lambda: site.visited(path))
    assert (collect(sqlite_archive).stored, first.wait(60), len(site.visited(path))) == (0, True, 1)


def test_a_rerun_after_a_kill_finishes_without_duplicates(site, archive, add_days, stored):
    urls = add_days(6)
    path, killed = urls[3].removeprefix(GLEANER), threading.Event()
    site.routes[path] = in_turn(lambda request: killed.wait(60), reply(site.routes[path]))
    with scrape(lease=1) as process:
        try:
            eventually(lambda: site.visited(path))
        finally:
            process.kill()
    killed.set()
    assert list(stored(archive)) == urls[:3:-1]
    assert collect(archive).stored == 4
    assert (sorted(stored(archive)), len(site.visited("/article/"))) == (urls, 7)


def test_a_watch_outlives_a_failing_site_and_a_full_disk(site, sqlite_archive, stored, monkeypatch):
    monkeypatch.setenv("YAADMAP_POLL", "0.05")
    collector = Collector(sqlite_archive)
    assert not site.visits and not collector.progress().running
    site.routes["/robots.txt"] = reply(status=503)

    def full_disk(*_):
        raise ArchiveError("the disk is full")

    def warns_of(words):
        return any(words in warning for warning in collector.progress().warnings)

    try:
        assert collector.start(watch=True) and not collector.start()
        eventually(lambda: warns_of("robots.txt"))
        with monkeypatch.context() as patch:
            patch.setattr(ingest, "store", full_disk)
            url = site.add_article("Bus overturns", STORY)
            site.routes["/robots.txt"] = ""
            eventually(lambda: warns_of("disk is full"))
        eventually(lambda: url in stored(sqlite_archive) and not collector.progress().warnings)
    finally:
        collector.stop()
    assert (collector.progress().running, collector.progress().failed) == (False, 0)


def test_progress_tells_the_time_left_and_a_stop_gives_the_page_back(site, sqlite_archive, add_days):
    path, stopped = add_days(5)[2].removeprefix(GLEANER), threading.Event()
    site.routes[path] = lambda request: stopped.wait(60)
    collector = Collector(sqlite_archive)
    collector.start()
    eventually(lambda: site.visited(path))
    progress = collector.progress()
    collector.stop()
    stopped.set()
    assert (progress.running, progress.done, progress.total) == (True, 2, 5) and progress.seconds_left > 0
    gleaner = status(sqlite_archive)[0]
    assert (collector.progress().running, gleaner.waiting, gleaner.failed) == (False, 3, 0)


def test_the_watch_command_keeps_going_until_it_is_terminated(site, sqlite_archive, stored, monkeypatch):
    collect(sqlite_archive)  # an earlier run, at the default interval, must not hold the watch back
    monkeypatch.setenv("YAADMAP_POLL", "0.1")
    with scrape("--watch") as process:
        try:
            for title in ("Bus overturns", "Car overturns"):
                url = site.add_article(title, STORY)
                eventually(lambda url=url: url in stored(sqlite_archive))
        finally:
            process.terminate()
        assert (process.communicate()[0], process.returncode) == ("Stored 2 new articles.\n", 0)


def test_the_command_reports_failures_and_retries_them(site, add_days):
    path = add_days(3)[0].removeprefix(GLEANER)
    site.routes[path] = in_turn(reply(status=403), reply(site.routes[path]))
    result = CliRunner().invoke(main, ["scrape"])
    assert result.exit_code == 0 and "Stored 2 new articles; 1 failed." in result.stdout
    assert f"{path}\n    The site answered 403" in CliRunner().invoke(main, ["scrape", "--status"]).stdout
    assert CliRunner().invoke(main, ["scrape", "--retry"]).stdout == "Stored 1 new article.\n"


def test_the_command_fails_loudly_when_a_feed_is_empty(site, add_days):
    add_days(1)
    site.routes["/feed/rss.xml"] = rss([])
    result = CliRunner().invoke(main, ["scrape"])
    assert result.exit_code == 1 and "WARNING The Gleaner: The feed /feed/rss.xml" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--since 03/04/2026", "ambiguous"),
        ("--since 2026-03-04 --until 2026-03-01", "after it ends"),
        ("--since 2026 --until 2024-02", "starts on 2026-01-01, after it ends on 2024-02-29"),
        ("--since 2162-03-04", "in the future"),
        ("--watch --until 2026-03-01", "would leave out"),
        ("--source loop", "gleaner"),
    ],
)
def test_bad_options_are_refused_before_any_request(site, options, message):
    result = CliRunner().invoke(main, ["scrape", *options.split()])
    assert result.exit_code and message in result.stderr and not site.visits
