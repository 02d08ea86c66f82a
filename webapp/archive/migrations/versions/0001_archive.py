"""Articles, their reports of incidents, and the full-text index."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str = "id", *constraints: sa.ForeignKey) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, *constraints, primary_key=True, autoincrement=False)


def upgrade() -> None:
    state = op.create_table(
        "state",
        sa.Column("epoch", sa.Text, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("secret_key", sa.Text, nullable=False),
    )
    op.bulk_insert(
        state, [{"epoch": secrets.token_hex(8), "revision": 0, "secret_key": secrets.token_hex(32)}]
    )
    op.create_table(
        "named_places",
        _key(),
        sa.Column("digest", sa.BigInteger, nullable=False, unique=True),
        sa.Column("place_id", sa.Text),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("parish", sa.Text),
        sa.Column("parent", sa.Text),
    )
    op.create_table(
        "articles",
        _key(),
        sa.Column("revision", sa.Integer, nullable=False, index=True),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("sensitive", sa.Boolean, nullable=False),
        sa.Column("places", sa.LargeBinary, nullable=False),
        sa.Column("confidence", sa.Float, nullable=False),
        sa.Column("identity", sa.Text, nullable=False, unique=True),
        sa.Column("digest", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("published", sa.Text),
        sa.Column("premium", sa.Boolean, nullable=False),
        sa.Column("headline", sa.Text, nullable=False),
        sa.Column("url", sa.Text),
        sa.Column("author", sa.Text),
        sa.Column("given_id", sa.Text),
    )
    op.create_table(
        "texts",
        _key("article_id", sa.ForeignKey("articles.id")),
        sa.Column("title", sa.Text),
        sa.Column("findings", sa.LargeBinary, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "reports",
        _key(),
        sa.Column("revision", sa.Integer, nullable=False, index=True),
        sa.Column("article_id", sa.Integer, sa.ForeignKey("articles.id"), nullable=False, index=True),
        sa.Column("position", sa.Integer),
        sa.Column("incident_id", sa.Integer, nullable=False, index=True),
        sa.Column("claim", sa.LargeBinary, nullable=False),
        sa.Column("follows", sa.Integer, index=True),
        sa.Column("likeness", sa.Integer, nullable=False),
    )
    op.create_table(
        "report_blocks",
        sa.Column("block", sa.BigInteger, primary_key=True),
        sa.Column("report_id", sa.Integer, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "incidents",
        _key(),
        sa.Column("revision", sa.Integer, nullable=False, index=True),
        sa.Column("reports", sa.Integer, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("date_stated", sa.Boolean, nullable=False),
        sa.Column("time_of_day", sa.Text),
        sa.Column("hour", sa.Integer),
        sa.Column("killed", sa.Integer),
        sa.Column("injured", sa.Integer),
        sa.Column("road", sa.Text),
        sa.Column("road_user", sa.Text),
        sa.Column("place_text", sa.Text),
        sa.Column("sensitive", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("reviewed", sa.Boolean, nullable=False),
        sa.Column("confidence", sa.Float, nullable=False),
    )
    if op.get_bind().dialect.name == "sqlite":
        op.execute(
            "CREATE VIRTUAL TABLE search USING fts5(words, content='', columnsize=0,"
            " tokenize='porter unicode61 remove_diacritics 2')"
        )
    else:
        # Porter's stemmer and no stop words, as in SQLite, so that both find the same articles.
        op.execute("CREATE TEXT SEARCH DICTIONARY yaadmap_porter (TEMPLATE = snowball, LANGUAGE = porter)")
        op.execute("CREATE TEXT SEARCH CONFIGURATION yaadmap (COPY = simple)")
        op.execute("ALTER TEXT SEARCH CONFIGURATION yaadmap ALTER MAPPING REPLACE simple WITH yaadmap_porter")
        op.execute("CREATE TABLE search (article_id integer PRIMARY KEY, words tsvector NOT NULL)")
        op.execute("CREATE INDEX ix_search_words ON search USING gin (words)")
