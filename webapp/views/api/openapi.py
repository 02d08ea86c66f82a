"""The API's OpenAPI 3.1 description. The filters come from the filter itself, so they cannot drift."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import get_args

from geoparser.records import Json
from webapp.archive.selection import LARGEST_PAGE
from webapp.exports.formats import FORMATS
from webapp.exports.results import Layer
from webapp.filters import (
    LONGEST_VALUE,
    MEASURES,
    PARAMETERS,
    PRECISIONS,
    REPEATABLE,
    SOURCES,
    TIMES_OF_DAY,
    TYPE_GROUPS,
    TYPES,
    WEEKDAYS,
)
from webapp.views.api.schemas import (
    COUNT,
    DAY,
    FLAG,
    SCHEMAS,
    TEXT,
    about,
    listing,
    many,
    maybe,
    one_of,
    record,
    ref,
)

DEFAULT_PAGE = 100

_CHOICES: dict[str, Sequence[str]] = {
    "type": (*TYPE_GROUPS, *TYPES),
    "source": SOURCES,
    "weekday": (*WEEKDAYS, *(day[:3] for day in WEEKDAYS)),
    "time": TIMES_OF_DAY,
    "precision": PRECISIONS,
    "measure": MEASURES,
}
_EXAMPLES = {
    "parish": "st-james",
    "place": "may-pen-clarendon",
    "at": "may-pen-clarendon",
    "from": "2026-01-01",
    "to": "2026-12-31",
    "q": "flood",
    "bbox": "-77.5,17.8,-76.7,18.2",
}
_FAILURES = {
    "400": "A parameter is unknown or cannot be used. The reply names it.",
    "404": "There is nothing at this address.",
    "413": "The text or the request is too large.",
    "429": "Too many requests. Retry-After says how long to wait.",
}


def description(root: str = "") -> Json:
    filters = [{"$ref": f"#/components/parameters/{name}"} for name in PARAMETERS]
    paging = [
        _query(
            "limit",
            "Items on a page.",
            {**COUNT, "minimum": 1, "maximum": LARGEST_PAGE, "default": DEFAULT_PAGE},
        ),
        _query("cursor", "Where to go on from. Follow `next` rather than set this.", TEXT),
    ]
    layer = _query(
        "layer", "Count incidents, or the articles that name each place.", one_of(*get_args(Layer))
    )
    combine = _query("combine", "Treat Kingston and St Andrew as one area.", {**FLAG, "default": True})
    periods = maybe(record(start=DAY, end=DAY, before_start=DAY, before_end=DAY))
    parse = _operation(
        "parse", "Find the places and incidents in a text. Stores nothing.", [], _json(ref("Result")), "413"
    )
    paths = {
        "/api/incidents": _operation(
            "listIncidents", "Incidents, newest first.", [*filters, *paging], _json(listing("Incident"))
        ),
        "/api/incidents/{id}": _operation(
            "getIncident",
            "One incident, with the reasons. One that has been merged redirects.",
            [_path("id", {**COUNT, "minimum": 1})],
            _json(ref("Incident")),
            "404",
        ),
        "/api/places": _operation(
            "listPlaces",
            "How many at each place.",
            [*filters, layer],
            _json(listing("PlaceCount", unplaced=about(COUNT, "What has not even a parish."))),
        ),
        "/api/hotspots": _operation(
            "listHotspots", "Rises and concentrations.", filters, _json(listing("Hotspot"))
        ),
        "/api/parishes": _operation(
            "listParishes",
            "Rates for each 100,000 residents, and the change on the period before.",
            [*filters, combine],
            _json(listing("Rate", periods=periods)),
        ),
        "/export/incidents.{format}": _operation(
            "exportIncidents",
            "Every matching incident, as a file.",
            [_path("format", one_of(*FORMATS)), *filters],
            {kind.media_type: {} for kind in FORMATS.values()},
            "404",
        ),
        "/feed.atom": _operation(
            "getFeed", "The latest matching incidents.", filters, {"application/atom+xml": {}}
        ),
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "YaadMap",
            "version": version("yaadmap"),
            "description": "Crime and crashes reported in Jamaican news. Fields may be added.",
        },
        "servers": [{"url": root or "/"}],
        "paths": {
            "/api/parse": {
                "post": {**parse, "requestBody": {"required": True, "content": _json(ref("Article"))}}
            },
            **{path: {"get": operation} for path, operation in paths.items()},
        },
        "components": {"schemas": SCHEMAS, "parameters": {name: _filter(name) for name in PARAMETERS}},
    }


def _operation(name: str, summary: str, parameters: list[Json], content: Json, *failures: str) -> Json:
    responses = {"200": {"description": summary, "content": content}}
    for status in sorted(("400", "429", *failures)):
        responses[status] = {"description": _FAILURES[status], "content": _json(ref("Error"))}
    return {"operationId": name, "summary": summary, "parameters": parameters, "responses": responses}


def _filter(name: str) -> Json:
    value = one_of(*_CHOICES[name]) if name in _CHOICES else {**TEXT, "maxLength": LONGEST_VALUE}
    if name in _EXAMPLES:
        value["examples"] = [_EXAMPLES[name]]
    return _query(name, PARAMETERS[name], many(value) if name in REPEATABLE else value)


def _query(name: str, purpose: str, schema: Json) -> Json:
    return {"name": name, "in": "query", "description": purpose, "schema": schema}


def _path(name: str, schema: Json) -> Json:
    return {"name": name, "in": "path", "required": True, "schema": schema}


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}
