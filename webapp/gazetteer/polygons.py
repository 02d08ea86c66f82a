"""Telling imported parishes, communities and own areas apart, and making them fit to draw."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
import shapely

from geoparser.errors import InputError
from geoparser.gazetteer import Gazetteer, fold, slug
from geoparser.gazetteer.entries import MAX_NAME_LENGTH, Note, tidy
from geoparser.gazetteer.merging import Merger
from geoparser.gazetteer.parishes import parish_named
from geoparser.gazetteer.shapes import Outlines, embedded_outlines
from geoparser.records import Json, Place
from webapp.archive.additions import BOUNDARIES, OutlineSet
from webapp.gazetteer.dataset import Shape, ShapeKind, ShapeLayer

TOLERANCE = 0.0004  # degrees, about 45 m: finer lines make the map slow on a phone
_NEAR_JAMAICA = shapely.box(-78.6, 16.7, -75.8, 18.8)
_PART_OF = re.compile("^part of ", re.IGNORECASE)
Geometries = dict[str, shapely.Geometry]


def usable(layer: ShapeLayer, notes: list[Note]) -> ShapeLayer:
    shapes = []
    for entry, geometry in layer.shapes:
        if fold(entry.name) == "jamaica":
            continue
        if not np.isfinite(shapely.get_coordinates(geometry)).all():
            notes.append(Note(entry.label, entry.name, "Its coordinates do not fit the coordinate system."))
            continue
        geometry = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
        if _NEAR_JAMAICA.contains(swapped := shapely.transform(geometry, np.fliplr)):
            notes.append(
                Note(
                    entry.label, entry.name, "Latitude and longitude are swapped. Read the other way.", False
                )
            )
            geometry = swapped
        if not fold(entry.name):
            notes.append(Note(entry.label, "", "It has no name."))
        elif not geometry.area:
            notes.append(Note(entry.label, entry.name, "Its outline encloses nothing."))
        elif not any(map(geometry.intersects, embedded_outlines("parishes").shapes.values())):
            where = "at sea" if _NEAR_JAMAICA.intersects(geometry) else "not in Jamaica"
            notes.append(Note(entry.label, entry.name, f"Its outline is {where}."))
        else:
            shapes.append(Shape(entry, shapely.union_all([p for p in shapely.get_parts(geometry) if p.area])))
    return layer._replace(shapes=shapes)


def kind_of(layer: ShapeLayer, gazetteer: Gazetteer) -> ShapeKind:
    """Communities are polygons that mostly have a community's name and are about one community big."""
    if layer.kind:
        return layer.kind
    if all(parish_named(entry.name) for entry, _ in layer.shapes):
        whole = {parish_named(entry.name) for entry, _ in layer.shapes} == set(gazetteer.parishes)
        return "parishes" if whole else "areas"
    named = sum(
        any(place.kind == "community" for place in gazetteer.named(_community_name(entry.name)))
        for entry, _ in layer.shapes
    )
    surveyed = shapely.STRtree(
        shapely.point_on_surface(list(embedded_outlines("communities").shapes.values()))
    )
    held = statistics.median(len(surveyed.query(geometry, "contains")) for _, geometry in layer.shapes)
    return "communities" if 2 * named > len(layer.shapes) and held <= 2 else "areas"


def parishes(layer: ShapeLayer, present: Outlines, notes: list[Note]) -> OutlineSet | None:
    """None if the present boundaries are the better ones."""
    parts = []
    for entry, geometry in layer.shapes:
        if parish := parish_named(entry.name):
            parts.append((parish, geometry))
        else:
            notes.append(Note(entry.label, entry.name, "It is not a parish."))
    whole = _united(parts)
    for name, geometry in whole.items():
        if _overlap(geometry, present.shapes[slug(name)]) < 0.2:
            notes.append(
                Note("Parish boundaries", "", f"The outline called {name} is not where that parish is.")
            )
            return None
    drawn = _simplified(whole, 2 * TOLERANCE)
    if 3 * _vertices(drawn.values()) < 2 * _vertices(present.shapes[slug(name)] for name in whole):
        notes.append(Note("Parish boundaries", "", "They are less detailed than the present ones."))
        return None
    features = {
        slug(name): _feature(shape, id=slug(name), name=name, parish=name) for name, shape in drawn.items()
    }
    return OutlineSet("parishes", layer.title, features) if features else None


