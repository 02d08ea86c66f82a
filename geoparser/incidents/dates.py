"""What each date phrase of an article means."""

import datetime as dt
import re
from functools import lru_cache
from typing import NamedTuple

from geoparser.incidents.clauses import Clause
from geoparser.incidents.cues import NUMBERS, ORDINALS, cue_set
from geoparser.incidents.kinds import EVENT
from geoparser.incidents.reading import Reading

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAYS = NUMBERS | ORDINALS
_OFFSETS = {"SAMEDAY": 0, "DAYBEFORE": -1, "DAYAFTER": 1}
_DAYS_BACK = {"day before yesterday": 2, "night before last": 2, "week ago today": 7, "week ago yesterday": 8}
_DIRECTIONS = {"DAYSBEFORE": -1, "DAYSAFTER": 1}
_DATE_CUES = cue_set("WEEKDAY MONTH TODAY YESTERDAY HOLIDAY RECENTLY LONGAGO YEAR").union(
    _OFFSETS, _DIRECTIONS
)
_FIXED_HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas": (12, 25),
    "boxing": (12, 26),
    "new year 's eve": (12, 31),
    "new year": (1, 1),
    "valentine": (2, 14),
    "labour": (5, 23),
    "emancipation": (8, 1),
    "independence": (8, 6),
}
_FROM_EASTER = {"ash wednesday": -46, "good friday": -2, "easter sunday": 0, "easter monday": 1}
_MOVABLE_HOLIDAYS = {"heroes day": (10, 15, 0), "mother 's day": (5, 8, 6), "father 's day": (6, 15, 6)}
AFTERMATH = cue_set(
    "SAY CHARGE ARREST COURT TRIAL VERDICT VISIT MOURN CURFEW FUTURE NAMED PROBE TREATED MISSING"
)
ACTS = EVENT | AFTERMATH | cue_set("FOUND CLOCK HAPPENED BECAUSE SEARCH EVENTS")
ACT_NAMES = dict.fromkeys(EVENT - cue_set("DEAD BODY PRONOUNCED SEIZE"), "EVENT")
TIMES = cue_set("CLOCK MORNING AFTERNOON EVENING NIGHT")
_NOT_MONTH_AFTER = cue_set("in since last of during from early late mid")
_IN_FIGURES = re.compile(r"(?<![\d/.-])(?:\d\d?([/.-])\d\d?\1\d{4}|\d{4}-\d\d-\d\d)(?![\d/-])")
_DAY = dt.timedelta(days=1)
_SOON = 21  # a day this close ahead is a coming one, not last year's


class When(NamedTuple):
    day: dt.date | None  # None for a vague phrase such as "last month"
    form: str
    clause: Clause
    first: int
    last: int
    old: bool = False
    until: dt.date = dt.date.max  # the last day that a vague phrase can mean
    act_before: str = "none"  # the nearest deeds around it: an event, or a step in its aftermath
    act_after: str = "none"


def read_dates(reading: Reading) -> dict[Clause, list[When]]:
    """The date phrases of each clause that has any. Days after publication are left out."""
    published = reading.document.published
    found: dict[Clause, list[When]] = {}
    latest = year = None
    spelt_out: dict[int, dt.date] = {}
    for clause in reading.clauses:
        done, anchor = 0, latest
        for at in clause.positions(_DATE_CUES):
            if at > done and (when := _phrase(clause, at, published, anchor)):
                done = when.last
                if when.form == "year":
                    year = int(clause.words[at])
                elif (
                    when.day
                    and year
                    and clause.words[when.last + 1 : when.last + 4].count("year")
                    and when.form == "date"
                ):
                    when = when._replace(
                        day=_day_or_none(year, when.day.month, when.day.day)
                    )  # "May 19 that year"
                elif when.day and when.form == "weekday":
                    when = when._replace(day=spelt_out.get(when.day.weekday(), when.day))
                elif when.day and when.form == "weekday and date":
                    spelt_out.setdefault(when.day.weekday(), when.day)
                if not (when.day and published and when.day > published):
                    found.setdefault(clause, []).append(when := _with_acts(when))
                    anchor = when.day or anchor
                    # A later sentence's "that night" is seldom the day of a statement or an arrest.
                    if when.day and not (latest and when.act_before in AFTERMATH):
                        latest = when.day
    return found


