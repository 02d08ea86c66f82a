"""The groups of neighbouring communities in which hotspots are looked for."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from geoparser.gazetteer.index import Gazetteer
from geoparser.geography import KM_PER_DEGREE_EAST, KM_PER_DEGREE_NORTH
from geoparser.records import Place
from geoparser.resources import DATA

MOST_NEAREST = 8
MOST_PAIRS = 6
FURTHEST_KM = 12
RADII_KM = (2, 3, 4)
_KM_PER_DEGREE = np.array([KM_PER_DEGREE_NORTH, KM_PER_DEGREE_EAST])

Counts = NDArray[np.int64]


class Neighbourhoods:
    """Each community alone, in close pairs, with its nearest, with all in a radius and all it borders."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        outermost = {
            place_id: _outermost_community(gazetteer, place)
            for place_id, place in gazetteer.places.items()
            if _has_community_point(place)
        }
        self.communities = list(dict.fromkeys(outermost.values()))
        numbers = {place: number for number, place in enumerate(self.communities)}
        self.number_of = {place_id: numbers[place] for place_id, place in outermost.items()}
        self.km = np.array([(place.lat, place.lon) for place in self.communities]) * _KM_PER_DEGREE
        self.groups = sorted(
            {tuple(sorted(group)) for group in (*self._nearby(), *self._bordering()) if group}
        )
        self.sizes: Counts = np.array([len(group) for group in self.groups])
        members = np.concatenate(self.groups)
        self._membership = csr_array((np.ones_like(members), members, np.r_[0, self.sizes.cumsum()]))

    def by_community(self, counts: Mapping[str, int]) -> Counts:
        """From counts by place id that are already rolled up. Those of towns and parishes are left out."""
        return np.array([counts.get(place.id or "", 0) for place in self.communities], np.int64)

    def by_group(self, by_community: Counts) -> Counts:
        totals: Counts = self._membership @ by_community
        return totals

    def circle(self, group: tuple[int, ...]) -> tuple[float, float, int]:
        """The latitude, longitude and radius in metres of a circle around the group's points."""
        points = self.km[list(group)]
        centre = (points.min(axis=0) + points.max(axis=0)) / 2
        lat, lon = (centre / _KM_PER_DEGREE).round(5).tolist()
        return lat, lon, round(float(np.hypot(*(points - centre).T).max()) * 1000) + 500

    def _nearby(self) -> Iterator[Iterable[int]]:
        tree = KDTree(self.km)
        _, rows = tree.query(self.km, MOST_NEAREST + 1, distance_upper_bound=FURTHEST_KM)
        for number, row in enumerate(rows.tolist()):
            nearest = [other for other in row if other not in (number, tree.n)]  # tree.n means too far
            yield from ([number, *nearest[:size]] for size in range(len(nearest) + 1))
            yield from ([number, other] for other in nearest[:MOST_PAIRS])
        for radius in RADII_KM:
            yield from tree.query_ball_point(self.km, radius)

    def _bordering(self) -> Iterator[Iterable[int]]:
        for row in (DATA / "gazetteer" / "neighbours.tsv").read_text("utf-8").splitlines()[1:]:
            ids = row.replace("\t", "|").split("|")
            yield {self.number_of[place_id] for place_id in ids if place_id in self.number_of}


@lru_cache(maxsize=4)
def neighbourhoods_of(gazetteer: Gazetteer) -> Neighbourhoods:
    return Neighbourhoods(gazetteer)


def _has_community_point(place: Place) -> bool:
    return place.precision == "community" and place.drawn_at == place.id


def _outermost_community(gazetteer: Gazetteer, place: Place) -> Place:
    return [outer for outer in (place, *gazetteer.enclosing(place)) if _has_community_point(outer)][-1]
