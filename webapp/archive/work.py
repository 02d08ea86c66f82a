"""The queue of pages to fetch and the pace of each site, shared by every worker on an archive.

An archive has one writer at a time, so reading and then writing inside `write` is safe.
"""

import datetime as dt
import hashlib
import secrets
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, text, update

from geoparser.document import jamaican_day
from geoparser.errors import InputError
from webapp.archive import ingest
from webapp.archive.database import Archive, in_chunks
from webapp.archive.location import ArchiveError
from webapp.archive.rows import put
from webapp.archive.tables.collection import pages, site_turns, source_checks
from webapp.article import Article
from webapp.scraper.links import Link, Period

LEASE = 8.0  # seconds after which a claim lapses, unless its worker is alive to renew it
_LONGEST_TURN = 5.0  # seconds, in case its worker is killed
RETRY_DELAYS = (0, 3_600, 6 * 3_600, 86_400, 7 * 86_400)  # after each failure that may pass


class Claim(NamedTuple):
    id: int
    url: str
    day: int
    listed: bool
    capture: str | None
    attempts: int


def clock(connection: Connection) -> float:
    """The database's time, on which workers on different machines agree."""
    sqlite = connection.dialect.name == "sqlite"
    now = "(julianday('now') - 2440587.5) * 86400" if sqlite else "extract(epoch FROM clock_timestamp())"
    return float(connection.scalar(text(f"SELECT {now}")))


