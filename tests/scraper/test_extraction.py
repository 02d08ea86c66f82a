import datetime as dt
import json
import random
import re
from contextlib import suppress

import pytest

from geoparser import parse
from geoparser.document import JAMAICA
from geoparser.errors import InputError
from tests.support.news_site import SIDEBAR, drupal_7, drupal_11, rss, sitemap
from webapp.scraper.addresses import locate
from webapp.scraper.extraction import NoBodyError, extract, extract_article
from webapp.scraper.indexes import feed_entries, listing_entries, sitemap_entries
from webapp.scraper.metadata import bare_name
from webapp.scraper.sources import GLEANER

NOON = dt.datetime(2026, 3, 4, 12, tzinfo=JAMAICA)
STORY = ["A bus overturned in Lucea on Monday.", "Two passengers were taken to hospital."]
COOKIES = f'<div class="cookie-banner"><p>{"We and our partners store data on your device. " * 30}</p></div>'
# Each fault is tried in a known layout, and in one that only the general extractor can read.
containers = pytest.mark.parametrize("container", ["article-content", "story"])


def read(body, head="", encoding="utf-8"):
    return extract_article(f"<html><head>{head}</head><body>{body}</body></html>".encode(encoding))


def paragraphs(article):
    return article.text.removeprefix(f"{article.title}\n\n").split("\n\n")


def saved_pages(shared):
    for line in (shared / "sites/expected.jsonl").read_text("utf-8").splitlines():
        expected = json.loads(line)
        yield (shared / "sites" / expected["file"]).read_bytes(), expected


def test_the_saved_pages_come_out_right(shared):
    for content, expected in saved_pages(shared):
        article = extract_article(content)
        body = paragraphs(article)
        assert (article.title, article.author) == (expected["title"], expected["author"])
        assert article.published.isoformat() == expected["published"]
        assert article.url == expected["canonical_url"].replace("http:", "https:")
        assert (body[0][:60], body[-1][-60:]) == (expected["body_first_60"], expected["body_last_60"])
        assert len(body) == expected["paragraphs"]


def test_the_general_extractor_reads_the_saved_pages_after_a_redesign(shared):
    for content, _ in saved_pages(shared):
        article, by_layout = extract(
            re.sub(rb"article-content|article--body|content-single-wrap", b"x", content)
        )
        assert not by_layout
        assert paragraphs(extract_article(content)) in (paragraphs(article), paragraphs(article)[1:])


def test_the_saved_feeds_listings_and_addresses_are_understood(shared):
    for name, count in {
        "gleaner/feed-rss-*": 4,
        "observer/feed-latest*": 4,
        "observer/feed-news*": 3,
    }.items():
        entries = feed_entries(next((shared / "sites").glob(name)).read_bytes())
        assert [locate(entry.link).is_article and bool(entry.date) for entry in entries] == [True] * count
    for path in (shared / "sites").glob("gleaner/listing-*"):
        entries, _ = listing_entries(path.read_bytes(), GLEANER.listings[0])
        links = [
            re.sub("^/", f"{GLEANER.site}/", entry.link) for entry in entries if "/article/" in entry.link
        ]
        assert len({locate(link).url for link in links}) == 16
    for path in (shared / "sites").glob("*/urls-*"):
        for url in path.read_text().split():
            address = locate(url)
            assert address.day and address.url.lower() == url.lower()


@pytest.mark.parametrize("layout", [drupal_7, drupal_11])
def test_both_layouts_give_headline_author_time_and_body(layout):
    article = extract_article(layout("Bus overturns", STORY, NOON).encode())
    assert article.text == "\n\n".join(["Bus overturns", *STORY])
    assert (article.title, article.author, article.published) == ("Bus overturns", "Ann Example", NOON)


@containers
def test_paragraphs_after_an_advert_are_kept(container):
    first, second = "Two died in a crash at Llandovery, St Ann.", "Both lived in Portmore."
    article = read(
        f'<div class="{container}"><p>{first}</p></div><div class="advert">Buy tyres in Negril today.</div>'
        f'<div class="{container}"><p>{second}</p></div>'
    )
    assert paragraphs(article) == [first, second]
    roles = {mention.text: mention.role for mention in parse(article.text).places}
    assert (roles["Llandovery"], roles["Portmore"]) == ("scene", "home")


