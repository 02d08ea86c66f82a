"""Who's On First: one GeoJSON feature a file, named after its id."""

import re
from pathlib import Path

import orjson
import shapely

from geoparser.errors import InputError
from geoparser.gazetteer.entries import Entry, Note
from geoparser.gazetteer.parishes import parish_named
from geoparser.records import Json
from webapp.gazetteer.dataset import Dataset, Shape, ShapeLayer, other_spellings

SOURCE = "Who's On First"
LICENCE = "open, with attribution; see https://whosonfirst.org/docs/licenses/"
RECORD_NAME = re.compile(r"\d+\.geojson")  # other geometries of a record have "-alt-" in their names
_COMMUNITIES = {"locality", "borough", "macrohood", "neighbourhood", "microhood"}


def recognises(path: Path) -> bool:
    content = path.read_bytes()
    return b'"wof:placetype"' in content and b'"FeatureCollection"' not in content


def read(paths: list[Path]) -> Dataset:
    dataset = Dataset("open data", SOURCE, LICENCE)
    parishes = []
    for path in paths:
        try:
            record = orjson.loads(path.read_bytes())
            entry = _entry(path.name, record["properties"])
            if entry and record["properties"]["wof:placetype"] == "region":
                if record["geometry"]["type"].endswith("Polygon"):
                    parishes.append(Shape(entry, shapely.geometry.shape(record["geometry"])))
            elif entry:
                dataset.entries.append(entry)
            else:
                dataset.passed_over += 1
        except (ValueError, LookupError, TypeError, AttributeError, shapely.errors.ShapelyError):
            dataset.notes.append(Note(path.name, "", "It is damaged, or is not a Who's On First record."))
    if parishes:
        dataset.layers.append(ShapeLayer(SOURCE, parishes, "parishes"))
    elif not dataset.entries:
        raise InputError("These Who's On First records hold no current place in Jamaica.")
    return dataset


def _entry(label: str, record: Json) -> Entry | None:
    name, kind = record["wof:name"], record["wof:placetype"]
    if record.get("mz:is_current") == 0 or record.get("wof:superseded_by"):
        return None
    if record.get("wof:country", "JM") != "JM" or kind not in (
        {"region"} if parish_named(name) else _COMMUNITIES
    ):
        return None
    lat, lon = (
        float(record.get(f"lbl:{axis}") or record[f"geom:{axis}"]) for axis in ("latitude", "longitude")
    )
    return Entry(label, name, lat, lon, aliases=other_spellings(name, record.get("name:eng_x_variant", ())))
