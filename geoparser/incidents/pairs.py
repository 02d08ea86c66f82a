"""Whether two reports are of one event. A shared place, type and week is not enough: something must tie them."""

import datetime as dt
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from geoparser.gazetteer.names import fold
from geoparser.incidents.clues import Clue, of_kind
from geoparser.incidents.reports import Report
from geoparser.mentions.geography import area

# A wounding may become a murder, and an abduction a rape, between one report and the next.
_FAMILIES = dict.fromkeys(
    ("murder", "shooting", "assault", "police_shooting", "abduction", "sexual_offence", "robbery"), "violence"
)
_UNDATED_REACH = 7  # days before its publication in which an undated event is looked for
_YEARS_TO_TRIAL = 12
_COPY = 100
_ENOUGH = 50


class _Marks(NamedTuple):
    places: tuple[str, ...]
    wording: set[int]
    names: set[int]
    surnames: set[int]
    ages: set[int]
    details: set[int]
    means: set[int]


@lru_cache(maxsize=1 << 14)
def _marks(report: Report) -> _Marks:
    kinds = (Clue.WORDING, Clue.NAME, Clue.SURNAME, Clue.AGE, Clue.DETAIL, Clue.MEANS)
    return _Marks(tuple(map(fold, report.places)), *[of_kind(report.clues, kind) for kind in kinds])


def blocks(report: Report) -> frozenset[int]:
    """Keys below 2**63, each bounded in time. Two reports can be of one event only if they share one."""
    marks = _marks(report)
    family = _FAMILIES.get(report.type, report.type)
    keys: list[object] = [(wording, report.published) for wording in marks.wording]
    if day := report.date or report.published:
        first, last = (day.toordinal() - (1 if report.date else _UNDATED_REACH), day.toordinal())
        if report.parish and (report.date or not report.old_case):
            keys += [(family, area(report.parish), span) for span in range(first // 4, last // 4 + 1)]
        years = range(
            day.year - (0 if report.date else _YEARS_TO_TRIAL if report.old_case else 1), day.year + 1
        )
        keys += [(name, year) for name in marks.names for year in years]
    else:
        keys += marks.names
    return frozenset(int.from_bytes(blake2b(repr(key).encode(), digest_size=8).digest()) >> 1 for key in keys)


def likeness(one: Report, other: Report) -> int | None:
    """Points, above 0 for one event; None if the two cannot be one event, whatever else is reported."""
    if one.article == other.article:
        return None
    ours, theirs = _marks(one), _marks(other)
    if ours.wording & theirs.wording and (one.published, one.number, one.places, one.parish) == (
        other.published,
        other.number,
        other.places,
        other.parish,
    ):
        return 10 * _COPY
    if _FAMILIES.get(one.type, one.type) != _FAMILIES.get(other.type, other.type):
        return None
    named = len(ours.names & theirs.names)
    parts = (
        _when(one, other, named),
        _where(one, other, ours, theirs, named),
        _who(ours, theirs, named),
        _what(one, other, ours, theirs),
    )
    if None in parts:
        return None
    return sum(filter(None, parts)) - _ENOUGH


def _when(one: Report, other: Report, named: int) -> int | None:
    if one.date and other.date:
        apart = abs((one.date - other.date).days)
        if apart > (7 if named else 1):
            return None
        points = 30 if apart == 0 else 0
    else:
        points = max(_soon_after(one, other), _soon_after(other, one))
    if one.hour is not None and other.hour is not None:
        hours = min((one.hour - other.hour) % 24, (other.hour - one.hour) % 24)
        return points + (15 if hours <= 1 else -40 if hours > 2 else 0)
    if (
        one.time_of_day
        and other.time_of_day
        and {one.time_of_day, other.time_of_day}
        in ({"afternoon", "night"}, {"morning", "evening"}, {"morning", "afternoon"})
    ):
        return points - 15
    return points


def _soon_after(undated: Report, earlier: Report) -> int:
    day: dt.date | None = earlier.date or earlier.published
    if undated.date or not (undated.published and day):
        return -100 if undated.date else 0
    days = (undated.published - day).days
    return -100 if days < 0 else 10 if days <= _UNDATED_REACH and not undated.old_case else -10


def _where(one: Report, other: Report, ours: _Marks, theirs: _Marks, named: int) -> int | None:
    if one.parish and other.parish and area(one.parish) != area(other.parish):
        return -20 if named else None
    road = 0 if not (one.road and other.road) else 20 if fold(one.road) == fold(other.road) else -15
    if not (ours.places and theirs.places):
        return road + (5 if one.parish and other.parish else 0)
    if ours.places[0] == theirs.places[0]:
        return road + (22 if one.precision == "town" and len(ours.places) == 1 else 30)
    if ours.places[0] in theirs.places or theirs.places[0] in ours.places:
        return road + 20
    return road - 10


def _who(ours: _Marks, theirs: _Marks, named: int) -> int | None:
    if named:
        points = 55 + 15 * min(named - 1, 2)
    elif ours.surnames & theirs.surnames:
        points = 15
    else:
        points = -15 if ours.names and theirs.names else 0
    if ours.ages & theirs.ages:
        return points + 12
    return points - 10 * bool(ours.ages and theirs.ages)


def _what(one: Report, other: Report, ours: _Marks, theirs: _Marks) -> int:
    points = 4 * min(len(ours.details & theirs.details), 3)
    if one.type != other.type:
        grew = {one.type, other.type} in (
            {"murder", "shooting"},
            {"murder", "assault"},
            {"murder", "abduction"},
            {"abduction", "sexual_offence"},
        )
        points -= 10 if grew else 30
    elif one.type not in ("murder", "shooting", "robbery", "gun_seizure"):
        points += 10  # rarer in the news, so less likely to coincide
    if ours.means and theirs.means and ours.means.isdisjoint(theirs.means):
        points -= 20
    if one.killed and other.killed:
        fewer, more = sorted((one.killed, other.killed))
        points += 20 if fewer > 1 and more - fewer <= 1 else 0 if more - fewer <= 1 else -10
    if one.injured and one.injured == other.injured:
        points += 12 if one.injured > 1 else 6
    return points
