"""Bringing an archive's schema up to date. Alembic is loaded only when there is something to do."""

import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect

from webapp.archive.location import ArchiveError, Location

if TYPE_CHECKING:
    from webapp.archive.database import Archive

MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
VERSION_TABLE = "yaadmap_version"

_alembic = threading.Lock()  # Alembic keeps the running migration in module globals


def prepare(archive: "Archive", create: bool) -> None:
    with archive.read() as connection:
        revision = revision_of(connection, archive.location)
    if revision is None and not create:
        raise ArchiveError(f"There is no archive at {archive.location}.")
    if revision != REVISIONS[-1]:
        upgrade(archive)


def revision_of(connection: Connection, location: Location) -> str | None:
    """None for an empty database. One that is not ours to change is refused."""
    tables = inspect(connection).get_table_names()
    if VERSION_TABLE not in tables:
        if tables and (location.path or "articles" in tables):
            raise ArchiveError(f"{location} is another program's database, not a YaadMap archive.")
        return None
    revision: str = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar_one()
    if revision not in REVISIONS:
        raise ArchiveError(
            f"The archive at {location} was made by a newer YaadMap (schema {revision}; this one knows up to "
            f"{REVISIONS[-1]}). It has not been changed. Upgrade YaadMap to open it."
        )
    return revision


def upgrade(archive: "Archive", revision: str = "head") -> None:
    """Run the missing migrations in one transaction, so that a kill leaves the earlier schema whole."""
    from alembic import command
    from alembic.config import Config

    if archive.location.path:
        with archive.explaining_failures():
            _use_write_ahead_log(archive.location.path)
    with archive.write() as connection, _alembic:
        if archive.location.url:
            _require_unicode(connection, archive.location)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, revision)


def _require_unicode(connection: Connection, location: Location) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second stores any bytes as they come
        raise ArchiveError(
            f"{location} is encoded as {encoding}, which cannot hold all the characters in the news. "
            "Make the database with `createdb --encoding UTF8 --template template0`."
        )


def _use_write_ahead_log(path: Path) -> None:
    # SQLite does not wait for this lock, and two first runs may ask for it at the same moment.
    deadline = time.monotonic() + 10
    with closing(sqlite3.connect(path)) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
