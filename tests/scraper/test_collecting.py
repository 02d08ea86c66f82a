import datetime as dt
import gzip

import pytest

from geoparser.document import JAMAICA
from tests.support.news_site import GLEANER, NewsSite, drupal_7, in_turn, reply, rss, sitemap
from webapp.archive.collection import Gap, failures, retry, status
from webapp.scraper import wayback
from webapp.scraper.background import collect
from webapp.scraper.links import Period

NOON = dt.datetime(2026, 3, 4, 12, tzinfo=JAMAICA)
STORY = ["A bus overturned in Lucea on Monday.", "Two passengers were taken to hospital."]
OLD_PAGE = f"""<title>Jamaica Gleaner News - Café bus overturns - Thursday | May 31, 2007</title>
<body><table><tr><td><a href="/">Home</a><br>Weather in Negril and around the island</td>
<td><b>Café bus overturns</b><br>published: Thursday | May 31, 2007<p><b>Ann Example, Staff Reporter</b>
<p>{STORY[0]}<p>{STORY[1]}</td></tr></table></body>""".encode("cp1252")


def days(since, until=None):
    return Period(dt.date.fromisoformat(since), until and dt.date.fromisoformat(until))


def path_of(url):
    return url.removeprefix(GLEANER)


def test_the_latest_news_is_stored_newest_first_and_once(site, archive, add_days, stored):
    urls = add_days(12)
    progress = collect(archive)
    assert list(stored(archive)) == urls[:1:-1]
    assert (progress.stored, progress.done, progress.total, progress.warnings) == (10, 10, 10, ())
    assert collect(archive).stored == 0
    assert len(site.visited("/article/")) == 10


def test_the_saved_pages_go_over_http_into_the_archive(site, sqlite_archive, shared, stored):
    expected = site.add_saved_pages(shared)
    site.routes["/observer/feed/"] = rss((page["canonical_url"], NOON) for page in expected)
    collect(sqlite_archive, ["gleaner", "observer"])
    found = {(row.source, row.headline, row.author, row.published) for row in stored(sqlite_archive).values()}
    assert found == {(e["file"].split("/")[0], e["title"], e["author"], e["published"]) for e in expected}


def test_listings_are_read_back_to_the_period_and_no_further(site, archive, add_days, stored):
    urls = add_days(31, layout=drupal_7)
    collect(archive, period=days("2026-03-18", "2026-03-20"))
    assert list(stored(archive)) == urls[19:16:-1]
    assert [visit.path for visit in site.visited("/news?")] == ["/news?page=1", "/news?page=2"]


def test_a_listing_that_ignores_its_page_number_ends(site, sqlite_archive, add_days):
    site.routes["/lead"] = site.routes["/lead?page=1"] = f'<a href="{add_days(1)[0]}">Story</a>'
    collect(sqlite_archive, period=days("2026-01-01"), wayback=False)
    assert len(site.visited("/lead?")) == 1


def test_articles_that_left_the_feed_between_runs_are_caught_up(site, sqlite_archive, stored):
    urls = [site.add_article("First", STORY)]
    collect(sqlite_archive)
    urls += [site.add_article(f"Story {number}", STORY) for number in range(25)]
    collect(sqlite_archive)
    assert set(stored(sqlite_archive)) == set(urls)


def test_the_sitemap_is_followed_on_the_sites_own_hosts_only(site, sqlite_archive, add_days, stored):
    listed = site.add_article("Latest", STORY, "2026-04-01")
    urls = add_days(3, listed=False)
    sport = site.add_article("Cup final", STORY, "2026-03-03", section="sports", listed=False)
    with NewsSite() as other:
        parts = [f"{other.url}/sitemap.xml", f"{GLEANER}/sitemap.xml", f"{GLEANER}/sitemap.xml?page=1"]
        site.routes["/sitemap.xml"] = sitemap(parts, "sitemap")
        site.routes["/sitemap.xml?page=1"] = sitemap([*urls, sport, other.url + path_of(urls[0])])
        site.routes["/feed/rss.xml"] = rss(
            [(other.url + path_of(listed), NOON), (site.url + path_of(listed), NOON)]
        )
        progress = collect(sqlite_archive, period=days("2026-03-02"), wayback=False)
    assert list(stored(sqlite_archive)) == [listed, urls[2], urls[1]]
    assert (other.visits, progress.warnings) == ([], ())


