import os
import pty
import sys

import pytest
from click.testing import CliRunner

from tests.support.editing import MURDER, publish, submit
from webapp.archive import editors
from webapp.archive.corrections import log
from webapp.archive.tables.editing import editors as table
from webapp.cli import main

PASSWORD = "correct horse café"


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["editor", *arguments], input=input, catch_exceptions=False)


def signed_in(app, name="Ann", password=PASSWORD):
    client = app.test_client()
    submit(client, "/sign-in", name=name, password=password)
    return client


def may_edit(client):
    return client.get("/changes").status_code == 200


@pytest.fixture
def ann(archive):
    publish(archive, MURDER)
    assert run("add", "Ann", input=f"\ufeff{PASSWORD}\r\n").exit_code == 0


def test_an_account_signs_in_and_its_password_is_stored_hashed(app, archive, ann):
    assert may_edit(signed_in(app, " ANN ", PASSWORD.replace("é", "e\u0301")))
    assert not may_edit(signed_in(app, password="another password"))
    assert not may_edit(signed_in(app, name="No\0body"))
    assert run("list").stdout.startswith("Ann\t20")
    with archive.read() as connection:
        row = connection.execute(table.select()).one()
    assert row.password_hash.startswith("scrypt:")
    assert "horse" not in str(row)


def test_sessions_end_with_the_account_even_if_its_name_is_used_again(app, archive, ann):
    client = signed_in(app)
    submit(client, "/review/1", do="flag")
    run("remove", "ann")
    run("add", "Ann", input=PASSWORD)
    assert not may_edit(client)
    assert log.history(archive).items[0].author == "Ann"


def test_a_new_password_ends_sessions(app, ann):
    client = signed_in(app)
    run("password", "Ann", input="a brand new password\n")
    assert not may_edit(client)
    assert may_edit(signed_in(app, password="a brand new password"))


def test_bad_accounts_are_refused_with_the_reason(sqlite_archive):
    run("add", "Ann", input=PASSWORD)
    for arguments, password, message in [
        (("add", "ann"), PASSWORD, "an editor already"),
        (("add", "Bob"), "short", "from 10 to 1,000 characters"),
        (("add", "Bob"), "", "from 10 to 1,000 characters"),
        (("add", "Bob"), b"\xff" * 12, "not UTF-8"),
        (("add", "<b>"), PASSWORD, "A name has"),
        (("add", "Owner"), PASSWORD, "Choose another name"),
        (("remove", "Bob"), "", "no editor called 'Bob'"),
    ]:
        result = run(*arguments, input=password)
        assert (result.exit_code, message in result.output) == (1, True)
    assert len(editors.listed(sqlite_archive)) == 1


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_terminal_is_asked_twice_and_shown_nothing(sqlite_archive):
    pid, terminal = pty.fork()
    if not pid:
        os.execv(sys.executable, [sys.executable, "-m", "webapp", "editor", "add", "Ann"])
    seen = b""
    for prompt in (b"Password: ", b"confirmation: ", b"/sign-in"):
        while prompt not in seen:
            seen += os.read(terminal, 1000)
        os.write(terminal, b"" if prompt == b"/sign-in" else b"a long password\n")
    os.waitpid(pid, 0)
    os.close(terminal)
    assert b"long" not in seen
    assert editors.authenticate(sqlite_archive, "Ann", "a long password")


def test_guessing_is_throttled_by_address_and_by_name(app, ann):
    def attempt(address, password="?" * 1001):  # too long to be worth hashing, so the test is quick
        client = app.test_client()
        client.environ_base["REMOTE_ADDR"] = address
        return submit(client, "/sign-in", name="Ann", password=password)

    assert [attempt("127.0.0.2").status_code for _ in range(11)] == [400] * 10 + [429]
    assert {attempt(f"127.0.1.{n}").status_code for n in range(10)} == {400}
    refused = attempt("127.0.0.3", PASSWORD)
    assert (refused.status_code, "Retry-After" in refused.headers) == (429, True)


def test_signing_in_leads_back_to_this_site_only(app, ann):
    client = signed_in(app)
    assert app.test_client().get("/review/1?name=3").location == "/sign-in?next=/review/1?name%3D3"
    assert client.get("/sign-in?next=/review/1").location == "/review/1"
    for elsewhere in ("//other.test", "https://other.test", "/\\other.test", "/\t/other.test"):
        assert client.get("/sign-in", query_string={"next": elsewhere}).location == "/review"


def test_every_editing_route_needs_an_editor_and_a_token(app, archive, editor, ann):
    visitor = app.test_client()
    rules = [rule for rule in app.url_map.iter_rules() if "editing." in rule.endpoint]
    assert len(rules) > 10
    for rule in rules:
        path = rule.build(dict.fromkeys(rule.arguments, 1))[1]
        if "POST" in rule.methods:
            assert editor.post(path, data={"do": "flag", "revision": 1}).status_code == 400
        if path != "/sign-in" and "POST" in rule.methods:
            assert submit(visitor, "/sign-in", path, do="hide").status_code == 403
        if path != "/sign-in" and "GET" in rule.methods:
            assert visitor.get(path).location.startswith("/sign-in")
    assert log.history(archive).total == 0
