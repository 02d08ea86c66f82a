"""Storing articles, and reading them again. Either can be stopped at any moment and rerun."""

import datetime as dt
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, select

from geoparser import stages, version
from geoparser.document import jamaican_day
from geoparser.errors import InputError
from geoparser.gazetteer.index import Gazetteer
from webapp.archive import writing
from webapp.archive.database import Archive, in_chunks
from webapp.archive.identity import Version, entry_of, identity_of, settled, stored_versions
from webapp.archive.reading import Entry, Reading, read_all
from webapp.archive.rows import rows_where
from webapp.archive.tables.core import articles as stored_articles
from webapp.archive.workers import Readers
from webapp.article import Article
from webapp.profile import chosen_profile

BATCH_ARTICLES = 250
BATCH_CHARACTERS = 600_000

T = TypeVar("T")


class Counts(NamedTuple):
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    refused: tuple[str, ...] = ()  # why, for each article that could not be read

    @property
    def total(self) -> int:
        return self.added + self.updated + self.unchanged + len(self.refused)


OnBatch = Callable[[Counts], object]  # is told the counts so far


class _Batch(NamedTuple):
    entries: list[Entry]
    skipped: int = 0
    refused: tuple[str, ...] = ()


def store(
    archive: Archive,
    articles: Iterable[Article],
    *,
    published: dt.date | None = None,
    redate: bool = False,
    workers: int = 0,
    size: int = 0,
    on_batch: OnBatch | None = None,
) -> Counts:
    """Store each article once: by its address or, if it has none, by its words and day. A change updates it.

    An article that comes without a date keeps its stored one. Failing that, it gets `published`.
    With `redate`, the date given now replaces the stored one, and never makes a second article.
    With `workers`, a large job is parsed in that many processes, so the calling script needs the usual
    `if __name__ == "__main__"`. `size`, roughly how many characters are to come, lets them start sooner.
    """
    unwritten: dict[str, Version] = {}
    batches = (
        _sift(archive, batch, published, redate, unwritten)
        for batch in _batches(articles, lambda article: article.text)
    )
    return _run(archive, batches, unwritten, workers, size, on_batch, rereading=False, redate=redate)


def reprocess(
    archive: Archive,
    article_ids: Iterable[int] | None = None,
    *,
    workers: int = 0,
    on_batch: OnBatch | None = None,
) -> Counts:
    """Read these articles again, with editors' corrections. By default, those that `stale` lists."""

    def entries() -> Iterator[Entry]:
        for chunk in in_chunks(stale(archive) if article_ids is None else sorted(set(article_ids)), 50):
            with archive.read() as connection:
                stored = [entry for _, entry in writing.stored_entries(connection, chunk)]
            yield from stored

    batches = map(_Batch, _batches(entries(), lambda entry: entry.article.text))
    return _run(archive, batches, {}, workers, 0, on_batch, rereading=True)


def stale(archive: Archive, everything: bool = False) -> list[int]:
    """The articles last read by another profile, gazetteer or incident model than today's."""
    query = select(stored_articles.c.id).order_by(stored_articles.c.id)
    if not everything:
        query = query.where(stored_articles.c.version != version(chosen_profile(), archive.gazetteer()))
    with archive.read() as connection:
        return list(connection.scalars(query))


def known_urls(archive: Archive, urls: Iterable[str]) -> set[str]:
    """Those of these canonical addresses that are stored."""
    identities = [identity_of(Article("", url=url)) for url in urls]
    with archive.read() as connection:
        query = select(stored_articles.c.url)
        return {row.url for row in rows_where(connection, query, stored_articles.c.identity, identities)}


def _batches(articles: Iterable[T], text_of: Callable[[T], str]) -> Iterator[list[T]]:
    return stages.batches(articles, text_of, BATCH_ARTICLES, BATCH_CHARACTERS)


def _sift(
    archive: Archive,
    articles: list[Article],
    published: dt.date | None,
    redate: bool,
    unwritten: dict[str, Version],
) -> _Batch:
    """Leave out what the archive already has, before any time is spent on reading it."""
    offered, refused = [], []
    for article in articles:
        try:
            if (article.source == "sample") != archive.is_sample:
                raise InputError("Sample reports and real articles are never stored together.")
            jamaican_day(article.published)  # refuses an impossible year
            offered.append(entry_of(article))
        except InputError as error:
            refused.append(_refusal(article, str(error)))
    with archive.read() as connection:
        known = stored_versions(connection, offered) | unwritten
    entries: dict[str, Entry] = {}
    for entry in offered:
        entry = settled(entry, known, published, redate)
        old = known.get(entry.identity)
        # A paywall put up later takes nothing away.
        if not old or (old.digest != entry.digest and (old.premium or not entry.article.premium)):
            entries[entry.identity], known[entry.identity] = entry, Version.of(entry)
    return _Batch(list(entries.values()), len(offered) - len(entries), tuple(refused))


def _settled_again(
    connection: Connection, read: list[tuple[Entry, Reading]], gazetteer: Gazetteer, redate: bool
) -> Iterator[tuple[Entry, Reading]]:
    """Another command may have stored the same words under another date while these were being read."""
    known = stored_versions(connection, (entry for entry, _ in read))
    for entry, reading in read:
        now = settled(entry, known, redate=redate)
        known[now.identity] = Version.of(now)
        (current,) = [reading] if now == entry else read_all([now], gazetteer)
        if isinstance(current, Reading):
            yield now, current


def _run(
    archive: Archive,
    batches: Iterable[_Batch],
    unwritten: dict[str, Version],
    workers: int,
    size: int,
    on_batch: OnBatch | None,
    rereading: bool,
    redate: bool = False,
) -> Counts:
    chosen_profile()  # a bad setting is one error, not one for each article
    gazetteer = archive.gazetteer()
    waiting: deque[tuple[_Batch, Future[list[Reading | str]]]] = deque()
    counts = Counts()

    def write_oldest() -> None:
        nonlocal counts
        batch, future = waiting.popleft()
        pairs = list(zip(batch.entries, future.result(), strict=True))
        read = [(entry, reading) for entry, reading in pairs if isinstance(reading, Reading)]
        refused = [_refusal(entry.article, why) for entry, why in pairs if isinstance(why, str)]
        added = updated = 0
        if read:
            with archive.write() as connection:
                if not rereading:
                    read = list(_settled_again(connection, read, gazetteer, redate))
                added, updated = writing.write(connection, read, gazetteer, rereading=rereading)
        counts = Counts(
            counts.added + added,
            counts.updated + updated,
            counts.unchanged + batch.skipped + len(read) - added - updated,
            (*counts.refused, *batch.refused, *refused),
        )
        if on_batch:
            on_batch(counts)

    with Readers(gazetteer, workers, size) as readers:
        for batch in batches:
            waiting.append((batch, readers.submit(batch.entries)))
            while len(waiting) > readers.backlog:
                write_oldest()
            unwritten.clear()
            unwritten.update(
                (entry.identity, Version.of(entry)) for later, _ in waiting for entry in later.entries
            )
        while waiting:
            write_oldest()
    return counts


def _refusal(article: Article, reason: str) -> str:
    return f"{article.url or article.id or (article.title or article.text)[:40]!r}: {reason}"