def test_a_twin_address_is_merged_only_if_its_text_is_the_same(site, archive, stored):
    url = site.add_article("Bus overturns", STORY, NOON)
    for suffix, story in (("-0", STORY), ("-1", ["Another bus overturned, in Negril."])):
        site.routes[path_of(url) + suffix] = drupal_7("Bus overturns", story, NOON)
        site.listed[path_of(url) + suffix] = NOON
    assert collect(archive).stored == 2
    assert sorted("Negril" in row.text for row in stored(archive).values()) == [False, True]


def test_a_premium_article_is_recorded_without_its_text(site, sqlite_archive, stored):
    url = site.add_article("Bus overturns", STORY, premium=True)
    progress = collect(sqlite_archive)
    assert (progress.premium, progress.failed) == (1, 0)
    assert stored(sqlite_archive)[url].premium and STORY[1] not in stored(sqlite_archive)[url].text


def test_each_bad_page_costs_one_page_and_its_reason_is_kept(site, archive, add_days, stored):
    urls = add_days(10)
    bad = {
        urls[0]: (reply(status=500), "500"),
        urls[2]: (reply(status=429, Retry_After=3600), "429"),
        urls[4]: ("<html><body></body></html>", "no article text"),
        urls[6]: (reply(status=301, Location="/news"), "not an article"),
        urls[9]: (reply(gzip.compress(bytes(11_000_000)), Content_Encoding="gzip"), "larger than"),
    }
    good = dict(site.routes)
    site.routes |= {path_of(url): route for url, (route, _) in bad.items()}
    progress = collect(archive)
    assert (progress.stored, progress.failed, progress.warnings) == (5, 5, ())
    assert all(bad[failure.url][1] in failure.reason for failure in failures(archive))

    site.routes = good
    collect(archive)  # tries again only what may have passed by now
    assert set(urls) - set(stored(archive)) == set(bad) - {urls[0]}
    assert retry(archive, ids=[failures(archive)[0].id, 10**30]) == 1
    assert retry(archive, "gleaner") == 3
    collect(archive)
    assert (len(stored(archive)), failures(archive)) == (10, [])


def test_a_site_that_is_down_is_left_alone_with_its_pages_still_waiting(site, sqlite_archive, add_days):
    site.routes |= {path_of(url): reply(status=503) for url in add_days(15)}
    progress = collect(sqlite_archive, period=days("2026-03-01"), wayback=False)
    assert (progress.failed, status(sqlite_archive)[0].waiting) == (10, 5)
    assert any("10 times in a row" in warning for warning in progress.warnings)


def test_a_cut_off_feed_gives_its_whole_items(site, sqlite_archive, add_days, stored):
    urls = add_days(2, listed=False)
    feed = rss((url, NOON) for url in urls)
    site.routes["/feed/news.xml"] = reply(feed[: feed.index(urls[1]) + 55], Content_Length=len(feed))
    collect(sqlite_archive)
    assert (list(stored(sqlite_archive)), failures(sqlite_archive)) == (urls[:1], [])


@pytest.mark.parametrize("broken", [rss([]), reply(status=404), "<html>Welcome</html>"])
def test_a_feed_that_stops_yielding_is_reported_until_it_recovers(site, archive, add_days, broken):
    add_days(1)
    collect(archive)
    site.routes["/feed/news.xml"] = broken
    (warning,) = collect(archive).warnings
    assert "/feed/news.xml" in warning and warning.endswith(status(archive)[0].warnings)
    del site.routes["/feed/news.xml"]
    assert collect(archive).warnings == status(archive)[0].warnings == ()


@pytest.mark.parametrize(("page", "count"), [("<h1>Bus</h1>", 0), (f"<p>{STORY[0]}</p>", 3)])
def test_a_new_layout_is_reported(site, sqlite_archive, add_days, page, count):
    site.routes |= {path_of(url): page for url in add_days(3)}
    progress = collect(sqlite_archive)
    assert progress.stored == count
    assert "Most pages no longer read" in progress.warnings[0]


def test_status_gives_last_success_and_gaps(site, archive):
    today = dt.datetime.now(JAMAICA).date()
    for age in (1, 2, 6):
        site.add_article(f"Crash {age}", STORY, today - dt.timedelta(age))
    collect(archive)
    gleaner, star, *_ = status(archive)
    assert gleaner.gaps == (Gap(today - dt.timedelta(5), today - dt.timedelta(3)),)
    assert abs(gleaner.last_success - dt.datetime.now(JAMAICA)) < dt.timedelta(minutes=5)
    assert (gleaner.stored, star.last_attempt, star.gaps) == (3, None, ())


