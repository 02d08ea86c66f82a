"""The days that a vague phrase such as "last week" can mean. A follow-up finds its event by them."""

import datetime as dt
from collections.abc import Iterable

from geoparser.incidents.cues import NUMBERS
from geoparser.incidents.dates import When
from geoparser.records import Period

_DAY = dt.timedelta(days=1)
_FRIDAY = 4
_MOST_WEEKS = 8


def period_of(whens: Iterable[When], published: dt.date | None) -> Period | None:
    """That of the first such phrase beside a word for the event."""
    vague = (it for it in whens if not (it.day or it.clause.background) and _is_of_the_event(it))
    when = next(vague, None)
    return _days(when, published) if when and published else None


def _is_of_the_event(when: When) -> bool:
    owns_it = when.clause.symbols[when.last + 1] == "'s" or when.act_before == "none"
    return (when.act_after if owns_it else when.act_before) in ("EVENT", "HAPPENED", "DEAD", "SEIZE")


def _days(when: When, published: dt.date) -> Period | None:
    count, phrase = when.clause.words[when.first - 1 : when.first + 1]
    if phrase == "last month" or when.form == "month":
        of_last_year = count == "last" and when.until >= published  # "last March", said in March
        return None if of_last_year else (when.until.replace(day=1), when.until)
    if phrase.endswith("this month"):
        return published.replace(day=1), published
    if phrase.endswith("this week"):
        return published - published.isoweekday() * _DAY, published
    if phrase == "last week":  # some end their week on Sunday
        return when.until - 6 * _DAY, when.until + _DAY
    if phrase == "last weekend" or (phrase == "weekend" and count in ("the", "this", "past", "on")):
        friday = published - ((published.weekday() - _FRIDAY - 1) % 7 + 1) * _DAY
        return friday, friday + 2 * _DAY
    weeks = NUMBERS.get(count, 0) if phrase == "weeks ago" else int(phrase == "week ago")
    if 0 < weeks <= _MOST_WEEKS:
        return published - (7 * weeks + 4) * _DAY, published - (7 * weeks - 3) * _DAY
    return None
