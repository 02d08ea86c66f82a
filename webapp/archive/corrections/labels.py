"""Reviewed articles as labelled JSON Lines, for `yaadmap evaluate` and `yaadmap fit`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import orjson
from sqlalchemy import Connection, select

from geoparser.records import Incident, Json, Mention, Place
from webapp.archive.corrections.queue import REVIEWED
from webapp.archive.database import Archive, in_chunks
from webapp.archive.reading import decode_claim, unpack
from webapp.archive.rows import date_of, rows_where
from webapp.archive.tables.core import articles, reports, texts

_FIRST = reports.alias("first_report")
_REPORTS = (
    select(*reports.c["article_id", "position", "claim"], articles.c.identity, _FIRST.c.id.label("first"))
    .join_from(reports, _FIRST, _FIRST.c.id == reports.c.incident_id)
    .join(articles, articles.c.id == _FIRST.c.article_id)
    .where(reports.c.position.is_not(None))
    .order_by(reports.c.position)
)


def labelled_lines(archive: Archive) -> Iterator[bytes]:
    """Whole texts, sensitive ones too, so not for visitors."""
    with archive.read() as connection:
        ids = sorted(connection.scalars(REVIEWED))
    for chunk in in_chunks(ids, 200):
        with archive.read() as connection:
            lines = [orjson.dumps(article) + b"\n" for article in _labelled(connection, chunk)]
        yield from lines


def _labelled(connection: Connection, ids: Sequence[int]) -> Iterator[Json]:
    events: defaultdict[int, dict[str, int]] = defaultdict(dict)  # the position of each event's first report
    for report in rows_where(connection, _REPORTS, reports.c.article_id, ids):
        if not decode_claim(report.claim).ruling.hidden:
            events[report.article_id].setdefault(f"{report.identity[:12]}-{report.first}", report.position)
    query = select(articles, *texts.c["title", "text", "findings"]).join(texts).order_by(articles.c.id)
    for row in rows_where(connection, query, articles.c.id, ids):
        findings = unpack(row.findings)
        named = [(it, it.place) for it in findings.mentions if it.accepted and it.place and not it.abroad]
        names = {place.name for _, place in named}
        yield {
            "id": row.given_id or row.identity,
            **{name: value for name in ("url", "title") if (value := getattr(row, name))},
            "published": date_of(row.day),
            "text": row.text,
            "mentions": [_mention(*each) for each in named],
            "ignore": [],
            "incidents": [
                _incident(key, findings.incidents[at], names) for key, at in events[row.id].items()
            ],
        }


def _mention(mention: Mention, place: Place) -> Json:
    words = {"start": mention.start, "end": mention.end, "text": mention.text}
    return words | {"kind": place.kind, "name": place.name, "parish": place.parish, "role": mention.role}


def _incident(key: str, incident: Incident, named: set[str]) -> Json:
    place = incident.place
    nested = (
        [place.name, *filter(named.__contains__, place.within)] if place and place.kind == "community" else []
    )
    return {
        "key": key,
        "type": incident.type,
        "places": nested,
        "parish": place and place.parish,
        "date": incident.date,
        "killed": incident.killed,
        "injured": incident.injured,
        "minor": False,
    }
