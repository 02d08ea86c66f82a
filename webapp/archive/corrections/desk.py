"""An article as it lies before an editor."""

from typing import NamedTuple

from sqlalchemy import select

from geoparser.errors import InputError
from geoparser.records import Mention, Place, Span
from geoparser.result import Result
from webapp.archive import ingest, writing
from webapp.archive.citing import ARTICLES, citation
from webapp.archive.corrections import standing
from webapp.archive.corrections.anchors import Page, fingerprint
from webapp.archive.corrections.applying import correct
from webapp.archive.corrections.records import IncidentCorrection, Scene, same_place
from webapp.archive.corrections.subjects import Draft, subject_of
from webapp.archive.database import Archive
from webapp.archive.reading import PlaceName, parse_article, unpack
from webapp.archive.records import Citation
from webapp.archive.tables.core import articles, incidents, reports


class GoneError(InputError):
    """What was asked for is not in the archive."""


class Filing(NamedTuple):
    """Where one of the article's reports has been filed."""

    report_id: int
    incident_id: int
    reports: int  # of that incident


class Desk(NamedTuple):
    article: Citation
    revision: int  # a form quotes it, so that it cannot act on words other than those it showed
    confidence: float
    result: Result
    drafts: list[Draft]
    filings: list[Filing]  # one for each draft
    page: Page
    reviewed: bool

    @property
    def id(self) -> int:
        return self.article.article_id

    @property
    def seen(self) -> frozenset[int]:
        return frozenset({*self.page.fingerprints.values(), fingerprint(self.result.document.title)})

    def mention_at(self, start: int) -> Mention:
        starting = [mention for mention in self.result.mentions if mention.start == start]
        if not starting:
            raise InputError("The article has no name at that place. Reload the page.")
        return max(starting, key=lambda mention: mention.accepted)

    def alike(self, mention: Mention) -> list[Mention]:
        """The other mentions that have its words and have been read as it has."""
        spans = set(self.page.occurrences(mention.text))
        return [
            other
            for other in self.result.mentions
            if other is not mention
            and (other.start, other.end) in spans
            and (other.accepted, other.place) == (mention.accepted, mention.place)
        ]

    def naming(self, place: Place) -> Mention | None:
        """The mention that best stands for a place: as a scene, and in the body."""
        body = self.result.document.headline_end
        named = (mention for mention in self.result.places if same_place(mention.place, place))
        return min(named, key=lambda mention: (mention.start < body, mention.role != "scene"), default=None)

    def scene(self, place: Place | None, span: Span | None) -> Scene | None:
        return Scene(PlaceName.of(place), span and self.page.anchor_name(span)) if place else None

    def about(self, draft: Draft) -> IncidentCorrection:
        """A correction of this incident that changes nothing yet."""
        return IncidentCorrection(subject_of(draft, self.drafts, self.page))


def open_desk(archive: Archive, article_id: int, revision: int | None = None) -> Desk:
    desk, current = _read(archive, article_id)
    if not current:  # last read by another parser or gazetteer
        with archive.write():
            ingest.reprocess(archive, [article_id])
            desk, _ = _read(archive, article_id)
    if revision not in (None, desk.revision):
        raise InputError("The article changed after you opened it, so nothing was done. Look again.")
    return desk


def _read(archive: Archive, article_id: int) -> tuple[Desk, bool]:
    gazetteer = archive.gazetteer()
    head = ARTICLES.add_columns(articles.c.revision, articles.c.confidence).where(articles.c.id == article_id)
    filed = (
        select(reports.c.id, reports.c.incident_id, incidents.c.reports)
        .join_from(reports, incidents, incidents.c.id == reports.c.incident_id)
        .where(reports.c.article_id == article_id, reports.c.position.is_not(None))
        .order_by(reports.c.position)
    )
    with archive.read() as connection:
        if not (row := connection.execute(head).first()):
            raise GoneError(f"There is no article {article_id}.")
        [(_, entry)] = writing.stored_entries(connection, [article_id])
        made = standing(connection, article_id)
        filings = [Filing(*filing) for filing in connection.execute(filed)]
    result, drafts, page, _, reviewed = correct(parse_article(entry.article, gazetteer), list(made.values()))
    desk = Desk(citation(row, False), row.revision, row.confidence, result, drafts, filings, page, reviewed)
    return desk, unpack(row.findings)[:2] == (result.mentions, result.incidents)
