"""How collecting is going, and the buttons that start it."""

from flask import Blueprint, abort, flash, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.archive import collection
from webapp.views import context, wording
from webapp.views.context import editor_required
from webapp.views.parameters import whole_number

blueprint = Blueprint("status", __name__)

_FAILURES_A_PAGE = 50


@blueprint.get("/healthz")
def health() -> Response:
    """503 when the archive cannot be read."""
    return jsonify(status="ok", sample=context.site().archive.is_empty())


@blueprint.get("/status")
def status() -> str:
    real, page = context.site().archive, whole_number("page", 1, 1_000_000)
    # A failed page's address may spell out the headline of a sensitive article.
    failures = []
    if context.audience() == "editor":
        failures = collection.failures(real, limit=_FAILURES_A_PAGE + 1, offset=(page - 1) * _FAILURES_A_PAGE)
    return render_template(
        "status.html",
        sources=collection.status(real),
        failures=failures[:_FAILURES_A_PAGE],
        previous=page > 1 and url_for(".status", page=page - 1),
        next=len(failures) > _FAILURES_A_PAGE and url_for(".status", page=page + 1),
    )


@blueprint.post("/fetch")
@editor_required
def fetch() -> Response:
    context.site().fetch()
    return redirect(url_for(".status" if request.form.get("then") == "status" else "explore.index"), 303)


@blueprint.post("/status/retry")
@editor_required
def retry() -> Response:
    ids = request.form.getlist("id")
    if not all(text.isdecimal() and len(text) < 20 for text in ids):
        abort(400, "id: That is not the number of a failed page.")
    count = collection.retry(context.site().archive, ids=[int(text) for text in ids] or None)
    if count:
        context.site().fetch()
    flash(
        f"Trying {wording.plural(count, 'page')} again." if count else "Nothing is left to retry.", "success"
    )
    return redirect(url_for(".status"), 303)


@blueprint.get("/data/progress")
@editor_required
def progress() -> Response:
    now = context.site().progress()
    return jsonify(
        running=now.running, stored=now.stored, banner=render_template("banner.html", finished=True)
    )
