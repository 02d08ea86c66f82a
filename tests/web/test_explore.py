"""The map page as the server renders it, which is all that a reader without JavaScript gets."""

import csv
import datetime as dt
import io
import json

import pytest

from tests.support.archives import article
from tests.support.pages import HOSTILE, Reader, report, texts
from webapp.archive.ingest import store


def drawing(page):
    return json.loads(page.select_one("#state").text)["drawing"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", 10),
        ("parish=st-james", 3),
        ("parish=st-james&parish=manchester", 5),
        ("place=portmore-st-catherine", 1),
        ("type=crashes", 2),
        ("type=crime", 7),
        ("from=2026-02-09&to=2026-04-13", 3),
        ("source=observer", 1),
        ("weekday=sat", 1),
        ("time=morning", 1),
        ("parish=hanover", 0),
    ],
)
def test_counts_agree_across_map_list_timeline_api_and_download(visitor, query, expected):
    page = visitor.page(f"/?{query}")
    placed = [int(text) for text in texts(page, ".placing b")] or [0]
    apart = texts(page, ".timeline-head .muted:not(.brush-hint)") or ["0"]
    download = visitor.get(page.select_one('a[href^="/export/incidents.csv"]')["href"])

    assert texts(page, "#total") == [str(expected)]
    assert len(page.select(".report")) == sum(placed) == expected
    assert sum(pin["value"] for pin in drawing(page)["pins"]) == placed[0]
    assert int(page.select_one(".brush")["data-total"]) + int(apart[0].split()[0]) == expected
    assert visitor.get(f"/api/incidents?{query}").json["total"] == expected
    assert len(list(csv.DictReader(io.StringIO(download.text)))) == expected


def test_incidents_without_a_pin_are_counted_and_can_be_listed(visitor):
    assert texts(visitor.page("/"), ".placing a") == ["7 on the map", "2 by parish only", "1 unplaced"]
    assert texts(visitor.page(visitor.link("/", "unplaced")), ".report h3") == ["Taxi driver robbed"]
    assert "Farmer murdered" in texts(visitor.page(visitor.link("/", "by parish only")), ".report h3")


def test_a_pin_says_when_it_is_only_a_town(visitor):
    pins = drawing(visitor.page("/?parish=st-james"))["pins"]
    assert {pin["name"]: pin["town"] for pin in pins} == {
        "Anchovy": False,
        "Granville": False,
        "Montego Bay": True,
    }


def test_people_killed_can_be_counted_instead(visitor):
    page = visitor.page(visitor.link("/?parish=st-james", "People killed"))
    assert texts(page, "h1") == ["4 people reported killed"]
    assert {pin["name"]: pin["value"] for pin in drawing(page)["pins"]}["Granville"] == 2


def test_an_undated_incident_shows_only_when_no_period_is_chosen(visitor):
    assert texts(visitor.page("/?type=drowning"), ".report-date") == ["Undated"]
    assert texts(visitor.page("/?type=drowning&from=2000"), ".empty-title") == ["No reports"]


def test_the_list_follows_the_view_while_the_total_keeps_the_filter(visitor):
    page = visitor.page("/?view=-78.1,18.3,-77.7,18.6")
    assert texts(page, ".list-head h2") == ["3 incidents in this part of the map"]
    assert texts(page, "#total") == ["10"]


def test_a_view_that_holds_every_pin_still_lists_what_has_none(visitor):
    assert len(visitor.page("/?view=-79,17,-76,19").select(".report")) == 10


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("mobay", "/?place=montego-bay-st-james&type=crime"),
        ("spanish twn", "/?place=spanish-town-st-catherine&type=crime"),
        ("Saint James", "/?parish=st-james&type=crime"),
        ("water lock-off", "/?type=crime&q=water+lock-off&show=mentions"),
    ],
)
def test_the_search_box_takes_a_place_or_a_subject(visitor, typed, address):
    assert visitor.get("/", query_string={"find": typed, "type": "crime"}).location == address


def test_a_date_in_the_future_adds_no_years_to_the_presets(sqlite_archive):
    store(sqlite_archive, [report(day, "Budget debate", day) for day in ("2020-03-04", "2162-03-04")])
    years = [int(label) for label in texts(Reader(sqlite_archive).page("/"), ".presets a") if label.isdigit()]
    assert years and max(years) <= dt.date.today().year + 1


