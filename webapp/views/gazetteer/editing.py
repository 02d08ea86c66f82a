"""Adding to the gazetteer by hand, and taking additions away. These always go to the real archive."""

import math
import re

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from geoparser.errors import InputError
from geoparser.gazetteer.entries import MAX_NAME_LENGTH, tidy
from geoparser.gazetteer.search import search
from geoparser.records import Place
from webapp.archive import proposals
from webapp.archive.corrections.places import place_called
from webapp.gazetteer import edits
from webapp.gazetteer.changes import Outcome
from webapp.views import context, wording
from webapp.views.editing import forms
from webapp.views.editing.accounts import own_page

blueprint = Blueprint("editing", __name__)

_DEGREES = r"\s*([-+]?\d{1,3}(?:\.\d+)?)\s*°?\s*([NSEW]?)\s*"
_POINT = re.compile(rf"\(?{_DEGREES}[,;\s]{_DEGREES}\)?", re.IGNORECASE)
_SIMILAR = 5


@blueprint.route("/add", methods=["GET", "POST"])
def add() -> Response | tuple[str, int]:
    """A name that is not listed: a new place, or another name for a listed one."""
    name, error = tidy(request.values.get("name", ""))[: MAX_NAME_LENGTH + 1], None
    if request.method == "POST":
        try:
            return _done(_add(), url_for("gazetteer.browsing.unlisted"))
        except InputError as refusal:
            error = str(refusal)
    gazetteer = context.gazetteer()
    parish = gazetteer.parishes.get(request.values.get("parish", ""))
    within = gazetteer.places.get(request.args.get("within", ""))
    similar = [place for place in search(gazetteer, name, 4 * _SIMILAR) if place.kind == "community"]
    similar.sort(key=lambda place: not parish or place.parish != parish.name)
    page = render_template(
        "gazetteer/add.html",
        name=name,
        parish=parish,
        within=within,
        similar=similar[:_SIMILAR],
        around=_drawn(within),
        error=error,
    )
    return page, 400 if error else 200


@blueprint.route("/place/<place_id>", methods=["GET", "POST"])
def place(place_id: str) -> Response | tuple[str, int]:
    """A listed place: a pin for it, or another name."""
    found, error = context.gazetteer().places.get(place_id), None
    if not found or found.kind == "parish":
        abort(404, "The gazetteer has no community at this address.")
    if request.method == "POST":
        archive = context.site().archive
        try:
            if request.form.get("do") == "alias":
                outcome = edits.add_alias(archive, place_id, request.form.get("name", ""), forms.author())
            elif point := _point():
                outcome = edits.drop_pin(archive, place_id, *point, forms.author())
            else:
                raise InputError("Click the map, or type a latitude and a longitude.")
            return _done(outcome, url_for(".place", place_id=place_id))
        except InputError as refusal:
            error = str(refusal)
    page = render_template("gazetteer/place.html", place=found, around=_drawn(found), error=error)
    return page, 400 if error else 200


@blueprint.post("/decide")
def decide() -> Response:
    """What takes one button: accepting a name as it stands, judging a proposal, removing an addition."""
    archive = context.site().archive
    with forms.reporting_refusal():
        match request.form.get("do"):
            case "add":
                _announce(_add())
            case "accept":
                from webapp.discovery.accepting import accept

                _announce(accept(archive, forms.number("proposal"), forms.author()))
            case "dismiss" | "restore" as action:
                with archive.write() as connection:
                    proposal = proposals.dismiss(
                        connection, forms.number("proposal"), undo=action == "restore"
                    )
                forms.tell(
                    f"{'Dismissed' if action == 'dismiss' else 'Restored'} the proposal for {proposal.name}."
                )
            case "remove":
                _announce(edits.remove(archive, forms.number("addition")), "Removed: ")
            case _:
                raise InputError("The form is incomplete, so nothing was done.")
    return redirect(own_page(request.form.get("back"), url_for("gazetteer.browsing.added")), 303)


def _add() -> Outcome:
    form, archive = request.form, context.site().archive
    name, parish = form.get("name", ""), form.get("parish") or None
    if form.get("do") == "alias":
        same = _listed(form.get("other", "").strip() or form.get("same", ""), None)
        return edits.add_alias(archive, same, name, forms.author())
    within = _listed(form["within"], parish) if form.get("within", "").strip() else None
    lat, lon = _point() or (None, None)
    return edits.add_place(archive, name, parish, within, lat, lon, author=forms.author())


def _listed(name: str, parish: str | None) -> str:
    if not name:
        raise InputError("Choose the place that it is another name for.")
    if place_id := place_called(context.gazetteer(), name, parish).id:
        return place_id
    nearest = search(context.gazetteer(), name, 1)
    hint = f" Did you mean {wording.place_name(nearest[0])}?" if nearest else ""
    raise InputError(f"The gazetteer has no “{tidy(name)}”{f' in {parish}' if parish else ''}.{hint}")


def _point() -> tuple[float, float] | None:
    if not (given := request.form.get("point", "").strip().replace("−", "-")):
        return None
    if len(given) > 80 or not (match := _POINT.fullmatch(given)):
        raise InputError(
            "Give the point as a latitude and a longitude in degrees, such as 18.0123, -76.8123."
        )
    lat, lon = (
        math.copysign(float(value), -1) if side.upper() in ("S", "W") else float(value)
        for value, side in (match.group(1, 2), match.group(3, 4))
    )
    return lat, lon


def _drawn(place: Place | None) -> Place | None:
    return context.gazetteer().places.get(place.drawn_at or "") if place else None


def _announce(outcome: Outcome, opening: str = "") -> None:
    reread = f" Read {wording.plural(outcome.articles, 'article')} again." if outcome.articles else ""
    forms.tell(f"{opening}{outcome.addition.summary}.{reread}")


def _done(outcome: Outcome, destination: str) -> Response:
    _announce(outcome)
    return redirect(destination, 303)
