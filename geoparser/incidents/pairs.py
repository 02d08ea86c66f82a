"""Whether two reports are of one event. To share a place, a type and a week is not enough."""

import datetime as dt
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import product
from typing import NamedTuple

from geoparser.gazetteer.names import fold
from geoparser.geography import area
from geoparser.incidents.clues import Clue, of_kind
from geoparser.incidents.reports import Report

# A wounding may become a murder, and an abduction a rape, between one report and the next.
_VIOLENCE = ("murder", "shooting", "assault", "police_shooting", "abduction", "sexual_offence", "robbery")
_GROWS = (
    {"shooting", "murder"},
    {"assault", "murder"},
    {"abduction", "murder"},
    {"abduction", "sexual_offence"},
)
# Where two like events on one day are a small coincidence.
_EVERYDAY_TYPES = ("murder", "shooting", "robbery", "gun_seizure")
_BUSY_AREAS = ("Kingston", "St Catherine", "St James")
_ALONE_ON_THE_ROAD = {"pedestrian", "cyclist", "motorcyclist"}
_PARTS_APART = ({"afternoon", "night"}, {"morning", "evening"}, {"morning", "afternoon"})
_UNDATED_REACH = 7  # days before its publication in which an undated event is looked for
_DAY = dt.timedelta(days=1)
_BLOCK_DAYS = 4
_A_WEEK_OR_SO = 9 * _DAY
_YEARS_TO_TRIAL = 12
_MOST_PAIRED = 3  # surnames and ages
_LINGERING = 90  # days in which a wounded person may yet die
_COPY = 1000
_ENOUGH = 42


class _Marks(NamedTuple):
    family: str
    area: str | None
    places: tuple[str, ...]
    wording: set[int]
    names: set[int]
    surnames: set[int]
    ages: set[int]
    details: set[int]
    means: set[int]


@lru_cache(maxsize=1 << 14)
def _marks(report: Report) -> _Marks:
    family = "violence" if report.type in _VIOLENCE else report.type
    clues = [of_kind(report.clues, kind) for kind in Clue]
    return _Marks(family, area(report.parish), tuple(map(fold, report.places)), *clues)


