"""Noticing that a source has stopped yielding articles."""

import logging
import math
from collections import deque

from webapp.archive.work import Checks
from webapp.scraper.sources import Source

log = logging.getLogger("yaadmap.collect")
_RECENT_PAGES = 10
_MOSTLY = 0.8


class Health:
    """Problems go to the log, to the archive for the status page, and to `warnings`, until they clear."""

    def __init__(self, source: Source, checks: Checks) -> None:
        self._source = source
        self._checks = checks
        self._problems: dict[str, str] = {}
        self._recent: deque[str | None] = deque(maxlen=_RECENT_PAGES)
        self._unjudged = 0

    @property
    def warnings(self) -> list[str]:
        return [f"{self._source.title}: {problem}" for problem in list(self._problems.values())]

    def report(self, subject: str, problem: str | None = None) -> None:
        if problem is None:
            self._problems.pop(subject, None)
        elif self._problems.get(subject) != problem:
            self._problems[subject] = problem
            log.warning("%s: %s", self._source.title, problem)
        self._checks.record(subject, problem)

    def has_worked(self, subject: str, within: float = math.inf) -> bool:
        age = self._checks.seconds_since_success(subject)
        return age is not None and age < within

    def note_page(self, fault: str | None) -> None:
        self._recent.append(fault)
        self._unjudged += 1
        if self._unjudged == _RECENT_PAGES:
            self.judge_pages()

    def judge_pages(self) -> None:
        """One bad page is a failure. Most of them bad is a change in the site."""
        faults = [fault for fault in self._recent if fault]
        if self._unjudged and len(faults) >= max(2, _MOSTLY * len(self._recent)):
            self.report("pages", f"Most pages no longer read as they should. {max(faults, key=faults.count)}")
        elif self._unjudged and len(faults) < len(self._recent):
            self.report("pages")
        self._unjudged = 0