class SharedPacer:
    """For one thread. A turn lasts until its `hold`, so a worker that stalls is not caught up by the next."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._own_turns: dict[str, float] = {}

    def take_turn(self, site: str, interval: float) -> float:
        with self._archive.write() as connection:
            now, next_turn = clock(connection), self._next_turn(connection, site)
            if next_turn > now:
                return next_turn - now
            if interval:
                self._own_turns[site] = now + interval + _LONGEST_TURN
                put(connection, site_turns, [{"site": site, "next_turn": self._own_turns[site]}])
        return 0

    def hold(self, site: str, seconds: float) -> None:
        if not seconds:
            return
        with self._archive.write() as connection:
            until, next_turn = clock(connection) + seconds, self._next_turn(connection, site)
            if self._own_turns.pop(site, None) == next_turn or until > next_turn:
                put(connection, site_turns, [{"site": site, "next_turn": until}])

    def _next_turn(self, connection: Connection, site: str) -> float:
        return connection.scalar(select(site_turns.c.next_turn).where(site_turns.c.site == site)) or 0.0


class Checks:
    """How the parts of a source last behaved. A feed's or listing's subject is its path."""

    def __init__(self, archive: Archive, source: str) -> None:
        self._archive = archive
        self._source = source

    def record(self, subject: str, problem: str | None = None) -> None:
        with self._archive.write() as connection:
            now = clock(connection)
            values = {"attempted": now, "problem": problem} | ({} if problem else {"succeeded": now})
            if not connection.execute(
                update(source_checks).where(self._row(subject)).values(values)
            ).rowcount:
                connection.execute(
                    insert(source_checks).values(source=self._source, subject=subject, **values)
                )

    def seconds_since_success(self, subject: str) -> float | None:
        with self._archive.read() as connection:
            succeeded = connection.scalar(select(source_checks.c.succeeded).where(self._row(subject)))
            return None if succeeded is None else clock(connection) - succeeded

    def _row(self, subject: str) -> ColumnElement[bool]:
        return (source_checks.c.source == self._source) & (source_checks.c.subject == subject)


class Queue:
    """One worker's view of one source's pages within a period."""

    def __init__(self, archive: Archive, source: str, period: Period) -> None:
        self._archive = archive
        self._source = source
        self._period = period
        self._worker = secrets.token_hex(8)
        self._ours = pages.c.source == source
        first, last = (period.since or dt.date.min).toordinal(), (period.until or dt.date.max).toordinal()
        self._days = pages.c.day.between(first, last), pages.c.day == 0  # in the order they are fetched

    def add(self, links: Iterable[Link]) -> set[str]:
        """Queue the links that fall in the period, and give the addresses that were new."""
        wanted = (link for link in links if self._period.includes(link.day))
        chunks = ({_hash(link.url): link for link in chunk} for chunk in in_chunks(wanted, 2_000))
        return {url for chunk in chunks for url in self._add(chunk)}

    def _add(self, links: dict[int, Link]) -> set[str]:
        with self._archive.write() as connection:
            for row in connection.execute(select(pages).where(pages.c.id.in_(links))).all():
                link = links.pop(row.id)
                news = {"capture": link.capture} if link.capture else {"listed": True}
                if row.state != "stored" and not (row.capture if link.capture else row.listed):
                    state = "waiting" if row.state == "failed" else row.state  # there is another way to it
                    self._set(connection, row.id, state=state, **news)
            stored = ingest.known_urls(self._archive, [link.url for link in links.values()])
            rows = [
                {
                    "id": page_id,
                    "source": self._source,
                    "url": link.url,
                    "state": "stored" if link.url in stored else "waiting",
                    "day": link.day.toordinal() if link.day else 0,
                    "second": link.second,
                    "listed": link.capture is None,
                    "capture": link.capture,
                    "attempts": 0,
                }
                for page_id, link in links.items()
            ]
            if rows:
                connection.execute(insert(pages), rows)
            return {link.url for link in links.values()} - stored

    def requeue_due_failures(self) -> None:
        with self._archive.write() as connection:
            self._requeue(connection, "failed")

    def _requeue(self, connection: Connection, state: str) -> None:
        due = self._ours, pages.c.state == state, pages.c.due <= clock(connection)
        connection.execute(update(pages).where(*due).values(state="waiting", worker=None, due=None))

    def count(self, *states: str) -> int:
        counted = select(func.count()).where(self._ours, pages.c.state.in_(states))
        with self._archive.read() as connection:
            return sum(connection.scalar(counted.where(days)) or 0 for days in self._days)

    def claim(self, listed: Collection[bool] = (True, False)) -> Claim | None:
        """The newest waiting page, of those on the site (True) or only in the Wayback Machine (False)."""
        newest = (
            select(*(pages.c[field] for field in Claim._fields))
            .where(self._ours, pages.c.state == "waiting", pages.c.listed.in_(listed))
            .order_by(pages.c.day.desc(), pages.c.second.desc())
            .limit(1)
        )
        with self._archive.write() as connection:
            self._requeue(connection, "claimed")
            for days in self._days:
                if row := connection.execute(newest.where(days)).first():
                    due = clock(connection) + LEASE
                    self._set(connection, row.id, state="claimed", worker=self._worker, due=due)
                    return Claim(*row)
        return None

    @contextmanager
    def holding_claims(self) -> Iterator[None]:
        """Renews this worker's claim while the block runs, and gives it back afterwards."""
        mine = update(pages).where(self._ours, pages.c.state == "claimed", pages.c.worker == self._worker)
        done = threading.Event()

        def renew() -> None:
            while not done.wait(LEASE / 4):
                with suppress(ArchiveError), self._archive.write() as connection:
                    connection.execute(mine.values(due=clock(connection) + LEASE))

        threading.Thread(target=renew, name="yaadmap-lease", daemon=True).start()
        try:
            yield
        finally:
            done.set()
            with suppress(ArchiveError), self._archive.write() as connection:
                connection.execute(mine.values(state="waiting", worker=None, due=None))

    def put_back(self, claim: Claim, day: dt.date | None = None) -> None:
        with self._archive.write() as connection:
            self._set(connection, claim.id, state="waiting", **({"day": day.toordinal()} if day else {}))

    def finish(self, claim: Claim, article: Article) -> bool:
        """Store the article and tick off its page, both or neither. False if the archive had it already."""
        day = jamaican_day(article.published)
        digest = _hash(f"{day} {article.text}")
        with self._archive.write() as connection:
            twin = connection.scalar(select(pages.c.id).where(pages.c.digest == digest).limit(1))
            is_new = twin is None and not ingest.known_urls(self._archive, [article.url or claim.url])
            if is_new and (refused := ingest.store(self._archive, [article]).refused):
                raise InputError(refused[0])
            outcome = {"digest": digest, "reason": None, "due": None} | (
                {"day": day.toordinal()} if day else {}
            )
            self._set(connection, claim.id, state="stored", attempted=clock(connection), **outcome)
            return is_new

    def fail(self, claim: Claim, reason: str, passing: bool = False, retry_after: float = 0) -> None:
        with self._archive.write() as connection:
            now = clock(connection)
            again = passing and claim.attempts < len(RETRY_DELAYS)
            due = now + max(RETRY_DELAYS[claim.attempts], retry_after) if again else None
            outcome = {"reason": reason, "attempts": claim.attempts + 1, "attempted": now, "due": due}
            self._set(connection, claim.id, state="failed", **outcome)

    def _set(self, connection: Connection, page_id: int, **values: Any) -> None:
        """A page that another worker has stored meanwhile stays stored."""
        connection.execute(
            update(pages).where(pages.c.id == page_id, pages.c.state != "stored").values(values)
        )


def _hash(value: str) -> int:
    return int.from_bytes(hashlib.blake2b(value.encode(), digest_size=8).digest()) >> 1
