"""Where the archive is. Finding out loads no database library."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from geoparser.errors import YaadMapError

_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_PASSWORD = re.compile(r"(://[^:/@]*:).*(?=@)|(password=)[^&]*")


class ArchiveError(YaadMapError):
    """The archive cannot be opened, read or written."""


class UnusableDatabaseError(ArchiveError):
    """The database itself has failed: a full disk, a damaged file, a lost server."""

    def __init__(self, location: "Location", error: BaseException) -> None:
        cause = self.cause_of(error)
        self.damaged = "malformed" in cause or "not a database" in cause
        advice = " If it was an archive, `yaadmap restore` brings back a backup." if self.damaged else ""
        super().__init__(f"Cannot use the archive at {location}: {cause}.{advice}")

    @staticmethod
    def cause_of(error: BaseException) -> str:
        cause = str(error).strip().partition("\n")[0]
        if "locked" in cause or "lock timeout" in cause:
            return "another command has been writing to it for too long"
        return "the disk is full or failing" if cause == "disk I/O error" else cause


class Location(NamedTuple):
    path: Path | None = None  # of a SQLite file
    url: str | None = None  # of a PostgreSQL database

    @property
    def exists(self) -> bool:
        """A PostgreSQL database is taken to exist: only connecting could tell."""
        return self.path is None or (self.path.is_file() and self.path.stat().st_size > 0)

    def __str__(self) -> str:
        return str(self.path) if self.url is None else _PASSWORD.sub(r"\1\2***", self.url)


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("yaadmap", appauthor=False)


def locate(given: Location | Path | str | None = None) -> Location:
    """The archive at a path or URL: by default YAADMAP_DB, else the one in the user's data folder."""
    if isinstance(given, Location):
        return given
    name = str(given or os.environ.get("YAADMAP_DB", "")).strip()
    if not name:
        return Location(path=data_folder() / "archive.db")
    if scheme := _POSTGRES.match(name):
        return Location(url="postgresql://" + name[scheme.end() :])
    name = name.removeprefix("sqlite:///")
    if "://" in name:
        raise ArchiveError(
            f"An archive is a file's path or a postgresql:// URL, not a {name.partition('://')[0]}:// URL."
        )
    return Location(path=Path(name).expanduser().absolute())
