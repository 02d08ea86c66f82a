"""Deciding whether an entry is a place that the gazetteer knows, a namesake of one, or new."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geoparser.errors import InputError
from geoparser.gazetteer.entries import COARSE_KM, Entry, Note, clean_name, on_land
from geoparser.gazetteer.index import Gazetteer
from geoparser.gazetteer.layers import with_aliases
from geoparser.gazetteer.names import fold, place_id, slug
from geoparser.gazetteer.parishes import parish_named
from geoparser.gazetteer.shapes import Outlines, km_between
from geoparser.geography import CORPORATE_AREA, area
from geoparser.records import Place

__all__ = ["Entry", "Merger", "Verdict"]

Verdict = Literal["new", "located", "known"]
SAME_PLACE_KM = 6.0  # a district is a few kilometres across, and sources pick different points in it
NEXT_DOOR_KM = 3.0  # for a name across a parish border, or spelt a little differently
BORDER_KM = 2.0  # how far the embedded parish borders may be from the true ones
_SHORTEST_MISSPELT = 6
_DEEPEST_NESTING = 4


class Merger:
    """Turns entries into a layer of places, each under the id of the known place that it is, or a new id."""

    def __init__(self, gazetteer: Gazetteer, parishes: Outlines, communities: Outlines, source: str) -> None:
        self.gazetteer, self.parishes, self.communities, self.source = (
            gazetteer,
            parishes,
            communities,
            source,
        )
        self.places: dict[str, Place] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.notes: list[Note] = []
        self._ids_by_name: defaultdict[str, set[str]] = defaultdict(set)
        self._keys = list(gazetteer.names)
        self._undecided: set[str] = set()

    def add_all(self, entries: Iterable[Entry]) -> None:
        checked = []
        for entry in entries:
            try:
                checked.append(self._checked(entry))
            except InputError as error:
                self.notes.append(Note(entry.label, entry.name, str(error)))
        self._undecided = self._well_known_with_rivals(checked)
        # The best point comes first, and wins.
        waiting = sorted(checked, key=lambda entry: (entry.lat is None, entry.coarse))
        for passes_left in reversed(range(_DEEPEST_NESTING)):  # what a row is within may stand in a later row
            entries, waiting = waiting, []
            for entry in entries:
                try:
                    self._merge(entry)
                except InputError as error:
                    waiting.append(entry)
                    if not passes_left:
                        self.notes.append(Note(entry.label, entry.name, str(error)))

    def add(self, entry: Entry, same_as: Place | None = None) -> Place:
        return self._merge(self._checked(entry), same_as)

    def _checked(self, entry: Entry) -> Entry:
        name = clean_name(entry.name)
        if _is_reserved(name):
            raise InputError(f"{name} is the name of a parish or of the island, not of a community.")
        aliases = tuple(clean_name(alias) for alias in entry.aliases if not _is_reserved(alias))
        entry = entry._replace(name=name, aliases=aliases)
        if entry.lat is None or entry.lon is None:
            if entry.lat is not None or entry.lon is not None:
                raise InputError("A point needs both a latitude and a longitude.")
            return entry._replace(parish=self._parish_without_point(entry), coarse=False)
        entry, warning = on_land(entry, entry.lat, entry.lon, self.parishes)
        parish = self._parish_of_point(entry)
        if warning:
            self.notes.append(Note(entry.label, name, warning, left_out=False))
        return entry._replace(parish=parish)

    def _parish_without_point(self, entry: Entry) -> str | None:
        if entry.parish:
            return parish_named(entry.parish) or self.gazetteer.parish(entry.parish).name
        parishes = {place.parish for place in self._called(entry.within or "")}
        if len(parishes) != 1:
            raise InputError("A place needs a point or a parish.")
        return parishes.pop()

    def _parish_of_point(self, entry: Entry) -> str:
        assert entry.lon is not None and entry.lat is not None
        found = self.gazetteer.places[self.parishes.nearest(entry.lon, entry.lat)[0]].name
        stated = parish_named(entry.parish or "")
        if stated is None:
            return found
        if self._km_to_parish(stated, entry) <= BORDER_KM:
            return stated
        if {stated, found} == set(CORPORATE_AREA):
            return found
        raise InputError(f"It is said to be in {stated}, but its point is in {found}.")

    def _km_to_parish(self, parish: str | None, entry: Entry) -> float:
        return self.parishes.km_to(slug(parish or ""), entry.lon or 0, entry.lat or 0)

    def _called(self, name: str) -> list[Place]:
        """The places with this name or id, as they stand after the entries so far."""
        ids = {place.id or "" for place in self.gazetteer.named(name)} | self._ids_by_name.get(
            fold(name), set()
        )
        if name in self.gazetteer.places:
            ids = {name}
        return [self._current(key) for key in sorted(ids)]

    def _current(self, key: str) -> Place:
        return self.gazetteer.places[key] if self.verdicts.get(key, "known") == "known" else self.places[key]

    def _well_known_with_rivals(self, entries: list[Entry]) -> set[str]:
        """Well-known names without a point that fit two far-apart entries, and so get neither."""
        first: dict[str, Entry] = {}
        undecided = set()
        for entry in entries:
            for place in self.gazetteer.named(entry.name):
                if entry.lat and place.id and place.prominence > 1 and not place.drawn_at:
                    if place.parish != entry.parish:
                        continue
                    if _km(first.setdefault(place.id, entry), entry) > SAME_PLACE_KM:
                        undecided.add(place.id)
        return undecided

    def _same_place(self, entry: Entry) -> Place | None:
        for name in (entry.name, *entry.aliases):
            same = [place for place in self._called(name) if self._could_be(place, entry)]
            if same:
                return min(same, key=lambda p: (p.parish != entry.parish, _km(p, entry), -p.prominence))
        return self._misspelt(entry)

    def _could_be(self, place: Place, entry: Entry) -> bool:
        if place.level == "parish" or place.id in self._undecided:
            return False
        same_parish = area(place.parish) == area(entry.parish)
        if entry.lat is None or entry.lon is None:
            return same_parish
        drawn = place if place.lat is not None else self.gazetteer.places.get(place.drawn_at or "")
        if drawn is None:
            return place.parish == entry.parish or self._km_to_parish(place.parish, entry) <= COARSE_KM
        if not same_parish:
            return _km(drawn, entry) <= NEXT_DOOR_KM
        return (
            place.prominence == 3
            or _km(drawn, entry) <= SAME_PLACE_KM
            or self.communities.km_to(drawn.id or "", entry.lon, entry.lat) <= COARSE_KM
        )

    def _misspelt(self, entry: Entry) -> Place | None:
        """A place next door that is one letter off, unless that letter tells them apart: "Block A"."""
        key = fold(entry.name)
        if len(key) < _SHORTEST_MISSPELT or not key.isalpha() or len(slug(entry.name).split("-")[-1]) < 3:
            return None
        near = process.extract(key, self._keys, scorer=OSA.distance, score_cutoff=1, limit=None)
        places = [place for name, *_ in near if name[0] == key[0] for place in self.gazetteer.names[name]]
        close = (place for place in places if place.kind == "community" and _km(place, entry) <= NEXT_DOOR_KM)
        return min(close, key=lambda place: _km(place, entry), default=None)

    def _merge(self, entry: Entry, same_as: Place | None = None) -> Place:
        known = same_as or self._same_place(entry)
        name, parish = (known.name, known.parish) if known else (entry.name, entry.parish)
        key = known.id if known and known.id else self._new_id(entry)
        parent = self._parent(entry, key, parish)
        place = Place(
            key,
            name,
            "neighbourhood" if parent.level in ("community", "neighbourhood") else "community",
            parish,
            parent.id,
            lat=entry.lat,
            lon=entry.lon,
            source=self.source,
            coarse=entry.coarse,
        )
        earlier = self.places.get(key)
        place = self.places[key] = with_aliases(earlier or place, (entry.name, *entry.aliases))
        if not earlier:
            gains_point = known and known.lat is None and entry.lat is not None
            self.verdicts[key] = "new" if known is None else "located" if gains_point else "known"
        for spelling in (place.name, *place.aliases):
            self._ids_by_name[fold(spelling)].add(key)
        return place

    def _new_id(self, entry: Entry) -> str:
        """A namesake in the same parish is told apart by its point, so its id is the same on every import."""
        key = place_id(entry.name, entry.parish or "")
        if key in self.places or key in self.gazetteer.places:
            return f"{key}-{hashlib.sha256(f'{entry.lat} {entry.lon}'.encode()).hexdigest()[:4]}"
        return key

    def _parent(self, entry: Entry, key: str, parish: str | None) -> Place:
        def can_hold(place: Place) -> bool:
            """Nothing is within itself, and nesting has an end."""
            outer: str | None = place.id
            for _ in range(_DEEPEST_NESTING + 1):
                if outer is None or outer == key:
                    return outer is None
                outer = self._current(outer).parent
            return outer is None

        whole_parish = self.gazetteer.parishes[parish or ""]
        if parish_named(entry.within or ""):
            return whole_parish
        if entry.within:
            named = [place for place in self._called(entry.within) if area(place.parish) == area(parish)]
            if not named:
                raise InputError(f"{parish} has no place called {entry.within!r} for it to be within.")
            return min(filter(can_hold, named), key=lambda place: _km(place, entry), default=whole_parish)
        if entry.lon is None or entry.lat is None:
            return whole_parish
        for around in self.communities.around(entry.lon, entry.lat):
            if (place := self.gazetteer.places.get(around)) and place.parish == parish:
                # A rounded point can tell which town it is in, but not which community.
                for outer in (place, *self.gazetteer.enclosing(place)):
                    if can_hold(outer) and (outer.level in ("town", "parish") or not entry.coarse):
                        return outer
        return whole_parish


def _is_reserved(name: str) -> bool:
    return parish_named(name) is not None or fold(name) == "jamaica"


def _km(one: Place | Entry, other: Place | Entry) -> float:
    if one.lon is None or one.lat is None or other.lon is None or other.lat is None:
        return SAME_PLACE_KM  # not known to be near, nor to be far
    return km_between(one.lon, one.lat, other.lon, other.lat)
