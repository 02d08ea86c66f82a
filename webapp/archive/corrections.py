"""Editors' corrections, which are applied whenever an article is stored or reprocessed."""

from collections.abc import Collection

from sqlalchemy import Connection

from geoparser.result import Result
from webapp.archive.reading import Ruling


def corrected_articles(connection: Connection, article_ids: Collection[int]) -> set[int]:
    return set()


def apply(connection: Connection, article_id: int, result: Result) -> tuple[Result, list[Ruling]]:
    """The result as corrected, with a ruling for each of its incidents."""
    return result, [Ruling() for _ in result.incidents]