def _phrase(clause: Clause, at: int, published: dt.date | None, latest: dt.date | None) -> When | None:
    symbols, words = clause.symbols, clause.words
    cue, word = symbols[at], words[at]
    if cue == "MONTH":
        return _calendar_day(clause, at, published)
    if cue in ("WEEKDAY", "TODAY", "YESTERDAY", "HOLIDAY"):
        for month_at in range(at + 1, min(at + 6, len(symbols))):
            if symbols[month_at] == "MONTH":
                when = _calendar_day(clause, month_at, published)
                if when and when.day:
                    return when._replace(form="weekday and date", first=at)
                if not when and words[month_at + 1] in _DAYS:
                    return None  # a day still to come
            if symbols[month_at] not in TIMES and symbols[month_at] not in (
                ",",
                "(",
                "the",
                "NUMBER",
                "NTH",
                "of",
                "WEEKDAY",
            ):
                break
    if cue in _OFFSETS:
        return When(latest and latest + _OFFSETS[cue] * _DAY, cue.lower(), clause, at, at)
    if cue in _DIRECTIONS:
        apart = NUMBERS.get(words[at - 1], 0)
        day = latest and latest + _DIRECTIONS[cue] * apart * _DAY
        return When(day, "days apart", clause, at - 1, at) if 0 < apart < _SOON else None
    if cue == "YEAR":
        old = bool(published and int(word) < published.year)
        return _in_figures(clause, at, published) or When(
            None, "year", clause, at, at, old, dt.date(int(word), 12, 31)
        )
    if word == "days ago" and published and 0 < NUMBERS.get(words[at - 1], 0) < 15:
        return When(published - NUMBERS[words[at - 1]] * _DAY, "days ago", clause, at, at)
    if cue in ("RECENTLY", "LONGAGO") or not published:
        old = cue == "LONGAGO"
        return When(None, cue.lower(), clause, at, at, old, dt.date.min if old else _end_of(word, published))
    if cue == "WEEKDAY":
        return _weekday(clause, at, published)
    if cue == "HOLIDAY":
        days = [_holiday(word, year) for year in (published.year, published.year - 1)]
        day = _holiday(word, int(words[at + 1])) if symbols[at + 1] == "YEAR" else days[days[0] > published]
        return When(day, "holiday", clause, at, at + (symbols[at + 1] == "YEAR"))
    if word == "overnight":
        return When(None, "overnight", clause, at, at)
    return When(published - _DAYS_BACK.get(word, cue == "YESTERDAY") * _DAY, cue.lower(), clause, at, at)


def _end_of(period: str, published: dt.date | None) -> dt.date:
    if published and period == "last month":
        return _month_end(published, 1)
    if published and period in ("last week", "week ago", "weeks ago"):
        return published - (published.isoweekday() % 7 + 1) * _DAY
    return dt.date.max


def _in_figures(clause: Clause, at: int, published: dt.date | None) -> When | None:
    """As in 28/02/2024. Of two readings, the one shortly before the report; failing that, none."""
    for first, last in ((at - 4, at), (at - 2, at), (at, at + 2)):
        parts = tuple([word for word in clause.words[first : last + 1] if word != "/"])
        if parts in _written_in_figures(clause.text):
            break
    else:
        return None
    one, two, three = map(int, parts)
    readings = [(one, two, three)] if one > 31 else [(three, two, one), (three, one, two)]
    days = {day for reading in readings if (day := _day_or_none(*reading))}
    if len(days) > 1 and published:
        days = {day for day in days if 0 <= (published - day).days < _SOON}
    return When(days.pop() if len(days) == 1 else None, "date", clause, first, last)


@lru_cache(maxsize=1)  # each year in a clause asks
def _written_in_figures(text: str) -> set[tuple[str, ...]]:
    return {tuple(re.split(r"\D", found[0])) for found in _IN_FIGURES.finditer(text)}


