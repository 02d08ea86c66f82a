"""Which stored article an arriving one is."""

import datetime as dt
import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from geoparser.document import jamaican_day
from webapp.archive.reading import Entry
from webapp.archive.rows import digest, rows_where
from webapp.archive.tables.core import articles
from webapp.archive.writing import published_from
from webapp.article import Article

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Version(NamedTuple):
    """What the archive holds under an identity, or soon will."""

    digest: int
    published: dt.date | None
    premium: bool

    @classmethod
    def of(cls, entry: Entry) -> "Version":
        return cls(entry.digest, entry.article.published, entry.article.premium)


def identity_of(article: Article, day: dt.date | None = None) -> str:
    """A hash of its address, else of its words. `day` tells it from an article with the same words."""
    name = article.url or " ".join(f"{day} {article.title or ''} {article.text}".split())
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:24]


def entry_of(article: Article) -> Entry:
    # PostgreSQL cannot hold a NUL, nor either database half a surrogate pair. Offsets stay as they were.
    def storable(value: object) -> str | None:
        return None if value is None else _UNSTORABLE.sub("\ufffd", str(value))

    article = article._replace(
        text=storable(article.text) or "",
        title=storable(article.title),
        url=storable(article.url),
        author=storable(article.author),
        id=storable(article.id),
    )
    return Entry(identity_of(article), digest(*article._replace(id=None)), article)


def stored_versions(connection: Connection, entries: Iterable[Entry]) -> dict[str, Version]:
    """The stored articles that these could be, by identity."""
    identities = {identity for entry in entries for identity in _identities(entry.article)}
    query = select(*articles.c["identity", "digest", "published", "premium"])
    return {
        row.identity: Version(row.digest, published_from(row.published), row.premium)
        for row in rows_where(connection, query, articles.c.identity, identities)
    }


def settled(
    entry: Entry, known: dict[str, Version], published: dt.date | None = None, redate: bool = False
) -> Entry:
    """The entry with the identity and date to store. `published` is for one that has no date anywhere.

    The first article with some words is known by them alone, so it is found again with or without its date.
    With `redate`, that one takes the new date.
    """
    article = entry.article
    plain, dated = _identities(article)
    first = known[plain].published if plain in known else None
    if not article.published and (date := (published or first) if redate else (first or published)):
        return entry_of(article._replace(published=date))
    # The same few words on another day are another piece of news.
    another_day = first and not redate and jamaican_day(first) != jamaican_day(article.published)
    return entry._replace(identity=dated if another_day or dated in known else plain)


def _identities(article: Article) -> tuple[str, str]:
    return identity_of(article), identity_of(article, jamaican_day(article.published))
