"""The method, its measured accuracy, its limits and its sources."""

import orjson
from flask import Blueprint, render_template

from geoparser.resources import DATA
from webapp.archive import additions, collection, counts
from webapp.settings import MAX_UPLOAD_BYTES
from webapp.views import context
from webapp.views.parsing import LONGEST_TEXT

blueprint = Blueprint("about", __name__)


@blueprint.get("/about")
def about() -> str:
    real = context.site().archive
    with real.read() as connection:
        credits = additions.credits(connection)
    fetches = [source.last_success for source in collection.status(real) if source.last_success]
    return render_template(
        "about.html",
        accuracy=orjson.loads((DATA / "profiles" / "accuracy.json").read_bytes()),
        news=counts.overview(context.archive()),
        last_fetch=max(fetches, default=None),
        credits=credits,
        longest_text=LONGEST_TEXT["news"],
        largest_upload=MAX_UPLOAD_BYTES // 2**20,
    )
