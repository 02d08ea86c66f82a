"""Additions are layers over the embedded gazetteer. Each is whole in itself, so any one can be taken away."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from geoparser.gazetteer.index import Gazetteer
from geoparser.gazetteer.names import fold, slug
from geoparser.records import Place

Origin = Literal["open data", "own file", "proposal", "editor"]


class Layer(NamedTuple):
    origin: Origin
    places: list[Place]  # one with a known id says more about that place


def with_layers(base: Gazetteer, layers: Sequence[Layer]) -> Gazetteer:
    if not layers:
        return base
    changed: dict[str, Place] = {}
    moved_by: dict[str, Origin] = {}
    for origin, places in layers:
        for place in places:
            key = place.id or ""
            known = changed.get(key) or base.places.get(key)
            if known is None or _has_better_point(place, origin, known, moved_by.get(key)):
                moved_by[key] = origin
                known = _moved(known or place, place)
            changed[key] = with_aliases(known, (place.name, *place.aliases))
    places = [
        place
        if place.parent is None or place.parent in changed or place.parent in base.places
        else place._replace(parent=slug(place.parish or ""))
        for place in changed.values()
    ]
    vetted = _names(place for origin, given in layers if origin != "open data" for place in given)
    return base.with_places(places, unvetted=_names(places) - vetted - base.names.keys())


def _names(places: Iterable[Place]) -> set[str]:
    return {fold(name) for place in places for name in (place.name, *place.aliases)}


def _has_better_point(new: Place, origin: Origin, known: Place, moved_by: Origin | None) -> bool:
    """An editor's pin beats all. An own file beats earlier imports. Otherwise a point only fills a lack."""
    if new.lat is None:
        return False
    if known.lat is None or origin == "editor":
        return True
    if moved_by == "editor" or new.coarse:
        return False
    return known.coarse or (origin == "own file" and moved_by is not None)


def _moved(known: Place, to: Place) -> Place:
    if known.lat is None and known.parent == slug(to.parish or ""):  # its first point shows what it is in
        known = known._replace(parent=to.parent, level=to.level)
    return known._replace(lat=to.lat, lon=to.lon, coarse=to.coarse, source=to.source)


def with_aliases(place: Place, aliases: Iterable[str]) -> Place:
    by_key = {fold(place.name): place.name}
    for alias in (*place.aliases, *aliases):
        by_key.setdefault(fold(alias), alias)
    return place._replace(aliases=tuple(by_key.values())[1:])


def differences(before: Gazetteer, after: Gazetteer) -> list[Place]:
    """Each place that is new, gone or changed, as it was and as it is."""
    vetted = [place for name in before.unvetted ^ after.unvetted for place in after.names.get(name, ())]
    return list(set(before.places.values()).symmetric_difference(after.places.values()).union(vetted))
