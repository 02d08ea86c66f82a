"""Writing a batch of read articles. The caller holds `Archive.write`, so it goes in whole or not at all."""

import datetime as dt
import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from geoparser.document import jamaican_day
from geoparser.gazetteer.index import Gazetteer
from webapp.archive import corrections, grouping, search
from webapp.archive.reading import Entry, Reading, parse_article, reading_of
from webapp.archive.rows import day_number, next_id, next_revision, place_codes, put, rows_where
from webapp.archive.tables.core import articles, texts
from webapp.article import Article


class Written(NamedTuple):
    added: int
    updated: int


def write(
    connection: Connection,
    batch: Sequence[tuple[Entry, Reading]],
    gazetteer: Gazetteer,
    *,
    rereading: bool = False,
) -> Written:
    """Store new and changed articles or, when `rereading`, new readings of articles that have not changed."""
    # Another command may have written these articles while we were reading them, so look again.
    query = select(articles.c.identity, articles.c.id, articles.c.digest)
    identities = [entry.identity for entry, _ in batch]
    stored = {row.identity: row for row in rows_where(connection, query, articles.c.identity, identities)}
    wanted: dict[int, tuple[Entry, Reading]] = {}
    first_new = unused_id = next_id(connection, articles)
    for entry, reading in batch:
        old = stored.get(entry.identity)
        if old and (old.digest == entry.digest) == rereading:
            wanted[old.id] = entry, reading
        elif not old and not rereading:
            wanted[unused_id], unused_id = (entry, reading), unused_id + 1
    if not wanted:
        return Written(0, 0)

    changed = [article_id for article_id in wanted if article_id < first_new]
    for article_id in corrections.corrected_articles(connection, changed) if changed else ():
        entry, _ = wanted[article_id]
        result, rulings = corrections.apply(connection, article_id, parse_article(entry.article, gazetteer))
        wanted[article_id] = entry, reading_of(entry.identity, result, rulings)
    if not rereading:
        search.forget(connection, changed)
        search.index(
            connection,
            sorted((key, entry.article.title, entry.article.text) for key, (entry, _) in wanted.items()),
        )
    revision = next_revision(connection)
    _put_articles(connection, wanted, revision)
    grouping.file_reports(connection, {key: reading.claims for key, (_, reading) in wanted.items()}, revision)
    return Written(len(wanted) - len(changed), len(changed))


def stored_entries(connection: Connection, article_ids: Iterable[int]) -> Iterator[tuple[int, Entry]]:
    """Articles by id, whole, as they were given. Not for visitors."""
    query = select(articles, texts.c.title, texts.c.text).join(texts).order_by(articles.c.id)
    for row in rows_where(connection, query, articles.c.id, article_ids):
        published = published_from(row.published)
        article = Article(
            row.text, row.title, published, row.url, row.source, row.author, row.given_id, row.premium
        )
        yield row.id, Entry(row.identity, row.digest, article)


def published_from(stored: str | None) -> dt.date | None:
    return (dt.datetime if "T" in stored else dt.date).fromisoformat(stored) if stored else None


def _put_articles(connection: Connection, wanted: dict[int, tuple[Entry, Reading]], revision: int) -> None:
    codes = place_codes(
        connection, dict.fromkeys(place for _, reading in wanted.values() for place in reading.places)
    )
    heads, bodies = [], []
    for article_id, ((identity, digest, article), reading) in wanted.items():
        heads.append(
            {
                "id": article_id,
                "revision": revision,
                "day": day_number(jamaican_day(article.published)),
                "source": article.source,
                "sensitive": reading.sensitive,
                "places": struct.pack(f"<{len(reading.places)}i", *map(codes.get, reading.places)),
                "confidence": reading.confidence,
                "identity": identity,
                "digest": digest,
                "version": reading.version,
                "published": article.published and article.published.isoformat(),
                "premium": article.premium,
                "headline": reading.headline,
                "url": article.url,
                "author": article.author,
                "given_id": article.id,
            }
        )
        bodies.append(
            {
                "article_id": article_id,
                "title": article.title,
                "findings": reading.findings,
                "text": article.text,
            }
        )
    put(connection, articles, heads)
    put(connection, texts, bodies)
