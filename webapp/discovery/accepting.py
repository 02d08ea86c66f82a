"""Turning proposals into additions to the gazetteer."""

from collections.abc import Sequence

from sqlalchemy import Connection

from geoparser.errors import InputError
from geoparser.gazetteer.entries import Entry
from webapp.archive import additions, proposals
from webapp.archive.additions import Addition, Content
from webapp.archive.database import Archive
from webapp.archive.ingest import reprocess
from webapp.archive.proposals import LICENCE, SOURCE, Proposal
from webapp.gazetteer import changes
from webapp.gazetteer.changes import Outcome, Reread
from webapp.gazetteer.importing import merger_for


def entry_of(proposal: Proposal) -> Entry:
    p = proposal
    return Entry(p.title, p.name, p.lat, p.lon, p.parish, aliases=p.aliases, coarse=p.coarse)


def accept(archive: Archive, proposal_id: int, author: str | None = None) -> Outcome:
    ids: list[str] = []

    def write(connection: Connection) -> Addition:
        proposal = proposals.find(connection, proposal_id)
        place = merger_for(connection, SOURCE).add(entry_of(proposal))
        ids.append(place.id or "")
        content = Content("proposal", SOURCE, LICENCE, f"Added {place.name}, {place.parish}", "", [place])
        addition = additions.add(connection, content, author)
        proposals.mark_accepted(connection, [proposal_id], addition.id)
        return addition

    outcome = changes.make(archive, write)
    return outcome._replace(place=archive.gazetteer().places.get(ids[0]))


def accept_all(archive: Archive, chosen: Sequence[Proposal], reread: Reread = reprocess) -> Outcome:
    """One addition. Nobody has looked at its names one by one, so the parser treats them as open data."""

    def write(connection: Connection) -> Addition:
        merger = merger_for(connection, SOURCE)
        merger.add_all(map(entry_of, chosen))
        places = list(merger.places.values())
        if not places:
            raise InputError(" ".join(["No proposal can be added.", *map(str, merger.notes)]))
        summary = f"{len(places):,} place{'s' * (len(places) != 1)}"
        addition = additions.add(connection, Content("open data", SOURCE, LICENCE, summary, "", places))
        refused = {note.label for note in merger.notes if note.left_out}
        proposals.mark_accepted(connection, (p.id for p in chosen if p.title not in refused), addition.id)
        return addition

    return changes.make(archive, write, reread)
