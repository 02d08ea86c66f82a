"""Records as the API spells them."""

from flask import url_for

from geoparser.records import Json, Place, heuristics_json
from webapp.analysis.hotspots import Hotspot
from webapp.archive import counts, mentions
from webapp.archive.records import IncidentRecord, PlaceCount, Source
from webapp.archive.selection import Selection
from webapp.exports.results import Layer

_PLAIN_FIELDS = (
    *("id", "type", "place_text", "precision", "lat", "lon", "date", "date_stated", "time_of_day", "hour"),
    *("killed", "injured", "road", "road_user", "parish", "headline", "sensitive", "reviewed"),
)


def incident(record: IncidentRecord, invented: bool, reasons: bool = False) -> Json:
    return {
        **{name: getattr(record, name) for name in _PLAIN_FIELDS},
        "place": record.place and _place(record.place),
        "toss_up": record.toss_up,
        "toss_up_with": list(map(_place, record.toss_up_with)),
        "invented": invented,
        "sources": [_source(source, reasons) for source in record.sources],
    }


def _place(place: Place) -> Json:
    # A parish's point is for its label. Handed out, it would be taken for a pin.
    return (place._replace(lat=None, lon=None) if place.level == "parish" else place).to_json()


def _source(source: Source, reasons: bool) -> Json:
    article = source.article
    cited: Json = {
        "source": article.source,
        "published": article.published,
        "headline": article.headline,
        "url": article.url,
        "evidence": [quote.text for quote in source.evidence],
    }
    if reasons:
        cited["type_heuristics"] = heuristics_json(source.type_heuristics)
        cited["scene_heuristics"] = heuristics_json(source.scene_heuristics)
        cited["place_heuristics"] = heuristics_json(source.scene.heuristics if source.scene else ())
    return cited


def places(chosen: Selection, layer: Layer) -> tuple[list[Json], int]:
    """Each point, then each parish with what is known only by parish; and how much has no place at all."""
    queries = counts if layer == "incidents" else mentions
    rows: list[PlaceCount] = queries.by_place(chosen)
    for name, value in queries.by_parish(chosen, "parish").items():
        if value:
            only_parish = chosen.narrowed(parishes=(name,), precisions=("parish",))
            types = counts.by_type(only_parish) if layer == "incidents" else {}
            rows.append(PlaceCount(chosen.gazetteer.parishes[name], value, types))
    items = [
        {**_place(place), "precision": place.precision, "count": value, "types": types}
        for place, value, types in rows
    ]
    return items, queries.totals(chosen).by_precision["none"]


def hotspot(found: Hotspot) -> Json:
    reply = found.to_json()
    return {**reply, "incidents": f"{url_for('api.list_incidents')}?{reply['query']}"}
