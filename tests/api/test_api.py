import json

import pytest
from click.testing import CliRunner

from tests.support.reports import SECRETS, killing, killings
from webapp.app import create_app
from webapp.archive.ingest import store
from webapp.cli import main


@pytest.fixture
def parse(sqlite_archive):
    client = create_app(sqlite_archive).test_client(use_cookies=False)
    return lambda body: client.post("/api/parse", data=body if isinstance(body, bytes) else json.dumps(body))


@pytest.mark.parametrize(
    "line",
    [
        {"text": "A man was shot in May Pen, Clarendon, yesterday.", "published": "2026-03-04T01:00:00Z"},
        {"id": 10**30, "text": "🚨 \ud83d\0 A shop was robbed\r\nin Negril.", "title": "Raid", "labels": []},
        {
            "id": "a1",
            "text": "A man was killed in Lucea on Monday. A bus crashed in Negril.",
            "date": "4 March 2026",
        },
    ],
)
def test_parse_answers_as_the_command_does_and_stores_nothing(parse, sqlite_archive, line):
    printed = CliRunner().invoke(main, ["parse", "--format", "jsonl"], input=json.dumps(line)).stdout_bytes
    reply = parse(line)
    assert reply.data == printed
    assert reply.json["id"] == line.get("id")
    assert reply.json["mentions"]
    assert all(line["text"][each["start"] : each["end"]] == each["text"] for each in reply.json["mentions"])
    assert "Set-Cookie" not in reply.headers
    assert sqlite_archive.is_empty()


@pytest.mark.parametrize(
    ("body", "parameter"),
    [
        (b"text=May+Pen", "body"),
        (b'{"text": "\xff"}', "body"),
        (b"[" * 100_000, "body"),
        (b'{"text": "a", "id": ' + b"9" * 5_000 + b"}", "body"),
        (["May Pen"], "body"),
        ({}, "text"),
        ({"text": "   "}, "text"),
        ({"text": 7}, "text"),
        ({"text": "a", "published": "03/04/2026"}, "published"),
        ({"text": "a", "published": "0001-01-01T00:00+23:00"}, "published"),
        ({"text": "a", "title": ["b"]}, "title"),
        ({"text": "a", "profile": "../news"}, "profile"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_parse_names_the_bad_field(parse, body, parameter):
    reply = parse(body)
    assert (reply.status_code, reply.json["parameter"]) == (400, parameter)


@pytest.mark.parametrize(("length", "profile"), [(250_001, "news"), (50_001, "paper")])
def test_too_long_a_text_is_refused_with_the_limit(parse, length, profile):
    reply = parse({"text": "a" * length, "profile": profile})
    assert reply.status_code == 413
    assert f"{length - 1:,}" in reply.json["error"]


def test_pages_give_each_incident_once_while_more_arrive(client, stocked):
    whole = client.get("/api/incidents").json
    assert (whole["total"], whole["next"], whole["invented"]) == (6, None, False)
    page = client.get("/api/incidents?limit=4").json
    store(stocked, [killing("Negril", "2026-08-01")])
    rest = client.get(page["next"]).json
    assert (page["items"] + rest["items"], rest["next"]) == (whole["items"], None)


def test_the_next_page_keeps_the_filter(client):
    page = client.get("/api/incidents?type=murder&limit=1").json
    assert [item["parish"] for item in client.get(page["next"]).json["items"]] == ["Manchester"]


@pytest.mark.parametrize(
    ("address", "parameter", "hint"),
    [
        ("incidents?parish=Hannover", "parish", "Did you mean Hanover?"),
        ("incidents?parrish=Hanover", "parrish", "Did you mean parish?"),
        ("incidents?limit=0", "limit", "1 to 1,000"),
        ("incidents?limit=1&limit=2", "limit", "only one"),
        ("incidents?cursor=x", "cursor", "earlier page"),
        ("hotspots?from=2026-02-30", "from", "not a date"),
        ("hotspots?limit=5", "limit", "no such parameter"),
        ("places?layer=heat", "layer", "incidents or mentions"),
        ("parishes?combine=perhaps", "combine", "true or false"),
    ],
)
def test_an_error_names_the_parameter(sqlite_archive, address, parameter, hint):
    reply = create_app(sqlite_archive).test_client().get(f"/api/{address}")
    assert (reply.status_code, reply.json["parameter"]) == (400, parameter)
    assert hint in reply.json["error"]


def test_places_and_parishes_add_up_to_the_incidents(client):
    places = client.get("/api/places").json
    assert sum(item["count"] for item in places["items"]) + places["unplaced"] == 6
    assert sum(rate["value"] for rate in client.get("/api/parishes").json["items"]) == 6
    (manchester,) = [item for item in places["items"] if item["id"] == "manchester"]
    assert (manchester["lat"], manchester["precision"], manchester["types"]) == (
        None,
        "parish",
        {"murder": 1},
    )


def test_an_incident_comes_with_its_reasons(client):
    (item,) = client.get("/api/incidents?parish=clarendon&type=murder").json["items"]
    (source,) = client.get(f"/api/incidents/{item['id']}").json["sources"]
    assert source["evidence"] == ["A man was shot and killed in May Pen, Clarendon yesterday."]
    assert all(source[f"{what}_heuristics"] for what in ("type", "scene", "place"))
    assert client.get("/api/incidents/999").json == {"error": "There is no incident 999."}


def test_a_hotspot_leads_to_its_incidents(client, stocked):
    store(stocked, killings("Grange Hill, Westmoreland", 8, every=30))
    (hotspot,) = client.get("/api/hotspots?type=crime").json["items"]
    assert client.get(hotspot["incidents"]).json["total"] == hotspot["seen"] == 8


def test_no_route_or_filter_gives_visitors_more_than_a_sensitive_report_s_parish(client, editor):
    (secret,) = editor.get("/api/incidents?place=frankfield-clarendon").json["items"]
    for address in ("incidents", f"incidents/{secret['id']}", "places", "places?layer=mentions"):
        assert "Frankfield" in editor.get(f"/api/{address}").text
        assert not [word for word in SECRETS if word in client.get(f"/api/{address}").text]
    box = f"{secret['lon'] - 0.01},{secret['lat'] - 0.01},{secret['lon'] + 0.01},{secret['lat'] + 0.01}"
    for query in ("place=frankfield-clarendon", "at=frankfield-clarendon", "q=canefield", f"bbox={box}"):
        for address in (f"incidents?{query}", f"places?{query}&layer=mentions"):
            assert editor.get(f"/api/{address}").json["total"]
            assert client.get(f"/api/{address}").json["total"] == 0
    seen = client.get(f"/api/incidents/{secret['id']}").json
    assert (seen["parish"], seen["precision"], seen["lat"]) == ("Clarendon", "parish", None)


def test_the_sample_is_marked_as_invented():
    client = create_app().test_client()
    for name in ("incidents", "places", "hotspots", "parishes"):
        reply = client.get(f"/api/{name}").json
        assert reply["invented"] and reply["note"].startswith("Invented")
    assert {item["invented"] for item in client.get("/api/incidents").json["items"]} == {True}
