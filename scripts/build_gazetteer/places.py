"""Joins the sources' points to their outlines, then applies the curated edits and names."""

import re
from typing import Any

import shapely
from geopandas import GeoDataFrame
from rapidfuzz import fuzz

from geoparser.gazetteer import fold, slug
from geoparser.gazetteer.layers import with_aliases
from geoparser.gazetteer.names import place_id
from geoparser.gazetteer.parishes import POPULATION
from geoparser.records import Place
from scripts.build_gazetteer.sources import SourcePoint, curated

SAME_PLACE_DEGREES = 0.05  # an outline further than this from the point of its name is a namesake
PART_OF = re.compile("^part of ", re.IGNORECASE)
Places = dict[str, Place]


def build(
    points: list[SourcePoint], areas: GeoDataFrame, parishes: GeoDataFrame
) -> tuple[list[Place], list[str]]:
    """Every place, parishes first, and the id of each area's place."""
    edits = curated("edits")
    places = {slug(name): _parish(name, parishes.geometry[name]) for name in POPULATION}
    for point in sorted(points, key=lambda point: _is_respelt(point, edits[point.parish])):
        if point.name not in edits[point.parish].get("drop", ()):
            _add_point(places, point, edits[point.parish])
    area_ids = [_add_area(places, area, edits[area.parish]) for area in areas.itertuples()]
    for parish in POPULATION:
        _edit(places, parish, edits[parish])
    for parish, groups in curated("names").items():
        _add_names(places, parish, groups)
    tops = [places.pop(slug(name)) for name in POPULATION]
    return [*tops, *(places[key] for key in sorted(places))], area_ids


def _inner_point(shape: shapely.Geometry) -> dict[str, Any]:
    lon, lat = shapely.maximum_inscribed_circle(shape, 0.0001).coords[0]
    return {"lat": lat, "lon": lon, "source": "geoBoundaries"}


def _parish(name: str, shape: shapely.Geometry) -> Place:
    return Place(slug(name), name, "parish", name, prominence=3, **_inner_point(shape))


def _names(source_name: str, edits: dict[str, Any]) -> list[str]:
    name = PART_OF.sub("", edits.get("rename", {}).get(source_name, source_name))
    return [part.strip() for part in name.replace("St. ", "St ").split("/")]


def _is_respelt(point: SourcePoint, edits: dict[str, Any]) -> bool:
    """Of rows that merge, the one that had the right name all along gives the point."""
    return point.name in edits.get("rename", {}) or bool(PART_OF.match(point.name))


def _add_point(places: Places, point: SourcePoint, edits: dict[str, Any]) -> None:
    name, *joined = _names(point.name, edits)
    key = place_id(name, point.parish)
    place = Place(key, name, "community", point.parish, slug(point.parish), lat=point.lat, lon=point.lon)
    place = place._replace(source="countrystatecity", prominence=0 if PART_OF.match(point.name) else 1)
    is_plain = _names(point.name, {}) == [point.name.replace("St. ", "St ")] and "(" not in name
    respelt = is_plain and fuzz.ratio(fold(name), fold(point.name)) >= 80
    places[key] = with_aliases(places.get(key, place), [point.name] if respelt else [])
    for part in joined:  # the source has one point for both, so it is only roughly the second's
        part_id = place_id(part, point.parish)
        places[part_id] = place._replace(
            id=part_id, name=part, level="neighbourhood", parent=key, coarse=True
        )


def _add_area(places: Places, area: Any, edits: dict[str, Any]) -> str:
    name = _names(area.name, edits)[0]
    key = place_id(name, area.parish)
    place = places.get(key)
    if place and area.geometry.distance(shapely.Point(place.lon, place.lat)) < SAME_PLACE_DEGREES:
        if name in edits.get("at_sea", ()):
            moved = _inner_point(area.geometry)
            places.update({k: p._replace(**moved) for k, p in places.items() if key in (k, p.parent)})
        return key
    key = f"{key}-2" if place else key
    places[key] = Place(key, name, "community", area.parish, slug(area.parish), **_inner_point(area.geometry))
    return key


def _edit(places: Places, parish: str, edits: dict[str, Any]) -> None:
    def change(name: str, **fields: Any) -> None:
        places[place_id(name, parish)] = places[place_id(name, parish)]._replace(**fields)

    for name, aliases in edits.get("aliases", {}).items():
        key = slug(parish) if name == parish else place_id(name, parish)
        places[key] = with_aliases(places[key], aliases)
    for name in edits.get("well_known", ()):
        change(name, prominence=2)
    for name in edits.get("main", ()):
        change(name, prominence=3)
    for town, members in edits.get("towns", {}).items():
        change(town, level="town", prominence=3)
        for name in members:
            change(name, parent=place_id(town, parish))
    for community, parts in edits.get("neighbourhoods", {}).items():
        change(community, prominence=3)
        for name in parts:
            change(name, parent=place_id(community, parish), level="neighbourhood")


def _add_names(places: Places, parish: str, groups: dict[str, list[str]]) -> None:
    taken = {fold(name) for p in places.values() if p.parish == parish for name in (p.name, *p.aliases)}
    for enclosing, entries in groups.items():
        parent = None if enclosing == parish else places[place_id(enclosing, parish)]
        for entry in entries:
            name, *aliases = spellings = entry.replace("*", "").split("|")
            if clash := taken & set(map(fold, spellings)):
                raise ValueError(f"names.toml: {parish} already has {clash}")
            taken.update(map(fold, spellings))
            key = place_id(name, parish)
            places[key] = Place(
                key,
                name,
                "neighbourhood" if parent and parent.level != "town" else "community",
                parish,
                parent.id if parent else slug(parish),
                aliases=tuple(aliases),
                source="model-supplied",
                prominence=2 if "*" in entry else 0,
            )
