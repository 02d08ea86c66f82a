"""The log of changes, and undoing them."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.archive.corrections import log
from webapp.views import context
from webapp.views.editing import forms
from webapp.views.editing.accounts import own_page
from webapp.views.parameters import choice, whole_number

blueprint = Blueprint("changes", __name__)

A_PAGE = 50


@blueprint.get("/changes")
def history() -> str:
    show, page = choice("show", "all", "lost"), whole_number("page", 1, 1_000_000)
    found = log.history(context.archive(), lost=show == "lost", limit=A_PAGE, offset=(page - 1) * A_PAGE)
    return render_template(
        "editing/changes.html",
        changes=found,
        show=show,
        lost=log.history(context.archive(), lost=True, limit=0).total,
        previous=page > 1 and url_for(".history", show=show, page=page - 1),
        next=found.next and url_for(".history", show=show, page=page + 1),
    )


@blueprint.post("/changes/undo")
def undo() -> Response:
    with forms.reporting_refusal():
        change, *reviews = log.undo(context.archive(), forms.author(), forms.number("change"))
        forms.tell(f"Undone: {change.summary}." + " Its review is withdrawn too." * bool(reviews))
    return redirect(own_page(request.form.get("back"), url_for(".history")), 303)
