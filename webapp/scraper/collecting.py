"""One source's worker: it finds articles, then fetches and stores them, newest first."""

import datetime as dt
import threading
import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from geoparser.document import jamaican_day
from geoparser.errors import InputError, YaadMapError
from webapp.archive.collection import last_success
from webapp.archive.database import Archive
from webapp.archive.location import ArchiveError
from webapp.archive.work import Checks, Claim, Queue, SharedPacer
from webapp.scraper import settings
from webapp.scraper.addresses import locate
from webapp.scraper.client import FetchError, SiteClosedError, StoppedError, is_missing
from webapp.scraper.discovery import Discovery
from webapp.scraper.extraction import Extracted
from webapp.scraper.health import Health, log
from webapp.scraper.links import Period
from webapp.scraper.single import read_page
from webapp.scraper.sources import Source
from webapp.scraper.wayback import copy_address

_MOST_FAILURES = 10  # in a row, of the kind that means the site is down
_RECOUNT = 2.0  # seconds between counts of the queue, which other workers also shorten
_RECOVERY = 60.0  # seconds before a watch goes on after an error


class Progress(NamedTuple):
    running: bool = False
    stage: str = ""
    done: int = 0  # pages dealt with
    total: int = 0
    stored: int = 0  # new articles, premium ones among them
    premium: int = 0
    failed: int = 0
    seconds_left: float | None = None
    warnings: tuple[str, ...] = ()


