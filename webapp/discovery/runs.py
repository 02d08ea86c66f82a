"""One run of discovery, whose proposals are stored even if it fails or is stopped."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from webapp.archive import proposals
from webapp.archive.database import Archive
from webapp.archive.proposals import Proposal
from webapp.discovery.proposing import PassedOver
from webapp.discovery.sources import Finding


@dataclass
class Run:
    articles: int = 0
    found: dict[str, Proposal] = field(default_factory=dict)  # by title
    passed_over: dict[str, PassedOver] = field(default_factory=dict)

    def follow(
        self, archive: Archive, findings: Iterable[Finding | None], on_article: Callable[[], None]
    ) -> None:
        try:
            for finding in findings:
                self.articles += 1
                if isinstance(finding, Proposal):
                    self.found[finding.title] = finding
                elif finding:
                    self.passed_over[finding.title] = finding
                on_article()
        finally:
            with archive.write() as connection:
                proposals.store(connection, self.found.values(), withdrawn=self.passed_over)

    def waiting(self, archive: Archive) -> list[Proposal]:
        """This run's proposals, less those that an editor has dismissed."""
        with archive.read() as connection:
            return [proposal for proposal in proposals.waiting(connection) if proposal.title in self.found]
