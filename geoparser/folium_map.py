"""A folium map in one file that opens offline, with one symbol for each place."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import folium
from branca.element import Element, MacroElement
from jinja2 import Template

from geoparser.gazetteer.index import Gazetteer
from geoparser.records import Json, Place
from geoparser.resources import DATA, VENDOR

if TYPE_CHECKING:
    from geoparser.result import Result

_HERE = Path(__file__)
_STYLES = (
    VENDOR / "leaflet/leaflet.css",
    VENDOR / "markercluster/MarkerCluster.css",
    _HERE.with_suffix(".css"),
)
_SCRIPTS = (
    VENDOR / "leaflet/leaflet.js",
    VENDOR / "markercluster/leaflet.markercluster.js",
    _HERE.with_suffix(".js"),
)


class Entry(NamedTuple):
    """One thing to count on the map and to list when its place is clicked."""

    place: Place | None
    heading: str
    text: str = ""
    links: tuple[tuple[str, str], ...] = ()  # label and address; one that is not http(s) is shown as text


def stand_alone_map(
    entries: Iterable[Entry], gazetteer: Gazetteer, *, title: str, noun: str, notes: Sequence[str] = ()
) -> folium.Map:
    content = {
        "title": title,
        "noun": noun,
        "notes": notes,
        "outlines": json.loads((DATA / "gazetteer" / "parishes.geojson").read_bytes()),
        **_by_place(entries, gazetteer),
    }
    leaflet_map = _OfflineMap(
        location=(18.11, -77.28), zoom_start=9, tiles=None, control_scale=True, zoom_snap=0.25
    )
    leaflet_map.add_child(_Content(content))
    return leaflet_map


def map_of(result: "Result") -> folium.Map:
    """The accepted mentions of one article, each with its role and sentence."""
    entries = (
        Entry(mention.place, f"{mention.text} ({mention.role})", _sentence(result, mention.start))
        for mention in result.places
    )
    return stand_alone_map(entries, result.gazetteer, title="Places in the article", noun="mention")


def _sentence(result: "Result", offset: int) -> str:
    start, end = result.document.sentence_at(offset)
    return result.text[max(start, offset - 300) : min(end, offset + 300)]


def _by_place(entries: Iterable[Entry], gazetteer: Gazetteer) -> Json:
    pins: dict[str, Json] = {}
    parishes: dict[str | None, Json] = {
        name: {"id": parish.id, "name": name, "count": 0, "entries": []}
        for name, parish in gazetteer.parishes.items()
    }
    unplaced: list[object] = []
    for place, heading, text, links in entries:
        entry = (heading, text, links)
        if place is None or place.parish not in parishes:
            unplaced.append(entry)
            continue
        holder = parishes[place.parish]
        holder["count"] += 1
        point = gazetteer.places.get(place.drawn_at, place) if place.drawn_at else None
        if point and point.id and point.lat is not None:
            if point.id not in pins:
                pins[point.id] = {
                    "name": f"{point.name}, {point.parish}",
                    "point": (point.lat, point.lon),
                    "precision": point.precision,
                    "entries": [],
                }
            holder = pins[point.id]
        holder["entries"].append(entry)
    return {"pins": list(pins.values()), "parishes": list(parishes.values()), "unplaced": unplaced}


class _OfflineMap(folium.Map):
    default_js = default_css = []  # noqa: RUF012 (folium declares them so)
    glyphicons_css = ""


class _Verbatim(Element):
    """folium treats every string as a Jinja template. A value put into a template is not read again."""

    _template = Template("{{ this.text }}")

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class _Content(MacroElement):
    def __init__(self, content: Json) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.content = content

    def render(self, **kwargs: object) -> str:
        figure = self.get_root()
        assert self._parent is not None
        head = [f"<title>{escape(self.content['title'])}</title>"]
        head += [f"<style>{path.read_text('utf-8')}</style>" for path in _STYLES]
        head += [f"<script>{path.read_text('utf-8')}</script>" for path in _SCRIPTS]
        content = json.dumps(self.content, separators=(",", ":")).replace("<", "\\u003c")
        call = f"drawYaadMap({self._parent.get_name()}, {content});"
        figure.header.add_child(_Verbatim("\n".join(head)), name="yaadmap")  # type: ignore[attr-defined]
        figure.script.add_child(_Verbatim(call), name=self.get_name())  # type: ignore[attr-defined]
        return ""