def displaced(gazetteer: Gazetteer, new: Outlines, old: Outlines) -> list[Note]:
    """The surveyed communities that new boundaries put well outside their parish."""
    notes = []
    for place in gazetteer.places.values():
        if place.prominence and place.kind == "community" and place.lon is not None and place.lat is not None:
            parish, point = slug(place.parish or ""), (place.lon, place.lat)
            if new.km_to(parish, *point) > 1 + old.km_to(parish, *point):
                drawn_in = gazetteer.places[new.nearest(*point)[0]].name
                text = f"They put it in {drawn_in}. It will still count in {place.parish}."
                notes.append(Note("Parish boundaries", place.name, text, False))
    return notes


def communities(layer: ShapeLayer, merger: Merger) -> OutlineSet:
    parts = []
    for entry, geometry in layer.shapes:
        lon, lat = shapely.maximum_inscribed_circle(geometry, TOLERANCE).coords[0]
        entry = entry._replace(name=_community_name(entry.name), lon=lon, lat=lat)
        try:
            if (place := _under_another_name(entry.name, geometry, merger)) is None:
                place = merger.add(entry._replace(within=entry.within or _town_at(lon, lat, merger)))
        except InputError as error:
            merger.notes.append(Note(entry.label, entry.name, str(error)))
        else:
            parts.append((place.id or "", geometry))
    places = merger.gazetteer.places | merger.places
    features = {
        key: _feature(shape, id=key, name=places[key].name, parish=places[key].parish)
        for key, shape in _simplified(_united(parts)).items()
    }
    return OutlineSet("communities", layer.title, features)


def _town_at(lon: float, lat: float, merger: Merger) -> str:
    """A community with an outline of its own is inside no other community, only a town or a parish."""
    places = merger.gazetteer.places
    parish = places[merger.parishes.nearest(lon, lat)[0]].name
    around = (places[key] for key in merger.communities.around(lon, lat) if key in places)
    outwards = (outer for place in around for outer in (place, *merger.gazetteer.enclosing(place)))
    return next((p.name for p in outwards if p.level == "town" and p.parish == parish), parish)


def _under_another_name(name: str, geometry: shapely.Geometry, merger: Merger) -> Place | None:
    """The community that has much the same outline, as "May Pen (centre)" has with "May Pen Proper"."""
    point = geometry.point_on_surface()
    for key in merger.communities.around(point.x, point.y):
        if _overlap(geometry, merger.communities.shapes[key]) > 0.5 and not merger.gazetteer.named(name):
            return merger.gazetteer.places.get(key)
    return None


def areas(layer: ShapeLayer) -> OutlineSet:
    title = tidy(layer.title.replace("_", " "))[:MAX_NAME_LENGTH]
    layer_id = slug(title) or "areas"
    if layer_id in BOUNDARIES:
        layer_id = f"own-{layer_id}"
    named = [(tidy(entry.name)[:MAX_NAME_LENGTH], geometry) for entry, geometry in layer.shapes]
    names = {slug(name): name for name, _ in reversed(named)}
    drawn = _simplified(_united((slug(name), geometry) for name, geometry in named))
    features = {
        f"{layer_id}.{key}": _feature(drawn[key], id=f"{layer_id}.{key}", name=names[key])
        for key in sorted(drawn)
    }
    return OutlineSet(layer_id, title[:1].upper() + title[1:], features)


def _community_name(name: str) -> str:
    return _PART_OF.sub("", name).partition("/")[0].strip()


def _overlap(one: shapely.Geometry, other: shapely.Geometry) -> float:
    shared = one.intersection(other).area
    return float(shared / (one.area + other.area - shared))


def _vertices(geometries: Iterable[shapely.Geometry]) -> int:
    return int(shapely.get_num_coordinates(list(geometries)).sum())


def _united(parts: Iterable[tuple[str, shapely.Geometry]]) -> Geometries:
    grouped = defaultdict(list)
    for key, geometry in parts:
        grouped[key].append(geometry)
    return {key: shapely.union_all(group) for key, group in grouped.items()}


def _simplified(geometries: Mapping[str, shapely.Geometry], tolerance: float = TOLERANCE) -> Geometries:
    """Shared borders stay shared, where the file has them so."""
    shapes = list(geometries.values())
    if not shapes:
        return {}
    if shapely.coverage_is_valid(shapes):
        simple = shapely.coverage_simplify(shapes, tolerance)
    else:
        simple = shapely.simplify(shapes, tolerance / 2)
    rounded = shapely.set_precision(shapely.make_valid(simple, method="structure"), 1e-5)
    return {key: shape for key, shape in zip(geometries, rounded, strict=True) if shape.area}


def _feature(shape: shapely.Geometry, **properties: str | None) -> Json:
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": shapely.orient_polygons(shape).__geo_interface__,
    }
