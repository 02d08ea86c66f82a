"""The gazetteer's pages: anyone may browse it, and editors add to it."""

from flask import Blueprint

from webapp.views.editing.accounts import editors_only
from webapp.views.gazetteer import browsing, editing

blueprint = Blueprint("gazetteer", __name__, url_prefix="/gazetteer")
editing.blueprint.before_request(editors_only)
blueprint.register_blueprint(browsing.blueprint)
blueprint.register_blueprint(editing.blueprint)
