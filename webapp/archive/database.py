"""Opening an archive, and its transactions. SQLite and PostgreSQL alike have one writer at a time."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from geoparser.gazetteer.index import Gazetteer
from webapp.archive import schema
from webapp.archive.location import ArchiveError, Location, UnusableDatabaseError, locate

if TYPE_CHECKING:
    from webapp.archive.facts import FactCache

WRITE_PATIENCE = 300  # seconds that a writer waits for its turn
_WRITE_LOCK = 0x7961_6164  # any number, as long as every process uses the same
_POOL = {"pool_size": 8, "max_overflow": -1}

T = TypeVar("T")


class Archive:
    """One archive. Threads may share it."""

    def __init__(self, location: Location, is_sample: bool = False) -> None:
        self.location = location
        self.is_sample = is_sample
        self.engine = _sqlite(location.path) if location.path else _postgres(location)
        self._writing = threading.local()

    @classmethod
    def open(
        cls, location: Location | Path | str | None = None, create: bool = True, *, is_sample: bool = False
    ) -> Self:
        """Open an archive, bringing an earlier schema up to date."""
        location = locate(location)
        if location.path and location.path.is_dir():
            raise ArchiveError(
                f"{location} is a folder. An archive is a file, such as {location}/archive.db."
            )
        if not create and not location.exists:
            raise ArchiveError(f"There is no archive at {location}.")
        if location.path and not location.path.exists():
            location.path.parent.mkdir(parents=True, exist_ok=True)
            # It holds the secret key and password hashes. Closing any descriptor of a file drops this
            # process's SQLite locks on it, so one that exists is never opened here.
            with suppress(FileExistsError):
                location.path.touch(mode=0o600, exist_ok=False)
        archive = cls(location, is_sample)
        try:
            schema.prepare(archive, create)
        except BaseException:
            archive.close()
            raise
        return archive

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent view. Inside `write` it is that same transaction, and sees its changes."""
        if connection := getattr(self._writing, "connection", None):
            yield connection
        else:
            with self.read_committed() as connection:
                yield connection

    @contextmanager
    def read_committed(self) -> Iterator[Connection]:
        with self.explaining_failures(), self.engine.connect() as connection:
            if self.location.path:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing, with every other writer kept waiting. A nested `write` joins the outer one."""
        if connection := getattr(self._writing, "connection", None):
            yield connection
            return
        with self.explaining_failures(), self.engine.begin() as connection:
            if self.location.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{WRITE_PATIENCE}s'")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
            self._writing.connection = connection
            try:
                yield connection
            finally:
                self._writing.connection = None

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        """Turn a full disk, a damaged file or a lost server into a message."""
        try:
            yield
        except (exc.IntegrityError, exc.DataError):
            raise
        except (exc.DatabaseError, sqlite3.DatabaseError) as error:
            raise UnusableDatabaseError(self.location, getattr(error, "orig", error)) from error

    def gazetteer(self) -> Gazetteer:
        """The embedded gazetteer with this archive's additions."""
        from webapp.archive.additions import gazetteer_of

        with self.read() as connection:
            return gazetteer_of(connection)

    def secret_key(self) -> str:
        """Made with the archive, so that every server that shares it signs cookies alike."""
        with self.read() as connection:
            return str(connection.exec_driver_sql("SELECT secret_key FROM state").scalar_one())

    def is_empty(self) -> bool:
        with self.read() as connection:
            return connection.exec_driver_sql("SELECT 1 FROM articles LIMIT 1").first() is None

    @cached_property
    def facts(self) -> "FactCache":
        from webapp.archive.facts import FactCache

        return FactCache(self)

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def in_chunks(values: "Iterator[T] | Sequence[T] | set[T]", size: int = 5_000) -> Iterator[list[T]]:
    """Lists short enough to bind in one statement."""
    remaining = iter(values)
    while chunk := list(islice(remaining, size)):
        yield chunk


def _sqlite(path: Path) -> Engine:
    # The driver's own transactions start too late to hold a snapshot, so `read` and `write` say BEGIN.
    options = {"timeout": WRITE_PATIENCE, "isolation_level": None}
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args=options, **_POOL)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        connection.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA cache_size = -16000;"
            "PRAGMA wal_autocheckpoint = 8000; PRAGMA journal_size_limit = 100000000"
        )

    return engine


def _postgres(location: Location) -> Engine:
    try:
        url = make_url(location.url or "").set(drivername="postgresql+psycopg")
    except (exc.ArgumentError, ValueError):
        raise ArchiveError(f"{location} is not a URL such as postgresql://user@host:5432/name.") from None
    options = {"connect_timeout": 10, "client_encoding": "utf8"}
    return create_engine(url, connect_args=options, pool_pre_ping=True, **_POOL)
