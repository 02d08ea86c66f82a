"""The paste page: one article, with every decision about it explained. Nothing is stored."""

from flask import Blueprint, Response, make_response, render_template, request

from geoparser import InputError, Result, TooLargeError
from webapp.exports.results import Layer, result_chunks
from webapp.filters import FilterError
from webapp.profile import chosen_profile
from webapp.scraper.sources import SOURCES
from webapp.views import context
from webapp.views.parsing import parse_article
from webapp.views.paste import excerpt, layout
from webapp.views.paste.form import Form

blueprint = Blueprint("paste", __name__)

_MEDIA_TYPES = {"csv": "text/csv", "geojson": "application/geo+json", "jsonl": "application/jsonl"}


@blueprint.get("/paste")
def blank() -> Response:
    return _page(Form())


@blueprint.post("/paste")
def explain() -> Response:
    form = Form()
    try:
        form.read(request.form, request.files.get("file"))
        if not form.text.strip():
            return _page(form, error="Paste some text, give an article’s address or choose a file.")
        result, shown = _parse(form)
        if name := request.form.get("download"):
            return _download(name, result)
    except InputError as error:
        message = error.problem if isinstance(error, FilterError) else str(error)
        return _page(form, 413 if isinstance(error, TooLargeError) else 400, error=message)
    return _page(form, result=result, shown=shown, view=layout.arrange(result, form.rejected))


def _parse(form: Form) -> tuple[Result, excerpt.Shown]:
    article = form.article()
    result = parse_article(article, form.profile)
    if not form.fetched or context.audience() == "editor":
        return result, "all"
    default = chosen_profile()
    return excerpt.for_visitor(result, result if form.profile is default else parse_article(article, default))


def _download(name: str, result: Result) -> Response:
    wanted, _, file_format = name.partition(".")
    layer: Layer = "mentions" if wanted == "mentions" else "incidents"
    if file_format not in _MEDIA_TYPES:
        raise InputError(f"There is no such download. Choose from {', '.join(_MEDIA_TYPES)}.")
    response = Response(
        result_chunks(file_format, [(None, result)], layer), mimetype=_MEDIA_TYPES[file_format]
    )
    stem = "result" if file_format == "jsonl" else layer
    response.headers.set("Content-Disposition", "attachment", filename=f"yaadmap-{stem}.{file_format}")
    return response


def _page(form: Form, status: int = 200, **values: object) -> Response:
    sites = [source.title for source in SOURCES.values()]
    return make_response(render_template("paste/page.html", form=form, sites=sites, **values), status)
