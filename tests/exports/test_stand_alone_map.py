import pytest
from playwright.sync_api import expect

from geoparser import parse
from geoparser.folium_map import Entry, stand_alone_map
from geoparser.gazetteer import embedded
from tests.support.browser import chromium
from tests.support.reports import AWKWARD


@pytest.fixture
def open_offline(tmp_path):
    context = chromium().new_context(offline=True)
    page, problems = context.new_page(), []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url)
    )

    def show(html):
        (tmp_path / "map.html").write_text(html, "utf-8")
        page.goto((tmp_path / "map.html").as_uri())
        return page

    yield show
    context.close()
    assert not problems


def html_of(entries, title="A map"):
    return stand_alone_map(entries, embedded(), title=title, noun="incident").get_root().render()


def test_a_headline_is_shown_letter_for_letter(client, open_offline):
    page = open_offline(client.get("/export/incidents.html").text)
    expect(page.locator(".yaad-panel")).to_contain_text("6 incidents: 4 on the map, 2 known only by parish")
    page.locator(".yaad-symbol[title$='St Ann']").click()
    expect(page.locator(".yaad-listing")).to_contain_text(AWKWARD)


def test_thousands_at_one_place_are_one_symbol_and_a_paged_list(open_offline):
    (town,) = [place for place in embedded().named("Spanish Town") if place.level == "town"]
    page = open_offline(html_of([Entry(town, f"Report {number}") for number in range(3_000)], AWKWARD))
    assert page.title() == AWKWARD
    expect(page.locator(".leaflet-marker-icon")).to_have_text(["3,000"])
    page.locator(".leaflet-marker-icon").click()
    page.get_by_text("Show more").click()
    expect(page.locator(".yaad-listing li")).to_have_count(40)


def test_a_parish_gets_no_pin_and_only_web_addresses_are_links(open_offline):
    links = (("Script", "javascript:alert(1)"), ("Page", "https://news.example/"))
    page = open_offline(html_of([Entry(embedded().parish("Manchester"), "A killing", links=links)]))
    expect(page.get_by_role("button", name="Hanover")).to_contain_text("no reports")
    page.get_by_role("button", name="Manchester").click()
    expect(page.locator(".yaad-listing a")).to_have_text(["Page"])
    expect(page.locator(".leaflet-marker-icon")).to_have_count(0)


def test_a_result_draws_its_places(open_offline):
    result = parse("A man from Lucea, Hanover, was robbed of {{ 7*7 }} dollars in May Pen.")
    page = open_offline(result.to_map().get_root().render())
    page.locator(".yaad-symbol[title^='May Pen']").click()
    expect(page.locator(".yaad-listing")).to_contain_text(result.text)


def test_a_clicked_parish_gets_no_box_around_it(open_offline):
    page = open_offline(html_of([]))
    page.locator("path.leaflet-interactive").nth(5).click()
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "none"
