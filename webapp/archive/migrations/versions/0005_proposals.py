"""Communities that Wikipedia suggests for the gazetteer."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "proposals",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("title", Text, nullable=False, unique=True),
        Column("name", Text, nullable=False),
        Column("parish", Text, nullable=False),
        Column("lat", Float, nullable=False),
        Column("lon", Float, nullable=False),
        Column("coarse", Boolean, nullable=False),
        Column("aliases", Text, nullable=False),
        Column("effect", Text, nullable=False),
        Column("sentence", Text, nullable=False),
        Column("heuristics", Text, nullable=False),
        Column("dismissed", Boolean, nullable=False),
        Column("addition_id", Integer, ForeignKey("additions.id")),
    )
