"""The choices that a page offers for its filter, and the chips that take each choice back."""

import datetime as dt
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from geoparser.document import JAMAICA
from geoparser.gazetteer.names import slug
from webapp.archive import counts
from webapp.archive.selection import Selection
from webapp.filters import TYPE_GROUPS, WEEKDAYS, Filter
from webapp.views import wording


class Option(NamedTuple):
    label: str
    changes: dict[str, Any]  # of the filter's fields

    def holds(self, wanted: Filter) -> bool:
        return all(getattr(wanted, name) == value for name, value in self.changes.items())


KINDS = (
    Option("All", {"types": ()}),
    Option("Crime", {"types": TYPE_GROUPS["crime"]}),
    Option("Crashes", {"types": TYPE_GROUPS["crashes"]}),
)


def periods(chosen: Selection) -> list[Option]:
    today = dt.datetime.now(JAMAICA).date()
    news = counts.overview(chosen.archive)
    years = (
        range(min(news.last, today).year, news.first.year - 1, -1) if news.first and news.last else range(0)
    )
    recent = {"Last 7 days": 7, "Last 30 days": 30, "Last 90 days": 90, "Last 12 months": 365}
    return [
        Option("All dates", {"start": None, "end": None}),
        *(
            Option(name, {"start": today - dt.timedelta(days - 1), "end": None})
            for name, days in recent.items()
        ),
        *(
            Option(str(year), {"start": dt.date(year, 1, 1), "end": dt.date(year, 12, 31)})
            for year in years[:3]
        ),
    ]


def chips(chosen: Selection, area_names: Mapping[str, str]) -> Iterator[Option]:
    wanted, places = chosen.filter, chosen.gazetteer.places

    def each(field: str, labels: Mapping[Any, str]) -> Iterator[Option]:
        values = getattr(wanted, field)
        for value, label in labels.items():
            if value in values:
                yield Option(label, {field: tuple(other for other in values if other != value)})

    if wanted.q:
        yield Option(f"“{wanted.q}”", {"q": ""})
    yield from each("parishes", {name: name for name in wanted.parishes})
    yield from each("places", {key: places[key].name for key in wanted.places})
    yield from each("at", {key: f"At {places[key].name}" for key in wanted.at})
    if wanted.area:
        yield Option(area_names.get(wanted.area, wanted.area), {"area": None})
    if wanted.road:
        yield Option(wanted.road, {"road": None})
    if wanted.bbox:
        yield Option("Part of the island", {"bbox": None})
    if wanted.types == TYPE_GROUPS["crime"]:
        yield Option("Crime", {"types": ()})
    else:
        yield from each("types", wording.TYPE_NAMES)
    if wanted.start or wanted.end:
        yield Option(wording.period(wanted.start, wanted.end), {"start": None, "end": None})
    yield from each("weekdays", {number: f"{name.title()}s" for number, name in enumerate(WEEKDAYS)})
    yield from each("times", {time: time.title() for time in wanted.times})
    yield from each("sources", wording.SOURCE_NAMES)
    yield from each("precisions", wording.PRECISION_NAMES)


def form_values(wanted: Filter) -> dict[str, list[str]]:
    """What each of the form's visible fields holds."""
    return {
        "parish": [slug(name) for name in wanted.parishes],
        "area": [wanted.area or ""],
        "type": list(wanted.types),
        "from": [str(wanted.start or "")],
        "to": [str(wanted.end or "")],
        "weekday": [WEEKDAYS[day] for day in wanted.weekdays],
        "time": list(wanted.times),
        "source": list(wanted.sources),
    }
