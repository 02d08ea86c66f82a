"""How collecting is going: each source's last success, warnings, gaps and failures."""

import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from geoparser.document import JAMAICA
from webapp.archive.database import Archive, in_chunks
from webapp.archive.tables.collection import pages, source_checks
from webapp.scraper.sources import SOURCES, Source


class Gap(NamedTuple):
    """Days in a row with no article collected."""

    first: dt.date
    last: dt.date


class SourceStatus(NamedTuple):
    name: str
    title: str
    last_success: dt.datetime | None  # when a feed or listing last gave articles
    last_attempt: dt.datetime | None
    stored: int
    waiting: int
    failed: int
    warnings: tuple[str, ...]
    gaps: tuple[Gap, ...]  # between its earliest article and yesterday, newest first


class Failure(NamedTuple):
    id: int
    source: str
    url: str
    reason: str
    attempts: int
    at: dt.datetime


def status(archive: Archive) -> list[SourceStatus]:
    with archive.read() as connection:
        return [_status_of(connection, source) for source in SOURCES.values()]


def _status_of(connection: Connection, source: Source) -> SourceStatus:
    counts = dict.fromkeys(("waiting", "claimed", "stored", "failed"), 0)
    days = []
    tally = select(pages.c.state, pages.c.day, func.count()).where(pages.c.source == source.name)
    for state, day, count in connection.execute(tally.group_by(pages.c.state, pages.c.day)):
        counts[state] += count
        if state == "stored" and day:
            days.append(day)
    checks = connection.execute(
        select(source_checks).where(source_checks.c.source == source.name).order_by(source_checks.c.subject)
    ).all()
    return SourceStatus(
        source.name,
        source.title,
        last_success(connection, source.name),
        _moment(max(check.attempted for check in checks)) if checks else None,
        counts["stored"],
        counts["waiting"] + counts["claimed"],
        counts["failed"],
        tuple(check.problem for check in checks if check.problem),
        tuple(_gaps(days))[::-1],
    )


def last_success(connection: Connection, source: str) -> dt.datetime | None:
    listings = (source_checks.c.source == source) & source_checks.c.subject.startswith("/")
    seconds = connection.scalar(select(func.max(source_checks.c.succeeded)).where(listings))
    return _moment(seconds) if seconds else None


def _gaps(days: list[int]) -> Iterator[Gap]:
    today = dt.datetime.now(JAMAICA).toordinal()
    for earlier, later in pairwise([*sorted(day for day in days if day < today), today]):
        if later - earlier > 1:
            yield Gap(dt.date.fromordinal(earlier + 1), dt.date.fromordinal(later - 1))


def failures(archive: Archive, source: str | None = None, limit: int = 100, offset: int = 0) -> list[Failure]:
    """The latest first."""
    query = (
        select(pages)
        .where(pages.c.source.in_([source] if source else SOURCES), pages.c.state == "failed")
        .order_by(pages.c.attempted.desc(), pages.c.id)
    )
    with archive.read() as connection:
        return [
            Failure(row.id, row.source, row.url, row.reason, row.attempts, _moment(row.attempted))
            for row in connection.execute(query.limit(limit).offset(offset))
        ]


def retry(archive: Archive, source: str | None = None, ids: Iterable[int] | None = None) -> int:
    """Put failures back in the queue, and say how many."""
    requeue = (
        update(pages)
        .where(pages.c.source.in_([source] if source else SOURCES), pages.c.state == "failed")
        .values(state="waiting", due=None)
    )
    with archive.write() as connection:
        if ids is None:
            return connection.execute(requeue).rowcount
        chunks = in_chunks([number for number in ids if 0 <= number < 1 << 63])
        return sum(connection.execute(requeue.where(pages.c.id.in_(chunk))).rowcount for chunk in chunks)


def _moment(seconds: float) -> dt.datetime:
    return dt.datetime.fromtimestamp(int(seconds), JAMAICA)
