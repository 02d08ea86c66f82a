"""The places that the parser knows, by id and by name."""

import hashlib
from collections.abc import Iterable
from functools import cache, cached_property

from geoparser.errors import InputError
from geoparser.gazetteer.names import fold
from geoparser.records import Level, Place
from geoparser.resources import DATA

_LEVELS: dict[str, Level] = {level: level for level in ("parish", "town", "community", "neighbourhood")}


class Gazetteer:
    """An unchanging set of places. `within`, `drawn_at` and `precision` are worked out from `parent`."""

    def __init__(self, places: Iterable[Place], unvetted: Iterable[str] = ()) -> None:
        # Folded names that only a bulk import lists. Jamaica does have hamlets called Florida and Box.
        self.unvetted = frozenset(unvetted)
        self._given = {place.id: place for place in places if place.id}
        self.places: dict[str, Place] = {}
        self.names: dict[str, tuple[Place, ...]] = {}  # by folded name or alias
        for place_id in self._given:
            place = self._nested(place_id)
            for key in dict.fromkeys(map(fold, (place.name, *place.aliases))):
                self.names[key] = (*self.names.get(key, ()), place)
        self.parishes = {place.name: place for place in self.places.values() if place.level == "parish"}

    def _nested(self, place_id: str) -> Place:
        if place_id not in self.places:
            place = self.places[place_id] = self._given[place_id]
            parent = self._nested(place.parent) if place.parent in self._given and place.parent else None
            self.places[place_id] = nest(place, parent)
        return self.places[place_id]

    @cached_property
    def version(self) -> str:
        content = [*sorted(self._given.items()), *sorted(self.unvetted)]
        return hashlib.sha256(repr(content).encode()).hexdigest()[:10]

    def named(self, name: str) -> tuple[Place, ...]:
        return self.names.get(fold(name), ())

    def enclosing(self, place: Place) -> list[Place]:
        """The listed places around this one, innermost first, ending with its parish."""
        chain: list[Place] = []
        while place.parent and (place := self.places[place.parent]) not in chain:
            chain.append(place)
        return chain

    def parish(self, name: str) -> Place:
        """The parish with this name or slug. The error for an unknown one suggests the nearest."""
        for place in self.named(name):
            if place.level == "parish":
                return place
        from rapidfuzz import process

        nearest = process.extract(name, list(self.parishes), processor=fold, limit=1)[0][0]
        raise InputError(f"There is no parish called {name!r}. Did you mean {nearest}?")

    def with_places(self, additions: Iterable[Place], unvetted: Iterable[str] = ()) -> "Gazetteer":
        """A gazetteer with these places too. One with a known id replaces the place of that id."""
        return Gazetteer([*self._given.values(), *additions], self.unvetted.union(unvetted))


def nest(place: Place, parent: Place | None) -> Place:
    """Put a place inside another, and say where it can be drawn."""
    if place.level == "parish":
        return place._replace(precision="parish")
    within = (parent.name, *parent.within) if parent and parent.level != "parish" else ()
    if parent:
        place = place._replace(
            parent=parent.id or parent.parent,
            parish=place.parish or parent.parish,
            within=within,
            drawn_at=parent.drawn_at,
            precision=parent.precision,
        )
    if place.lat is None:
        return place
    return place._replace(drawn_at=place.id, precision="town" if place.level == "town" else "community")


@cache
def embedded() -> Gazetteer:
    """The gazetteer that ships with the package."""
    rows = (DATA / "gazetteer" / "places.tsv").read_text("utf-8").splitlines()[1:]
    return Gazetteer(_place(*row.split("\t")) for row in rows)


def _place(*fields: str) -> Place:
    place_id, name, level, parish, parent, lat, lon, aliases, source, coarse, prominence = fields
    return Place(
        place_id,
        name,
        _LEVELS[level],
        parish,
        parent or None,
        lat=float(lat) if lat else None,
        lon=float(lon) if lon else None,
        aliases=tuple(aliases.split("|")) if aliases else (),
        source=source,
        coarse=coarse == "1",
        prominence=int(prominence),
    )
