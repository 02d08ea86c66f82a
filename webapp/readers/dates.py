"""Dates as people and sites spell them. No missing part is filled in, and no day and month are guessed."""

import datetime as dt
import re

from geoparser.document import JAMAICA, jamaican_day
from geoparser.errors import InputError
from webapp.readers.rows import is_blank

_LONGEST = 80
_NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2})\s*([/. -])\s*(\d{1,2})\s*\2\s*(\d{4}|\d{2})(?![\d:])")
_SPREADSHEET_DAY = re.compile(r"[1-7]\d{4}([.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?")
_ISO_DAY = re.compile(r"\d{4}-?\d\d-?\d\d")
_ORDER_IS_PLAIN = re.compile(
    r"\d{4}[-/. ]+\d\d?[-/. ]+\d|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec", re.I
)
_CLOCK = re.compile(r"\d:\d\d|\d\s*[ap]\.?m\b|\dT\d", re.IGNORECASE)
_ZONES = {"EST": JAMAICA, "EDT": dt.timezone(dt.timedelta(hours=-4))}


class AmbiguousDateError(InputError):
    """A date such as 03/04/2026, with nothing to say whether the day or the month comes first."""


def read_date(value: object, label: str = "date", *, day_first: bool | None = None) -> dt.date | None:
    """A date, or a datetime in Jamaican time if `value` has a time of day. Blank gives None.

    A time without a zone is taken as Jamaican. `label` names the field in error messages.
    """
    spelling = "" if value is None else " ".join(str(value).split())
    if is_blank(spelling):
        return None
    try:
        moment = value if isinstance(value, dt.date) else _parse(spelling, label, day_first)
        if isinstance(moment, dt.datetime):
            moment = moment.astimezone(JAMAICA) if moment.tzinfo else moment.replace(tzinfo=JAMAICA)
        jamaican_day(moment)
    except AmbiguousDateError:
        raise
    except (ValueError, ArithmeticError):
        raise InputError(
            f"{label}: {spelling[:_LONGEST]!r} is not a whole date, from 1800 to 2200, such as 2026-03-04."
        ) from None
    return moment


def read_day(value: object, label: str = "date") -> dt.date | None:
    return jamaican_day(read_date(value, label))


def shows_day_first(value: object) -> bool | None:
    """True for 25/03/2026, False for 03/25/2026, and None for a date that does not tell."""
    match = _NUMERIC.search(value[:_LONGEST]) if isinstance(value, str) else None
    if match is None:
        return None
    smaller, larger = sorted([int(match[1]), int(match[3])])
    return int(match[1]) == larger if smaller <= 12 < larger <= 31 else None


def _parse(spelling: str, label: str, day_first: bool | None) -> dt.date:
    if len(spelling) > _LONGEST:
        raise ValueError(spelling)
    if match := _UNIX_TIME.fullmatch(spelling):
        return dt.datetime.fromtimestamp(int(match[1]), JAMAICA)
    if match := _SPREADSHEET_DAY.fullmatch(spelling):
        seconds = round(float(spelling.replace(",", ".")) * 86400)
        moment = dt.datetime(1899, 12, 30) + dt.timedelta(seconds=seconds)
        return moment if match[1] else moment.date()
    if _ISO_DAY.fullmatch(spelling):
        return dt.date.fromisoformat(spelling)
    try:
        return dt.datetime.fromisoformat(spelling)
    except ValueError:
        return _parse_freely(_in_known_order(spelling, label, day_first))


def _in_known_order(spelling: str, label: str, day_first: bool | None) -> str:
    match = _NUMERIC.search(spelling)
    if match is None:
        return spelling
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if len(match[4]) == 2:
        year = _full_year(year)
    if max(first, second) > 12 or first == second:
        day_first = first > 12
    if day_first is None:
        one, other = dt.date(year, second, first), dt.date(year, first, second)
        raise AmbiguousDateError(
            f"{label}: {spelling!r} is ambiguous: it could be {one.day} {one:%B} or {other.day} {other:%B}. "
            f"Write it as {one} or {other}."
        )
    day = dt.date(year, second, first) if day_first else dt.date(year, first, second)
    return f"{spelling[: match.start()]}{day}{spelling[match.end() :]}"


def _parse_freely(spelling: str) -> dt.date:
    from dateutil import parser

    class Years(parser.parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if century_specified or year > 99 else _full_year(year)

    if not _ORDER_IS_PLAIN.search(spelling):
        raise ValueError(spelling)
    # dateutil reads "GMT-5" the POSIX way, as five hours ahead.
    spelling = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)", "", spelling.replace("|", " "))
    spelling = re.sub(r"\b([ap])\.m\.?", r"\1m", spelling, flags=re.IGNORECASE)
    # A part that the text lacks is taken from the default, and so differs between the two readings.
    one, other = (
        parser.parse(spelling, Years(), default=default, tzinfos=_zone)
        for default in (dt.datetime(2000, 1, 1), dt.datetime(2004, 3, 2))
    )
    if one != other:
        raise ValueError(spelling)
    return one if _CLOCK.search(spelling) else one.date()


def _full_year(two_digits: int) -> int:
    """As POSIX has it. dateutil's own rule moves with today's date."""
    return two_digits + (1900 if two_digits >= 69 else 2000)


def _zone(name: str | None, offset: int | None) -> dt.tzinfo | None:
    if offset is not None:
        return dt.timezone(dt.timedelta(seconds=offset))
    if name is not None and name not in _ZONES:
        raise ValueError(name)
    return _ZONES.get(name or "")
