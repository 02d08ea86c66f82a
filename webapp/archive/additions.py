"""What a user has added to the gazetteer: places, boundaries and areas of their own."""

import datetime as dt
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import orjson
from sqlalchemy import Connection, func, select

from geoparser.errors import InputError
from geoparser.gazetteer import Gazetteer, fold
from geoparser.gazetteer.layers import Origin
from geoparser.records import Json, Place
from geoparser.resources import DATA
from webapp.archive.tables.gazetteer import additions, gazetteer_state, outlines
from webapp.gazetteer import stored

if TYPE_CHECKING:
    from geoparser.gazetteer.shapes import Outlines

UNSTATED_LICENCE = "not stated"
BOUNDARIES = ("parishes", "communities")
_REMEMBERED = 16
_PRESENT = additions.c.places.is_not(None)
T = TypeVar("T")


class Addition(NamedTuple):
    id: int
    origin: Origin
    source: str
    licence: str
    summary: str
    author: str | None
    added: dt.datetime
    digest: str


class OutlineSet(NamedTuple):
    layer: str  # one of BOUNDARIES, or the id of a layer of own areas
    title: str
    features: Mapping[str, Json]


class Content(NamedTuple):
    """An addition before it is stored."""

    origin: Origin
    source: str
    licence: str
    summary: str
    digest: str  # of what was imported, to know it again
    places: Sequence[Place]
    outlines: Sequence[OutlineSet] = ()


class AreaLayer(NamedTuple):
    id: str
    title: str
    areas: dict[str, str]  # names by id


_memory: dict[tuple[str, ...], Any] = {}
_memory_lock = threading.RLock()


def revision(connection: Connection) -> str:
    """Changes whenever the additions do."""
    return connection.exec_driver_sql("SELECT stamp FROM gazetteer_state").scalar() or ""


def _remembered(connection: Connection, key: str, compute: Callable[[], T]) -> T:
    full_key = (revision(connection), key)
    if (value := _memory.get(full_key)) is None:
        with _memory_lock:
            if (value := _memory.get(full_key)) is None:
                value = _memory[full_key] = compute()
            if len(_memory) > _REMEMBERED:
                del _memory[next(iter(_memory))]
    return value


def gazetteer_of(connection: Connection) -> Gazetteer:
    return _remembered(
        connection, "places", lambda: stored.gazetteer_from(connection.exec_driver_sql(stored.LAYERS_QUERY))
    )


def gazetteer_without(connection: Connection, addition_id: int) -> Gazetteer:
    query = select(additions.c.origin, additions.c.places).where(_PRESENT, additions.c.id != addition_id)
    return stored.gazetteer_from(connection.execute(query.order_by(additions.c.id)))


def listed(connection: Connection) -> list[Addition]:
    """Newest first."""
    columns = [additions.c[field] for field in Addition._fields]
    rows = connection.execute(select(*columns).where(_PRESENT).order_by(additions.c.id.desc()))
    return [Addition(*row)._replace(added=dt.datetime.fromisoformat(row.added)) for row in rows]


def find(connection: Connection, addition_id: int) -> Addition:
    for addition in listed(connection):
        if addition.id == addition_id:
            return addition
    raise InputError(f"The gazetteer has no addition {addition_id}. `yaadmap gazetteer list` shows them.")


def credits(connection: Connection) -> list[tuple[str, str]]:
    """The source and licence of the licensed data that has been added, which a public map must show."""
    return sorted(
        {
            (a.source, a.licence)
            for a in listed(connection)
            if a.origin != "editor" and a.licence != UNSTATED_LICENCE
        }
    )


