"""The log of changes: making one, undoing one, and listing them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET
from sqlalchemy import Connection, func, select

from geoparser.errors import InputError
from webapp.archive import ingest
from webapp.archive.corrections import STANDING
from webapp.archive.corrections.desk import GoneError
from webapp.archive.corrections.records import (
    FACTS,
    Correction,
    IncidentCorrection,
    MentionCorrection,
    Sensitivity,
    decode,
    encode,
    kind_of,
)
from webapp.archive.database import Archive
from webapp.archive.records import Page
from webapp.archive.rows import next_id, rows_where
from webapp.archive.tables.core import articles
from webapp.archive.tables.editing import changes, corrections

_LOST = select(corrections.c.change_id).select_from(STANDING).where(corrections.c.lost).correlate(None)


class Change(NamedTuple):
    id: int
    made: dt.datetime
    author: str
    summary: str
    undone: dt.datetime | None
    undone_by: str | None
    articles: dict[int, str]  # headlines by id
    lost: tuple[str, ...]  # why, for each of its corrections that is kept but not applied


def record(archive: Archive, author: str, summary: str, made: Sequence[tuple[int, Correction]]) -> Change:
    """Store corrections, each with its article's id, as one change, and read those articles again."""
    with archive.write() as connection:
        change_id = next_id(connection, changes)
        connection.execute(changes.insert().values(id=change_id, made=_now(), author=author, summary=summary))
        connection.execute(
            corrections.insert().values(change_id=change_id, lost=False),
            [
                {"number": number, "article_id": article_id, "kind": kind_of(it), "body": encode(it)}
                for number, (article_id, it) in enumerate(made)
            ],
        )
        _read_again(archive, [article_id for article_id, _ in made])
        return _load(connection, [change_id])[0]


def undo(archive: Archive, author: str, change_id: int) -> list[Change]:
    """The change, then any review that had vouched for it, which is undone too."""
    with archive.write() as connection:
        if not (found := _load(connection, [change_id])):
            raise GoneError(f"There is no change {change_id}.")
        if found[0].undone:
            raise InputError(f"{found[0].undone_by} has undone that already.")
        own = connection.execute(select(corrections).where(corrections.c.change_id == change_id)).all()
        relabelled = {row.article_id for row in own if _is_vouched_for(decode(row.body))}
        reviews = (
            select(corrections.c.change_id)
            .select_from(STANDING)
            .where(corrections.c.kind == "review", corrections.c.change_id > change_id)
        )
        undone = [
            change_id,
            *(row[0] for row in rows_where(connection, reviews, corrections.c.article_id, relabelled)),
        ]
        connection.execute(
            changes.update().where(changes.c.id.in_(undone)).values(undone=_now(), undone_by=author)
        )
        _read_again(archive, list(found[0].articles))
        return _load(connection, undone)


def history(
    archive: Archive,
    article_ids: Sequence[int] | None = None,
    lost: bool = False,
    limit: int = 50,
    offset: int = 0,
) -> Page[Change]:
    """Newest first."""
    query = select(changes.c.id)
    if article_ids is not None:
        query = query.where(
            changes.c.id.in_(select(corrections.c.change_id).where(corrections.c.article_id.in_(article_ids)))
        )
    if lost:
        query = query.where(changes.c.id.in_(_LOST))
    with archive.read() as connection:
        total = connection.execute(select(func.count()).select_from(query.subquery())).scalar_one()
        ids = list(connection.scalars(query.order_by(changes.c.id.desc()).limit(limit).offset(offset)))
        return Page(total, _load(connection, ids), str(offset + limit) if offset + limit < total else None)


def _read_again(archive: Archive, article_ids: Sequence[int]) -> None:
    if refused := ingest.reprocess(archive, article_ids).refused:
        raise InputError(f"Nothing was changed, because an article cannot be read again. {refused[0]}")


def _is_vouched_for(correction: Correction) -> bool:
    if isinstance(correction, IncidentCorrection):
        return correction.adds or any(getattr(correction, fact) is not UNSET for fact in FACTS)
    return isinstance(correction, MentionCorrection)


def _load(connection: Connection, ids: Sequence[int]) -> list[Change]:
    headlines: defaultdict[int, dict[int, str]] = defaultdict(dict)
    lost: defaultdict[int, list[str]] = defaultdict(list)
    parts = (
        select(corrections, articles.c.headline)
        .join_from(corrections, articles)
        .order_by(corrections.c.number)
    )
    for part in rows_where(connection, parts, corrections.c.change_id, ids):
        headlines[part.change_id][part.article_id] = part.headline
        if part.lost:
            lost[part.change_id].append(_why_lost(decode(part.body)))
    rows = {row.id: row for row in rows_where(connection, select(changes), changes.c.id, ids)}
    return [
        Change(
            row.id,
            dt.datetime.fromisoformat(row.made),
            row.author,
            row.summary,
            row.undone and dt.datetime.fromisoformat(row.undone),
            row.undone_by,
            headlines[row.id],
            () if row.undone else tuple(lost[row.id]),
        )
        for row in map(rows.get, ids)
        if row
    ]


def _why_lost(correction: Correction) -> str:
    if isinstance(correction, MentionCorrection):
        return f"The article no longer has “{correction.words.quote}” in “{correction.sentence}”"
    if isinstance(correction, IncidentCorrection):
        return f"The article no longer has “{correction.subject.sentences[0].quote}”"
    if isinstance(correction, Sensitivity):
        return "The article has changed in a way that makes it sensitive again."
    return "The article has changed since it was reviewed, and is back in the queue."


def _now() -> str:
    return dt.datetime.now(dt.UTC).isoformat(timespec="seconds")
