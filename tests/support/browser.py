"""A real server and a real browser. Import the fixtures `serve` and `visit` into a conftest.py.

    site = serve(archive)                  # waitress on a free loopback port
    page = visit(site, "/paste")           # or editor=True, phone=True, javascript=False
    assert_accessible(page)

A test fails if any of its pages logged an error or asked another host for anything.
"""

import atexit
import os
import shutil
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright
from waitress import wasyncore

from webapp.app import create_app
from webapp.server import Server
from webapp.settings import Settings

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TILE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="#eee"/></svg>'


def _missing(what):
    if os.environ.get("YAADMAP_REQUIRE_BROWSER") == "1":
        pytest.fail(f"YAADMAP_REQUIRE_BROWSER is set, but there is no {what}")
    pytest.skip(f"needs {what}")


@cache
def chromium():
    """One browser for the whole run."""
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        _missing("Chromium on the PATH")
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    # No name resolves, so a stray request is recorded below but can never leave the machine.
    return playwright.chromium.launch(
        executable_path=path, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    )


class RunningSite:
    def __init__(self, archive=None, proxy=None, **settings):
        self.settings = Settings(**settings)
        self.app = create_app(archive, self.settings)
        self.server = Server(self.app, proxy=proxy)
        self.url = self.server.url
        self.thread = threading.Thread(target=self.server.run, daemon=True)
        self.thread.start()

    def close(self):
        waitress = self.server.waitress
        waitress.task_dispatcher.shutdown()
        waitress.trigger.pull_trigger(lambda: wasyncore.close_all(waitress._map))
        self.thread.join(5)
        self.app.extensions["site"].close()


@pytest.fixture
def serve(own_archive):
    sites = []

    def start(archive=None, **settings):
        sites.append(RunningSite(archive, **settings))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture
def visit(serve):
    """Opens a page. `allow` lists parts of the console errors that the test provokes, such as "400"."""
    contexts, problems = [], []

    def open_page(site, path="/", *, editor=False, phone=False, javascript=True, allow=()):
        context = chromium().new_context(
            base_url=site.url,
            java_script_enabled=javascript,
            reduced_motion="reduce",
            **(PHONE if phone else DESKTOP),
        )
        context.set_default_timeout(20_000)
        contexts.append(context)
        hosts = {"", urlsplit(site.url).netloc, urlsplit(site.settings.tiles or "").netloc}

        def logged(message):
            if message.type == "error" and not any(part in message.text for part in allow):
                problems.append(f"console: {message.text} ({message.location['url']})")

        def requested(request):
            if urlsplit(request.url).netloc not in hosts:
                problems.append(f"another host: {request.url}")

        context.on("console", logged)
        context.on("request", requested)
        context.on("weberror", lambda thrown: problems.append(f"script: {thrown.error}"))
        if editor:
            context.request.get(f"/?token={site.settings.token}", max_redirects=0)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


def assert_accessible(page):
    if not AXE.exists():
        _missing("axe-core (run `npm ci`)")
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [
        f"{rule['id']}: {node['html'][:160]}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
        if rule["impact"] in ("serious", "critical")
    ]
    assert not serious, "\n".join(serious)


class TileServer(ThreadingHTTPServer):
    """Refuses a request without a Referer, as OpenStreetMap does, and every request while `broken`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Tiles)
        self.address = f"http://127.0.0.1:{self.server_port}/{{z}}/{{x}}/{{y}}.png"
        self.referers = []
        self.broken = False


class _Tiles(BaseHTTPRequestHandler):
    def do_GET(self):
        referer = self.headers.get("Referer")
        self.server.referers.append(referer)
        body = TILE if referer and not self.server.broken else b""
        self.send_response(200 if body else 403)
        self.send_header("Content-Type", "image/svg+xml")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def tile_server():
    with TileServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()