def add(connection: Connection, content: Content, author: str | None = None) -> Addition:
    addition_id = (connection.scalar(select(func.max(additions.c.id))) or 0) + 1
    row = {field: getattr(content, field) for field in ("origin", "source", "licence", "summary", "digest")}
    added = dt.datetime.now(dt.UTC).isoformat(timespec="seconds")
    row |= {"id": addition_id, "author": author, "added": added, "places": stored.encode(content.places)}
    connection.execute(additions.insert(), row)
    for layer, title, features in content.outlines:
        row = {"addition_id": addition_id, "layer": layer, "title": title}
        connection.execute(outlines.insert(), row | {"features": orjson.dumps(features).decode()})
    _stamp(connection)
    return find(connection, addition_id)


def remove(connection: Connection, addition_id: int) -> Addition:
    addition = find(connection, addition_id)
    connection.execute(outlines.delete().where(outlines.c.addition_id == addition_id))
    connection.execute(additions.update().where(additions.c.id == addition_id).values(places=None))
    _stamp(connection)
    return addition


def _stamp(connection: Connection) -> None:
    connection.execute(gazetteer_state.delete())
    connection.execute(gazetteer_state.insert().values(stamp=secrets.token_hex(8)))


def _features(connection: Connection, layer: str) -> dict[str, Json]:
    """A later boundary replaces an earlier one. A later layer of areas replaces the whole earlier layer."""
    query = select(outlines.c.features).where(outlines.c.layer == layer).order_by(outlines.c.addition_id)
    added = list(connection.scalars(query))
    if layer not in BOUNDARIES:
        if not added:
            raise InputError(f"There is no layer of areas called {layer!r}.")
        return dict(orjson.loads(added[-1]))
    embedded = orjson.loads((DATA / "gazetteer" / f"{layer}.geojson").read_bytes())["features"]
    features = {feature["properties"]["id"]: feature for feature in embedded}
    for text in added:
        features |= orjson.loads(text)
    return features


def geojson(connection: Connection, layer: str) -> bytes:
    """The "parishes", the "communities" or a layer of own areas, with properties `id` and `name`."""

    def compute() -> bytes:
        features = list(_features(connection, layer).values())
        return orjson.dumps({"type": "FeatureCollection", "features": features})

    return _remembered(connection, f"geojson {layer}", compute)


def outlines_of(connection: Connection, layer: str) -> "Outlines":
    from geoparser.gazetteer.shapes import Outlines

    return _remembered(connection, f"outlines {layer}", lambda: Outlines(_features(connection, layer)))


def area_layers(connection: Connection) -> list[AreaLayer]:
    def compute() -> list[AreaLayer]:
        query = select(outlines.c.layer, outlines.c.title).where(outlines.c.layer.not_in(BOUNDARIES))
        titles = {row.layer: row.title for row in connection.execute(query.order_by(outlines.c.addition_id))}
        return [
            AreaLayer(
                layer, title, {k: f["properties"]["name"] for k, f in _features(connection, layer).items()}
            )
            for layer, title in titles.items()
        ]

    return _remembered(connection, "areas", compute)


def layer_places(connection: Connection, layer: str) -> dict[str, frozenset[str]]:
    """For each area of a layer, the ids of the places that lie wholly in it."""
    from geoparser.gazetteer.areas import places_by_area

    return _remembered(
        connection,
        f"members {layer}",
        lambda: places_by_area(gazetteer_of(connection), outlines_of(connection, layer)),
    )


def area_places(connection: Connection, area_id: str) -> frozenset[str]:
    """An area is given by its id or, if no other layer has an area of that name, by its name."""
    areas = [(layer.id, *area) for layer in area_layers(connection) for area in layer.areas.items()]
    found = [a for a in areas if a[1] == area_id] or [a for a in areas if fold(a[2]) == fold(area_id)]
    if not found:
        raise InputError(f"There is no area called {area_id!r}. `yaadmap gazetteer areas` lists them.")
    if len(found) > 1:
        raise InputError(f"Several areas are called {area_id!r}: {', '.join(key for _, key, _ in found)}.")
    layer, key, _ = found[0]
    return layer_places(connection, layer)[key]
