"""Which reports have to be grouped together, in a way that keeps those sets small.

Likeness alone chains on: one name leads to another case, and that to a third, until every new report
would regroup much of the archive. So each report follows only the earlier report that it is most like,
or failing that a later one that gives the same day. That makes families, which depend on the reports and
not on their order of arrival. The linker then groups each family on its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, Connection, bindparam, select

from geoparser.incidents import linking
from geoparser.incidents.reports import chronological
from webapp.archive.reading import Claim, decode_claim
from webapp.archive.rows import digest, rows_where
from webapp.archive.tables.core import report_blocks, reports

_LATER = 10_000  # taken from the likeness to a later report, so that any earlier one comes first
FILED = select(*reports.c["id", "incident_id", "claim", "follows", "likeness"])


@dataclass(slots=True, eq=False)
class Filed:
    """A row of `reports`."""

    id: int
    incident_id: int
    claim: Claim
    follows: int | None = None
    likeness: int = 0

    @classmethod
    def of(cls, row: Sequence[Any]) -> "Filed":
        return cls(row[0], row[1], decode_claim(row[2]), row[3], row[4])


def blocks(claim: Claim) -> frozenset[int]:
    keys = linking.blocks(claim.report)
    return keys | {digest(claim.ruling.tie)} if claim.ruling.tie else keys


def touched_families(
    connection: Connection, current: Sequence[Filed], replaced: Sequence[Filed]
) -> list[list[Filed]]:
    """Settle whom each report follows, now that `current` have taken the place of `replaced`."""
    shelf = _Shelf(connection, current)
    orphans = set(shelf.where(reports.c.follows, [old.id for old in replaced])).difference(current)
    before = _choose_leaders(shelf, current, orphans)
    changed = [filed for filed, was in before.items() if was != (filed.follows, filed.likeness)]
    if changed:
        rows = [{"report": each.id, "follows": each.follows, "likeness": each.likeness} for each in changed]
        connection.execute(reports.update().where(reports.c.id == bindparam("report")), rows)

    left_behind = [leader for leader, _ in before.values()] + [old.follows for old in replaced]
    frontier = {*before, *shelf.by_id(left_behind)}
    frontier.update(shelf.where(reports.c.incident_id, {old.incident_id for old in replaced}))
    reached: set[Filed] = set()
    while frontier:
        reached |= frontier
        ties = {digest(tie) for filed in frontier if (tie := filed.claim.ruling.tie)}
        frontier = {
            *shelf.by_id(filed.follows for filed in frontier),
            *shelf.where(reports.c.follows, [filed.id for filed in frontier]),
            *shelf.where(reports.c.incident_id, {filed.incident_id for filed in frontier}),
            *(filed for members in shelf.in_blocks(ties).values() for filed in members),
        } - reached

    return _families(sorted(reached, key=lambda filed: chronological(filed.claim.report)))


def _families(reached: Sequence[Filed]) -> list[list[Filed]]:
    family_of: dict[int | None, list[Filed]] = {filed.id: [filed] for filed in reached}
    for filed in reached:
        ours, theirs = sorted((family_of[filed.id], family_of.get(filed.follows, [])), key=len)
        if ours is not theirs:
            theirs += ours
            family_of |= {member.id: theirs for member in ours}
    return [family for report_id, family in family_of.items() if family[0].id == report_id]


def _choose_leaders(
    shelf: "_Shelf", current: Sequence[Filed], orphans: set[Filed]
) -> dict[Filed, tuple[int | None, int]]:
    """Returns what each report that may have changed had before."""
    before = {filed: (filed.follows, filed.likeness) for filed in (*current, *orphans)}
    seekers = set(before)
    members = shelf.in_blocks({key for filed in seekers for key in linking.blocks(filed.claim.report)})
    when = {filed: chronological(filed.claim.report) for filed in seekers.union(*members.values())}

    def offer(leader: Filed, follower: Filed, points: int) -> None:
        if when[leader] > when[follower]:
            # A vague report is like many events. One with a day can gather only that day's.
            if not leader.claim.report.date or leader.claim.report.date != follower.claim.report.date:
                return
            points -= _LATER
        if follower.follows is not None and points < follower.likeness:
            return
        if points == follower.likeness and any(
            chronological(rival.claim.report) < when[leader] for rival in shelf.by_id([follower.follows])
        ):
            return
        before.setdefault(follower, (follower.follows, follower.likeness))
        follower.follows, follower.likeness = leader.id, points

    for seeker in seekers:
        seeker.follows, seeker.likeness = None, 0
    for seeker in seekers:
        for other in {other for key in linking.blocks(seeker.claim.report) for other in members[key]}:
            if other in seekers and when[other] >= when[seeker]:
                continue  # its own turn deals with this pair
            earlier, later = sorted((seeker, other), key=when.__getitem__)
            if (points := linking.likeness(earlier.claim.report, later.claim.report) or 0) > 0:
                offer(other, seeker, points)
                if other in seekers or seeker not in orphans:
                    offer(seeker, other, points)
    return before


class _Shelf:
    """The reports that articles now make, each read from the database once."""

    def __init__(self, connection: Connection, current: Iterable[Filed]) -> None:
        self._connection = connection
        self._loaded = {filed.id: filed for filed in current}

    def where(self, column: Column[Any], values: Iterable[int]) -> list[Filed]:
        query = FILED.where(reports.c.position.is_not(None))
        rows = list(rows_where(self._connection, query, column, values))
        self._loaded |= {row[0]: Filed.of(row) for row in rows if row[0] not in self._loaded}
        return [self._loaded[row[0]] for row in rows]

    def by_id(self, ids: Iterable[int | None]) -> list[Filed]:
        wanted = set(filter(None, ids))
        if missing := wanted.difference(self._loaded):
            self.where(reports.c.id, missing)
        return [self._loaded[report_id] for report_id in wanted if report_id in self._loaded]

    def in_blocks(self, keys: Iterable[int]) -> defaultdict[int, list[Filed]]:
        pairs = list(rows_where(self._connection, select(report_blocks), report_blocks.c.block, keys))
        self.by_id(report_id for _, report_id in pairs)
        members = defaultdict(list)
        for key, report_id in pairs:
            members[key].append(self._loaded[report_id])
        return members
