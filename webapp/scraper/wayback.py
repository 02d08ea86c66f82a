"""The Wayback Machine's index (the CDX server) and its copies of pages."""

import datetime as dt
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from geoparser.document import JAMAICA
from geoparser.errors import InputError
from webapp.readers.dates import read_day
from webapp.scraper.client import Client
from webapp.scraper.links import Link, Period, is_news, link_to
from webapp.scraper.settings import WAYBACK
from webapp.scraper.sources import Source

ROWS = 5_000  # to a reply
_MOST_REPLIES = 200  # to a query


class Query(NamedTuple):
    month: dt.date
    prefix: str
    by_capture: bool  # its addresses show no date, so the time of capture stands in for it


def queries(source: Source, period: Period) -> Iterator[Query]:
    """One for each month and kind of address, newest first."""
    today = dt.datetime.now(JAMAICA).date()
    month = min(period.until or today, today).replace(day=1)
    earliest = dt.date(min((first for _, first, _ in source.wayback), default=today.year), 1, 1)
    while month >= max(period.since or earliest, earliest).replace(day=1):
        for pattern, first_year, last_year in source.wayback:
            if first_year <= month.year <= last_year:
                yield Query(month, month.strftime(pattern), "%" not in pattern)
        month = (month - dt.timedelta(days=1)).replace(day=1)


def captured_links(client: Client, source: Source, query: Query) -> Iterator[Link]:
    parameters: dict[str, object] = {
        "url": query.prefix,
        "matchType": "prefix",
        "output": "json",
        "fl": "timestamp,original",
        "filter": ["statuscode:200", "mimetype:text/html"],
        "collapse": "urlkey",
        "limit": ROWS,
        "showResumeKey": "true",
    }
    if query.by_capture:
        parameters |= dict.fromkeys(("from", "to"), f"{query.month:%Y%m}")
    for _ in range(_MOST_REPLIES):
        captures, resume_key = _read_index(client.get(f"{WAYBACK}/cdx/search/cdx", parameters).content)
        for timestamp, original in captures:
            link = link_to(original, source, read_day(timestamp[:8]) if query.by_capture else None)
            if link and is_news(link, source):
                yield link._replace(capture=f"{timestamp} {original}")
        if resume_key in (None, parameters.get("resumeKey")):
            return
        parameters["resumeKey"] = resume_key


def copy_address(capture: str) -> str:
    """`id_` asks for the page as it was, without the Wayback Machine's banner."""
    timestamp, _, original = capture.partition(" ")
    return f"{WAYBACK}/web/{timestamp}id_/{original}"


def _read_index(content: bytes) -> tuple[list[tuple[str, str]], str | None]:
    """A header row, the captures and, if there are more, an empty row and the key to go on with."""
    try:
        rows = json.loads(content.strip() or b"[]")
        resume_key = None
        if len(rows) > 1 and rows[-2] == []:
            *rows, _, (resume_key,) = rows
        records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        captures = [(str(record["timestamp"]), str(record["original"])) for record in records]
    except (ValueError, TypeError, LookupError, RecursionError):
        raise InputError("Its reply is not the list of captures that was asked for.") from None
    return [capture for capture in captures if re.fullmatch(r"\d{14}", capture[0])], resume_key
