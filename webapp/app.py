"""The Flask application. Importing it starts nothing, and creating it contacts nothing but the archive."""

import hashlib
from pathlib import Path

from flask import Flask, Response, request, url_for
from flask_compress import Compress

from webapp import security
from webapp.archive.database import Archive
from webapp.resources import STATIC, TEMPLATES
from webapp.settings import MAX_UPLOAD_BYTES, Settings
from webapp.views import (
    about,
    api,
    charts,
    context,
    controls,
    editing,
    errors,
    explore,
    exports,
    gazetteer,
    outlines,
    paste,
    places,
    reports,
    signin,
    status,
    wording,
)

_A_YEAR = 365 * 24 * 3600


def create_app(archive: Archive | None = None, settings: Settings | None = None) -> Flask:
    archive = archive or Archive.open()
    settings = settings or Settings.from_environment()
    # The address of the static files changes with their content, so browsers may keep them for good.
    app = Flask(
        __name__,
        template_folder=TEMPLATES,
        static_folder=STATIC,
        static_url_path=f"/static/{_fingerprint(STATIC)}",
    )
    app.config.update(
        SETTINGS=settings,
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_UPLOAD_BYTES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["br", "deflate"],
        COMPRESS_BR_LEVEL=5,
    )
    Compress(app)
    security.protect(app, settings, archive.secret_key())
    signin.login_manager.init_app(app)
    app.extensions["site"] = context.Site(archive)
    app.after_request(_keep_static_files)
    _prepare_templates(app, settings)
    public = (errors, signin, outlines, explore, places, reports, about, status, exports, api, paste)
    for view in (*public, editing, gazetteer):
        app.register_blueprint(view.blueprint)
    for view in (api, paste):  # which store nothing
        security.csrf.exempt(view.blueprint)
    return app


def _prepare_templates(app: Flask, settings: Settings) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(wording.FILTERS)
    app.jinja_env.globals.update(
        wording.GLOBALS,
        settings=settings,
        static=lambda name: url_for("static", filename=name),
        showing_sample=lambda: context.archive().is_sample,
        fetch_progress=lambda: context.site().progress(),
        watching=lambda: context.site().watching,
        KINDS=controls.KINDS,
        waterfall=charts.waterfall,
    )


def _keep_static_files(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code < 400:
        response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}, immutable"
        response.make_sequence()  # as a stream it could not be gzipped
    return response


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
