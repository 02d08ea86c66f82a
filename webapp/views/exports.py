"""Downloads and the Atom feed, for any filter."""

from itertools import chain

from flask import Blueprint, Response, abort, request

from geoparser.gazetteer.names import slug
from webapp.archive.selection import Selection
from webapp.exports.atom import atom_feed
from webapp.exports.formats import FORMATS
from webapp.filters import PARAMETERS
from webapp.views import context, parameters

blueprint = Blueprint("exports", __name__)


@blueprint.get("/export/incidents.<format>")
def download(format: str) -> Response:
    if format not in FORMATS:
        abort(404, f"There is no such format. Choose from {', '.join(FORMATS)}.")
    chosen = _selection()
    chunks = FORMATS[format].chunks(chosen)
    # The first chunk is made now, while a failure can still be answered as one.
    response = Response(chain([next(chunks)], chunks), mimetype=FORMATS[format].media_type)
    response.headers.set("Content-Disposition", "attachment", filename=f"{_file_name(chosen)}.{format}")
    return response


@blueprint.get("/feed.atom")
def feed() -> Response:
    chosen = _selection()
    root, query = request.url_root, chosen.filter.query_string()
    query = query and f"?{query}"
    xml = atom_feed(
        chosen, f"{root}feed.atom{query}", root + query, lambda number: f"{root}incident/{number}"
    )
    response = Response(xml, mimetype="application/atom+xml")
    response.add_etag()
    response.make_conditional(request)
    return response


def _selection() -> Selection:
    parameters.refuse_unknown(PARAMETERS)
    return context.selection()


def _file_name(chosen: Selection) -> str:
    args = chosen.filter.to_args()
    parts = [args.get(name, "") for name in ("type", "parish", "place", "from", "to")]
    kind = "invented sample" if chosen.archive.is_sample else "incidents"
    return slug(" ".join(["yaadmap", kind, *parts]).encode("ascii", "ignore").decode())[:100]
