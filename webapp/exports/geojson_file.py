"""GeoJSON (RFC 7946), a feature at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import orjson

from geoparser.records import Json

_FEATURES_A_CHUNK = 200


def geojson_chunks(
    header: Sequence[str], rows: Iterable[Sequence[object]], members: Json | None = None
) -> Iterator[bytes]:
    """A row without `lat` and `lon` is kept, with no geometry. `members` describe the whole collection."""
    yield orjson.dumps({"type": "FeatureCollection", **(members or {})})[:-1] + b',"features":['
    features = (orjson.dumps(_feature(dict(zip(header, row, strict=True)))) for row in rows)
    separator = b"\n"
    while batch := list(islice(features, _FEATURES_A_CHUNK)):
        yield separator + b",\n".join(batch)
        separator = b",\n"
    yield b"\n]}\n"


def _feature(row: Json) -> Json:
    point = None if row["lat"] is None else {"type": "Point", "coordinates": (row["lon"], row["lat"])}
    return {"type": "Feature", "geometry": point, "properties": row}
