"""The latest incidents as an Atom feed (RFC 4287)."""

import datetime as dt
import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement, tostring

from geoparser.document import JAMAICA
from webapp.analysis import wording
from webapp.archive import incidents
from webapp.archive.records import IncidentRecord
from webapp.archive.selection import Selection
from webapp.exports.rows import caption, evidence_of

ENTRIES = 50
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NEVER = dt.date(1970, 1, 1)  # Atom requires a date, and one that moved would announce the entry again


def atom_feed(chosen: Selection, own_url: str, map_url: str, url_of: Callable[[int], str]) -> bytes:
    latest = incidents.page(chosen, limit=ENTRIES).items
    invented = chosen.archive.is_sample
    title = wording.describe(chosen.filter, chosen.gazetteer)
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(
        feed,
        id=own_url,
        title=f"YaadMap{' (invented sample)' if invented else ''}: {title}",
        subtitle=wording.INVENTED_NOTE if invented else wording.COVERAGE_NOTE,
        updated=_timestamp(max(map(_updated, latest), default=_NEVER)),
    )
    _add(SubElement(feed, "author"), name="YaadMap")
    SubElement(feed, "link", rel="self", href=own_url)
    SubElement(feed, "link", rel="alternate", href=map_url)
    for incident in latest:
        entry, url = SubElement(feed, "entry"), url_of(incident.id)
        summary = ": ".join(
            dict.fromkeys(filter(None, (incident.headline, evidence_of(incident.sources[0]))))
        )
        _add(
            entry,
            id=f"{url}#invented" if invented else url,  # real incidents will reuse the sample's numbers
            title=caption(incident, invented),
            updated=_timestamp(_updated(incident)),
            summary=summary or "The details are withheld.",
        )
        SubElement(entry, "link", rel="alternate", href=url)
        SubElement(entry, "category", term=incident.type)
        for source in incident.sources:
            if source.article.url:
                SubElement(entry, "link", rel="via", href=source.article.url)
    xml = _NOT_XML.sub("\ufffd", tostring(feed, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}'.encode()


def _add(parent: Element, **children: str) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text


def _updated(incident: IncidentRecord) -> dt.date:
    days = (incident.date, *(source.article.published for source in incident.sources))
    return max(filter(None, days), default=_NEVER)


def _timestamp(day: dt.date) -> str:
    return dt.datetime.combine(day, dt.time(), JAMAICA).isoformat()
