"""The gazetteer as arrays. Each stored place is anchored to a listed one, which decides where it counts."""

import threading
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

import numpy as np

from geoparser.gazetteer.index import Gazetteer, nest
from geoparser.records import Place
from webapp.archive.facts import Array, Facts
from webapp.archive.reading import PlaceName
from webapp.filters import PRECISIONS, Bounds

_NOWHERE = Place(None, "", "community", None)
_DEEPEST = 10  # rings, in case added places enclose each other


def place_of(name: PlaceName, gazetteer: Gazetteer) -> Place:
    """The place as the gazetteer has it now. One that it cannot draw stays where its article put it."""
    around = gazetteer.places.get(name.parent or "")
    if place := gazetteer.places.get(name.place_id or ""):
        return (
            nest(place, around) if around and not place.drawn_at and around.parish == place.parish else place
        )
    return nest(
        Place(None, name.name, "community", None), around or gazetteer.parishes.get(name.parish or "")
    )


def parish_of(place: Place | None, gazetteer: Gazetteer) -> Place | None:
    return gazetteer.parishes.get(place.parish or "") if place else None


class Atlas:
    """Places by number, with an entry for each number in every array.

    0 is nowhere. The listed places follow, and then listed places again as articles have nested them.
    """

    def __init__(self, gazetteer: Gazetteer, nested: Sequence[Place] = ()) -> None:
        listed = [_NOWHERE, *gazetteer.places.values()]
        self.places = [*listed, *nested]
        self.numbers = {place.id: number for number, place in enumerate(listed)}
        self.nested = {place: number for number, place in enumerate(nested, len(listed))}
        self.parish = self._numbered((parish_of(place, gazetteer) or _NOWHERE).id for place in self.places)
        self.drawn = self._numbered(place.drawn_at for place in self.places)
        self.precision = np.array([PRECISIONS.index(place.precision) for place in self.places], np.int8)
        self._lon = np.array([place.lon for place in self.places], float)[self.drawn]
        self._lat = np.array([place.lat for place in self.places], float)[self.drawn]
        self._own = self._numbered(place.id for place in self.places)
        self._parent = self._numbered(place.parent for place in self.places)
        # Each place itself, then what encloses it, and so on outwards, short of the parish.
        is_community = np.array([place.kind == "community" for place in self.places])
        self.rings: list[Array] = []
        ring = np.arange(len(self.places), dtype=np.int32)
        while (ring := ring * is_community[ring]).any() and len(self.rings) < _DEEPEST:
            self.rings.append(self._own[ring])
            ring = self._parent[ring]

    def _numbered(self, place_ids: Iterable[str | None]) -> Array:
        return np.array([self.numbers.get(place_id, 0) for place_id in place_ids], np.int32)

    def number_of(self, place: Place) -> int:
        """Its own if it is listed, else that of the nearest listed place around it."""
        return self.nested.get(place) or self.numbers[place.id or place.parent]

    def among(self, place_ids: Collection[str | None]) -> Array:
        chosen = np.zeros(len(self.places), bool)
        chosen[self._numbered(place_ids)] = True
        chosen[0] = False
        return chosen

    def inside(self, place_ids: Collection[str | None]) -> Array:
        chosen = self.among(place_ids)
        inside: Array = np.logical_or.reduce([chosen[ring] for ring in (self.parish, *self.rings)])
        return inside

    def in_area(self, place_ids: Collection[str]) -> Array:
        """An area lists every place in it. Areas cut across towns, so nothing else rolls up."""
        chosen, first_nested = self.among(place_ids), len(self.numbers)
        chosen[first_nested:] = (chosen[self._own] | chosen[self._parent])[first_nested:]
        return chosen

    def in_box(self, box: Bounds) -> Array:
        across = (box.west <= self._lon) & (self._lon <= box.east)
        return across & (box.south <= self._lat) & (self._lat <= box.north)


class _Anchoring:
    """One archive's `named_places` in one gazetteer. Rows are only ever added, so numbers never change."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._atlas = Atlas(gazetteer)
        self._anchors = np.zeros(0, np.int32)
        self._lock = threading.Lock()

    def covering(self, names: Sequence[PlaceName]) -> tuple[Atlas, Array]:
        with self._lock:
            if places := [place_of(name, self._gazetteer) for name in names[len(self._anchors) :]]:
                listed, known = self._gazetteer.places, self._atlas.nested
                nested = known | {place: 0 for place in places if place.id and place != listed[place.id]}
                if len(nested) > len(known):
                    self._atlas = Atlas(self._gazetteer, list(nested))
                more = np.array(list(map(self._atlas.number_of, places)), np.int32)
                self._anchors = np.concatenate([self._anchors, more])
            return self._atlas, self._anchors


@lru_cache(maxsize=4)
def _anchoring(gazetteer: Gazetteer, epoch: str) -> _Anchoring:
    return _Anchoring(gazetteer)


def atlas_of(gazetteer: Gazetteer, facts: Facts) -> tuple[Atlas, Array]:
    """The atlas, and the number in it of each row of `named_places`."""
    return facts.remember(
        ("atlas", gazetteer), lambda: _anchoring(gazetteer, facts.epoch).covering(facts.place_names)
    )
