"""Which reports are of one event. The answer depends on the reports alone, never on their order."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from geoparser.incidents.pairs import are_fellow_victims, blocks, likeness
from geoparser.incidents.reports import Event, Report, chronological, merged
from geoparser.records import Incident

__all__ = ["Event", "Report", "blocks", "group", "likeness", "link", "merged"]
_MOST_COMPARED = 12


@dataclass(eq=False)
class _Group:
    reports: list[Report]
    distinct: list[Report]  # one for each set of copies
    articles: set[str]

    def can_join(self, other: "_Group") -> bool:
        ours, theirs = self.distinct[:_MOST_COMPARED], other.distinct[:_MOST_COMPARED]
        return self.articles.isdisjoint(other.articles) and all(
            likeness(*pair) is not None
            or (pair[0].date == pair[1].date and are_fellow_victims(*pair, ours + theirs))
            for pair in product(ours, theirs)
        )


def group(reports: Iterable[Report]) -> list[list[Report]]:
    """One list for each event, earliest report first.

    The likeliest pairs join first, unless their groups conflict. Reports that no chain of likely pairs
    connects never affect each other, so an archive need only regroup the chains that a new report touches.
    """
    copies: defaultdict[tuple[object, ...], list[Report]] = defaultdict(list)
    for report in sorted(set(reports), key=chronological):
        copies[report[1:]].append(report)
    distinct = [alike[0] for alike in copies.values()]
    groups = {alike[0]: _Group(alike, alike[:1], {it.article for it in alike}) for alike in copies.values()}
    for _, one, other in sorted(_likely_pairs(distinct)):
        ours, theirs = groups[distinct[one]], groups[distinct[other]]
        if ours is not theirs and ours.can_join(theirs):
            if len(ours.reports) < len(theirs.reports):
                ours, theirs = theirs, ours
            ours.reports += theirs.reports
            ours.distinct += theirs.distinct
            ours.articles |= theirs.articles
            groups |= dict.fromkeys(theirs.distinct, ours)
    return [sorted(it.reports, key=chronological) for it in dict.fromkeys(groups.values())]


def link(articles: Iterable[tuple[dt.date | None, Sequence[Incident]]]) -> list[tuple[Incident, ...]]:
    """Each article's incidents, given its day of publication. An event takes the key of its first report."""
    rows = [
        {
            Report.of(f"{incidents[0].key}/{position}", published, incident, number): incident
            for number, incident in enumerate(incidents)
        }
        for position, (published, incidents) in enumerate(articles)
    ]
    keys = {report: incident.key for row in rows for report, incident in row.items()}
    for members in group(keys):
        keys |= dict.fromkeys(members, keys[members[0]])
    return [tuple([incident._replace(key=keys[report]) for report, incident in row.items()]) for row in rows]


def _likely_pairs(reports: Sequence[Report]) -> Iterator[tuple[int, int, int]]:
    """Each report with its latest few matches in each block: enough to chain a much-reported event."""
    earlier: defaultdict[int, list[int]] = defaultdict(list)
    for number, report in enumerate(reports):
        points: dict[int, int] = {}
        for key in blocks(report):
            matches = 0
            for other in reversed(earlier[key]):
                if other not in points:
                    points[other] = likeness(reports[other], report) or 0
                matches += points[other] > 0
                if matches == _MOST_COMPARED:
                    break
            earlier[key].append(number)
        yield from ((-value, other, number) for other, value in points.items() if value > 0)