class Worker:
    def __init__(self, archive: Archive, source: Source, period: Period, use_wayback: bool) -> None:
        self._archive = archive
        self._source = source
        self._period = period
        self._site_unsearched = any(period)
        self._wayback_unsearched = any(period) and use_wayback
        self._pacer = SharedPacer(archive)
        self._site = settings.site_client(source, self._pacer)
        self._wayback = settings.wayback_client(source, self._pacer)
        self._poll = settings.poll_seconds()
        self._queue = Queue(archive, source.name, period)
        self._health = Health(source, Checks(archive, source.name))
        self._discovery = Discovery(source, self._site, self._queue, self._health, self._announce)
        self._stopped = threading.Event()
        self._woken = threading.Event()
        self._finished = False
        self._stage = "Starting"
        self._counts: Counter[str] = Counter()
        self._left = 0
        self._seconds_each: float | None = None

    def progress(self) -> Progress:
        done, left = self._counts["done"], self._left
        return Progress(
            running=not self._finished,
            stage=f"{self._source.title}: {self._stage}",
            done=done,
            total=done + left,
            stored=self._counts["stored"],
            premium=self._counts["premium"],
            failed=self._counts["failed"],
            seconds_left=left * (self._seconds_each or self._site.interval) if left else None,
            warnings=tuple(self._health.warnings),
        )

    def wake(self) -> None:
        """Have a watch that is between rounds go through the queue now."""
        self._woken.set()

    def stop(self) -> None:
        self._stopped.set()
        self.wake()
        self._site.stop()
        self._wayback.stop()

    def run(self, watch: bool) -> None:
        with self._site, self._wayback, suppress(StoppedError):
            while not self._stopped.is_set():
                try:
                    next_round = self._discover() + time.monotonic()
                    self._queue.requeue_due_failures()
                    self._fetch_waiting(next_round if watch else None)
                    self._health.report("worker")
                except StoppedError:
                    raise
                except Exception as error:  # a watch outlives a full disk, a lost database and its own faults
                    with suppress(ArchiveError):
                        self._health.report("worker", f"Collecting stopped. {_reason(error)}")
                    next_round = time.monotonic() + min(self._poll, _RECOVERY)
                if not watch:
                    break
                self._announce("Waiting for more news")
                self._woken.wait(next_round - time.monotonic())
                self._woken.clear()
        self._finished = True
        self._announce("Stopped" if self._stopped.is_set() else "Finished")

    def _announce(self, stage: str) -> None:
        self._stage = stage

    def _discover(self) -> float:
        """Says in how many seconds to look again. After its first look, a watch takes turns with others."""
        feeds = f"{self._source.name} feeds every {self._poll}"
        wait = self._pacer.take_turn(feeds, self._poll)
        if not wait:
            self._pacer.hold(feeds, self._poll)
        if wait and self._counts["looks"]:
            return min(wait, self._poll)
        self._counts["looks"] += 1
        try:
            if self._site_unsearched:
                self._discovery.period(self._period)
                self._site_unsearched = False
            else:
                with self._archive.read() as connection:
                    since = jamaican_day(last_success(connection, self._source.name))
                self._discovery.latest(since)
        except SiteClosedError as error:
            self._health.report("site", str(error))
        if self._wayback_unsearched:
            self._wayback_unsearched = not self._discovery.wayback_index(self._wayback, self._period)
        return wait or self._poll

    def _fetch_waiting(self, deadline: float | None) -> None:
        self._announce("Fetching articles")
        failures = {
            True: 0,
            False: 0,
        }  # in a row, at the site and at the Wayback Machine; absent once given up
        counted = 0.0
        with self._queue.holding_claims():
            while failures and not self._stopped.is_set():
                started = time.monotonic()
                if started - counted > _RECOUNT:
                    self._left, counted = self._queue.count("waiting", "claimed"), started
                if claim := self._queue.claim(list(failures)):
                    self._take(claim, failures)
                    took = time.monotonic() - started
                    self._seconds_each = 0.9 * (self._seconds_each or took) + 0.1 * took
                elif self._queue.count("claimed"):  # by a worker that will finish them, or that was killed
                    self._stopped.wait(0.25)
                else:
                    break
                if deadline and time.monotonic() > deadline:
                    break
        self._left = self._queue.count("waiting")
        self._health.judge_pages()

    def _take(self, claim: Claim, failures: dict[bool, int]) -> None:
        subject, name = ("site", "The site") if claim.listed else ("wayback", "The Wayback Machine")
        try:
            self._store(claim)
            failures[claim.listed] = 0
        except (StoppedError, ArchiveError):
            raise
        except SiteClosedError as error:
            self._queue.put_back(claim)
            self._health.report(subject, str(error) if claim.listed else f"{name} is out of reach. {error}")
            del failures[claim.listed]
            return
        except Exception as error:  # whatever goes wrong with a page costs only that page
            fetch = error if isinstance(error, FetchError) else FetchError(_reason(error))
            self._fail(claim, fetch)
            failures[claim.listed] = failures[claim.listed] + 1 if fetch.passing else 0
            if failures[claim.listed] == _MOST_FAILURES:
                self._health.report(subject, f"{name} failed {_MOST_FAILURES} times in a row. {fetch}")
                del failures[claim.listed]
        self._counts["done"] += 1
        self._left = max(self._left - 1, 0)

    def _store(self, claim: Claim) -> None:
        article, by_layout = self._read(claim)
        if article.published is None and claim.listed and claim.day:  # its feed dated it
            article = article._replace(published=dt.date.fromordinal(claim.day))
        day = jamaican_day(article.published)
        if locate(claim.url).day is None and not self._period.includes(day):
            self._queue.put_back(claim, day)  # only now is it known to be outside the period
            return
        if self._queue.finish(claim, article):
            self._counts.update(stored=1, premium=article.premium)
        if claim.listed:
            changed = self._source.checked and not by_layout
            self._health.note_page(
                "They are in an unknown layout, read as best it can be." if changed else None
            )

    def _read(self, claim: Claim) -> Extracted:
        address = locate(claim.url)
        if claim.listed:
            try:
                return read_page(self._site, claim.url, address)
            except InputError as error:
                if not (claim.capture and is_missing(error)):
                    raise
        try:
            return read_page(self._wayback, copy_address(claim.capture or ""), address)
        except SiteClosedError as error:
            if claim.listed:  # the site itself is still open
                raise FetchError(
                    f"It is gone, and the Wayback Machine failed. {error}", passing=True
                ) from None
            raise

    def _fail(self, claim: Claim, error: FetchError) -> None:
        self._queue.fail(claim, str(error), error.passing, error.retry_after)
        self._counts["failed"] += 1
        log.info("%s failed. %s", claim.url, error)
        if claim.listed and not claim.attempts:
            self._health.note_page(str(error))


def _reason(error: Exception) -> str:
    if isinstance(error, YaadMapError):
        return str(error)
    log.debug("Unexpected error", exc_info=error)
    return f"Unexpected error: {ascii(error)[:200]}"
