"""The place that an editor means."""

from geoparser.errors import InputError
from geoparser.gazetteer.entries import clean_name, tidy
from geoparser.gazetteer.index import Gazetteer, nest
from geoparser.gazetteer.parishes import parish_named
from geoparser.geography import area
from geoparser.records import Mention, Place


def place_called(gazetteer: Gazetteer, name: str, parish: str | None = None) -> Place:
    """By id, by name or as "Hopewell, Hanover". A name not listed there is an unlisted community."""
    name = tidy(name)
    if name in gazetteer.places:
        return gazetteer.places[name]
    own, _, qualifier = name.rpartition(",")
    if own and parish_named(qualifier):
        name, parish = own, parish_named(qualifier)
    around = gazetteer.parish(parish) if parish else None
    if around and not name:
        return around
    named = gazetteer.named(clean_name(name))
    if around:
        exact = [place for place in named if place.parish == around.name]
        named = tuple(exact or (place for place in named if area(place.parish) == area(around.name)))
    if whole := next((place for place in named if place.level == "parish"), None):
        return whole
    parishes = sorted({place.parish or "" for place in named})
    if len(parishes) > 1:
        name = named[0].name
        raise InputError(
            f"There is a {name} in each of {', '.join(parishes)}. Say which, as in “{name}, {parishes[0]}”."
        )
    if named:
        return max(named, key=lambda place: place.prominence)
    return nest(Place(None, clean_name(name), "community", None), around)


def namesakes(mention: Mention, gazetteer: Gazetteer) -> list[Place]:
    """What else a name may mean, likeliest first."""
    known = (*mention.runners_up, *gazetteer.named(mention.text))
    return [place for place in dict.fromkeys(known) if place != mention.place]


def describe(place: Place | None) -> str:
    if not place:
        return "not stated"
    if place.level == "parish":
        return f"the parish of {place.name}"
    return ", ".join(filter(None, (place.name, place.parish))) + ("" if place.id else " (unlisted)")
