"""Editors, and the changes that they make. Times are ISO 8601, in UTC."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text

from webapp.archive.tables import metadata
from webapp.archive.tables.core import articles

editors = Table(
    "editors",
    metadata,
    Column("login", Text, primary_key=True),  # the name, without regard to case
    Column("name", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("session_key", Text, nullable=False, unique=True),  # what a cookie holds; new with each password
    Column("added", Text, nullable=False),
)

# The log. An undone change keeps its rows.
changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("made", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("undone", Text),
    Column("undone_by", Text),
)

corrections = Table(
    "corrections",
    metadata,
    Column("change_id", Integer, ForeignKey("changes.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("article_id", Integer, ForeignKey("articles.id"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("lost", Boolean, nullable=False),  # it did not find its words when the article was last read
    Column("body", Text, nullable=False),  # JSON
)

Index("ix_articles_queue", articles.c.confidence, articles.c.id)
