"""The articles that no one has reviewed, least certain first."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select, tuple_

from geoparser.records import Incident, Mention
from webapp.archive.citing import ARTICLES, citation
from webapp.archive.corrections import STANDING
from webapp.archive.corrections.applying import decided
from webapp.archive.database import Archive
from webapp.archive.reading import unpack
from webapp.archive.records import Citation, Page
from webapp.archive.rows import rows_where
from webapp.archive.tables.core import articles
from webapp.archive.tables.editing import corrections

# An article's latest review is the one that counts, and the only one that can be lost.
REVIEWED = (
    select(corrections.c.article_id)
    .select_from(STANDING)
    .where(corrections.c.kind == "review")
    .group_by(corrections.c.article_id)
    .having(func.count().filter(corrections.c.lost) == 0)
)
_WAITING = (
    select(articles.c.id).where(articles.c.id.not_in(REVIEWED)).order_by(articles.c.confidence, articles.c.id)
)


class Waiting(NamedTuple):
    article: Citation
    confidence: float
    doubt: Mention | None  # its least certain name
    incidents: tuple[Incident, ...]


class Progress(NamedTuple):
    waiting: int
    reviewed: int


def progress(archive: Archive) -> Progress:
    with archive.read() as connection:
        reviewed = connection.execute(select(func.count()).select_from(REVIEWED.subquery())).scalar_one()
        return Progress(
            connection.execute(select(func.count(articles.c.id))).scalar_one() - reviewed, reviewed
        )


def waiting(archive: Archive, limit: int = 25, offset: int = 0) -> Page[Waiting]:
    with archive.read() as connection:
        ids = list(connection.scalars(_WAITING.limit(limit).offset(offset)))
        query = ARTICLES.add_columns(articles.c.confidence)
        rows = {row.article_id: row for row in rows_where(connection, query, articles.c.id, ids)}
    items = []
    for row in map(rows.__getitem__, ids):
        mentions, incidents, pass_mark = unpack(row.findings)
        items.append(
            Waiting(citation(row, False), row.confidence, least_certain(mentions, pass_mark), incidents)
        )
    total = progress(archive).waiting
    return Page(total, items, str(offset + limit) if offset + limit < total else None)


def following(archive: Archive, confidence: float, article_id: int) -> int | None:
    """The next after a place in the queue, or else the first, passing over this article."""
    others = _WAITING.where(articles.c.id != article_id).limit(1)
    later = others.where(tuple_(articles.c.confidence, articles.c.id) > (confidence, article_id))
    with archive.read() as connection:
        found: int | None = connection.scalar(later) or connection.scalar(others)
    return found


def least_certain(mentions: Sequence[Mention], pass_mark: int) -> Mention | None:
    return min(
        mentions, key=lambda it: (decided(it), not it.toss_up, abs(it.score - pass_mark)), default=None
    )
