"""What has been collected and what is still to fetch. Times are Unix seconds by the database's clock."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from webapp.archive.tables import metadata

pages = Table(
    "pages",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # hash of `url`
    Column("source", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("state", Text, nullable=False),  # waiting, claimed, stored or failed
    Column("day", Integer, nullable=False),  # a date's ordinal, or 0 while unknown
    Column("second", Integer, nullable=False),  # of that day, where a feed gives it
    Column("listed", Boolean, nullable=False),  # by the site itself, and not only by the Wayback Machine
    Column("capture", Text),  # the Wayback Machine's copy, as "timestamp address"
    Column("worker", Text),
    Column("due", Double),  # when a claim lapses or a failure is tried again
    Column("attempts", Integer, nullable=False),
    Column("attempted", Double),
    Column("reason", Text),
    Column("digest", BigInteger, index=True),  # hash of its day and text, to know it under another address
    Index("ix_pages_queue", "source", "state", "day", "second"),
)

# How each of a source's feeds, listings and other parts last behaved.
source_checks = Table(
    "source_checks",
    metadata,
    Column("source", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("attempted", Double, nullable=False),
    Column("succeeded", Double),
    Column("problem", Text),
)

site_turns = Table(
    "site_turns",
    metadata,
    Column("site", Text, primary_key=True),
    Column("next_turn", Double, nullable=False),
)
