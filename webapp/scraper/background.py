"""Collecting in threads, one for each source, so that one site's pace does not hold up another."""

import datetime as dt
import threading
from collections.abc import Sequence

from geoparser.errors import InputError
from webapp.archive.database import Archive
from webapp.scraper.collecting import Progress, Worker
from webapp.scraper.links import Period
from webapp.scraper.settings import chosen_sources

_LATEST = Period()
_STOP_PATIENCE = 5.0  # seconds; a thread that is still connecting cannot be woken, and is left behind


class Collector:
    """Contacts nothing until it is started. Without `sources`, it reads those in YAADMAP_SOURCES."""

    def __init__(
        self, archive: Archive, sources: Sequence[str] = (), period: Period = _LATEST, *, wayback: bool = True
    ) -> None:
        if archive.is_sample:
            raise InputError("Real news is never collected into the sample.")
        if period.since and period.until and period.since > period.until:
            raise InputError(f"The period starts on {period.since}, after it ends on {period.until}.")
        if period.since and period.since > dt.date.today() + dt.timedelta(days=1):
            raise InputError(f"The period starts on {period.since}, which is in the future.")
        self._archive = archive
        self._sources = chosen_sources(sources)
        self._period = period
        self._wayback = wayback
        self._workers: dict[threading.Thread, Worker] = {}
        self._lock = threading.Lock()

    def start(self, watch: bool = False) -> bool:
        """False if it is running already. A watch then turns at once to any pages that are waiting."""
        with self._lock:
            if self._running():
                for worker in self._workers.values():
                    worker.wake()
                return False
            workers = [Worker(self._archive, source, self._period, self._wayback) for source in self._sources]
            threads = {
                threading.Thread(target=worker.run, args=[watch], name="yaadmap-collect", daemon=True): worker
                for worker in workers
            }
            for thread in threads:
                thread.start()
            self._workers = threads
            return True

    def progress(self) -> Progress:
        running = self._running()
        parts = [worker.progress() for worker in self._workers.values()]
        busiest = max(parts, key=lambda part: (part.running, part.seconds_left or 0), default=Progress())
        return Progress(
            running,
            busiest.stage,
            sum(part.done for part in parts),
            sum(part.total for part in parts),
            sum(part.stored for part in parts),
            sum(part.premium for part in parts),
            sum(part.failed for part in parts),
            busiest.seconds_left if running else None,
            tuple(warning for part in parts for warning in part.warnings),
        )

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has finished, after waiting no longer than `seconds` for each source."""
        for thread in self._workers:
            thread.join(seconds)
        return not self._running()

    def stop(self) -> None:
        for worker in self._workers.values():
            worker.stop()
        self.wait(_STOP_PATIENCE)

    def _running(self) -> bool:
        return any(thread.is_alive() for thread in self._workers)


def collect(
    archive: Archive, sources: Sequence[str] = (), period: Period = _LATEST, *, wayback: bool = True
) -> Progress:
    """Collect once, and return when it is done."""
    collector = Collector(archive, sources, period, wayback=wayback)
    collector.start()
    try:
        collector.wait()
    finally:
        collector.stop()
    return collector.progress()
