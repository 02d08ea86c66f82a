"""Where every dot leads: an incident or an article, with its sentences and the reasons."""

from flask import Blueprint, abort, redirect, render_template, url_for
from werkzeug import Response

from geoparser.gazetteer.names import slug
from geoparser.records import Json, Place
from webapp.archive import incidents, mentions
from webapp.archive.records import PlaceCount
from webapp.profile import chosen_profile
from webapp.views import context, layers

blueprint = Blueprint("reports", __name__)

_ID = f"int(max={2**31 - 1})"


@blueprint.get(f"/incident/<{_ID}:incident_id>")
def incident(incident_id: int) -> str | Response:
    found = incidents.find(context.archive(), incident_id, context.audience())
    if not found:
        abort(404, "There is no incident at this address. An editor may have removed it.")
    if found.id != incident_id:
        return redirect(url_for(".incident", incident_id=found.id))  # not permanent: a merge can be undone
    drawn = _drawn(found.place)
    return render_template(
        "incident.html",
        incident=found,
        around=context.gazetteer().enclosing(found.place)[::-1] if found.place else [],
        drawn=drawn,
        pass_mark=chosen_profile().pass_mark,
        drawing=_drawing([found.place], [PlaceCount(drawn, 1, {found.type: 1})] if drawn else [], "incident"),
    )


@blueprint.get(f"/article/<{_ID}:article_id>")
def article(article_id: int) -> str:
    sightings = mentions.of_article(context.archive(), article_id, context.audience())
    if not sightings:
        abort(404, "There is no article at this address that names a place.")
    places = [sighting.place for sighting in sightings]
    points = [PlaceCount(drawn, 1, {}) for drawn in dict.fromkeys(map(_drawn, places)) if drawn]
    return render_template(
        "article.html",
        article=sightings[0].article,
        sightings=sightings,
        sentences_for_visitors=incidents.SENTENCES_FOR_VISITORS,
        pass_mark=chosen_profile().pass_mark,
        drawing=_drawing(places, points, "article"),
    )


def _drawn(place: Place | None) -> Place | None:
    return context.gazetteer().places.get(place.drawn_at or "") if place else None


def _drawing(places: list[Place | None], points: list[PlaceCount], noun: str) -> Json:
    """The parishes in outline, and a pin only where there is a point for one."""
    parishes = sorted({slug(place.parish) for place in places if place and place.parish})
    return {
        "layer": "pins",
        "pins": list(map(layers.pin, points)),
        "frame": {"parishes": parishes, "places": [], "points": []},
        "unit": (noun, f"{noun}s"),
    }
