"""Failures as people read them: a page, or JSON where JSON was asked for."""

from flask import Blueprint, Response, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound, RequestEntityTooLarge

from geoparser.errors import InputError, TooLargeError, YaadMapError
from webapp.archive.location import ArchiveError
from webapp.settings import MAX_UPLOAD_BYTES

blueprint = Blueprint("errors", __name__)

_HEADINGS = {
    400: "That can’t be used",
    403: "This is for editors",
    404: "Nothing here",
    413: "That is too large",
    429: "Too many requests",
    500: "Something went wrong",
    503: "Not available just now",
}


@blueprint.app_errorhandler(YaadMapError)
def expected_failure(error: YaadMapError) -> Response:
    status = 413 if isinstance(error, TooLargeError) else 400 if isinstance(error, InputError) else 503
    return _answer(status, str(error))


@blueprint.app_errorhandler(ArchiveError)
def archive_failure(error: ArchiveError) -> Response:
    """Its message names the archive's path or host, which is for the log and not for visitors."""
    current_app.logger.error("%s", error)
    return _answer(503, "The archive cannot be used just now. The server’s log says why.")


@blueprint.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> Response:
    response = _answer(error.code or 500, _explain(error))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _explain(error: HTTPException) -> str:
    match error:
        case RequestEntityTooLarge():
            return f"The limit on what you can send is {MAX_UPLOAD_BYTES // 2**20} MB."
        case CSRFError():
            return "This form is out of date. Go back, reload the page and try again."
        case NotFound(description=NotFound.description):
            return "There is no page at this address."
        case InternalServerError():
            return "The fault is ours, and the server’s log has the details. Nothing was lost."
    return error.description or error.name


def _answer(status: int, message: str) -> Response:
    if request.path.startswith(("/api/", "/data/", "/healthz")) or (
        request.accept_mimetypes.best == "application/json"
    ):
        return make_response(jsonify(error=message), status)
    heading = _HEADINGS.get(status, _HEADINGS[400])
    return make_response(
        render_template("error.html", status=status, heading=heading, message=message), status
    )
