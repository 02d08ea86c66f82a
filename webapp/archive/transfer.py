"""Backing up, restoring and moving an archive. A backup is one SQLite file, itself an archive."""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, func, select

from webapp.archive import search
from webapp.archive.database import WRITE_PATIENCE, Archive
from webapp.archive.location import ArchiveError, Location, UnusableDatabaseError
from webapp.archive.tables import all_tables
from webapp.archive.tables.core import articles, state, texts

_ROWS_AT_ONCE = 1_000
_SQLITE_SUFFIXES = ("", "-wal", "-shm")


def backup(archive: Archive, path: Path, replace: bool = False) -> int:
    """Copy the archive as it is at one moment, while others read and write. Counts its articles."""
    if path.exists() and archive.location.path and path.samefile(archive.location.path):
        raise ArchiveError(f"{path} is the archive itself. Choose another name for the backup.")
    if path.exists() and not replace:
        raise ArchiveError(f"{path} already exists. Choose another name, or pass --replace.")
    if not path.parent.is_dir():
        raise ArchiveError(f"There is no folder {path.parent} to put the backup in.")
    with _draft(path.parent) as draft:
        if archive.location.path:
            _copy_pages(archive.location.path, draft)
        with Archive.open(draft) as copy:
            if not archive.location.path:
                _copy_rows(archive, copy)
            count = _count_articles(copy)
        _put_in_place(draft, path)
    return count


def restore(path: Path, location: Location, replace: bool = False) -> int:
    """Make the archive what a backup holds, all at once. Running servers follow. The backup is only read."""
    if not Location(path).exists:
        raise ArchiveError(f"There is no backup at {path}.")
    if location.path and location.path.exists() and path.samefile(location.path):
        raise ArchiveError(f"{path} is the archive itself, not a backup of it.")
    if location.path:
        location.path.parent.mkdir(parents=True, exist_ok=True)
    with _draft(location.path and location.path.parent) as draft:
        _copy_pages(path, draft, at_rest=not Path(f"{path}-wal").exists())
        with _checked(draft, path) as source:
            count = _count_articles(source)
            with source.write() as connection:
                _start_epoch(connection)
            if not location.path:
                with Archive.open(location) as target, target.write():
                    _require_vacant(target, replace)
                    _copy_rows(source, target)
                return count
        try:
            with Archive.open(location) as target:
                _require_vacant(target, replace)
            _copy_pages(draft, location.path)
        except UnusableDatabaseError as error:
            if not error.damaged:
                raise
            if not replace:
                raise ArchiveError(
                    f"{location} is damaged, or is no archive. Pass --replace to rename it and restore."
                ) from error
            _set_aside(location.path)
            _put_in_place(draft, location.path)
    return count


def move(source: Archive, location: Location) -> int:
    """Copy everything into an empty archive, of either kind. The source stays as it is."""
    if location == source.location:
        raise ArchiveError(f"The archive is already at {location}.")
    with Archive.open(location) as target, target.write():
        _require_vacant(target, replace=False, advice="Move into an empty one.")
        _copy_rows(source, target)
        return _count_articles(target)


def _require_vacant(target: Archive, replace: bool, advice: str = "Pass --replace to overwrite it.") -> None:
    with target.read() as connection:
        for table in all_tables():
            if (
                not replace
                and not table.info.get("single_row")
                and connection.execute(select(table).limit(1)).first()
            ):
                raise ArchiveError(f"The archive at {target.location} is not empty. {advice}")


def _copy_rows(source: Archive, target: Archive) -> None:
    with source.read() as reading, target.write() as writing:
        search.clear(writing)
        for table in reversed(all_tables()):
            writing.execute(table.delete())
        for table in all_tables():
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
            for rows in reading.execute(query).partitions():
                writing.execute(table.insert(), [row._asdict() for row in rows])
                if table is texts:
                    search.index(writing, ((row.article_id, row.title, row.text) for row in rows))
        _start_epoch(writing)
        if writing.dialect.name == "postgresql":
            writing.exec_driver_sql(f"ANALYZE search, {', '.join(table.name for table in all_tables())}")


def _start_epoch(connection: Connection) -> None:
    connection.execute(state.update().values(epoch=secrets.token_hex(8)))


def _count_articles(archive: Archive) -> int:
    with archive.read() as connection:
        return connection.execute(select(func.count()).select_from(articles)).scalar_one()


def _copy_pages(source: Path, target: Path, at_rest: bool = False) -> None:
    """SQLite's own copy, which is consistent at the source and atomic at the target."""
    # Unless told that a file is at rest, SQLite wants to write beside it, which a backup disk may not allow.
    address = source.absolute().as_uri() + ("?immutable=1" if at_rest else "?mode=rw")
    try:
        with (
            closing(sqlite3.connect(address, uri=True, timeout=WRITE_PATIENCE)) as reading,
            closing(sqlite3.connect(target, timeout=WRITE_PATIENCE)) as writing,
        ):
            reading.backup(writing)
    except sqlite3.DatabaseError as error:
        raise ArchiveError(f"Cannot copy {source}: {UnusableDatabaseError.cause_of(error)}.") from error


@contextmanager
def _checked(draft: Path, original: Path) -> Iterator[Archive]:
    """A backup's working copy, found whole and brought up to date."""
    try:
        archive = Archive.open(draft, create=False)
    except ArchiveError as error:
        raise ArchiveError(str(error).replace(str(draft), str(original))) from error
    with archive:
        try:
            with archive.read() as connection:
                verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
        except UnusableDatabaseError:
            verdict = None
        if verdict != "ok":
            raise ArchiveError(f"The backup {original} is damaged. Nothing has been changed.")
        yield archive


@contextmanager
def _draft(folder: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".yaadmap-unfinished-", dir=folder) as name:
        draft = Path(name) / "draft.db"
        draft.touch(mode=0o600)
        yield draft


def _put_in_place(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    for suffix in _SQLITE_SUFFIXES[1:]:  # another file's log would be replayed onto this one
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    draft.replace(path)


def _set_aside(path: Path) -> None:
    """Keep a damaged archive, in case anything newer than the backup can be rescued from it."""
    name = f"{path}.damaged-{secrets.token_hex(3)}"
    for suffix in _SQLITE_SUFFIXES:
        if (file := Path(f"{path}{suffix}")).exists():
            file.rename(name + suffix)
