"""The full-text index: FTS5 in SQLite, a tsvector in PostgreSQL. Both stem with Porter's algorithm."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import Connection, select, text

from webapp.archive.rows import rows_where
from webapp.archive.tables.core import texts

INDEXED_CHARACTERS = 200_000  # of each article; a tsvector holds one megabyte
_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_TERM = re.compile(r'["“”]([^"“”]+)["“”]|(\S+)')
_SPELLED_VARIOUSLY = {"st", "saint", "mt", "mount", "ft", "fort", "s"}


def index(connection: Connection, articles: Iterable[tuple[int, str | None, str]]) -> None:
    """Add articles, each as its id, title and text."""
    if _is_sqlite(connection):
        insert = "INSERT INTO search (rowid, words) VALUES (:id, :words)"
    else:
        insert = "INSERT INTO search VALUES (:id, to_tsvector('yaadmap', :words))"
    if rows := _rows(connection, articles):
        connection.execute(text(insert), rows)


def forget(connection: Connection, article_ids: Collection[int]) -> None:
    """Call this before their text changes: FTS5 needs the old words to find its entries."""
    if _is_sqlite(connection):
        delete = "INSERT INTO search (search, rowid, words) VALUES ('delete', :id, :words)"
    else:
        delete = "DELETE FROM search WHERE article_id = :id"
    query = select(texts.c.article_id, texts.c.title, texts.c.text)
    old = (
        (row.article_id, row.title, row.text)
        for row in rows_where(connection, query, texts.c.article_id, article_ids)
    )
    if rows := _rows(connection, old):
        connection.execute(text(delete), rows)


def clear(connection: Connection) -> None:
    sqlite = _is_sqlite(connection)
    connection.execute(
        text("INSERT INTO search (search) VALUES ('delete-all')" if sqlite else "DELETE FROM search")
    )


def matching(connection: Connection, words: str) -> str:
    """The ids of the articles with every word and phrase, joined by commas, which is quicker than rows."""
    terms = (" ".join(_words(phrase or word)) for phrase, word in _TERM.findall(words))
    return _having(connection, list(dict.fromkeys(filter(None, terms))))


def articles_naming(connection: Connection, names: Iterable[str]) -> set[int]:
    """The articles that may name any of these places, in any usual spelling."""
    found: set[int] = set()
    for name in set(names):
        words = [word for word in _words(name) if word not in _SPELLED_VARIOUSLY]
        for terms in {tuple(words), ("".join(words),)}:
            found.update(map(int, filter(None, _having(connection, terms).split(","))))
    return found


def _having(connection: Connection, phrases: Sequence[str]) -> str:
    if not any(phrases):
        return ""
    if _is_sqlite(connection):
        query = "SELECT group_concat(rowid) FROM search WHERE search MATCH :match"
        values = {"match": " ".join(f'"{phrase}"' for phrase in phrases)}
    else:
        # For a common word the planner would rather unpack every article's vector, which is six times slower.
        # It does that too for pages that its bitmap has no memory for.
        connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
        connection.exec_driver_sql("SET LOCAL work_mem = '32MB'")
        values = {f"phrase{number}": phrase for number, phrase in enumerate(phrases)}
        match = " && ".join(f"phraseto_tsquery('yaadmap', :{name})" for name in values)
        query = f"SELECT string_agg(article_id::text, ',') FROM search WHERE words @@ ({match})"
    return connection.scalar(text(query), values) or ""


def _rows(connection: Connection, articles: Iterable[tuple[int, str | None, str]]) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for article_id, title, body in articles:
        words = f"{title or ''}\n{body}"[:INDEXED_CHARACTERS]
        # PostgreSQL's own parser would keep accents, and read "and/or" as a path.
        rows.append({"id": article_id, "words": words if _is_sqlite(connection) else " ".join(_words(words))})
    return rows


def _words(passage: str) -> list[str]:
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFD", passage.lower())))


def _is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"
