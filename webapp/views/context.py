"""What a request is about: which archive, which filter, and who is asking."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from flask import abort, current_app, g, request
from flask_login import current_user

from geoparser.gazetteer.index import Gazetteer
from webapp.archive.database import Archive
from webapp.archive.records import Audience
from webapp.filters import Filter

if TYPE_CHECKING:
    from webapp.archive.selection import Selection
    from webapp.scraper.background import Collector

P = ParamSpec("P")
T = TypeVar("T")


class Site:
    """What one application keeps between requests."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._sample: Archive | None = None
        self._collector: Collector | None = None
        self._lock = threading.Lock()

    def shown(self) -> Archive:
        """The real archive, or the invented sample while that is empty."""
        if not self.archive.is_empty():
            return self.archive
        from webapp.sample import open_sample

        with self._lock:
            self._sample = self._sample or open_sample()
        return self._sample

    @property
    def collector(self) -> "Collector":
        from webapp.scraper.background import Collector

        with self._lock:
            self._collector = self._collector or Collector(self.archive)
        return self._collector

    @property
    def collecting(self) -> bool:
        return self._collector is not None and self._collector.progress().running

    def close(self) -> None:
        if self._collector:
            self._collector.stop()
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


def selection(chosen: Filter | None = None) -> "Selection":
    """What the request's filter, or another, lets this audience see."""
    from webapp.archive.selection import select

    return select(archive(), chosen or current_filter(), audience())


def editor_required(view: Callable[P, T]) -> Callable[P, T]:
    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        if audience() != "editor":
            abort(403, "Sign in as an editor, or open the link that `yaadmap serve` printed.")
        return view(*args, **kwargs)

    return guarded
