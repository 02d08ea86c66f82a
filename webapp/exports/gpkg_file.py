"""A GeoPackage with one point layer, written in batches."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import get_args, get_type_hints

import geopandas
import pandas
from pyogrio.errors import DataLayerError, DataSourceError

from geoparser.errors import YaadMapError
from webapp.exports.rows import Row

ROWS_A_BATCH = 20_000

# Stated, since a batch in which a column is empty would otherwise change its type.
_PANDAS_TYPES = {int: "Int64", float: "float64", bool: "bool", str: "object", dt.date: "datetime64[ms]"}
_COLUMNS = {name: _PANDAS_TYPES[(get_args(hint) or [hint])[0]] for name, hint in get_type_hints(Row).items()}


def write_gpkg(path: Path, rows: Iterator[Row], notes: Sequence[str]) -> None:
    try:
        _write(path, list(islice(rows, ROWS_A_BATCH)), layer_metadata={"DESCRIPTION": " ".join(notes)})
        while batch := list(islice(rows, ROWS_A_BATCH)):
            _write(path, batch, mode="a")
    except (DataLayerError, DataSourceError) as error:
        raise YaadMapError(f"Cannot write the GeoPackage: {error}") from error


def _write(path: Path, batch: list[Row], **options: object) -> None:
    table = pandas.DataFrame(batch, columns=Row._fields, dtype=object).astype(_COLUMNS)
    points = geopandas.GeoSeries.from_xy(table["lon"], table["lat"], crs="EPSG:4326")
    layer = geopandas.GeoDataFrame(table, geometry=points.where(table["lat"].notna(), None))
    layer.to_file(path, driver="GPKG", layer="incidents", geometry_type="Point", **options)
