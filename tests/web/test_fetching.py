"""From a news site on loopback to the map."""

import threading

from click.testing import CliRunner
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.news_site import reply
from tests.support.pages import Reader, settled, texts
from webapp.cli import main

ROBBERY = [
    "Gunmen robbed a shop in Anchovy, St James, yesterday.",
    "The police are investigating the robbery.",
]
CRASH = [
    "A motorcyclist was killed in a crash in Highgate, St Mary, yesterday.",
    "The police are investigating.",
]


def path_of(address):
    return address[address.index("/article") :]


def test_the_fetch_button_fills_the_map_as_the_news_arrives(sqlite_archive, news_site, serve, visit):
    slow = path_of(news_site.add_article("Motorcyclist dies in crash", CRASH, "2026-03-03"))
    news_site.add_article("Shop robbed", ROBBERY, "2026-03-04")
    released, answer = threading.Event(), reply(news_site.routes[slow])
    news_site.routes[slow] = lambda request: released.wait(20) and answer(request)

    page = settled(visit(serve(sqlite_archive), editor=True))
    assert not news_site.visits
    page.get_by_role("button", name="Fetch the latest news").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".report h3")).to_have_text(["Shop robbed"])
    expect(page.locator("body")).not_to_contain_text("Invented")
    released.set()
    expect(page.locator("#banner")).to_contain_text("2 new articles")
    expect(page.locator(".pin")).to_have_count(2)


def test_a_fetch_that_finds_nothing_says_so_and_keeps_the_sample(sqlite_archive, news_site):
    reader = Reader(sqlite_archive).sign_in()
    reader.submit("/fetch")
    assert reader.app.extensions["site"].collector.wait(30)
    banners = texts(reader.page("/"), ".banner")
    assert banners[0].startswith("Invented sample") and banners[1].startswith("The news could not be fetched")
    assert "Needs attention" in reader.page("/status").select_one("#gleaner").text


def test_a_failed_page_is_listed_for_editors_and_can_be_retried(sqlite_archive, news_site, serve, visit):
    news_site.add_article("Motorcyclist dies in crash", CRASH, "2026-03-01")
    path = path_of(news_site.add_article("Shop robbed", ROBBERY, "2026-03-04"))
    good, news_site.routes[path] = news_site.routes[path], reply("Gone", 404)
    CliRunner().invoke(main, ["scrape", "--source", "gleaner"])
    site = serve(sqlite_archive)

    public = Reader(sqlite_archive).page("/status")
    assert "1 stored, 0 waiting, 1 failed" in public.text and "shop-robbed" not in public.text
    page = visit(site, "/status", editor=True)
    expect(page.locator(".failures tbody tr")).to_contain_text("404")
    assert_accessible(page)

    news_site.routes[path] = good
    page.get_by_role("button", name="Retry", exact=True).click()
    expect(page.locator("#gleaner")).to_contain_text("2 stored, 0 waiting, 0 failed")
    expect(page.locator("#gleaner")).to_contain_text("2 Mar to 3 Mar 2026")
    page.goto("/about")
    expect(page.locator(".figures")).not_to_contain_text("Never")


def test_real_news_goes_from_scrape_and_import_to_the_map(shared, sqlite_archive, news_site, serve, visit):
    news_site.add_saved_pages(shared)
    for command in (["scrape", "--source", "gleaner"], ["import", str(shared / "corpus" / "real.jsonl")]):
        result = CliRunner().invoke(main, command)
        assert result.exit_code == 0, result.output
    site = serve(sqlite_archive)

    page = settled(visit(site, "/?show=mentions&from=2025-12-10&to=2025-12-10"))
    expect(page.locator(".report h3", has_text="Embrace ‘One Health’")).to_be_visible()

    page.get_by_role("link", name="Remove 10 Dec 2025").click()
    pins = settled(page, "/?show=mentions").locator(".pin-face")
    assert sum(pins.evaluate_all("pins => pins.map(pin => Number(pin.dataset.value))")) >= 20
    everywhere = int(page.locator("#total").inner_text())
    page.get_by_text("Parish", exact=True).click()
    page.get_by_label("St Catherine", exact=True).check()
    settled(page, "/?parish=st-catherine&show=mentions").keyboard.press("Escape")
    assert 0 < int(page.locator("#total").inner_text()) < everywhere
    assert all("St Catherine" in where for where in page.locator(".where").all_inner_texts())

    page.get_by_role("link", name="Paste").click()
    page.get_by_label("The article’s text").fill(" ".join(ROBBERY))
    page.get_by_role("button", name="Find the places").click()
    page.locator("#article").get_by_role("link", name="Anchovy").click()
    expect(page.get_by_label("Why Anchovy was accepted").get_by_text("Reaches the pass mark")).to_be_visible()
