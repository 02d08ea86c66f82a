"""An incident as one flat row, the same in every format."""

import datetime as dt
from typing import NamedTuple

from webapp.analysis import wording
from webapp.archive.records import IncidentRecord, Source
from webapp.exports.results import names_cell


class Row(NamedTuple):
    id: int
    invented: bool  # from the built-in sample
    type: str
    date: dt.date | None
    date_stated: bool
    time_of_day: str | None
    hour: int | None
    killed: int | None
    injured: int | None
    place: str | None
    place_id: str | None
    within: str | None
    parish: str | None
    precision: str
    lat: float | None
    lon: float | None
    road: str | None
    road_user: str | None
    headline: str | None
    evidence: str | None
    reports: int
    sources: str
    urls: str | None
    sensitive: bool
    reviewed: bool
    toss_up_with: str | None


def row_of(incident: IncidentRecord, invented: bool) -> Row:
    place, articles = incident.place, [source.article for source in incident.sources]
    return Row(
        id=incident.id,
        invented=invented,
        type=incident.type,
        date=incident.date,
        date_stated=incident.date_stated,
        time_of_day=incident.time_of_day,
        hour=incident.hour,
        killed=incident.killed,
        injured=incident.injured,
        place=place.name if place else None,
        place_id=place.id if place else None,
        within=", ".join(place.within) or None if place else None,
        parish=incident.parish,
        precision=incident.precision,
        lat=incident.lat,
        lon=incident.lon,
        road=incident.road,
        road_user=incident.road_user,
        headline=incident.headline,
        evidence=evidence_of(incident.sources[0]),
        reports=len(articles),
        sources=", ".join(dict.fromkeys(article.source for article in articles)),
        urls=" ".join(article.url for article in articles if article.url) or None,
        sensitive=incident.sensitive,
        reviewed=incident.reviewed,
        toss_up_with=names_cell(incident.toss_up_with) or ("withheld" if incident.toss_up else None),
    )


def evidence_of(source: Source) -> str | None:
    """Its most telling sentence, but for the headline, which is given anyway."""
    sentences = (quote.text for quote in source.evidence)
    return min(sentences, key=lambda text: text == source.article.headline, default=None)


def caption(incident: IncidentRecord, invented: bool) -> str:
    """Such as "Murder in May Pen, Clarendon, 3 March 2026"."""
    names = [incident.place.name, incident.parish] if incident.place else []
    where = ", ".join(dict.fromkeys(filter(None, names))) + " (a toss-up)" * incident.toss_up
    text = wording.TYPE_NAMES[incident.type][0].capitalize() + (f" in {where}" if where else "")
    if incident.date:
        text += f", {'' if incident.date_stated else 'reported '}{wording.long_date(incident.date)}"
    return f"Invented: {text}" if invented else text
