"""Whether two reports are of one event."""

from zlib import crc32

from geoparser.incidents.reports import Report


def blocks(report: Report) -> frozenset[int]:
    """Keys below 2**63. Two reports can be of one event only if they share one."""
    return frozenset({crc32(repr((report.type, report.parish, report.date or report.published)).encode())})


def likeness(one: Report, other: Report) -> int | None:
    """Points, above 0 for one event; None if the two cannot be one event, whatever else is reported."""
    if one.article == other.article:
        return None
    return int(one.places == other.places and one.clues == other.clues)
