"""The shapes and names that the base map draws."""

import hashlib
from functools import lru_cache

import orjson
from flask import Blueprint, Response, request

from geoparser.gazetteer.index import Gazetteer
from geoparser.records import Place
from webapp.archive import additions
from webapp.views import context

blueprint = Blueprint("outlines", __name__)

_RANKS = {"parishes": ("parish", "town"), "communities": ("known", "other")}


@blueprint.get("/data/outlines/<layer>")
def outlines(layer: str) -> Response:
    with context.site().archive.read() as connection:
        shapes = additions.geojson(connection, layer if layer.isprintable() else repr(layer))
    body, tag = _labelled(shapes, _RANKS.get(layer, ()), context.gazetteer())
    response = Response(body, mimetype="application/json")
    response.set_etag(tag, weak=True)
    response.make_conditional(request)
    return response


@lru_cache(maxsize=6)
def _labelled(shapes: bytes, ranks: tuple[str, ...], gazetteer: Gazetteer) -> tuple[bytes, str]:
    labels = [
        {"name": place.name, "lat": round(place.lat, 4), "lon": round(place.lon, 4), "rank": rank}
        for rank in ranks
        for place in gazetteer.places.values()
        if place.lat and place.lon and _rank(place) == rank and "(" not in place.name
    ]
    body = orjson.dumps({**orjson.loads(shapes), "labels": labels})
    return body, hashlib.sha256(body).hexdigest()[:16]


def _rank(place: Place) -> str:
    return "parish" if place.level == "parish" else {3: "town", 2: "known"}.get(place.prominence, "other")
