"""A CSV or XLSX table of places."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import shapely

from geoparser.errors import InputError
from geoparser.gazetteer.entries import Entry, Note
from webapp.archive.additions import UNSTATED_LICENCE
from webapp.gazetteer.dataset import Dataset, Options, Shape, ShapeLayer, require_few_enough
from webapp.gazetteer.formats.coordinates import (
    WGS84,
    UndeclaredSystemError,
    could_be_degrees,
    in_degrees,
    read_coordinate,
    system_named,
)
from webapp.readers import BadRow, read_table
from webapp.readers.rows import is_blank

NAME_HEADINGS = (
    *("place name", "community name", "comm name", "community", "place", "locality", "settlement"),
    *("neighbourhood", "neighborhood", "village", "district", "division", "constituency", "town"),
)
DETAILS = {
    "parish": ("parish name",),
    "within": ("part of", "parent"),
    "aliases": ("alias", "other names", "also known as", "alternate names"),
    "coarse": ("approximate",),
}
_POSITION = {
    "latitude": (
        "lat",
        "lat dd",
        "latitude deg",
        "latitude n",
        "northing",
        "northings",
        "y",
        "point y",
        "y coord",
    ),
    "longitude": (
        *("lon", "long", "lng", "lon dd", "long dd", "longitude deg"),
        *("easting", "eastings", "x", "point x", "x coord"),
    ),
    "coordinates": ("coords", "lat lon", "lat long", "lat lng", "gps"),
    "wkt": ("geometry", "geom"),
    "crs": ("epsg", "srid", "coordinate system"),
}


def read(path: Path, name: str, options: Options) -> Dataset:
    name_field = options.name_column or "name"
    columns = {**DETAILS, **_POSITION, name_field: () if options.name_column else NAME_HEADINGS}
    dataset = Dataset("own file", name, UNSTATED_LICENCE)
    shapes: list[Shape] = []
    undeclared = 0
    with path.open("rb") as file:
        for count, row in enumerate(read_table(file, name, columns, [name_field]), 1):
            require_few_enough(count, name)
            label = f"row {row.number}"
            if isinstance(row, BadRow):
                dataset.notes.append(Note(label, "", row.reason))
                continue
            values = without_blanks(row.values)
            entry = entry_from(label, values.get(name_field, ""), values)
            try:
                system = str(values.get("crs") or options.crs or "")
                geometry = _geometry(values, system)
                undeclared += bool(geometry and not system and not could_be_degrees(geometry))
                place(entry, geometry and in_degrees(geometry, system or WGS84), dataset, shapes)
            except InputError as error:
                dataset.notes.append(Note(label, entry.name, str(error)))
    if 2 * undeclared > len(shapes) + sum(entry.lat is not None for entry in dataset.entries):
        raise UndeclaredSystemError(name)
    if shapes:
        dataset.layers.append(ShapeLayer(options.title or path.stem, shapes, options.kind))
    return dataset


def without_blanks(values: Mapping[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in values.items() if not is_blank(value)}


def entry_from(label: str, name: object, values: Mapping[str, Any]) -> Entry:
    aliases = re.split("[|;,]", str(values.get("aliases", "")))
    return Entry(
        label,
        str(name).strip(),
        parish=str(values.get("parish", "")).strip() or None,
        within=str(values.get("within", "")).strip() or None,
        aliases=tuple(filter(None, map(str.strip, aliases))),
        coarse=str(values.get("coarse", "")).strip().lower() in ("1", "1.0", "true", "yes", "y", "x"),
    )


def place(entry: Entry, geometry: shapely.Geometry | None, dataset: Dataset, shapes: list[Shape]) -> None:
    """File an entry among the places or the shapes."""
    if geometry is None or geometry.is_empty:
        dataset.entries.append(entry)
    elif shapely.get_dimensions(geometry) == 2:
        shapes.append(Shape(entry, geometry))
    elif shapely.get_num_coordinates(geometry) == 1:
        lon, lat = shapely.get_coordinates(geometry)[0].tolist()
        dataset.entries.append(entry._replace(lat=lat, lon=lon))
    else:
        raise InputError(f"It is a {geometry.geom_type}. A place is one point or a polygon.")


def _geometry(values: Mapping[str, Any], system: str) -> shapely.Geometry | None:
    in_metres = bool(system) and system_named(system).is_projected
    pair = [values[axis] for axis in ("latitude", "longitude") if axis in values]
    if not pair and "coordinates" in values:
        text = str(values["coordinates"]).strip("()[] ")
        splits = (re.split(mark, text) for mark in (";", r",\s", ",", r"(?<=[NS])\s", r"\s+"))
        pair = next((parts for parts in splits if len(parts) == 2), [text])
    if len(pair) == 1:
        raise InputError("A point needs both a latitude and a longitude.")
    if pair:
        north, east = (read_coordinate(value, in_metres) for value in pair)
        return shapely.Point(east, north)
    if "wkt" not in values:
        return None
    try:
        return shapely.from_wkt(str(values["wkt"]))
    except (shapely.errors.ShapelyError, NotImplementedError):
        raise InputError("Its geometry is not well-known text such as POINT (-77.24 17.96).") from None
