"""The editors' pages. All but the sign-in page turn visitors away."""

from flask import Blueprint

from webapp.views.editing import accounts, articles, changes, incidents
from webapp.views.editing.accounts import editors_only

blueprint = Blueprint("editing", __name__)
blueprint.register_blueprint(accounts.blueprint)
for _pages in (articles, changes, incidents):
    _pages.blueprint.before_request(editors_only)
    blueprint.register_blueprint(_pages.blueprint)
