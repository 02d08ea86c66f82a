"""What a request is about: which archive, which filter, and who is asking."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import abort, current_app, g, request
from flask_login import current_user

from geoparser.gazetteer.index import Gazetteer
from webapp.archive.database import Archive
from webapp.archive.records import Audience
from webapp.archive.selection import Selection, select
from webapp.filters import Filter
from webapp.sample import open_sample
from webapp.scraper.background import Collector
from webapp.scraper.collecting import Progress

P = ParamSpec("P")
T = TypeVar("T")


class Site:
    """What one application keeps between requests."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.watching = False
        self._sample: Archive | None = None
        self.collector: Collector | None = None
        self._lock = threading.Lock()

    def shown(self) -> Archive:
        """The real archive, or the invented sample while that is empty."""
        if not self.archive.is_empty():
            return self.archive
        with self._lock:
            self._sample = self._sample or open_sample()
        return self._sample

    def fetch(self, watch: bool = False) -> None:
        """Start collecting the latest news, unless that is under way. Nothing else contacts a news site."""
        with self._lock:
            self.collector = self.collector or Collector(self.archive)
        self.watching |= watch
        self.collector.start(watch=self.watching)

    def progress(self) -> Progress:
        return self.collector.progress() if self.collector else Progress()

    def close(self) -> None:
        if self.collector:
            self.collector.stop()
        if self._sample:
            self._sample.close()


def site() -> Site:
    current: Site = current_app.extensions["site"]
    return current


def archive() -> Archive:
    """The archive to show. Use `site().archive` for what must reach the real one, such as accounts."""
    if "archive" not in g:
        g.archive = site().shown()
    shown: Archive = g.archive
    return shown


def gazetteer() -> Gazetteer:
    if "gazetteer" not in g:
        g.gazetteer = site().archive.gazetteer()
    places: Gazetteer = g.gazetteer
    return places


def audience() -> Audience:
    return "editor" if current_user.is_authenticated else "visitor"


def current_filter() -> Filter:
    return Filter.from_args(request.args, gazetteer())


def selection(chosen: Filter | None = None) -> Selection:
    """What the request's filter, or another, lets this audience see."""
    return select(archive(), chosen or current_filter(), audience())


def editor_required(view: Callable[P, T]) -> Callable[P, T]:
    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        if audience() != "editor":
            abort(403, "Sign in as an editor, or open the link that `yaadmap serve` printed.")
        return view(*args, **kwargs)

    return guarded