@lru_cache(maxsize=1 << 14)
def blocks(report: Report) -> frozenset[int]:
    """Keys below 2**63, each bounded in time. Two reports can be of one event only if they share one."""
    marks = _marks(report)
    keys: list[object] = [(wording, report.published, marks.places) for wording in marks.wording]
    if day := report.date or report.published:
        days = [] if report.old_case else [(day - (1 if report.date else _UNDATED_REACH) * _DAY, day)]
        for first, last in [*days, *filter(None, [report.period])] if marks.area else ():
            spans = range(first.toordinal() // _BLOCK_DAYS, last.toordinal() // _BLOCK_DAYS + 1)
            keys += [(marks.family, marks.area, span) for span in spans]
        years_back = 0 if report.date else _YEARS_TO_TRIAL if report.old_case else 1
        people = [
            *marks.names,
            *product(sorted(marks.surnames)[:_MOST_PAIRED], sorted(marks.ages)[:_MOST_PAIRED]),
        ]
        keys += product(people, range(day.year - years_back, day.year + 1))
    else:
        keys += marks.names
    return frozenset(
        [int.from_bytes(blake2b(repr(key).encode(), digest_size=8).digest()) >> 1 for key in keys]
    )


def likeness(one: Report, other: Report) -> int | None:
    """Points, above 0 for one event; None if the two cannot be one event, whatever else is reported."""
    if one.article == other.article:
        return None
    if one[1:] == other[1:]:
        return _COPY
    ours, theirs = _marks(one), _marks(other)
    if ours.family != theirs.family and not _is_recast(one, other, ours, theirs):
        return None
    if _other_victim(ours, theirs) and max(one.killed or 0, other.killed or 0) <= 1:
        return None
    when = _when(one, other, ours, theirs)
    where = None if when is None else _where(one, other, ours, theirs)
    if when is None or where is None:
        return None
    return when + where + _who(ours, theirs) + _what(one, other, ours, theirs) - _ENOUGH


def are_fellow_victims(one: Report, other: Report, reports: Iterable[Report]) -> bool:
    """Whether one of these reports, of several deaths, names the person whom each of the two tells of."""
    ours, theirs = _marks(one).names, _marks(other).names
    return any(
        (it.killed or 0) > 1 and _marks(it).names & ours and _marks(it).names & theirs for it in reports
    )


def _is_recast(one: Report, other: Report, ours: _Marks, theirs: _Marks) -> bool:
    """A death in a fire or a river may turn out to be a murder."""
    alike = one.date == other.date and ours.places[:1] == theirs.places[:1]
    return "murder" in (one.type, other.type) and alike and not ours.names.isdisjoint(theirs.names)


def _other_victim(ours: _Marks, theirs: _Marks) -> bool:
    """Whether each gives a name and an age, and neither is the same."""
    both_given = all((ours.names, ours.ages, theirs.names, theirs.ages))
    return both_given and ours.surnames.isdisjoint(theirs.surnames) and ours.ages.isdisjoint(theirs.ages)


def _when(one: Report, other: Report, ours: _Marks, theirs: _Marks) -> int | None:
    if one.date and other.date:
        apart = abs((one.date - other.date).days)
        # A reprisal's report names the first victim too, so a shared name alone cannot outweigh the dates.
        shared = ours.names & theirs.names
        two_killings = one.killed and other.killed and apart > 1 and ours.ages.isdisjoint(theirs.ages)
        same_people = len(shared) > 1 or (shared and ours.names == theirs.names and not two_killings)
        earlier, later = (one, other) if one.date < other.date else (other, one)
        if shared and earlier.injured and not earlier.killed and later.killed and apart <= _LINGERING:
            return 0  # the later report gives the day of death
        if apart == 1 and (earlier.hour or 0) >= 22 and later.hour is not None and later.hour < 2:
            apart = 0  # either side of midnight
        if apart > (_UNDATED_REACH if same_people else 1):
            return None
        points = (
            32 if apart == 0 else 0 if same_people or "night" in (one.time_of_day, other.time_of_day) else -30
        )
        if apart and not same_people:
            points -= 20
    else:
        points = max(_soon_after(one, other), _soon_after(other, one))
    if one.hour is not None and other.hour is not None:
        hours = min((one.hour - other.hour) % 24, (other.hour - one.hour) % 24)
        if hours > 3 and not ours.names & theirs.names:
            return None
        return points + (18 if hours <= 1 else -20 if hours > 2 else 0)
    return points - 15 * ({one.time_of_day, other.time_of_day} in _PARTS_APART)


def _soon_after(undated: Report, earlier: Report) -> int:
    day = earlier.date or earlier.published
    if undated.date or not (undated.published and day):
        return -100 if undated.date else 0
    days = (undated.published - day).days
    if days < 0:
        return -100
    if undated.period and earlier.date:
        first, last = undated.period
        if not first <= earlier.date <= last:
            return -15
        # A town may well have had another such event in that time.
        return (17 if last - first < _A_WEEK_OR_SO else 10) - 8 * (undated.precision != "community")
    return -5 if undated.old_case or days > _UNDATED_REACH else 15 if days <= 1 else 5


def _where(one: Report, other: Report, ours: _Marks, theirs: _Marks) -> int | None:
    if ours.area and theirs.area and ours.area != theirs.area:
        # A follow-up with no scene may have been given the parish of a hospital or a court.
        return (-20 if ours.places and theirs.places else -5) if ours.names & theirs.names else None
    points = 5 * (ours.area == theirs.area not in (None, *_BUSY_AREAS))
    if one.road and other.road:
        points += 20 if fold(one.road) == fold(other.road) else -15
    if not (ours.places and theirs.places):
        return points + 5 * bool(ours.area and theirs.area)
    if ours.places[0] == theirs.places[0]:
        return points + (24 if one.precision == other.precision == "town" else 28)
    if ours.places[0] in theirs.places or theirs.places[0] in ours.places:
        return points + 24
    # Outlets may name neighbouring districts, but then the hour should agree, and the people not differ.
    timed = one.hour is not None and other.hour is not None
    if ours.names and theirs.names and ours.surnames.isdisjoint(theirs.surnames):
        return points - 45
    return points - (4 if timed and ours.area not in _BUSY_AREAS else 28)


def _who(ours: _Marks, theirs: _Marks) -> int:
    ages = 12 if ours.ages & theirs.ages else -12 * _disagree(ours.ages, theirs.ages)
    if shared := len(ours.names & theirs.names):
        return 55 + 15 * min(shared - 1, 2) + ages
    if ours.surnames & theirs.surnames:
        return 15 + ages + 25 * (ages > 0)  # "Steven" and "Stephen", or a middle name
    if ours.names and theirs.names:
        return ages - 8  # they may be witnesses, whom each outlet finds for itself
    return ages


def _disagree(ours: set[int], theirs: set[int]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _what(one: Report, other: Report, ours: _Marks, theirs: _Marks) -> int:
    is_copy = (one.published, ours.places, ours.wording) == (other.published, theirs.places, theirs.wording)
    points = 3 * min(len(ours.details & theirs.details), 3) + 20 * is_copy
    if one.precision == other.precision == "town" and ours.surnames.isdisjoint(theirs.surnames):
        # A town has room for two in a day, so the little that each report gives should agree.
        points -= 15 * _disagree(ours.details, theirs.details) + 15 * _disagree(ours.ages, theirs.ages)
    if one.type != other.type:
        points -= 5 if {one.type, other.type} in _GROWS else 30
    elif one.type not in _EVERYDAY_TYPES:
        points += 10
    if _disagree(ours.means, theirs.means):
        points -= 20
    if len({one.road_user, other.road_user} & _ALONE_ON_THE_ROAD) > 1:
        points -= 40
    if one.killed and other.killed:
        fewer, more = sorted((one.killed, other.killed))
        if fewer > 1:  # a report of one death may be of one victim among several
            # The more deaths, the less likely that two such events fell on one day in one parish.
            points += 20 + 12 * min(fewer - 2, 3) if more - fewer <= 1 else -5
        if fewer < more and one.killed + (one.injured or 0) == other.killed + (other.injured or 0):
            points += 10  # one of the wounded has died
    if one.injured and one.injured == other.injured:
        points += 12 if one.injured > 1 else 4
    return points
