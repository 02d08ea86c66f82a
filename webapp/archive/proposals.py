"""Communities that Wikipedia suggests. Each waits until it is accepted or dismissed."""

from collections.abc import Collection, Iterable
from typing import NamedTuple
from urllib.parse import quote

import orjson
from sqlalchemy import ColumnElement, Connection, select

from geoparser.errors import InputError
from geoparser.gazetteer import fold
from geoparser.records import Heuristic
from webapp.archive.database import in_chunks
from webapp.archive.rows import next_id, put
from webapp.archive.tables.gazetteer import additions
from webapp.archive.tables.proposals import proposals

SITE = "https://en.wikipedia.org"
SOURCE = "Wikipedia contributors"
LICENCE = "CC BY-SA 4.0"

# Removing the addition that accepted a proposal makes it wait again.
_ACCEPTED = (
    select(additions.c.id)
    .where(additions.c.id == proposals.c.addition_id, additions.c.places.is_not(None))
    .exists()
)
_WAITING = ~proposals.c.dismissed & ~_ACCEPTED


class Proposal(NamedTuple):
    title: str  # of the article
    name: str
    parish: str
    lat: float
    lon: float
    coarse: bool
    aliases: tuple[str, ...]
    effect: str  # what accepting it does, such as "A new community"
    sentence: str  # the article's first
    heuristics: tuple[Heuristic, ...]  # why the article is taken for a place's; the pass mark is 0
    id: int = 0

    @property
    def url(self) -> str:
        return f"{SITE}/wiki/{quote(self.title.replace(' ', '_'), safe=',()')}"

    @property
    def score(self) -> int:
        return sum(heuristic.points for heuristic in self.heuristics)


def waiting(connection: Connection) -> list[Proposal]:
    return _where(connection, _WAITING)


def dismissed(connection: Connection) -> list[Proposal]:
    return _where(connection, proposals.c.dismissed & ~_ACCEPTED)


def for_names(connection: Connection, names: Iterable[str]) -> dict[str, list[Proposal]]:
    """The waiting proposals that go by each name, in any spelling."""
    by_key: dict[str, list[Proposal]] = {}
    for proposal in waiting(connection):
        for key in {fold(name) for name in (proposal.name, *proposal.aliases)}:
            by_key.setdefault(key, []).append(proposal)
    return {name: by_key.get(fold(name), []) for name in names}


def find(connection: Connection, proposal_id: int) -> Proposal:
    """One that has not been accepted."""
    for proposal in _where(connection, ~_ACCEPTED):
        if proposal.id == proposal_id:
            return proposal
    raise InputError(f"There is no open proposal {proposal_id}. It may have been accepted already.")


def dismiss(connection: Connection, proposal_id: int, undo: bool = False) -> Proposal:
    proposal = find(connection, proposal_id)
    connection.execute(proposals.update().where(proposals.c.id == proposal_id).values(dismissed=not undo))
    return proposal


def mark_accepted(connection: Connection, ids: Iterable[int], addition_id: int) -> None:
    accept = proposals.update().values(addition_id=addition_id, dismissed=False)
    for chunk in in_chunks(iter(ids)):
        connection.execute(accept.where(proposals.c.id.in_(chunk)))


def store(connection: Connection, found: Collection[Proposal], withdrawn: Iterable[str] = ()) -> None:
    """Finding an article again brings its proposal up to date, and a dismissed one stays dismissed.

    `withdrawn` holds the titles of articles that were read and gave no proposal.
    """
    earlier = {row.title: row for row in connection.execute(select(proposals))}
    rows = []
    for number, proposal in enumerate(found, next_id(connection, proposals)):
        before = earlier.get(proposal.title)
        rows.append(
            proposal._asdict()
            | {
                "id": before.id if before else number,
                "aliases": orjson.dumps(proposal.aliases).decode(),
                "heuristics": orjson.dumps(proposal.heuristics, default=list).decode(),
                "dismissed": bool(before and before.dismissed),
                "addition_id": None,  # if it was accepted, it now offers something more
            }
        )
    put(connection, proposals, rows)
    for chunk in in_chunks(title for title in withdrawn if title in earlier):
        connection.execute(proposals.delete().where(_WAITING, proposals.c.title.in_(chunk)))


def _where(connection: Connection, condition: ColumnElement[bool]) -> list[Proposal]:
    columns = [proposals.c[field] for field in Proposal._fields]
    found = [
        Proposal(*row)._replace(
            aliases=tuple(orjson.loads(row.aliases)),
            heuristics=tuple(Heuristic(*line) for line in orjson.loads(row.heuristics)),
        )
        for row in connection.execute(select(*columns).where(condition))
    ]
    return sorted(found, key=lambda proposal: (proposal.parish, proposal.name, proposal.id))
