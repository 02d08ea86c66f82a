"""What linking keeps of one article's incident, and the event that several such reports add up to."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from geoparser.records import Incident, IncidentType, Period, Precision, TimeOfDay

T = TypeVar("T")
_FINEST_FIRST = ("community", "town", "parish", "none")


class Report(NamedTuple):
    article: str  # any name for the article that does not depend on the order of import
    number: int  # the incident's position in its article
    published: dt.date | None
    type: IncidentType
    parish: str | None
    places: tuple[str, ...]  # the scene's community and those around it, innermost first
    precision: Precision
    date: dt.date | None
    killed: int | None
    injured: int | None
    time_of_day: TimeOfDay | None
    hour: int | None
    road: str | None
    road_user: str | None
    old_case: bool
    clues: tuple[int, ...]
    period: Period | None = None

    @classmethod
    def of(cls, article: str, published: dt.date | None, incident: Incident, number: int = 0) -> "Report":
        place = incident.place
        return cls(
            article,
            number,
            published,
            incident.type,
            place.parish if place else None,
            (place.name, *place.within) if place and place.kind == "community" else (),
            incident.precision,
            incident.date,
            incident.killed,
            incident.injured,
            incident.time_of_day,
            incident.hour,
            incident.road,
            incident.road_user,
            incident.old_case,
            incident.clues,
            incident.period,
        )


class Event(NamedTuple):
    type: IncidentType
    first: Report
    scene: Report  # the report whose place stands for the event
    date: dt.date | None  # the stated day, else that of the first report; None for an undated old case
    date_stated: bool
    killed: int | None
    injured: int | None
    time_of_day: TimeOfDay | None
    hour: int | None
    road: str | None
    road_user: str | None


def chronological(report: Report) -> tuple[dt.date, str, int]:
    return report.published or dt.date.min, report.article, report.number


def merged(reports: Iterable[Report]) -> Event:
    """The finest scene, the commonest date and the highest toll. A death outranks news of a wounding."""
    ordered = sorted(reports, key=chronological)
    first = ordered[0]
    kind = _commonest(report.type for report in ordered) or first.type
    if kind != "police_shooting" and any(report.type == "murder" for report in ordered):
        kind = "murder"
    date = _commonest(report.date for report in ordered)
    # A follow-up often speaks of one victim among several, so the death toll never falls.
    killed = max((report.killed for report in ordered if report.killed is not None), default=None)
    return Event(
        kind,
        first,
        min(ordered, key=lambda report: (_FINEST_FIRST.index(report.precision), -len(report.places))),
        date or (None if first.old_case else first.published),
        date is not None,
        killed,
        _injured(ordered, killed),
        _commonest(report.time_of_day for report in ordered),
        _commonest(report.hour for report in ordered),
        _commonest(report.road for report in ordered),
        _commonest(report.road_user for report in ordered),
    )


def _injured(reports: list[Report], killed: int | None) -> int | None:
    """News of a later death is often silent about the other wounded, who are then as many, less the dead."""
    counted = [(it.injured, (killed or 0) - (it.killed or 0)) for it in reports if it.injured is not None]
    latest = max((injured for injured, died_since in counted if not died_since), default=None)
    remaining = max((injured - died_since for injured, died_since in counted), default=0)
    return latest or (remaining if remaining > 0 else latest)


def _commonest(values: Iterable[T | None]) -> T | None:
    counts = Counter(value for value in values if value is not None)
    return max(counts, key=counts.__getitem__, default=None)
