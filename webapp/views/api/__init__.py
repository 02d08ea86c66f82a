"""The public JSON API. `openapi.py` describes it."""

from typing import get_args

import orjson
from flask import Blueprint, Response, abort, redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from geoparser.records import Json
from webapp.analysis import wording
from webapp.analysis.hotspots import find_hotspots
from webapp.analysis.rates import parish_rates
from webapp.analysis.trends import periods_of
from webapp.archive import incidents
from webapp.archive.selection import LARGEST_PAGE, Selection
from webapp.exports.results import Layer, result_json
from webapp.filters import PARAMETERS, FilterError
from webapp.views import context, parameters
from webapp.views.api import body, openapi, replies
from webapp.views.parsing import parse_article

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.errorhandler(FilterError)
def bad_parameter(error: FilterError) -> Response:
    return _json({"error": str(error), "parameter": error.parameter}, 400)


@blueprint.post("/parse")
def parse() -> Response:
    parameters.refuse_unknown(())
    article, profile = body.read(request.get_data())
    return Response(result_json(article.id, parse_article(article, profile)), mimetype="application/json")


@blueprint.get("/incidents")
def list_incidents() -> Response:
    chosen = _selection("limit", "cursor")
    limit = parameters.whole_number("limit", openapi.DEFAULT_PAGE, LARGEST_PAGE)
    page = incidents.page(chosen, parameters.single("cursor"), limit)
    args: Json = {**chosen.filter.to_args(), "limit": limit, "cursor": page.next}
    items = [replies.incident(record, chosen.archive.is_sample) for record in page.items]
    return _listing(items, total=page.total, next=page.next and url_for(".list_incidents", **args))


@blueprint.get("/incidents/<int(max=2147483647):number>")
def incident(number: int) -> AnyResponse:
    parameters.refuse_unknown(())
    record = incidents.find(context.archive(), number, context.audience())
    if record is None:
        abort(404, f"There is no incident {number}.")
    if record.id != number:
        return redirect(url_for(".incident", number=record.id))  # not permanent: a merge can be undone
    return _json(replies.incident(record, context.archive().is_sample, reasons=True))


@blueprint.get("/places")
def places() -> Response:
    chosen = _selection("layer")
    items, unplaced = replies.places(chosen, parameters.choice("layer", *get_args(Layer)))
    return _listing(items, unplaced=unplaced)


@blueprint.get("/hotspots")
def hotspots() -> Response:
    return _listing([replies.hotspot(found) for found in find_hotspots(_selection())])


@blueprint.get("/parishes")
def parishes() -> Response:
    chosen = _selection("combine")
    rates = parish_rates(chosen, parameters.choice("combine", "true", "false") == "true")
    days = periods_of(chosen)
    return _listing([rate._asdict() for rate in rates], periods=days and days._asdict())


@blueprint.get("/openapi.json")
def description() -> Response:
    return _json(openapi.description(request.script_root))


def _selection(*own_parameters: str) -> Selection:
    parameters.refuse_unknown([*PARAMETERS, *own_parameters])
    return context.selection()


def _listing(items: list[Json], **members: object) -> Response:
    invented = context.archive().is_sample
    note = wording.INVENTED_NOTE if invented else wording.COVERAGE_NOTE
    return _json(
        {"total": len(items), "next": None, "invented": invented, "note": note, **members, "items": items}
    )


def _json(content: Json, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, mimetype="application/json")
