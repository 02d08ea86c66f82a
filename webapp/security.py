"""Response headers, the session cookie, CSRF protection and request rates."""

import hashlib
import math
import time

from flask import Flask, Response, current_app, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from webapp.settings import Settings

csrf = CSRFProtect()


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def protect(app: Flask, settings: Settings, secret_key: str) -> None:
    app.secret_key = secret_key
    app.session_interface = _Sessions()
    app.config.update(
        # Cookies ignore ports, so two archives served from one machine need two names.
        SESSION_COOKIE_NAME=f"yaadmap-{hashlib.sha256(secret_key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.extensions["rates"] = FixedWindowRateLimiter(MemoryStorage())
    headers = {
        "Content-Security-Policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
            f"img-src 'self' data: {settings.tile_origin}; "
            "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
        ),
        # OpenStreetMap refuses requests without a Referer. Other hosts get the origin, never the filter.
        "Referrer-Policy": "strict-origin-when-cross-origin",
        "X-Content-Type-Options": "nosniff",
    }

    @app.before_request
    def limit_rate() -> None:
        if request.endpoint not in ("static", "status.health"):
            throttle("requests", settings.requests_per_minute)

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in headers.items():
            response.headers.setdefault(name, value)
        # What a page holds depends on who asks, so no shared cache may keep one.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    csrf.init_app(app)


def throttle(what: str, per_minute: int) -> None:
    """Count one of `what` against the caller's address, and answer 429 past the limit."""
    rates: FixedWindowRateLimiter = current_app.extensions["rates"]
    limit, key = RateLimitItemPerMinute(per_minute), (what, request.remote_addr or "")
    if not rates.hit(limit, *key):
        wait = max(math.ceil(rates.get_window_stats(limit, *key).reset_time - time.time()), 1)
        raise TooManyRequests(
            f"The limit is {per_minute:,} {what} a minute. Try again in {wait} seconds.", retry_after=wait
        )