@containers
def test_words_are_neither_glued_nor_repeated(container):
    article = read(
        f'<div class="{container}"><div>He was shot in May Pen<h4>Clarendon police appeal</h4></div></div>'
    )
    assert paragraphs(article) == ["He was shot in May Pen", "Clarendon police appeal"]


def test_nested_body_containers_are_read_once():
    body = (
        '<div class="article-content"><div class="article-content"><p>Shot in M<b>ay</b> Pen.</p></div></div>'
    )
    assert read(body).text == "Shot in May Pen."


@containers
def test_furniture_is_not_taken_for_a_short_article(container):
    article = read(f'{COOKIES}<div class="{container}"><p>{" ".join(STORY)}</p></div><div>{SIDEBAR}</div>')
    assert article.text == " ".join(STORY)


@pytest.mark.parametrize(
    "body",
    [
        "",
        f"<h1>Bus overturns</h1>{COOKIES}<div>{SIDEBAR}</div>",
        f'<h1>Bus overturns</h1><div class="article-content"> </div><p>{STORY[0]}</p>',
        "<h1>Not found</h1><p>The requested page could not be found.</p>",
        f'<aside><div class="article-content"><p>{STORY[0]}</p></div></aside>',
    ],
)
def test_a_page_with_no_body_is_refused(body):
    with pytest.raises(NoBodyError):
        read(body)


def test_the_printed_date_wins_over_the_masthead_and_scripts():
    article = read(
        "<div>Fri | Sep 29, 2023</div><script>var expires = '2031-01-31'</script>"
        "<div>Published:Sunday | April 9, 2023 | 2:01 AM</div>"
        '<div class="article-content"><p>A shop in Papine was robbed.</p></div>'
    )
    assert article.published == dt.datetime(2023, 4, 9, 2, 1, tzinfo=JAMAICA)


def test_a_partial_date_is_not_completed_from_today():
    head = '<meta property="article:published_time" content="April 9">'
    assert read(f'Fri | Sep 29, 2023<div class="article-content">{STORY[0]}</div>', head).published is None


def test_the_time_zone_is_honoured():
    head = '<meta property="article:published_time" content="2024-01-01T03:30:00Z">'
    article = read('<div class="article-content">A man was shot in Grange Hill this evening.</div>', head)
    assert article.published.isoformat() == "2023-12-31T22:30:00-05:00"
    assert parse(article.text, published=article.published).incidents[0].date == dt.date(2023, 12, 31)


