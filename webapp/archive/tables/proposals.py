"""Communities that Wikipedia suggests for the gazetteer."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, Table, Text

from webapp.archive.tables import metadata

proposals = Table(
    "proposals",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("title", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("parish", Text, nullable=False),
    Column("lat", Float, nullable=False),
    Column("lon", Float, nullable=False),
    Column("coarse", Boolean, nullable=False),
    Column("aliases", Text, nullable=False),  # JSON
    Column("effect", Text, nullable=False),
    Column("sentence", Text, nullable=False),
    Column("heuristics", Text, nullable=False),  # JSON
    Column("dismissed", Boolean, nullable=False),
    Column("addition_id", Integer, ForeignKey("additions.id")),  # that accepted it
)
