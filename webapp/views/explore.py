"""The map page. Its script asks for the same parts that the page is made of, so nothing is drawn twice."""

from functools import cached_property
from itertools import chain

from flask import Blueprint, get_template_attribute, jsonify, redirect, render_template, request
from rapidfuzz import fuzz
from werkzeug import Response

from geoparser.gazetteer.names import fold
from geoparser.gazetteer.search import search
from geoparser.records import Json, Place, Precision
from webapp.analysis.hotspots import Hotspot, find_hotspots
from webapp.archive import counts, incidents, mentions
from webapp.archive.records import IncidentRecord, Page, Sighting
from webapp.archive.selection import Selection
from webapp.filters import LONGEST_VALUE, Filter
from webapp.views import context, controls, layers, wording
from webapp.views.areas import Areas
from webapp.views.state import State
from webapp.views.timeline import Timeline, axis_of, timeline

blueprint = Blueprint("explore", __name__)

PAGE_LENGTH = 20
_SURE_LIKENESS = 85  # about one slip in seven letters
_LIST_PARTS = ("kinds", "periods", "layers", "summary", "list")  # all whose links hold the state
_MAP_PARTS = ("legend", "timeline", "sources")


class Explorer:
    """What the page's templates ask about one state. Each answer is worked out only if a part needs it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.chosen = context.selection(state.filter)
        self.filter = state.filter
        self.by_mention = state.show == "mentions"
        self.counts: layers.Counts = mentions if self.by_mention else counts
        self.areas = Areas()
        self.periods = controls.periods(self.chosen)
        self.form = controls.form_values(state.filter)
        self.unit = ("article", "articles") if self.by_mention else wording.unit(state.filter)

    @cached_property
    def by_precision(self) -> dict[Precision, int]:
        return (mentions.totals(self.chosen) if self.by_mention else counts.totals(self.chosen)).by_precision

    @property
    def total(self) -> int:
        return sum(self.by_precision.values())

    @property
    def chips(self) -> list[controls.Option]:
        return list(controls.chips(self.chosen, self.areas.names))

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(chain(counts.overview(self.chosen.archive).sources, self.filter.sources)))

    @property
    def profiled(self) -> Place | None:
        """The one place that the filter is about, if it is about one."""
        places = self.chosen.gazetteer
        named = [places.places[key] for key in self.filter.places] or list(
            map(places.parish, self.filter.parishes)
        )
        return named[0] if len(named) == 1 else None

    @property
    def namesakes(self) -> list[Place]:
        """Places that a search for words may have meant."""
        return search(self.chosen.gazetteer, self.filter.q, limit=6) if self.filter.q else []

    @cached_property
    def hotspots(self) -> list[Hotspot]:
        return find_hotspots(self.chosen)

    @cached_property
    def timeline(self) -> Timeline | None:
        return timeline(self.chosen, axis_of(self.chosen), self.counts.timeline)

    @property
    def spot(self) -> Place | None:
        return self.chosen.gazetteer.places.get(self.state.spot or "")

    @cached_property
    def listed(self) -> Selection:
        state = self.state
        if state.spot:
            return self.chosen.narrowed(at=(state.spot,))
        if state.only:
            both = set(state.only) & set(self.filter.precisions or state.only)
            return self.chosen.narrowed(precisions=tuple(both)) if both else self.chosen
        if state.view and not self.filter.bbox:
            in_view = self.chosen.narrowed(bbox=state.view)
            # While every pin is in view, so are the incidents that have none.
            if len(self.counts.by_place(in_view)) < len(self.counts.by_place(self.chosen)):
                return in_view
        return self.chosen

    @cached_property
    def page(self) -> Page[IncidentRecord] | Page[Sighting]:
        if self.by_mention:
            return mentions.page(self.listed, self.state.cursor, PAGE_LENGTH)
        return incidents.page(self.listed, self.state.cursor, PAGE_LENGTH)

    @cached_property
    def drawing(self) -> Json:
        layer = self.state.layer
        if layer == "hotspots":
            drawn = layers.hotspots(self.hotspots, (State(spot.filter).address for spot in self.hotspots))
        elif layer == "areas":
            drawn = self.areas.shading(self.chosen, self.state.areas)
        else:
            draw = {"parishes": layers.parishes, "communities": layers.communities, "heat": layers.heat}
            drawn = draw.get(layer, layers.pins)(self.chosen, self.counts)
        return {**drawn, "frame": layers.frame(self.chosen), "unit": self.unit}

    @property
    def title(self) -> str:
        return wording.title(self.filter, self.chosen.gazetteer, self.areas.names, self.by_mention)

    def for_script(self, with_map: bool = True) -> Json:
        spot = self.spot and self.chosen.gazetteer.places.get(self.spot.drawn_at or "")
        return {
            "address": self.state.address,
            "title": self.title,
            "form": self.form,
            "view": self.state.view and list(self.state.view),
            "spot": spot and (spot.lat, spot.lon),
            "drawing": self.drawing if with_map else None,
        }


@blueprint.get("/")
def index() -> str | Response:
    state = _state()
    if request.args.get("find"):
        return redirect(state.address)
    return render_template("explore/index.html", page=Explorer(state))


@blueprint.get("/data/explore")
def parts() -> Response:
    """The page for another state in one round trip. With `list-only` the map stays as it is."""
    page, with_map = Explorer(_state()), "list-only" not in request.args
    names = _LIST_PARTS + _MAP_PARTS if with_map else _LIST_PARTS
    html = {name: get_template_attribute("explore/parts.html", name)(page) for name in names}
    return jsonify(parts=html, **page.for_script(with_map))


@blueprint.get("/data/places")
def suggestions() -> Response:
    found = search(context.gazetteer(), request.args.get("name", "")[:LONGEST_VALUE], limit=6)
    return jsonify(
        [{"id": place.id, "name": place.name, "where": wording.whereabouts(place)} for place in found]
    )


def _state() -> State:
    """The search box takes a place's name or, failing that, words to look for in the news."""
    gazetteer = context.gazetteer()
    state = State.from_args(request.args, gazetteer)
    if not (words := Filter.from_args({"q": request.args.get("find")}, gazetteer).q):
        return state
    named = [gazetteer.places[words]] if words in gazetteer.places else gazetteer.named(words)
    named = named or _misspelt(words)
    named = [place for place in named if place.level == "parish"] or named
    if len(named) != 1:
        return state.changed(q=words, show="mentions", spot=None, only=(), measure="incidents")
    if named[0].level == "parish":
        return state.changed(parishes=(named[0].name,), places=(), area=None, at=())
    return state.changed(places=(named[0].id,), parishes=(), area=None, at=())


def _misspelt(words: str) -> list[Place]:
    """The places whose names these words nearly spell, unless the news has the words themselves."""
    near = search(context.gazetteer(), words, limit=6)
    near = [place for place in near if fuzz.ratio(fold(words), fold(place.name)) >= _SURE_LIKENESS]
    return [] if near and mentions.totals(context.selection(Filter(q=words))).articles else near
