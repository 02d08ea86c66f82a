"""Signing in, protections, limits, caching and the `serve` command."""

import gzip
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest
import requests
from click.testing import CliRunner

from tests.support.pages import Reader, texts
from webapp.archive.database import Archive
from webapp.cli import main
from webapp.settings import MAX_UPLOAD_BYTES


def test_being_on_loopback_grants_nothing(sqlite_archive, news_site):
    reader = Reader(sqlite_archive)
    assert not reader.page("/").select("form[method=post]")
    assert reader.post("/fetch").status_code == 400
    reader.app.config["WTF_CSRF_ENABLED"] = False
    assert reader.post("/fetch").status_code == reader.post("/status/retry").status_code == 403
    assert reader.get("/data/progress").status_code == 403
    assert not news_site.visited("")


def test_the_token_signs_in_and_leaves_the_address(news):
    reader = Reader(news)
    response = reader.get(f"/parishes?token={reader.settings.token}&type=crime")
    assert response.location == "/parishes?type=crime"
    assert "HttpOnly" in response.headers["Set-Cookie"] and "SameSite=Lax" in response.headers["Set-Cookie"]
    assert texts(reader.page("/"), ".editor-bar b") == ["owner"]
    reader.submit("/sign-out")
    assert not reader.page("/").select(".editor-bar")


@pytest.mark.parametrize("token", ["", "wrong", "é"])
def test_a_wrong_token_is_refused(visitor, token):
    assert "out of date" in visitor.page(f"/?token={token}", 403).text
    assert not visitor.page("/").select(".editor-bar")


def test_a_restart_ends_the_sign_in_of_the_old_link(news):
    first = Reader(news).sign_in()
    name = first.app.config["SESSION_COOKIE_NAME"]
    for token, signed_in in ((first.settings.token, True), ("another", False)):
        second = Reader(news, token=token)
        second.client.set_cookie(name, first.client.get_cookie(name).value)
        assert bool(second.page("/").select(".editor-bar")) == signed_in


def test_each_archive_has_its_own_secret_key(news, tmp_path):
    with Archive.open(tmp_path / "other.db") as other:
        assert Reader(other).app.secret_key != Reader(news).app.secret_key


def test_the_cookie_is_secure_over_https(news):
    reader = Reader(news)
    response = reader.get(f"/?token={reader.settings.token}", base_url="https://localhost")
    assert "Secure" in response.headers["Set-Cookie"]


def test_an_editor_s_form_needs_its_csrf_token(editor, news_site):
    response = editor.post("/fetch")
    assert response.status_code == 400 and "form is out of date" in response.text
    assert not news_site.visited("")


def test_visitors_get_a_strict_policy_and_no_cookie(visitor):
    headers = visitor.get("/").headers
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "private" in headers["Cache-Control"]
    assert "Set-Cookie" not in headers


def test_too_many_requests_are_refused_with_a_time_to_wait(news):
    reader = Reader(news, requests_per_minute=3)
    assert [reader.get("/api/places").status_code for _ in range(4)] == [200, 200, 200, 429]
    refusal = reader.get("/api/places")
    assert "The limit is 3 requests a minute" in refusal.text
    assert 1 <= int(refusal.headers["Retry-After"]) <= 60
    assert "Too many requests" in reader.page("/", 429).text
    assert reader.get("/healthz").status_code == 200
    assert reader.get("/api/places", environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200


@pytest.mark.parametrize(("proxy", "second"), [("127.0.0.1", 200), (None, 429)])
def test_forwarded_addresses_are_believed_only_from_the_named_proxy(news, serve, proxy, second):
    site = serve(news, proxy=proxy, requests_per_minute=1)
    answers = [
        requests.get(f"{site.url}/about", headers={"X-Forwarded-For": address}, timeout=30).status_code
        for address in ("127.0.0.2", "127.0.0.3")
    ]
    assert answers == [200, second]


def test_an_upload_past_the_limit_is_refused_with_the_limit(visitor):
    response = visitor.post("/paste", data={"text": "x" * (MAX_UPLOAD_BYTES + 1)})
    assert response.status_code == 413 and "16 MB" in response.text


def test_errors_are_pages_for_people_and_json_for_programs(visitor):
    assert texts(visitor.page("/nowhere", 404), "h1") == ["Nothing here"]
    assert visitor.get("/data/nowhere").json == {"error": "There is no page at this address."}
    assert "GET" in visitor.post("/about").headers["Allow"]


def test_a_lost_archive_is_explained_and_fails_the_health_check(sqlite_archive):
    reader = Reader(sqlite_archive)
    sqlite_archive.close()
    sqlite_archive.location.path.write_bytes(b"not a database" * 1000)
    assert reader.get("/healthz").status_code == 503
    assert "The archive cannot be used just now" in reader.page("/", 503).text
    assert str(sqlite_archive.location.path) not in reader.get("/").text


def test_pages_and_files_are_compressed_and_files_are_kept(visitor):
    script = visitor.page("/").select_one('script[src$="leaflet.js"]')["src"]
    for path in ("/", script, "/data/outlines/parishes"):
        packed = visitor.get(path, headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(packed.data) == visitor.get(path).data
    assert "immutable" in visitor.get(script).headers["Cache-Control"]
    tag = visitor.get("/data/outlines/parishes").headers["ETag"]
    assert visitor.get("/data/outlines/parishes", headers={"If-None-Match": tag}).status_code == 304


@contextmanager
def serving(*options):
    """Gives the sign-in link, and then stops the command as a service manager would."""
    command = [sys.executable, "-m", "webapp", "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(match[0] for line in server.stdout if (match := re.search(r"http\S+token=\S+", line)))
            requests.get(link, timeout=60).raise_for_status()
            yield link
        finally:
            server.terminate()
        assert server.wait(30) == 0


def test_serve_prints_a_link_that_signs_in_and_contacts_no_news_site(news_site):
    with serving() as link:
        assert link.startswith("http://127.0.0.1:")
        assert "Fetch the latest news" in requests.get(link, timeout=60).text
    assert not news_site.visited("")


def test_serve_can_collect_while_it_serves(news_site):
    news_site.add_article("Shop robbed", ["Gunmen robbed a shop in Anchovy, St James, yesterday."] * 2)
    with serving("--collect") as link:
        deadline = time.monotonic() + 60
        while requests.get(urljoin(link, "/healthz"), timeout=60).json()["sample"]:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert "Shop robbed" in requests.get(urljoin(link, "/"), timeout=60).text


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--no-browser", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 1 and "address already in use" in result.output


@pytest.mark.parametrize(("name", "value"), [("YAADMAP_TILES", "streets"), ("YAADMAP_RATE_LIMIT", "lots")])
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    result = CliRunner().invoke(main, ["serve", "--no-browser", "--port", "0"])
    assert result.exit_code == 1 and f"{name}: {value!r}" in result.output
