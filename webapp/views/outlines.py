"""The shapes and names that the base map draws."""

import hashlib
from functools import lru_cache

import orjson
from flask import Blueprint, Response, request

from geoparser.gazetteer.index import Gazetteer
from geoparser.records import Place
from geoparser.resources import DATA
from webapp.views.context import gazetteer

blueprint = Blueprint("outlines", __name__)

_RANKS = ("parish", "town", "known", "other")


@blueprint.get("/data/outlines/<any(parishes, communities):layer>")
def outlines(layer: str) -> Response:
    body, tag = _outlines(layer, gazetteer())
    response = Response(body, mimetype="application/json")
    response.set_etag(tag, weak=True)
    response.make_conditional(request)
    return response


@lru_cache(maxsize=4)
def _outlines(layer: str, places: Gazetteer) -> tuple[bytes, str]:
    collection = orjson.loads((DATA / "gazetteer" / f"{layer}.geojson").read_bytes())
    ranks = _RANKS[:2] if layer == "parishes" else _RANKS[2:]
    collection["labels"] = [
        {"name": place.name, "lat": round(place.lat, 4), "lon": round(place.lon, 4), "rank": rank}
        for rank in ranks
        for place in places.places.values()
        if place.lat and place.lon and _rank(place) == rank and "(" not in place.name
    ]
    body = orjson.dumps(collection)
    return body, hashlib.sha256(body).hexdigest()[:16]


def _rank(place: Place) -> str:
    return "parish" if place.level == "parish" else {3: "town", 2: "known"}.get(place.prominence, "other")