@pytest.mark.parametrize("declared", ["windows-1252", "iso-8859-1", "utf-8"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_text_is_intact_whatever_the_character_set(declared, encoding):
    text = "A café in Brown’s Town was robbed."
    article = read(f'<div class="article-content">{text}</div>', f'<meta charset="{declared}">', encoding)
    assert article.text == text
    assert [mention.place.parish for mention in parse(article.text).places] == ["St Ann"]


def test_a_premium_article_keeps_only_its_public_description():
    article = extract_article(drupal_11("Bus overturns", STORY, NOON, premium=True).encode())
    assert (article.premium, article.text, article.published) == (True, f"Bus overturns\n\n{STORY[0]}", NOON)


def test_desk_byline_and_closing_lines_are_stripped():
    body = [
        "Ann Example/Gleaner Writer",
        "WESTERN BUREAU:",
        *STORY,
        "a@gleanerjm.com",
        "Follow The Gleaner on X",
    ]
    article = extract_article(drupal_11("Driver&#8217;s escape", body, NOON, author="").encode())
    assert (article.title, article.author, paragraphs(article)) == ("Driver’s escape", "Ann Example", STORY)


@pytest.mark.parametrize(
    "byline",
    [
        "by Ann Example/Writer",
        "Ann Example - Reporter",
        "BY ANN EXAMPLE Senior reporter a@b.com",
        "Ann Example | x",
    ],
)
def test_a_byline_gives_the_bare_name(byline):
    assert bare_name(byline) == "Ann Example"


@pytest.mark.parametrize(
    "variant",
    [
        "http://www.jamaica-gleaner.com:80/article/news/20260304/bus#disqus_thread",
        "https://jamaica-gleaner.com/index.php/article/news/20260304/bus/?utm_source=x",
        "https://web5.jamaica-gleaner.com/index%2ephp/article/news/20260304/bus",
        "cmslocal.gleanerjm.com/article/news/20260304/bus",
        "https://web.archive.org/web/20260305000000id_/http://jamaicagleaner.com/article/news/20260304/bus",
    ],
)
def test_every_variant_of_an_address_is_one_address(variant):
    assert locate(variant).url == "https://jamaica-gleaner.com/article/news/20260304/bus"


@pytest.mark.parametrize(
    "canonical", ["https://jamaica-gleaner.com/", "https://example.com/a/b", "javascript:x"]
)
def test_a_page_cannot_claim_to_be_the_home_page_or_another_site(canonical):
    address = locate("https://jamaica-gleaner.com/article/news/20260304/bus")
    assert (
        extract_article(drupal_11("Bus", STORY, NOON, canonical=canonical).encode(), address).url
        == address.url
    )


@pytest.mark.parametrize(("tag", "count", "message"), [("<div>", 5_000, "nested"), ("<br>", 200_000, "tags")])
def test_pages_past_the_limits_are_refused(tag, count, message):
    with pytest.raises(InputError, match=message):
        read(tag * count)


@pytest.mark.parametrize("markup", [b"<a>" * 40_000, b"<a " * 1_000], ids=["many", "unclosed"])
def test_feeds_past_the_limits_are_refused(markup):
    with pytest.raises(InputError, match="tags"):
        feed_entries(b"<rss>" + markup)


def test_half_an_emoji_in_one_item_does_not_cost_the_feed():
    feed = rss([(f"{GLEANER.site}/a", NOON)]).replace("News", "&#55357;")
    assert [entry.link for entry in feed_entries(feed.encode())] == [f"{GLEANER.site}/a"]


def damaged(content, chance):
    scraps = [
        b"<",
        b">",
        b'"',
        b"\0",
        b"\xff",
        b"&#xD800;",
        b"&#0;",
        b"<!--",
        b"<![",
        b"[]",
        b"null",
        b"9" * 30,
    ]
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(len(content) + 1)
        start = chance.randrange(len(content) + 1)
        scrap = chance.choice([*scraps, content[start : start + 40]])
        content = content[:at] + scrap + content[at + chance.choice([0, 1, 20, 300]) :]
    return content


@pytest.mark.parametrize("layout", [drupal_7, drupal_11])
def test_a_damaged_page_gives_an_article_or_a_reason(layout):
    chance = random.Random(1)
    page = layout(
        "Bus overturns", STORY, NOON, canonical=f"{GLEANER.site}/article/news/20260304/bus"
    ).encode()
    texts = []
    for _ in range(200):
        with suppress(InputError):
            texts.append(extract_article(damaged(page, chance)).text)
    assert len(texts) > 50
    assert all(text.strip() and text.replace("\n", "").isprintable() for text in texts)


def test_damaged_feeds_and_sitemaps_give_what_is_left():
    chance = random.Random(2)
    links = [f"{GLEANER.site}/article/news/20260304/bus-{number}" for number in range(5)]
    feed, index = rss((link, NOON) for link in links).encode(), sitemap(links).encode()
    for _ in range(200):
        entries = feed_entries(damaged(feed, chance))
        entries += [entry for _, entry in sitemap_entries(damaged(index, chance))]
        assert all(isinstance(entry.link, str) for entry in entries)


def test_a_feed_cut_off_anywhere_gives_only_whole_links():
    links = [f"{GLEANER.site}/article/news/20260304/bus-overturns-{number}" for number in range(2)]
    feed = rss((link, NOON) for link in links).encode()
    for end in range(0, len(feed), 3):
        found = [entry.link for entry in feed_entries(feed[:end])]
        assert found == links[: len(found)]
        assert len(found) >= feed[:end].count(b"</item>")


def test_a_sitemap_cut_off_anywhere_gives_only_whole_links():
    links = [f"{GLEANER.site}/article/news/20260304/bus-overturns-{number}" for number in range(2)]
    index = sitemap(links).encode()
    for end in range(len(index)):
        assert [entry.link for _, entry in sitemap_entries(index[:end])] == links[
            : index[:end].count(b"</url>")
        ]
