"""Who is signed in. Whoever starts `serve` gets a link with a secret token; editors have accounts."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from flask import Blueprint, abort, current_app, redirect, request, url_for
from flask_login import LoginManager, login_user, logout_user
from werkzeug import Response

from webapp.archive.location import ArchiveError

blueprint = Blueprint("signin", __name__)
login_manager = LoginManager()


@dataclass(frozen=True)
class User:
    """Anyone signed in may edit and fetch. `key` finds them again, and stops working when access should."""

    kind: str
    key: str
    name: str

    is_authenticated = is_active = True
    is_anonymous = False

    def get_id(self) -> str:
        return f"{self.kind}:{self.key}"


def _token() -> str:
    token: str = current_app.config["SETTINGS"].token
    return token


def _owner() -> User:
    # Tied to the token, so that restarting the server signs out whoever saw the old link.
    return User("token", hashlib.sha256(_token().encode()).hexdigest()[:32], "owner")


# A user's kind -> how to find them by their key.
USER_LOADERS: dict[str, Callable[[str], User | None]] = {
    "token": lambda key: owner if (owner := _owner()).key == key else None
}


def _load_user(user_id: str) -> User | None:
    kind, _, key = user_id.partition(":")
    try:
        return USER_LOADERS[kind](key) if kind in USER_LOADERS else None
    except ArchiveError:  # the page that explains a lost archive also asks who is signed in
        return None


login_manager.user_loader(_load_user)


@blueprint.before_app_request
def sign_in_by_token() -> Response | None:
    if "token" not in request.args or request.method != "GET" or not request.url_rule:
        return None
    if not secrets.compare_digest(request.args["token"].encode(), _token().encode()):
        abort(403, "This sign-in link is out of date. Use the one that `yaadmap serve` printed last.")
    login_user(_owner())
    # Leave the token out of the address bar, where it would be shared with the next link.
    rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
    return redirect(quote(request.script_root + request.path) + (f"?{rest}" if rest else ""))


@blueprint.post("/sign-out")
def sign_out() -> Response:
    logout_user()
    return redirect(url_for("explore.index"), 303)
