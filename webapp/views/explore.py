"""The map."""

from flask import Blueprint, render_template

blueprint = Blueprint("explore", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("base.html")
