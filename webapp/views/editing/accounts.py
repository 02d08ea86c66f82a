"""Signing in with a name and a password."""

import hashlib
import math
import re
import time

from flask import Blueprint, current_app, redirect, render_template, request, session, url_for
from flask_login import login_user
from limits import RateLimitItemPerMinute
from werkzeug import Response
from werkzeug.exceptions import TooManyRequests

from webapp.archive import editors
from webapp.security import throttle
from webapp.views import context, signin, wording

blueprint = Blueprint("accounts", __name__)

TRIES_A_MINUTE = 10  # from one address
TRIES_FOR_A_NAME = RateLimitItemPerMinute(20, 15)  # in 15 minutes, from every address together
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")


def _user(editor: editors.Editor | None) -> signin.User | None:
    return signin.User("editor", editor.session_key, editor.name) if editor else None


signin.USER_LOADERS["editor"] = lambda key: _user(editors.with_session(context.site().archive, key))


def editors_only() -> Response | None:
    """Send a visitor who follows a link to the sign-in page, and refuse anything else."""
    if context.audience() != "editor" and request.method == "GET":
        return redirect(url_for("editing.accounts.sign_in", next=request.full_path.rstrip("?")))
    return context.editor_required(lambda: None)()


def own_page(address: str | None, otherwise: str) -> str:
    """An address that a form or a link gave, if it is on this site."""
    return address if address and _OWN_PAGE.fullmatch(address) else otherwise


@blueprint.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> Response | tuple[str, int]:
    destination = own_page(request.args.get("next"), "/review")
    name = request.form.get("name", "")[:100]
    if request.method == "POST":
        if editor := _authenticate(name, request.form.get("password", "")):
            session.clear()
            login_user(_user(editor))
            return redirect(destination, 303)
    elif context.audience() == "editor":
        return redirect(destination)
    refused = request.method == "POST"
    return render_template("editing/sign_in.html", name=name, refused=refused), 400 if refused else 200


def _authenticate(name: str, password: str) -> editors.Editor | None:
    throttle("sign-ins", TRIES_A_MINUTE)
    rates = current_app.extensions["rates"]
    key = hashlib.sha256(editors.login_of(name).encode(errors="replace")).hexdigest()
    if not rates.hit(TRIES_FOR_A_NAME, "name", key):
        wait = max(
            math.ceil(rates.get_window_stats(TRIES_FOR_A_NAME, "name", key).reset_time - time.time()), 1
        )
        raise TooManyRequests(
            f"Too many wrong passwords have been tried for that name. Try again in {wording.duration(wait)}.",
            retry_after=wait,
        )
    editor = editors.authenticate(context.site().archive, name, password)
    if editor:
        rates.clear(TRIES_FOR_A_NAME, "name", key)
    return editor
