"""Shapefiles, GeoJSON and GeoPackages, among them those of COD-AB and geoBoundaries."""

import json
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from geoparser.errors import InputError
from geoparser.gazetteer.entries import Note
from geoparser.records import Json
from webapp.archive.additions import UNSTATED_LICENCE
from webapp.gazetteer.dataset import Dataset, Options, Shape, ShapeLayer, require_few_enough
from webapp.gazetteer.formats import tables
from webapp.gazetteer.formats.coordinates import WGS84, UndeclaredSystemError, could_be_degrees, in_degrees
from webapp.readers.rows import find_fields, heading_key

if TYPE_CHECKING:
    from geopandas import GeoDataFrame

SUFFIXES = (".gpkg", ".shp", ".geojson", ".json")  # the best first
SIDECARS = (".dbf", ".shx", ".prj", ".cpg")
# By a column that only their files have: source, licence
_PUBLISHERS = {
    "adm0pcode": ("OCHA COD-AB", "CC BY-IGO"),
    "shapegroup": ("geoBoundaries", "open, with attribution; see https://www.geoboundaries.org"),
}
_NOT_A_FEATURE = 'A GeoJSON feature needs "type": "Feature".'
_ADMIN_NAMES = [
    form.format(level) for level in (4, 3, 2, 1, 0) for form in ("adm{}en", "adm{}name", "name{}")
]
_NAME_HEADINGS = ("shape name", *tables.NAME_HEADINGS, *_ADMIN_NAMES)
_DETAILS = {**tables.DETAILS, "parish": ("parish name", "adm1 en", "adm1 name", "name 1")}


def driver_for(head: bytes) -> str | None:
    """The prefix that holds GDAL to one format, and so to this file alone."""
    if head.startswith((b"SQLite format 3", b"\x00\x00\x27\x0a")):
        return ""
    return "GeoJSON:" if re.match(rb"(?:\xef\xbb\xbf)?\s*\{", head) else None


def shapefile_beside(sidecar: Path) -> Path:
    for suffix in (".shp", ".SHP"):
        if sidecar.with_suffix(suffix).exists():
            return sidecar.with_suffix(suffix)
    raise InputError(f"{sidecar.name} is one part of a shapefile, and {sidecar.stem}.shp is not beside it.")


def without_copies(paths: list[Path]) -> list[Path]:
    """Publishers pack one layer in several formats, and simplified or edge-matched copies with it."""
    best = next(suffix for suffix in SUFFIXES if any(path.suffix.lower() == suffix for path in paths))
    paths = [path for path in paths if path.suffix.lower() == best]
    stems = {path.stem for path in paths}
    return [
        path
        for path in paths
        if (stem := re.sub("_(simplified|em)$", "", path.stem)) == path.stem or stem not in stems
    ]


def read(paths: list[Path], name: str, options: Options) -> Dataset:
    dataset = Dataset("own file", name, UNSTATED_LICENCE)
    layers = [layer for path in paths for layer in _layers(path, dataset.notes, len(paths) > 1)]
    if not layers:
        raise InputError(
            f"{name} holds no points or polygons. {_NOT_A_FEATURE * bool(dataset.notes)}".strip()
        )
    require_few_enough(sum(len(frame) for _, frame in layers), name)
    for _, frame in layers:
        for column in frame.columns:
            if publisher := _PUBLISHERS.get(heading_key(column)):
                dataset.origin = "open data"
                dataset.source, dataset.licence = publisher
    for title, frame in layers:
        several = len(layers) > 1
        if several and dataset.origin == "open data" and not frame.geom_type.str.endswith("Polygon").any():
            dataset.passed_over += len(frame)  # border lines and label points
            continue
        try:
            shapes = _read_layer(frame, title if several else name, several, options, dataset)
        except InputError as error:
            if not several:
                raise
            dataset.notes.append(Note(title, "", str(error)))
            continue
        if shapes:
            shown = f"{options.title} {title}" if options.title and several else options.title or title
            dataset.layers.append(ShapeLayer(shown, shapes, options.kind))
    return dataset


