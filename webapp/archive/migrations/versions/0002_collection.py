"""The record of what has been collected."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "pages",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("source", Text, nullable=False),
        Column("url", Text, nullable=False),
        Column("state", Text, nullable=False),
        Column("day", Integer, nullable=False),
        Column("second", Integer, nullable=False),
        Column("listed", Boolean, nullable=False),
        Column("capture", Text),
        Column("worker", Text),
        Column("due", Double),
        Column("attempts", Integer, nullable=False),
        Column("attempted", Double),
        Column("reason", Text),
        Column("digest", BigInteger, index=True),
    )
    op.create_index("ix_pages_queue", "pages", ["source", "state", "day", "second"])
    op.create_table(
        "source_checks",
        Column("source", Text, primary_key=True),
        Column("subject", Text, primary_key=True),
        Column("attempted", Double, nullable=False),
        Column("succeeded", Double),
        Column("problem", Text),
    )
    op.create_table(
        "site_turns",
        Column("site", Text, primary_key=True),
        Column("next_turn", Double, nullable=False),
    )
