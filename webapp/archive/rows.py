"""Small things that reading and writing rows have in common."""

import datetime as dt
import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from sqlalchemy import Column, Connection, Row, Select, Table, func, select

from webapp.archive.database import in_chunks
from webapp.archive.reading import PlaceName
from webapp.archive.tables.core import named_places, state


def day_number(date: dt.date | None) -> int:
    return date.toordinal() if date else 0


def date_of(day: int) -> dt.date | None:
    return dt.date.fromordinal(day) if day else None


def digest(*parts: object) -> int:
    """A signed 64-bit hash that is the same in every process."""
    data = "\0".join(map(str, parts)).encode()
    return int.from_bytes(hashlib.sha256(data).digest()[:8], signed=True)


def rows_where(
    connection: Connection, query: Select[*tuple[Any, ...]], column: Column[Any], values: Iterable[Any]
) -> Iterator[Row[*tuple[Any, ...]]]:
    for chunk in in_chunks(iter(values)):
        yield from connection.execute(query.where(column.in_(chunk))).all()


def next_id(connection: Connection, table: Table) -> int:
    """Safe inside `Archive.write`, since no one else is writing."""
    return (connection.scalar(select(func.max(table.c.id))) or 0) + 1


def next_revision(connection: Connection) -> int:
    bump = state.update().values(revision=state.c.revision + 1).returning(state.c.revision)
    return int(connection.execute(bump).scalar_one())


def put(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert rows, replacing those with the same key."""
    if rows:
        insert = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
        keys = table.primary_key.columns.keys()
        changes = {name: insert.excluded[name] for name in rows[0] if name not in keys}
        connection.execute(insert.on_conflict_do_update(index_elements=keys, set_=changes), rows)


def place_codes(connection: Connection, places: Collection[PlaceName]) -> dict[PlaceName, int]:
    """Each place's id in `named_places`, adding those that are new."""
    by_digest = {digest(*place): place for place in places}
    query = select(named_places.c.digest, named_places.c.id)
    codes = {row.digest: row.id for row in rows_where(connection, query, named_places.c.digest, by_digest)}
    if new := [key for key in by_digest if key not in codes]:
        codes |= {key: code for code, key in enumerate(new, next_id(connection, named_places))}
        rows = [{"id": codes[key], "digest": key, **by_digest[key]._asdict()} for key in new]
        connection.execute(named_places.insert(), rows)
    return {place: codes[key] for key, place in by_digest.items()}
