"""A copy in memory of the few columns that filters and counts need, as arrays indexed by id.

Counting a million rows takes SQLite most of a second and NumPy a few milliseconds, and the same code then
serves both databases. Each request checks the archive's revision, and fetches only the rows changed since.
"""

import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Table, case, func, select

from webapp.archive.database import Archive
from webapp.archive.reading import PlaceName
from webapp.archive.tables.core import articles, incidents, named_places, reports, state
from webapp.filters import TIMES_OF_DAY, TYPES

Array = NDArray[Any]
Columns = dict[str, Array]
T = TypeVar("T")

_ROWS_AT_ONCE = 500  # with many more alive at once, the garbage collector doubles the time
_REMEMBERED = 24


class Codes(dict[str | None, int]):
    """A small number for each name, in order of arrival. None is 0."""

    def __init__(self, names: Iterable[str | None] = ()) -> None:
        super().__init__({name: code for code, name in enumerate(dict.fromkeys((None, *names)))})

    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]


@dataclass(frozen=True)
class Facts:
    """The archive at one revision. Never changed once made, so threads share it freely. No row has id 0."""

    epoch: str = ""
    revision: int = -1
    articles: Columns = field(default_factory=dict)
    reports: Columns = field(default_factory=dict)
    incidents: Columns = field(default_factory=dict)
    mention_article: Array = field(default_factory=lambda: np.zeros(0, np.int32))
    mention_place: Array = field(default_factory=lambda: np.zeros(0, np.int32))
    place_names: list[PlaceName] = field(default_factory=lambda: [PlaceName(None, "", None, None)])
    sources: Codes = field(default_factory=Codes)
    roads: Codes = field(default_factory=Codes)
    _worked_out: dict[Hashable, Any] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def remember(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out once for this revision. What was asked for longest ago is dropped."""
        value: T = work() if (known := self._worked_out.get(key)) is None else known
        with self._lock:
            self._worked_out.pop(key, None)
            self._worked_out[key] = value
            if len(self._worked_out) > _REMEMBERED:
                del self._worked_out[next(iter(self._worked_out))]
        return value


class FactCache:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._facts = Facts()
        self._lock = threading.Lock()

    def current(self) -> Facts:
        with self._lock, self._archive.read_committed() as connection:
            epoch, revision = connection.execute(select(state.c.epoch, state.c.revision)).one()
            if epoch != self._facts.epoch or revision < self._facts.revision:
                self._facts = Facts(epoch)
            if revision != self._facts.revision:
                self._facts = _caught_up(self._facts, connection, revision)
            return self._facts


def _caught_up(old: Facts, connection: Connection, revision: int) -> Facts:
    sources, roads = Codes(old.sources), Codes(old.roads)
    named: list[tuple[Array, Array]] = []

    def load(table: Table, columns: Columns, wanted: Mapping[str, tuple[ColumnElement[Any], Any]]) -> Columns:
        """Each wanted column is given as its SQL and either its NumPy type or the codes of its names."""
        size = (connection.scalar(select(func.max(table.c.id))) or 0) + 1
        grown = {
            name: np.zeros(size, np.int32 if isinstance(kind, Codes) else kind)
            for name, (_, kind) in wanted.items()
        }
        for name, column in columns.items():
            grown[name][: len(column)] = column
        query = select(table.c.id, *(sql for sql, _ in wanted.values()))
        if table is articles:
            query = query.add_columns(articles.c.places)
        if columns:
            query = query.where(table.c.revision > old.revision)
        for rows in connection.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)).partitions():
            id_column, *value_columns = zip(*rows, strict=True)
            ids = np.array(id_column, np.int32)
            for (name, (_, kind)), values in zip(wanted.items(), value_columns, strict=False):
                grown[name][ids] = list(map(kind.__getitem__, values)) if isinstance(kind, Codes) else values
            if table is articles:
                named.append(_unpack_places(ids, value_columns[-1]))
                changed.append(ids)
        return grown

    changed: list[Array] = []
    article, report, incident = articles.c, reports.c, incidents.c
    new_articles = load(
        articles,
        old.articles,
        {
            "day": (article.day, np.int32),
            "source": (article.source, sources),
            "sensitive": (article.sensitive, bool),
        },
    )
    new_reports = load(
        reports,
        old.reports,
        {
            "article": (report.article_id, np.int32),
            "incident": (case((report.position.is_not(None), report.incident_id), else_=0), np.int32),
        },
    )
    new_incidents = load(
        incidents,
        old.incidents,
        {
            "live": ((incident.reports > 0) & ~incident.hidden, bool),
            "type": (incident.type, Codes(TYPES)),
            "place": (incident.place, np.int32),
            "day": (incident.day, np.int32),
            "date_stated": (incident.date_stated, bool),
            "time": (incident.time_of_day, Codes(TIMES_OF_DAY)),
            "hour": (func.coalesce(incident.hour, -1), np.int8),
            "killed": (func.coalesce(incident.killed, 0), np.int32),
            "injured": (func.coalesce(incident.injured, 0), np.int32),
            "road": (incident.road, roads),
            "sensitive": (incident.sensitive, bool),
        },
    )
    untouched = np.ones(len(new_articles["day"]), bool)
    for ids in changed:
        untouched[ids] = False
    kept = untouched[old.mention_article]
    place = named_places.c
    names = select(place.place_id, place.name, place.parish, place.parent).where(
        place.id >= len(old.place_names)
    )
    return Facts(
        old.epoch,
        revision,
        new_articles,
        new_reports,
        new_incidents,
        np.concatenate([old.mention_article[kept], *(ids for ids, _ in named)]),
        np.concatenate([old.mention_place[kept], *(places for _, places in named)]),
        old.place_names + [PlaceName(*row) for row in connection.execute(names.order_by(place.id))],
        sources,
        roads,
    )


def _unpack_places(article_ids: Array, packed: Sequence[bytes]) -> tuple[Array, Array]:
    counts = np.fromiter(map(len, packed), np.int32, len(packed)) // 4
    return np.repeat(article_ids, counts), np.frombuffer(b"".join(packed), "<i4")
