"""A guess between namesakes is never given as a fact."""

import csv
import io

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from tests.support.editing import publish, shown
from tests.support.pages import Reader, report, texts
from webapp.archive.corrections.incident_edits import IncidentEdits
from webapp.archive.corrections.places import place_called
from webapp.archive.ingest import store
from webapp.cli import main

TEXT = "Farmer Delroy Quarrie, 52, was chopped to death in Mount Pleasant yesterday."
OTHER = "Mount Pleasant, Hanover"


def last_cell(table):
    header, row = csv.reader(io.StringIO(table))
    assert header[-1] == "toss_up_with"
    return row[-1]


def test_pages_downloads_and_the_api_name_the_other_places(sqlite_archive):
    store(sqlite_archive, [report("2026-03-04", "Farmer killed", TEXT)])
    reader = Reader(sqlite_archive)
    assert texts(reader.page("/"), ".where") == ["Mount Pleasant, Portland (a toss-up)"]
    pasted = BeautifulSoup(reader.post("/paste", data={"text": TEXT}).text, "lxml")
    for part in (reader.page("/incident/1").aside, reader.page("/article/1"), pasted.select_one(".found")):
        assert "could also be the Mount Pleasant in Hanover, St Andrew," in part.select_one(".toss-up").text
    assert OTHER in last_cell(reader.get("/export/incidents.csv").text)
    assert "Portland (a toss-up)" in reader.get("/feed.atom").text
    (item,) = reader.get("/api/incidents").json["items"]
    assert "mount-pleasant-hanover" in [place["id"] for place in item["toss_up_with"]]


@pytest.mark.parametrize("where", ["Mount Pleasant, Portland,", "Portland"])
def test_a_report_that_gives_the_parish_settles_it(sqlite_archive, where):
    surer = TEXT.replace("Mount Pleasant", where)
    store(sqlite_archive, [report("2026-03-04", "Farmer killed", text) for text in (TEXT, surer)])
    (item,) = Reader(sqlite_archive).get("/api/incidents").json["items"]
    assert (len(item["sources"]), item["place"]["name"], item["toss_up_with"]) == (2, "Mount Pleasant", [])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("where", "place_id"),
    [
        ("Mount Pleasant, Hanover,", "mount-pleasant-hanover"),
        ("Mount Pleasant, St Andrew,", "mount-pleasant-st-andrew"),
        ("Hanover", "hanover"),
    ],
)
def test_a_report_that_gives_another_parish_outranks_the_guess(sqlite_archive, where, place_id, order):
    for number, text in enumerate([TEXT, TEXT.replace("Mount Pleasant", where)][::order], 1):
        publish(sqlite_archive, text, number)
    (incident,) = shown(sqlite_archive)
    assert (len(incident.sources), incident.place.id, incident.toss_up_with) == (2, place_id, ())


def test_an_editor_settles_it(sqlite_archive):
    edits = publish(sqlite_archive, TEXT)
    assert shown(sqlite_archive)[0].toss_up_with
    edits.confirm(TEXT.index("Mount"), place_called(sqlite_archive.gazetteer(), OTHER))
    (incident,) = shown(sqlite_archive)
    assert (incident.parish, incident.toss_up_with) == ("Hanover", ())


@pytest.mark.parametrize("parish", ["Portland", "Hanover"])
def test_an_editor_settles_it_by_giving_the_scene_even_if_the_guess_was_right(sqlite_archive, parish):
    publish(sqlite_archive, TEXT)
    place = place_called(sqlite_archive.gazetteer(), "Mount Pleasant", parish)
    IncidentEdits(sqlite_archive, "Ann").amend(1, {"place": place})
    (incident,) = shown(sqlite_archive)
    assert (incident.parish, incident.toss_up_with) == (parish, ())


def test_a_sensitive_report_s_namesakes_do_not_give_its_place_away(sqlite_archive):
    store(
        sqlite_archive, [report("2026-03-04", "Man held", "A woman was raped in Mount Pleasant yesterday.")]
    )
    visitor, editor = Reader(sqlite_archive), Reader(sqlite_archive).sign_in()
    for address in ("/incident/1", "/api/incidents", "/export/incidents.csv"):
        assert "Pleasant" not in visitor.get(address).text
        assert "Hanover" in editor.get(address).text
        assert "Hanover" not in visitor.get(address).text
    assert texts(visitor.page("/"), ".where") == ["Portland (parish only) (a toss-up)"]
    assert "in another parish" in visitor.page("/incident/1").select_one(".toss-up").text
    assert last_cell(visitor.get("/export/incidents.csv").text) == "withheld"
    assert visitor.get("/api/incidents").json["items"][0]["toss_up"]


def test_parse_marks_the_incident():
    def parsed(*options):
        return CliRunner().invoke(main, ["parse", *options], input=TEXT).stdout

    assert "Incident: murder; Mount Pleasant, Portland (a toss-up);" in parsed()
    for layer in ("incidents", "mentions"):
        assert OTHER in last_cell(parsed("--format", "csv", "--layer", layer))
