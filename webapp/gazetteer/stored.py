"""Additions as they are stored, and a way to them that loads no SQLAlchemy, for `yaadmap parse`."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import orjson

from geoparser.gazetteer import Gazetteer, embedded
from geoparser.gazetteer.layers import Layer, with_layers
from geoparser.records import Place
from webapp.archive.location import ArchiveError, Location, locate

_FIELDS = ("id", "name", "level", "parish", "parent", "lat", "lon", "aliases", "source", "coarse")
LAYERS_QUERY = "SELECT origin, places FROM additions WHERE places IS NOT NULL ORDER BY id"


def encode(places: Iterable[Place]) -> str:
    return orjson.dumps([{field: getattr(place, field) for field in _FIELDS} for place in places]).decode()


def decode(stored: str) -> list[Place]:
    return [Place(**fields | {"aliases": tuple(fields["aliases"])}) for fields in orjson.loads(stored)]


def gazetteer_from(rows: Iterable[Sequence[Any]]) -> Gazetteer:
    return with_layers(embedded(), [Layer(origin, decode(places)) for origin, places in rows])


def current_gazetteer(location: Location | Path | str | None = None) -> Gazetteer:
    """The archive's gazetteer, or the embedded one if there is no archive. Nothing is created."""
    location = locate(location)
    if not location.exists:
        return embedded()
    return gazetteer_from(_from_sqlite(location.path) if location.path else _from_postgres(location))


def _from_sqlite(path: Path) -> Sequence[Sequence[Any]]:
    import sqlite3

    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'additions'").fetchone():
                return []
            return connection.execute(LAYERS_QUERY).fetchall()
    except sqlite3.DatabaseError as error:
        raise ArchiveError(f"Cannot use the archive at {path}: {error}.") from error


def _from_postgres(location: Location) -> Sequence[Sequence[Any]]:
    import psycopg

    try:
        with psycopg.connect(location.url or "", connect_timeout=10, client_encoding="utf8") as connection:
            return connection.execute(LAYERS_QUERY).fetchall()
    except psycopg.errors.UndefinedTable:
        return []
    except psycopg.OperationalError as error:
        cause = str(error).partition("\n")[0]
        raise ArchiveError(f"Cannot use the archive at {location}: {cause}.") from error
    except psycopg.ProgrammingError:  # its message may quote the password
        raise ArchiveError(f"{location} is not a URL such as postgresql://user@host:5432/name.") from None
