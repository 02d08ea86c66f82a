"""The page on which an incident is corrected, merged, split or hidden."""

import datetime as dt
import re

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from geoparser.errors import InputError
from geoparser.geography import CORPORATE_AREA
from webapp.archive import incidents, mentions
from webapp.archive.corrections import log
from webapp.archive.corrections.incident_edits import IncidentEdits
from webapp.archive.corrections.log import Change
from webapp.archive.corrections.records import same_place
from webapp.archive.records import IncidentRecord
from webapp.filters import TYPES, Filter
from webapp.views import context
from webapp.views.editing import forms
from webapp.views.editing.forms import ID

blueprint = Blueprint("incidents", __name__)

_NEARBY_DAYS = dt.timedelta(days=7)
_COMPARED, _OFFERED = 200, 6
_ADDRESS = re.compile(r"\s*(?:#|\S*/incident/)?(\d{1,9})/?(?:[?#]\S*)?\s*")


@blueprint.get(f"/review/incident/<{ID}:incident_id>")
def incident(incident_id: int) -> str | Response:
    archive = context.archive()
    found = incidents.find(archive, incident_id, "editor")
    if not found:
        abort(404, "There is no incident at this address.")
    if found.id != incident_id:
        return redirect(url_for(".incident", incident_id=found.id))
    article_ids = list(dict.fromkeys(source.article.article_id for source in found.sources))
    named = (it.place for key in article_ids[:_OFFERED] for it in mentions.of_article(archive, key, "editor"))
    return render_template(
        "editing/merge.html",
        incident=found,
        scenes=forms.options([found.place, *named, None]),
        nearby=_nearby(found),
        changes=log.history(archive, article_ids[:_COMPARED]),
        TYPES=TYPES,
    )


@blueprint.post(f"/review/incident/<{ID}:incident_id>")
def correct(incident_id: int) -> Response:
    with forms.reporting_refusal():
        forms.announce(_act(incident_id))
    return redirect(url_for(".incident", incident_id=incident_id), 303)


def _act(incident_id: int) -> Change:
    edits = IncidentEdits(context.archive(), forms.author())
    match request.form.get("do"):
        case "amend":
            return edits.amend(incident_id, forms.changed_facts())
        case "merge":
            if not (other := _ADDRESS.fullmatch(request.form.get("other", "")[:300])):
                raise InputError("Give the other incident’s number, or the address of its page.")
            return edits.merge(incident_id, int(other[1]))
        case "split":
            return edits.split(
                incident_id, [forms.number("report", it) for it in request.form.getlist("report")]
            )
        case "hide" | "show" as action:
            return edits.hide(incident_id, action == "hide")
    raise InputError("The form is incomplete, so nothing was done.")


def _nearby(incident: IncidentRecord) -> list[IncidentRecord]:
    """Those of that parish and week which are most like it."""
    day, parish = incident.date or incident.sources[0].article.published, incident.parish
    if not day:
        return []
    parishes = CORPORATE_AREA if parish in CORPORATE_AREA else (parish,) if parish else ()
    chosen = context.selection(Filter(parishes=parishes, start=day - _NEARBY_DAYS, end=day + _NEARBY_DAYS))
    others = [it for it in incidents.page(chosen, limit=_COMPARED).items if it.id != incident.id]
    others.sort(
        key=lambda it: (
            (not same_place(it.place, incident.place)) + (it.type != incident.type),
            abs((it.date or day) - day),
        )
    )
    return others[:_OFFERED]
