"""Editors and their corrections."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "editors",
        Column("login", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("password_hash", Text, nullable=False),
        Column("session_key", Text, nullable=False, unique=True),
        Column("added", Text, nullable=False),
    )
    op.create_table(
        "changes",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("made", Text, nullable=False),
        Column("author", Text, nullable=False),
        Column("summary", Text, nullable=False),
        Column("undone", Text),
        Column("undone_by", Text),
    )
    op.create_table(
        "corrections",
        Column("change_id", Integer, ForeignKey("changes.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("article_id", Integer, ForeignKey("articles.id"), nullable=False, index=True),
        Column("kind", Text, nullable=False),
        Column("lost", Boolean, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_index("ix_articles_queue", "articles", ["confidence", "id"])
