"""Editors' corrections, which are applied whenever an article is stored or reprocessed."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from geoparser.result import Result
from webapp.archive.corrections.applying import correct
from webapp.archive.corrections.records import Correction, decode
from webapp.archive.reading import Ruling
from webapp.archive.rows import rows_where
from webapp.archive.tables.editing import changes, corrections

STANDING = corrections.join(changes, (changes.c.id == corrections.c.change_id) & changes.c.undone.is_(None))


def corrected_articles(connection: Connection, article_ids: Collection[int]) -> set[int]:
    query = select(corrections.c.article_id).select_from(STANDING)
    return {row.article_id for row in rows_where(connection, query, corrections.c.article_id, article_ids)}


def standing(connection: Connection, article_id: int) -> dict[tuple[int, int], Correction]:
    """An article's corrections that have not been undone, oldest first, by change and number."""
    query = (
        select(*corrections.c["change_id", "number", "body"])
        .select_from(STANDING)
        .where(corrections.c.article_id == article_id)
        .order_by(corrections.c.change_id, corrections.c.number)
    )
    return {(row.change_id, row.number): decode(row.body) for row in connection.execute(query)}


def apply(connection: Connection, article_id: int, result: Result) -> tuple[Result, list[Ruling]]:
    """The result as corrected, with a ruling for each of its incidents. Notes which corrections are lost."""
    made = standing(connection, article_id)
    corrected = correct(result, list(made.values()))
    own = corrections.update().where(corrections.c.article_id == article_id)
    connection.execute(own.where(corrections.c.lost).values(lost=False))
    for at, (change_id, number) in enumerate(made):
        if at in corrected.lost:
            connection.execute(
                own.where(corrections.c.change_id == change_id, corrections.c.number == number).values(
                    lost=True
                )
            )
    return corrected.result, [draft.ruling for draft in corrected.drafts]
