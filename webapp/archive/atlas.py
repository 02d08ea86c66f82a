"""The gazetteer as arrays. Each stored place is anchored to a listed one, which decides where it counts."""

import threading
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from geoparser.gazetteer.index import Gazetteer, nest
from geoparser.records import Place
from webapp.archive.facts import Array
from webapp.archive.reading import PlaceName
from webapp.filters import PRECISIONS, Bounds


def place_of(name: PlaceName, gazetteer: Gazetteer) -> Place:
    """The place as the gazetteer has it now. An unlisted one stays inside the nearest listed one."""
    if name.place_id in gazetteer.places:
        return gazetteer.places[name.place_id]
    around = gazetteer.places.get(name.parent or "") or gazetteer.parishes.get(name.parish or "")
    return nest(Place(None, name.name, "community", None), around)


def parish_of(place: Place | None, gazetteer: Gazetteer) -> Place | None:
    return gazetteer.parishes.get(place.parish or "") if place else None


class Atlas:
    """Listed places are numbered from 1, and 0 is nowhere. Each array has an entry for every number."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self.gazetteer = gazetteer
        nowhere = Place(None, "", "community", None)
        self.places = [nowhere, *gazetteer.places.values()]
        self.numbers = {place.id: number for number, place in enumerate(self.places)}
        self.parish = self._numbered([parish_of(place, gazetteer) for place in self.places])
        self.parent = self._numbered([gazetteer.places.get(place.parent or "") for place in self.places])
        self.drawn = self._numbered([gazetteer.places.get(place.drawn_at or "") for place in self.places])
        self.precision = np.array([PRECISIONS.index(place.precision) for place in self.places], np.int8)
        self.is_community = np.array([bool(place.id) and place.kind == "community" for place in self.places])
        self._lon = np.array([place.lon for place in self.places], float)[self.drawn]
        self._lat = np.array([place.lat for place in self.places], float)[self.drawn]
        # Each place itself, then what encloses it, and so on outwards, short of the parish.
        self.rings: list[Array] = []
        ring = np.arange(len(self.places), dtype=np.int32)
        while (ring := ring * self.is_community[ring]).any() and len(self.rings) < 10:
            self.rings.append(ring)
            ring = self.parent[ring]
        self._anchors: dict[str, Array] = {}
        self._lock = threading.Lock()

    def _numbered(self, places: Sequence[Place | None]) -> Array:
        return np.array([self.numbers[place.id] if place else 0 for place in places], np.int32)

    def anchors(self, epoch: str, names: Sequence[PlaceName]) -> Array:
        """For each row of `named_places`, the number of its place or of the nearest listed one around it."""
        with self._lock:
            known = self._anchors.get(epoch, np.zeros(0, np.int32))
            if len(known) < len(names):
                places = (place_of(name, self.gazetteer) for name in names[len(known) :])
                more = np.array([self.numbers[place.id or place.parent] for place in places], np.int32)
                known = self._anchors[epoch] = np.concatenate([known, more])
            return known

    def among(self, place_ids: Collection[str | None]) -> Array:
        chosen = np.zeros(len(self.places), bool)
        chosen[
            [self.numbers[place_id] for place_id in place_ids if place_id and place_id in self.numbers]
        ] = True
        return chosen

    def inside(self, place_ids: Collection[str | None]) -> Array:
        chosen = self.among(place_ids)
        inside: Array = np.logical_or.reduce([chosen[ring] for ring in (self.parish, *self.rings)])
        return inside

    def in_box(self, box: Bounds) -> Array:
        return (
            (box.west <= self._lon)
            & (self._lon <= box.east)
            & (box.south <= self._lat)
            & (self._lat <= box.north)
        )


@lru_cache(maxsize=4)
def atlas_of(gazetteer: Gazetteer) -> Atlas:
    return Atlas(gazetteer)
