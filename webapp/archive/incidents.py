"""Incidents with their sources, as an audience may see them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection, Row, select

from geoparser.gazetteer.index import Gazetteer
from geoparser.records import Mention, Place
from webapp.archive.atlas import parish_of, place_of
from webapp.archive.citing import ARTICLES, citation, quote
from webapp.archive.database import Archive, in_chunks
from webapp.archive.grouping import incident_of
from webapp.archive.reading import PlaceName, unpack
from webapp.archive.records import Audience, IncidentRecord, Page, Source
from webapp.archive.rows import date_of, rows_where
from webapp.archive.selection import Selection, newest
from webapp.archive.tables.core import articles, incidents, named_places, reports

SENTENCES_FOR_VISITORS = 2  # of each source, so that the evidence never adds up to the article

_INCIDENTS = (
    select(incidents, *named_places.c["place_id", "name", "parish", "parent"])
    .outerjoin(named_places, named_places.c.id == incidents.c.place)
    .where(incidents.c.reports > 0)
)
_SOURCES = (
    ARTICLES.add_columns(reports.c.id.label("report_id"), reports.c.incident_id, reports.c.position)
    .join(reports, reports.c.article_id == articles.c.id)
    .where(reports.c.position.is_not(None))
)


def page(chosen: Selection, cursor: str | None = None, limit: int = 20) -> Page[IncidentRecord]:
    """Newest first, undated last."""
    ids, following = newest(chosen.incident_ids, chosen.column("day"), cursor, limit)
    with chosen.archive.read() as connection:
        return Page(
            len(chosen.incident_ids), load(connection, chosen.gazetteer, ids, chosen.audience), following
        )


def stream(chosen: Selection) -> Iterator[IncidentRecord]:
    """Every selected incident, in the order of `page`. A slow consumer holds no transaction open."""
    ids = chosen.incident_ids[np.argsort(chosen.column("day"), kind="stable")[::-1]]
    for chunk in in_chunks(map(int, ids), 500):
        with chosen.archive.read() as connection:
            records = load(connection, chosen.gazetteer, chunk, chosen.audience)
        yield from records


def find(archive: Archive, address: int, audience: Audience = "visitor") -> IncidentRecord | None:
    """The incident at an address. If it has joined another, the record has the other's id."""
    gazetteer = archive.gazetteer()
    with archive.read() as connection:
        incident_id = incident_of(connection, address)
        found = load(connection, gazetteer, [incident_id], audience) if incident_id else []
    return found[0] if found else None


def load(
    connection: Connection, gazetteer: Gazetteer, ids: Sequence[int], audience: Audience
) -> list[IncidentRecord]:
    """These incidents in this order, less those that are gone or, for visitors, hidden."""
    editor = audience == "editor"
    rows = {
        row.id: row
        for row in rows_where(connection, _INCIDENTS, incidents.c.id, ids)
        if editor or not row.hidden
    }
    sources, scenes = defaultdict(list), defaultdict(list)
    source_rows = rows_where(connection, _SOURCES, reports.c.incident_id, rows)
    for row in sorted(source_rows, key=lambda row: (row.day == 0, row.day, row.headline, row.report_id)):
        source = _source(row, editor)
        if source.scene:
            scenes[row.incident_id].append(source.scene)
        if rows[row.incident_id].sensitive and not editor:
            source = Source(citation(row, True), 0, 0, version=row.version)
        sources[row.incident_id].append(source)
    return [
        _record(rows[key], tuple(sources[key]), scenes[key], gazetteer, editor) for key in ids if key in rows
    ]


def _source(row: Row[*tuple[Any, ...]], editor: bool) -> Source:
    findings = unpack(row.findings)
    incident = findings.incidents[row.position]
    evidence = incident.evidence if editor else incident.evidence[:SENTENCES_FOR_VISITORS]
    return Source(
        citation(row, False),
        row.report_id,
        row.position,
        tuple([quote(row.text, sentence, incident.scene) for sentence in evidence]),
        incident.type_heuristics,
        incident.scene_heuristics,
        next((mention for mention in findings.mentions if mention[:2] == incident.scene), None),
        row.version,
    )


def _namesakes(place: Place, scenes: list[Mention]) -> tuple[Place, ...]:
    """Those that the place could be instead, unless one of its reports settles it."""
    agreeing = [
        (it, it.place.name == place.name) for it in scenes if it.place and it.place.parish == place.parish
    ]
    if any(same and not scene.toss_up for scene, same in agreeing):
        return ()
    others = next((scene.runners_up for scene, same in agreeing if same), ())
    parish_known = any(not scene.toss_up for scene, _ in agreeing)
    return tuple([other for other in others if not parish_known or other.parish == place.parish])


def _record(
    row: Row[*tuple[Any, ...]],
    sources: tuple[Source, ...],
    scenes: list[Mention],
    gazetteer: Gazetteer,
    editor: bool,
) -> IncidentRecord:
    place = (
        place_of(PlaceName(row.place_id, row.name, row.parish, row.parent), gazetteer) if row.place else None
    )
    place_text, road = row.place_text, row.road
    others = _namesakes(place, scenes) if place and not row.reviewed else ()
    toss_up = bool(others)
    if row.sensitive and not editor:
        toss_up = any(other.parish != row.parish for other in others)
        place, place_text, road, others = parish_of(place, gazetteer), None, None, ()
    drawn = gazetteer.places.get(place.drawn_at or "") if place else None
    return IncidentRecord(
        row.id,
        row.type,
        place,
        place_text,
        place.precision if place else "none",
        drawn.lat if drawn else None,
        drawn.lon if drawn else None,
        date_of(row.day),
        row.date_stated,
        row.time_of_day,
        row.hour,
        row.killed,
        row.injured,
        road,
        row.road_user,
        row.sensitive,
        row.hidden,
        row.reviewed,
        row.confidence,
        sources,
        toss_up,
        others,
    )