def _layers(path: Path, notes: list[Note], several: bool) -> Iterator[tuple[str, "GeoDataFrame"]]:
    import pyogrio

    with path.open("rb") as file:
        driver = driver_for(file.read(4096))
    damaged = InputError(f"{path.name} is damaged, or is not a shapefile, GeoJSON or GeoPackage.")
    if driver is None:
        raise damaged
    if path.suffix.lower() == ".shp":
        for suffix in (".shx", ".dbf"):
            if not any(path.with_suffix(case).exists() for case in (suffix, suffix.upper())):
                raise InputError(f"{path.name} needs {path.stem}{suffix} beside it.")
    address = f"{driver}{path.resolve()}"
    try:
        with warnings.catch_warnings(action="ignore"):  # about ring order, mixed types and the like
            names = [layer for layer, kind in pyogrio.list_layers(address) if kind]
            frames = [pyogrio.read_dataframe(address, layer=layer, on_invalid="fix") for layer in names]
    except (pyogrio.errors.DataSourceError, pyogrio.errors.DataLayerError, UnicodeError) as error:
        raise damaged from error
    for layer, frame in zip(names, frames, strict=True):
        frame.index += 1  # features are numbered from 1
        if driver and (features := _features(path)):
            kept = [number for number, (kind, _) in enumerate(features, 1) if kind == "Feature"]
            if len(kept) == len(frame):
                frame.index = kept
                notes += (
                    Note(_label(path.stem, number, several), name, _NOT_A_FEATURE)
                    for number, (kind, name) in enumerate(features, 1)
                    if kind != "Feature"
                )
        if len(frame):
            yield layer if len(names) > 1 else path.stem, frame


def _features(path: Path) -> list[tuple[object, str]]:
    """The type and name of each item in a GeoJSON collection, since GDAL skips a wrong type in silence."""

    def without_geometry(item: Json) -> Json:
        return {} if "coordinates" in item else item

    try:
        items = json.loads(path.read_text("utf-8-sig", "replace"), object_hook=without_geometry, strict=False)
    except (ValueError, RecursionError):  # GDAL is more lenient
        return []
    features, listed = [], _member(items, "features")
    for item in listed if isinstance(listed, list) else ():
        name = _member(_member(item, "properties"), "name")
        features.append((_member(item, "type"), name if isinstance(name, str) else ""))
    return features


def _member(item: object, key: str) -> Any:
    return item.get(key) if isinstance(item, dict) else None


def _label(layer: str, number: int, several: bool) -> str:
    return f"{layer}, feature {number}" if several else f"feature {number}"


def _read_layer(
    frame: "GeoDataFrame", name: str, several: bool, options: Options, dataset: Dataset
) -> list[Shape]:
    system = _system(frame, name, options)
    columns = list(frame.columns)
    fields = {field: columns[at[0]] for field, at in find_fields(columns, _DETAILS).items()}
    fields["name"] = _name_column(frame, name, options)
    shapes: list[Shape] = []
    cells = frame.astype(object).where(frame.notna(), None).to_dict("records")
    for number, row, geometry in zip(frame.index, cells, frame.geometry, strict=True):
        values = tables.without_blanks({field: _cell(row[column]) for field, column in fields.items()})
        label = _label(name, number, several)
        entry = tables.entry_from(label, values.get("name", ""), values)
        if not geometry and entry.parish:
            dataset.notes.append(Note(label, entry.name, "It has no readable geometry, so no pin.", False))
        try:
            tables.place(entry, geometry and in_degrees(geometry, system), dataset, shapes)
        except InputError as error:
            dataset.notes.append(Note(label, entry.name, str(error)))
    return shapes


def _cell(value: object) -> object:
    """GeoJSON may give aliases as a list."""
    return "|".join(map(str, value)) if isinstance(value, list | np.ndarray) else value


def _system(frame: "GeoDataFrame", name: str, options: Options) -> str:
    if options.crs:
        return options.crs
    if frame.crs and frame.crs.is_projected:
        return str(frame.crs.to_wkt())
    # GDAL takes GeoJSON that declares nothing to be in degrees, whatever its numbers.
    in_range = [could_be_degrees(shape) for shape in frame.geometry if shape]
    if 2 * sum(in_range) < len(in_range):
        raise UndeclaredSystemError(name)
    return str(frame.crs.to_wkt()) if frame.crs and frame.crs.is_geographic and frame.crs != WGS84 else WGS84


def _name_column(frame: "GeoDataFrame", name: str, options: Options) -> str:
    columns: list[str] = [column for column in frame.columns if column != frame.geometry.name]
    filled = [column for column in columns if frame[column].notna().any()]
    wanted = {options.name_column: ()} if options.name_column else {"name": _NAME_HEADINGS}
    for at in find_fields(filled, wanted).values():
        return filled[at[0]]
    if not options.name_column:
        texts = [column for column in filled if isinstance(frame[column].dropna().iloc[0], str)]
        own = [column for column in texts if not find_fields([column], _DETAILS)] or texts
        likely = [column for column in own if "name" in column.lower()] or own
        if len(likely) == 1:
            return likely[0]
    listed = ", ".join(columns) or "none"
    raise InputError(f"Say with --name-column which column of {name} holds the names. Its columns: {listed}.")