def test_the_wayback_machine_fills_in_the_old_addresses(site, archive, add_days, stored, monkeypatch):
    monkeypatch.setattr(wayback, "ROWS", 2)
    add_days(1)
    for path in (
        "20070531/lead/lead8",
        "20070531/sports/sports1",
        "20070501/news/news1",
        "20070531/lead/index",
    ):
        site.captures[f"http://www.jamaica-gleaner.com:80/gleaner/{path}.html"] = "20070602000000", OLD_PAGE
    site.captures["http://old.jamaica-gleaner.com/gleaner/20070531/lead/lead8.html"] = (
        "20150101000000",
        OLD_PAGE,
    )
    period = days("2007-05-30", "2007-06-01")
    assert collect(archive, period=period).warnings == ()
    ((url, row),) = stored(archive).items()
    assert url == f"{GLEANER}/gleaner/20070531/lead/lead8.html"
    assert (row.headline, row.author, row.published) == ("Café bus overturns", "Ann Example", "2007-05-31")
    assert row.text == "\n\n".join([row.headline, *STORY])
    asked = len(site.visited("/wayback/"))
    collect(archive, period=period)
    assert len(site.visited("/wayback/")) == asked


def test_an_address_without_a_date_is_held_to_the_period_once_it_is_read(site, sqlite_archive, stored):
    for number, day in ((1, "May 2"), (2, "May 20")):
        page = f'<h1>Bus {number}</h1>Published: {day}, 2012<div class="KonaBody">{STORY[0]}</div>'
        site.captures[f"http://jamaica-gleaner.com/latest/article.php?id={number}"] = "20120521000000", page
    collect(sqlite_archive, period=days("2012-05-15", "2012-05-31"))
    assert list(stored(sqlite_archive)) == [f"{GLEANER}/latest/article.php?id=2"]


def test_a_page_that_is_gone_is_taken_from_the_wayback_machine(site, sqlite_archive, add_days, stored):
    (url,) = add_days(1)
    moved = f"https://web.archive.org/web/20260303000000id_/{url}"
    site.captures[url] = "20260302000000", in_turn(reply(status=503), reply(status=302, Location=moved))
    site.routes[moved.replace("https://web.archive.org", "/wayback")] = site.routes.pop(path_of(url))
    collect(sqlite_archive, period=days("2026-03-01", "2026-03-01"))
    assert list(stored(sqlite_archive)) == [url]


@pytest.mark.parametrize("answer", [reply(status=503), "<html>Busy</html>", '{"a": 1}', "[[1], [2, 3]]"])
def test_a_failing_wayback_machine_does_not_stop_the_site(
    site, sqlite_archive, add_days, monkeypatch, answer
):
    add_days(2)
    monkeypatch.setattr(site, "_index", lambda query: answer)
    progress = collect(sqlite_archive, period=days("2026-03-01"))
    assert progress.stored == 2
    assert "Wayback Machine's index failed" in progress.warnings[0]


def test_the_observer_is_read_by_day_without_its_sidebars(site, sqlite_archive, stored):
    urls = [f"https://www.jamaicaobserver.com/2026/03/03/story-{number}/" for number in range(3)]
    for page, url in zip(("", "page/2/"), urls, strict=False):
        listing = (
            f'<article class="category_main" ta_permalink="{url}"></article><a href="{urls[2]}">Also</a>'
        )
        site.routes[f"/observer/2026/03/03/{page}"] = listing
        body = f'<h1 class="title">{url}</h1><div class="content-single-wrap"><p>{STORY[0]}</p></div>'
        site.routes[url.replace("https://www.jamaicaobserver.com", "/observer")] = body
    progress = collect(sqlite_archive, ["observer"], days("2026-03-02", "2026-03-04"))
    assert (sorted(stored(sqlite_archive)), progress.failed, progress.warnings) == (urls[:2], 0, ())


@pytest.mark.parametrize(
    ("name", "feed", "host", "path"),
    [
        ("star", "/feed/news.xml", "https://jamaica-star.com", "/article/news/20260304/bus-overturns"),
        ("jis", "/feed/", "https://jis.gov.jm", "/bus-overturns-in-lucea/"),
    ],
)
def test_sources_with_unknown_markup_use_the_general_extractor(
    site, sqlite_archive, stored, name, feed, host, path
):
    site.routes[f"/{name}{feed}"] = rss([(host + path, NOON)])
    site.routes[f"/{name}{path}"] = (
        f"<nav>Home</nav><article><h1>Bus</h1><p>{STORY[0]}<p>{STORY[1]}</article>"
    )
    assert collect(sqlite_archive, [name]).warnings == ()
    row = stored(sqlite_archive)[host + path]
    assert (row.source, row.text, row.published[:10]) == (name, "\n\n".join(["Bus", *STORY]), "2026-03-04")
