"""The method, its measured accuracy, its limits and its sources."""

import orjson
from flask import Blueprint, render_template

from geoparser.document import MAX_TEXT_LENGTH
from geoparser.resources import DATA
from webapp.archive import additions, collection, counts
from webapp.settings import MAX_UPLOAD_BYTES
from webapp.views import context

blueprint = Blueprint("about", __name__)


@blueprint.get("/about")
def about() -> str:
    real, measured = context.site().archive, DATA / "profiles" / "accuracy.json"
    with real.read() as connection:
        credits = additions.credits(connection)
    fetches = [source.last_success for source in collection.status(real) if source.last_success]
    return render_template(
        "about.html",
        accuracy=orjson.loads(measured.read_bytes()) if measured.exists() else None,
        news=counts.overview(context.archive()),
        last_fetch=max(fetches, default=None),
        credits=credits,
        longest_text=MAX_TEXT_LENGTH,
        largest_upload=MAX_UPLOAD_BYTES // 2**20,
    )
