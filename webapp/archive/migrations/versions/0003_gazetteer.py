"""Additions to the gazetteer."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table("gazetteer_state", Column("stamp", Text, primary_key=True))
    op.create_table(
        "additions",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("origin", Text, nullable=False),
        Column("source", Text, nullable=False),
        Column("licence", Text, nullable=False),
        Column("summary", Text, nullable=False),
        Column("author", Text),
        Column("added", Text, nullable=False),
        Column("digest", Text, nullable=False),
        Column("places", Text),
    )
    op.create_table(
        "outlines",
        Column("addition_id", Integer, ForeignKey("additions.id"), primary_key=True),
        Column("layer", Text, primary_key=True),
        Column("title", Text, nullable=False),
        Column("features", Text, nullable=False),
    )
