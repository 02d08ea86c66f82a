"""The outlines of parishes and communities, and what lies in them. Longitude comes first, as in GeoJSON."""

import math
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Literal

import orjson
import shapely

from geoparser.gazetteer.names import slug
from geoparser.gazetteer.parishes import POPULATION
from geoparser.records import Json
from geoparser.resources import DATA

if TYPE_CHECKING:
    from geopandas import GeoDataFrame

OutlineKind = Literal["parishes", "communities"]
KM_PER_DEGREE = 108.0  # at Jamaica's latitude, within 3% in every direction
COAST_KM = 0.5  # how far the embedded coast may be from the true one
_PARISH_NAMES = {slug(name): name for name in POPULATION}


class Outlines:
    """Shapes by id."""

    def __init__(self, features: Mapping[str, Json]) -> None:
        self.features = features
        self.shapes = {key: shapely.geometry.shape(feature["geometry"]) for key, feature in features.items()}
        self._ids = list(self.shapes)
        self._tree = shapely.STRtree(list(self.shapes.values()))
        shapely.prepare(self._tree.geometries)

    def around(self, lon: float, lat: float) -> list[str]:
        """The shapes that hold a point, smallest first."""
        near = (self._ids[index] for index in self._tree.query(shapely.Point(lon, lat)))
        holding = (key for key in near if shapely.intersects_xy(self.shapes[key], lon, lat))
        return sorted(holding, key=lambda key: self.shapes[key].area)

    def nearest(self, lon: float, lat: float) -> tuple[str, float]:
        """The nearest shape, and the kilometres to it."""
        if holding := self.around(lon, lat):
            return holding[0], 0.0
        key = self._ids[self._tree.nearest(shapely.Point(lon, lat))]
        return key, self.km_to(key, lon, lat)

    def km_to(self, key: str, lon: float, lat: float) -> float:
        if key not in self.shapes:
            return math.inf
        return float(self.shapes[key].distance(shapely.Point(lon, lat))) * KM_PER_DEGREE

    def to_geodataframe(self) -> "GeoDataFrame":
        from geopandas import GeoDataFrame

        return GeoDataFrame.from_features(self.features.values(), crs=4326)


@cache
def embedded_outlines(kind: OutlineKind) -> Outlines:
    features = orjson.loads((DATA / "gazetteer" / f"{kind}.geojson").read_bytes())["features"]
    return Outlines({feature["properties"]["id"]: feature for feature in features})


def parish_at(lon: float, lat: float, parishes: Outlines | None = None) -> str | None:
    """The name of the parish at a point, or None at sea and abroad."""
    key, km = (parishes or embedded_outlines("parishes")).nearest(lon, lat)
    return _PARISH_NAMES[key] if km <= COAST_KM else None


def km_between(lon: float, lat: float, other_lon: float, other_lat: float) -> float:
    return math.hypot(lon - other_lon, lat - other_lat) * KM_PER_DEGREE
