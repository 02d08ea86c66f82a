"""Which places lie in a user's own areas, such as police divisions or constituencies."""

from collections import Counter, defaultdict

from geoparser.gazetteer.index import Gazetteer
from geoparser.gazetteer.shapes import COAST_KM, Outlines

NEARLY_ALL = 0.95  # two drawings of one border never quite agree


def places_by_area(gazetteer: Gazetteer, areas: Outlines) -> dict[str, frozenset[str]]:
    """A community goes by its point. A town or parish is in an area only if nearly all its communities are.

    So an incident known only as "St Catherine" counts in neither of that parish's police divisions.
    """
    homes: dict[str, list[str]] = {}
    members: Counter[str] = Counter()
    shares: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, place in gazetteer.places.items():
        if place.lon is None or place.lat is None or place.level in ("parish", "town"):
            continue
        nearest, km = areas.nearest(place.lon, place.lat)
        homes[key] = areas.around(place.lon, place.lat) or ([nearest] if km <= COAST_KM / 5 else [])
        for outer in gazetteer.enclosing(place):
            if outer.id and outer.level in ("parish", "town") and not place.coarse:
                members[outer.id] += 1
                shares[outer.id].update(homes[key])
    for key, total in members.items():
        homes[key] = [area for area, count in shares[key].items() if count >= NEARLY_ALL * total]
    inside: dict[str, set[str]] = {area: set() for area in areas.shapes}
    for key, place in gazetteer.places.items():
        located = key if key in homes else place.drawn_at or place.parent or ""
        for area in homes.get(located, ()):
            inside[area].add(key)
    return {area: frozenset(keys) for area, keys in inside.items()}
