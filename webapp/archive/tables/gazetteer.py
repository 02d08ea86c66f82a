"""Additions to the gazetteer."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from webapp.archive.tables import metadata

# One row, once anything has been added. Random, so that no other state of any archive shares it.
gazetteer_state = Table("gazetteer_state", metadata, Column("stamp", Text, primary_key=True))

# An import, or one edit. A removed one keeps its row, emptied, so that its id is never another's.
additions = Table(
    "additions",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("origin", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("licence", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("author", Text),
    Column("added", Text, nullable=False),  # ISO 8601
    Column("digest", Text, nullable=False),  # of what was imported
    Column("places", Text),  # JSON; null once removed
)

outlines = Table(
    "outlines",
    metadata,
    Column("addition_id", Integer, ForeignKey("additions.id"), primary_key=True),
    Column("layer", Text, primary_key=True),  # "parishes", "communities" or the id of a layer of own areas
    Column("title", Text, nullable=False),
    Column("features", Text, nullable=False),  # JSON: GeoJSON features by id
)
