"""One change to the gazetteer at a time, as an editor makes them. Each can be removed again."""

from collections.abc import Callable, Iterable

from sqlalchemy import Connection

from geoparser.errors import InputError
from geoparser.gazetteer import Gazetteer
from geoparser.gazetteer.entries import Entry
from geoparser.gazetteer.layers import Origin
from geoparser.gazetteer.merging import Merger
from geoparser.records import Place
from webapp.archive import additions
from webapp.archive.additions import Addition, Content
from webapp.archive.database import Archive
from webapp.archive.ingest import reprocess
from webapp.gazetteer import changes
from webapp.gazetteer.changes import Outcome, Reread
from webapp.gazetteer.importing import merger_for

EDITOR = "editor"
OWN_WORK = "own work"


def add_place(
    archive: Archive,
    name: str,
    parish: str | None = None,
    within: str | None = None,
    lat: float | None = None,
    lon: float | None = None,
    aliases: Iterable[str] = (),
    coarse: bool = False,
    source: str | None = None,
    licence: str | None = None,
    author: str | None = None,
) -> Outcome:
    """It needs a point, a parish or an enclosing place. Give a `source` unless that is the editor."""
    entry = Entry("", name, lat, lon, parish, within, tuple(aliases), coarse)

    def edit(merger: Merger) -> tuple[Place, str]:
        place = merger.add(entry)
        if merger.verdicts[place.id or ""] == "known" and not place.aliases and (lat is None or source):
            raise InputError(f"{place.name}, {place.parish} is listed already.")
        return place, f"Added {place.name}, {place.parish}"

    return _make(archive, edit, author, source, licence)


def add_alias(archive: Archive, place_id: str, alias: str, author: str | None = None) -> Outcome:
    def edit(merger: Merger) -> tuple[Place, str]:
        known = _community(merger.gazetteer, place_id)
        if known in merger.gazetteer.named(alias):
            raise InputError(f"{known.name} already goes by that name.")
        place = merger.add(Entry("", alias, parish=known.parish), same_as=known)
        return place, f"{place.aliases[0]} is another name for {known.name}, {known.parish}"

    return _make(archive, edit, author)


def drop_pin(archive: Archive, place_id: str, lat: float, lon: float, author: str | None = None) -> Outcome:
    def edit(merger: Merger) -> tuple[Place, str]:
        known = _community(merger.gazetteer, place_id)
        place = merger.add(Entry("", known.name, lat, lon, known.parish), same_as=known)
        return place, f"Pinned {known.name}, {known.parish} at {place.lat}, {place.lon}"

    return _make(archive, edit, author)


def remove(archive: Archive, addition_id: int, *, reread: Reread = reprocess) -> Outcome:
    """Take away an import or an edit. What other additions say about the same places stays."""
    return changes.make(archive, lambda connection: additions.remove(connection, addition_id), reread)


def _community(gazetteer: Gazetteer, place_id: str) -> Place:
    place = gazetteer.places.get(place_id)
    if place is None:
        raise InputError(f"The gazetteer has no place with the id {place_id!r}.")
    if place.level == "parish":
        raise InputError(f"{place.name} is a parish. Only a community can be given a pin or another name.")
    return place


def _make(
    archive: Archive,
    edit: Callable[[Merger], tuple[Place, str]],
    author: str | None,
    source: str | None = None,
    licence: str | None = None,
) -> Outcome:
    origin: Origin = "proposal" if source else "editor"
    edited: list[Place] = []

    def write(connection: Connection) -> Addition:
        place, summary = edit(merger_for(connection, source or EDITOR))
        edited.append(place)
        stated = licence or (additions.UNSTATED_LICENCE if source else OWN_WORK)
        return additions.add(
            connection, Content(origin, source or EDITOR, stated, summary, "", [place]), author
        )

    outcome = changes.make(archive, write)
    return outcome._replace(place=archive.gazetteer().places.get(edited[0].id or ""))