def test_namesakes_and_misspelt_places_are_offered(visitor):
    assert visitor.link("/?find=Hopewell", "Hopewell, Hanover") == "/?place=hopewell-hanover"
    assert visitor.get("/data/places?name=mandevile").json[0]["name"] == "Mandeville"


def test_a_theme_maps_the_places_of_articles_that_report_no_incident(visitor):
    page = visitor.page("/?q=flood")
    assert [pin["name"] for pin in drawing(page)["pins"]] == ["Bog Walk"]
    assert texts(page, ".report mark") == ["Bog Walk"]
    article = visitor.page(page.select_one(".report h3 a")["href"])
    assert "Reaches the pass mark" in article.select_one(".score-total").text


def test_a_search_from_the_hotspots_layer_lists_its_articles(visitor):
    assert texts(visitor.page("/?layer=hotspots&find=flood"), ".report h3") == ["Flood closes road"]


def test_each_chip_takes_back_one_choice(visitor):
    page = visitor.page("/?parish=st-james,manchester&type=crime&weekday=mon&layer=heat")
    assert {chip.text: chip["href"] for chip in page.select(".chip")} == {
        "Remove Manchester": "/?parish=st-james&type=crime&weekday=mon&layer=heat",
        "Remove St James": "/?parish=manchester&type=crime&weekday=mon&layer=heat",
        "Remove Crime": "/?parish=manchester,st-james&weekday=mon&layer=heat",
        "Remove Mondays": "/?parish=manchester,st-james&type=crime&layer=heat",
    }


def test_a_headline_stays_text_in_the_page_and_in_its_parts(visitor):
    assert texts(visitor.page("/?parish=st-ann"), ".report h3") == [HOSTILE]
    assert "<b>cash" not in visitor.get("/data/explore?parish=st-ann").json["parts"]["list"]


def test_an_untitled_article_s_opening_is_not_printed_twice(sqlite_archive):
    text = "An elderly woman was robbed of her pension in Mandeville on Monday as she left a bank there."
    store(sqlite_archive, [article(text)])
    page = Reader(sqlite_archive).page("/")
    assert (texts(page, ".report h3"), texts(page, ".report-quote")) == (["Robbery in Mandeville"], [text])


def test_search_words_stay_text(visitor):
    words = '"><script>alert(1)</script>'
    page = visitor.page(f"/?q={words}")
    assert texts(page, ".chip") == [f"Remove “{words}”"]
    assert not [script for script in page.select("script:not([src])") if script.get("id") != "state"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("parish=Clarendn", "Did you mean Clarendon?"),
        ("layer=clouds", "layer: Choose one of"),
        ("view=1,2", "view: "),
        ("spot=nowhere", "spot: "),
        ("layer=areas", "areas: There is no such layer"),
    ],
)
def test_a_bad_address_names_its_fault(visitor, query, message):
    assert message in visitor.page(f"/?{query}", 400).select_one("[role=alert]").text
    assert message in visitor.get(f"/data/explore?{query}").json["error"]


def test_a_hotspot_leads_to_its_incidents(sqlite_archive):
    days = [str(dt.date(2026, 1, 5) + dt.timedelta(10 * number)) for number in range(18)]
    body = "Gunmen robbed a shop in Anchovy, St James, yesterday."
    store(sqlite_archive, [report(day, "Shop robbed", body) for day in days])
    reader = Reader(sqlite_archive)
    page = reader.page("/?layer=hotspots")

    assert "had 18 reported incidents" in page.select_one(".report-quote").text
    assert texts(reader.page(drawing(page)["hotspots"][0]["link"]), "#total") == ["18"]


def test_one_old_case_does_not_stretch_the_timeline(sqlite_archive):
    old = "A man was shot and killed by gunmen in Anchovy, St James, on March 3, 1998."
    store(sqlite_archive, [report("2026-03-04", "Murder trial opens", old)])
    page = Reader(sqlite_archive).page("/")
    assert texts(page, ".timeline-head > :not(.brush-hint)") == ["Incidents by day", "1 older or undated"]
