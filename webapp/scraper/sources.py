"""The news sites: where each lists its articles, and where its pages keep their parts."""

from typing import NamedTuple

from geoparser.errors import InputError


class Layout(NamedTuple):
    """CSS selectors. A page is in this layout if `body` matches; the rest default to its metadata."""

    body: str
    title: str = ""
    date: str = ""  # the printed date, for pages without one in their metadata
    author: str = ""


class Listing(NamedTuple):
    """A feed, or a page of links to articles, newest first."""

    path: str  # a strftime pattern if there is one listing for each day
    paging: str = ""  # added to `path` for the pages after the first, unless a page links to its next
    second_page: int = 1
    entries: str = "a[href]"
    link: str = "href"


class Source(NamedTuple):
    name: str
    title: str
    site: str  # the scheme and host of its canonical addresses
    domains: tuple[str, ...]  # an address under any of these, or their subdomains, is the same page on `site`
    articles: tuple[str, ...]  # patterns of an article's path, which may capture `day` and `section`
    feeds: tuple[Listing, ...]
    listings: tuple[Listing, ...] = ()
    back_listings: tuple[Listing, ...] = ()  # read only when going back in time
    day_listing: Listing | None = None
    sitemap: str = ""
    sections: tuple[str, ...] = ()  # those taken from a sitemap or the Wayback Machine, which list everything
    wayback: tuple[tuple[str, int, int], ...] = ()  # (strftime pattern of a prefix, first year, last year)
    layouts: tuple[Layout, ...] = ()
    checked: bool = False  # against saved pages of the real site


_DRUPAL_ARTICLE = r"/article/(?P<section>[\w-]+)/(?P<day>\d{8})/[^/?]+"
_DRUPAL_7 = Layout(
    body="div.article-content",
    title="h1.title",
    date="span.jg-published-created",
    author="a.author-term",
)

GLEANER = Source(
    name="gleaner",
    title="The Gleaner",
    site="https://jamaica-gleaner.com",
    domains=("jamaica-gleaner.com", "jamaicagleaner.com", "cmslocal.gleanerjm.com"),
    articles=(
        _DRUPAL_ARTICLE,
        r"/gleaner/(?P<day>\d{8})/(?P<section>[a-z]+)/[a-z]+\d+\.html",
        r"/latest/article\.php\?id=\d+",
    ),
    feeds=(Listing("/feed/rss.xml"), Listing("/feed/news.xml")),
    listings=tuple(Listing(path, "?page={}") for path in ("/news", "/tags/lead-stories", "/lead")),
    back_listings=(Listing("/sections/news", "?page={}"), Listing("/sections/lead-stories", "?page={}")),
    sitemap="/sitemap.xml",
    sections=("news", "lead-stories", "lead", "western", "westernfocus"),
    wayback=(
        ("jamaica-gleaner.com/article/news/%Y%m", 2014, 9999),
        ("jamaica-gleaner.com/article/lead-stories/%Y%m", 2014, 9999),
        ("jamaica-gleaner.com/gleaner/%Y%m", 1998, 2015),
        ("old.jamaica-gleaner.com/gleaner/%Y%m", 1998, 2009),
        ("past.jamaica-gleaner.com/gleaner/%Y%m", 2009, 2015),
        ("jamaica-gleaner.com/latest/article.php", 2009, 2015),
    ),
    layouts=(
        Layout("div.article--body", "h1.article--title", "span.article--posted-date", ".article--authors"),
        _DRUPAL_7,
        Layout("div.KonaBody", "h2.news-story-header, h1"),
    ),
    checked=True,
)

STAR = Source(
    name="star",
    title="The Jamaica Star",
    site="https://jamaica-star.com",
    domains=("jamaica-star.com",),
    articles=(_DRUPAL_ARTICLE,),
    feeds=(Listing("/feed/news.xml"),),
    listings=(Listing("/"),),
    sections=("news",),
    wayback=(("jamaica-star.com/article/news/%Y%m", 2014, 9999),),
    layouts=(_DRUPAL_7,),
)

OBSERVER = Source(
    name="observer",
    title="Jamaica Observer",
    site="https://www.jamaicaobserver.com",
    domains=("jamaicaobserver.com",),
    articles=(r"/(?P<day>\d{4}/\d\d/\d\d)/(?!page/|feed/)[^/?]+/", r"/news/[^/?]+_\d+"),
    feeds=(
        Listing("/feed/"),
        Listing("/app-feed-category/?category=news"),
        Listing("/app-feed-category/?category=latest-news"),
    ),
    day_listing=Listing("/%Y/%m/%d/", "page/{}/", 2, "article.category_main", "ta_permalink"),
    sitemap="/sitemap.xml",
    wayback=(("jamaicaobserver.com/%Y/%m/", 2009, 9999),),
    layouts=(Layout("div.content-single-wrap > p", "h1.title"),),
    checked=True,
)

JIS = Source(
    name="jis",
    title="Jamaica Information Service",
    site="https://jis.gov.jm",
    domains=("jis.gov.jm",),
    articles=(r"/(?:features/)?[\w%]+(?:-[\w%]+)+/",),
    feeds=(Listing("/feed/", "?paged={}", 2),),
    layouts=(Layout("div.entry-content", "h1.entry-title"),),
)

SOURCES = {source.name: source for source in (GLEANER, STAR, OBSERVER, JIS)}


def source_named(name: str) -> Source:
    try:
        return SOURCES[name.strip().lower()]
    except KeyError:
        raise InputError(f"There is no source {name!r}. Choose from {', '.join(SOURCES)}.") from None
