"""Which reports are of one event. The answer depends on the reports alone, never on their order."""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import product

from geoparser.incidents.pairs import blocks, likeness
from geoparser.incidents.reports import Event, Report, chronological, merged
from geoparser.records import Incident

__all__ = ["Event", "Report", "blocks", "connected", "group", "link", "merged"]

Lookup = Callable[[Collection[int]], Iterable[Report]]


def connected(seeds: Iterable[Report], lookup: Lookup) -> set[Report]:
    """The seeds and every report whose group they can affect. `lookup` gives the reports that have any of some blocks."""
    found = set(seeds)
    frontier = set(found)
    fetched: dict[int, set[Report]] = {}
    while frontier:
        wanted = {key: set[Report]() for report in frontier for key in blocks(report) if key not in fetched}
        for stored in lookup(wanted.keys()) if wanted else ():
            for key in wanted.keys() & blocks(stored):
                wanted[key].add(stored)
        fetched |= wanted
        frontier = {
            other
            for report in frontier
            for other in set[Report]().union(*(fetched[key] for key in blocks(report))) - found
            if (likeness(report, other) or 0) > 0
        }
        found |= frontier
    return found


def group(reports: Iterable[Report]) -> list[list[Report]]:
    """One list for each event, earliest report first. The likeliest pairs join first, unless their groups conflict."""
    ordered = sorted(set(reports), key=chronological)
    groups = [[number] for number in range(len(ordered))]
    for _, one, other in sorted(_likely_pairs(ordered)):
        ours, theirs = groups[one], groups[other]
        if ours is not theirs and _agree([ordered[n] for n in ours], [ordered[n] for n in theirs]):
            ours += theirs
            for number in theirs:
                groups[number] = ours
    return [
        [ordered[n] for n in sorted(members)]
        for number, members in enumerate(groups)
        if number == min(members)
    ]


def link(articles: Iterable[tuple[dt.date | None, Sequence[Incident]]]) -> list[tuple[Incident, ...]]:
    """Each article's incidents, given its day of publication, with one key for each event."""
    articles = list(articles)
    reports = [
        [
            Report.of(f"{incidents[0].key}/{position}", published, incident, n)
            for n, incident in enumerate(incidents)
        ]
        for position, (published, incidents) in enumerate(articles)
    ]
    keys = {}
    for members in group(report for row in reports for report in row):
        key = hashlib.blake2b(repr(chronological(members[0])).encode(), digest_size=6).hexdigest()
        keys |= dict.fromkeys(members, key)
    return [
        tuple(incident._replace(key=keys[report]) for incident, report in zip(incidents, row, strict=True))
        for (_, incidents), row in zip(articles, reports, strict=True)
    ]


def _likely_pairs(ordered: Sequence[Report]) -> Iterable[tuple[int, int, int]]:
    earlier: defaultdict[int, list[int]] = defaultdict(list)
    for number, report in enumerate(ordered):
        keys = blocks(report)
        for other in {other for key in keys for other in earlier[key]}:
            if (points := likeness(ordered[other], report) or 0) > 0:
                yield -points, other, number
        for key in keys:
            earlier[key].append(number)


def _agree(ours: Sequence[Report], theirs: Sequence[Report]) -> bool:
    return all(likeness(one, other) is not None for one, other in product(ours, theirs))
