"""The queue, and the page on which one article is corrected."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import get_args

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from werkzeug import Response as Redirect

from geoparser.errors import InputError
from geoparser.records import Incident, Mention, Role, Span
from webapp.archive.citing import quote
from webapp.archive.corrections import labels, log, queue
from webapp.archive.corrections.applying import decided
from webapp.archive.corrections.article_edits import ArticleEdits
from webapp.archive.corrections.desk import GoneError, open_desk
from webapp.archive.corrections.incident_edits import IncidentEdits
from webapp.archive.corrections.log import Change
from webapp.archive.corrections.places import namesakes
from webapp.filters import TYPES
from webapp.views import context
from webapp.views.editing import forms
from webapp.views.editing.forms import ID
from webapp.views.parameters import whole_number
from webapp.views.paste.layout import arrange

blueprint = Blueprint("articles", __name__)

A_PAGE = 25
_MOST_SENTENCES = 200  # offered as the one that tells of a missed incident
_NAMES_AROUND = 25  # on each side of an incident, offered as its scene
_ROLES: tuple[Role, ...] = get_args(Role)


@blueprint.get("/review")
def waiting() -> str:
    archive, page = context.archive(), whole_number("page", 1, 1_000_000)
    found = queue.waiting(archive, A_PAGE, (page - 1) * A_PAGE)
    return render_template(
        "editing/queue.html",
        queue=found,
        progress=queue.progress(archive),
        lost=log.history(archive, lost=True, limit=0).total,
        previous=page > 1 and url_for(".waiting", page=page - 1),
        next=found.next and url_for(".waiting", page=page + 1),
    )


@blueprint.get("/review/labels.jsonl")
def download() -> Response:
    headers = {"Content-Disposition": "attachment; filename=yaadmap-labels.jsonl"}
    return Response(labels.labelled_lines(context.archive()), mimetype="application/jsonl", headers=headers)


@blueprint.get(f"/review/<{ID}:article_id>")
def article(article_id: int) -> str:
    archive = context.archive()
    try:
        desk = open_desk(archive, article_id)
    except GoneError as error:
        abort(404, str(error))
    result, place_in_queue = desk.result, _place_in_queue(desk.confidence)
    paragraphs = arrange(result, with_rejected=True).paragraphs
    shown = [piece.mention for paragraph in paragraphs for piece in paragraph.pieces if piece.mention]
    wanted = request.args.get("name", type=int)
    mention = next((it for it in shown if it.start == wanted), None) or queue.least_certain(
        shown, result.pass_mark
    )

    def address(chosen: Mention | None) -> str:
        return url_for(".article", article_id=article_id, at=place_in_queue, name=chosen and chosen.start)

    return render_template(
        "editing/review.html",
        desk=desk,
        result=result,
        paragraphs=paragraphs,
        shown=shown,
        mention=mention,
        address=address,
        decided=decided,
        sentence_of=lambda span, name=None: quote(result.text, span, name),
        alike=mention and len(desk.alike(mention)),
        namesakes=mention and forms.options(namesakes(mention, result.gazetteer)),
        mention_sentence=mention
        and quote(result.text, result.document.sentence_at(mention.start), Span(mention.start, mention.end)),
        scenes=partial(_scenes, result.places),
        sentences=result.document.sentences[:_MOST_SENTENCES],
        changes=log.history(archive, [article_id]),
        skip=url_for(".onward", article_id=article_id, at=place_in_queue),
        TYPES=TYPES,
    )


@blueprint.get(f"/review/<{ID}:article_id>/next")
def onward(article_id: int) -> Redirect:
    following = queue.following(context.archive(), _place_in_queue(0), article_id)
    return redirect(url_for(".article", article_id=following) if following else url_for(".waiting"), 303)


@blueprint.post(f"/review/<{ID}:article_id>")
def correct(article_id: int) -> Redirect:
    with forms.reporting_refusal():
        forms.announce(_act(article_id))
        if request.form.get("do") == "review":
            return onward(article_id)
    kept = {name: request.args.get(name) for name in ("at", "name")}
    return redirect(url_for(".article", article_id=article_id, at=kept["at"], name=kept["name"]), 303)


def _act(article_id: int) -> Change:
    form, archive, revision = request.form, context.archive(), forms.number("revision")
    edits = ArticleEdits(archive, forms.author(), article_id, revision)
    incidents = IncidentEdits(archive, forms.author())
    everywhere = "everywhere" in form
    match form.get("do", "namesake" if "place" in form else ""):
        case "confirm":
            return edits.confirm(forms.number("start"), everywhere=everywhere)
        case "reject":
            return edits.reject(forms.number("start"), everywhere)
        case "namesake":
            return edits.confirm(
                forms.number("start"), forms.chosen_place(form["place"]), everywhere=everywhere
            )
        case "elsewhere":
            return edits.confirm(forms.number("start"), forms.typed_place(), everywhere=everywhere)
        case "role" if form.get("role") in _ROLES:
            return edits.confirm(forms.number("start"), role=_ROLES[_ROLES.index(form["role"])])
        case "mark":
            return edits.mark(form.get("words", ""), forms.typed_place(otherwise=form.get("words", "")))
        case "flag" | "unflag" as action:
            return edits.flag(action == "flag")
        case "review":
            return edits.review()
        case "amend":
            return incidents.amend_report(forms.number("report"), forms.changed_facts())
        case "dismiss":
            return incidents.dismiss(forms.number("report"))
        case "show":
            return incidents.hide(forms.number("report"), hidden=False)
        case "add" if form.get("type"):
            return incidents.add(article_id, forms.number("sentence"), forms.changed_facts(), revision)
    raise InputError("The form is incomplete, so nothing was done.")


def _scenes(named: Sequence[Mention], incident: Incident | None) -> list[forms.Option]:
    start = incident.evidence[0].start if incident and incident.evidence else 0
    first = max(bisect_left(named, start, key=lambda mention: mention.start) - _NAMES_AROUND, 0)
    around = (mention.place for mention in named[first : first + 2 * _NAMES_AROUND])
    return forms.options([incident.place if incident else None, *around, None])


def _place_in_queue(otherwise: float) -> float:
    """An article's confidence when it was opened. Correcting it changes that, and must not skip others."""
    given = request.args.get("at", otherwise, type=float)
    return given if math.isfinite(given) else otherwise