def _weekday(clause: Clause, at: int, published: dt.date) -> When | None:
    words = clause.words
    if words[at - 1] in ("next", "coming", "until", "every", "each") or "tomorrow" in words[at - 2 : at]:
        return None
    weekday = _WEEKDAYS.index(words[at][:3])
    back = (published.weekday() - weekday) % 7
    if words[at].endswith(" ago"):  # "two Saturdays ago"
        weeks = NUMBERS.get(words[at - 1], 0)
        day = published - ((back or 7) + 7 * (weeks - 1)) * _DAY
        return When(day if weeks else None, "last weekday", clause, at, at)
    around = words[at - 2 : at + 4]
    if around[:2] == ["only last", "week"]:
        around[1] = "last week"
    if "last week" in around:
        back = max((published.weekday() + 1) % 7 + 7 - (weekday + 1) % 7, back or 7)
        return When(
            published - back * _DAY, "last weekday", clause, at, max(at, at - 2 + around.index("last week"))
        )
    if words[at - 1] in ("last", "only last", "past") or words[at + 1] == "last":
        return When(published - (back or 7) * _DAY, "last weekday", clause, at, at)
    return When(published - back * _DAY, "weekday", clause, at, at)


def _calendar_day(clause: Clause, at: int, published: dt.date | None) -> When | None:
    symbols, words = clause.symbols, clause.words
    month = _MONTHS.index(words[at][:3]) + 1
    first = last = at
    if (
        words[at + 1] in _DAYS
        and symbols[at + 2] not in ("AGE", ":", "PEOPLE")
        and 0 < _DAYS[words[at + 1]] < 32
    ):
        day, last = _DAYS[words[at + 1]], at + 1
    else:
        first = at - 2 if words[at - 1] == "of" else at - 1
        day = _DAYS.get(words[first], 0) if words[first][0].isdigit() and symbols[first - 1] != ":" else 0
    year_at = last + 1 + (words[last + 1] in (",", "of"))
    year = None
    if symbols[year_at] == "YEAR":
        year, last = int(words[year_at]), year_at
    elif words[year_at] in ("last year", "this year") and published:
        year, last = published.year - (words[year_at] == "last year"), year_at
    if not 0 < day < 32:
        if words[at - 1].rpartition(" ")[2] not in _NOT_MONTH_AFTER and not year:
            return None
        months_back = published and (
            (published.year - year) * 12 + published.month - month if year else (published.month - month) % 12
        )
        ends = published and _month_end(published, months_back or 0)
        return When(None, "month", clause, at, last, (months_back or 0) > 1, ends or dt.date.max)
    if not year and published:
        year = published.year - ((month, day) > (published.month, published.day))
        soon = (month - published.month) % 12 * 30 + day - published.day
        # "He returns on January 15" is next year's, whichever month it is said in.
        reach = 12 if year < published.year else 2 if published.month - month > 1 else 0
        if 0 < soon < _SOON or "FUTURE" in symbols[max(first - reach, 0) : first]:
            return None
    return When(_day_or_none(year, month, day) if year else None, "date", clause, first, last)


def _month_end(published: dt.date, months_back: int) -> dt.date:
    year, month = divmod(published.year * 12 + published.month - months_back, 12)
    return dt.date(year, month + 1, 1) - _DAY


def _day_or_none(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day)
    except ValueError:  # "February 30"
        return None


def _holiday(name: str, year: int) -> dt.date:
    if name in _FROM_EASTER:
        from dateutil.easter import easter

        return easter(year) + _FROM_EASTER[name] * _DAY
    if name in _MOVABLE_HOLIDAYS:
        month, earliest, weekday = _MOVABLE_HOLIDAYS[name]
        day = dt.date(year, month, earliest)
        return day + (weekday - day.weekday()) % 7 * _DAY
    return dt.date(year, *next(day for start, day in _FIXED_HOLIDAYS.items() if name.startswith(start)))


def _with_acts(when: When) -> When:
    symbols = when.clause.symbols
    before = next(filter(ACTS.__contains__, reversed(symbols[max(when.first - 25, 0) : when.first])), "none")
    after = next(filter(ACTS.__contains__, symbols[when.last + 1 : when.last + 15]), "none")
    return When._make((*when[:-2], ACT_NAMES.get(before, before), ACT_NAMES.get(after, after)))
