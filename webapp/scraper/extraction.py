"""An article from its page: by a site's own layout if the markup has one, else by a general extractor."""

import re
import warnings
from itertools import islice
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from geoparser.document import MAX_TEXT_LENGTH
from geoparser.errors import InputError, TooLargeError
from webapp.article import Article
from webapp.scraper.addresses import Address
from webapp.scraper.markup import Paragraph, is_furniture, paragraphs_of, parse_page
from webapp.scraper.metadata import PUBLISHED_LINE, Metadata, bare_name
from webapp.scraper.sources import SOURCES, Layout

_SCHEMA_ORG = Layout("[itemprop=articleBody]")
_NOT_STORY = re.compile(
    r"(?:[^\s@]++@[^\s@]++\s*+)++|Follow The Gleaner on.*|Loading article\W*|Advertisement"
    r"|(?:Read(?: more| also)?|Related|Also read) ?:.{0,200}",
    re.IGNORECASE,
)
_BYLINE = re.compile(
    r"(?:By )?[A-Z][\w .'’-]{3,50}(?:/|, | - ) ?(?:[A-Z]\w+ ){0,3}(?:Writer|Reporter|Editor)s?"
)
_DESK = re.compile(r"^WESTERN BUREAU\s*:\s*", re.IGNORECASE)
_NOTICE = re.compile(
    r".{0,60}(?:(?:page|content) .{0,40}(?:not (?:be )?(?:found|available)|no longer)|uses? cookies"
    r"|enable (?:JavaScript|cookies)|site is (?:\w+ )?under maintenance|checking your browser"
    r"|encountered an unexpected error|all rights reserved)",
    re.IGNORECASE,
)
_MOST_PARAGRAPHS = 3_000  # for the general extractor, whose time grows faster than the page
_MOST_ATTRIBUTES = 20  # of a tag, for the same reason


class NoBodyError(InputError):
    pass


class Extracted(NamedTuple):
    article: Article
    by_layout: bool  # False if the general extractor had to step in


def extract_article(content: bytes, address: Address | None = None) -> Article:
    return extract(content, address).article


def extract(content: bytes, address: Address | None = None) -> Extracted:
    """`address` is where the page came from; a saved page has none. The text is headline, then body."""
    page = parse_page(content)
    metadata = Metadata(page)
    address = _best_address(address, metadata.address())
    layout, roots = _layout_of(page, address)
    title = metadata.title(layout)
    published = metadata.published(layout) or (address and address.day)
    author = metadata.author(layout)
    premium = metadata.is_premium()
    if premium:
        body = [metadata.description()]
    else:
        paragraphs = _by_layout(roots) if roots else _by_general_extractor(page)
        body = _story(paragraphs, title)
        if body and _BYLINE.fullmatch(body[0]):
            byline = body.pop(0)
            author = author or bare_name(byline)
    text = "\n\n".join(filter(None, [title, *body]))
    if not body or not text:
        raise NoBodyError("The page has no article text.")
    if len(text) > MAX_TEXT_LENGTH:
        raise TooLargeError(f"The article has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")
    source = address.source.name if address and address.source else "import"
    article = Article(text, title, published, address and address.url, source, author, premium=premium)
    return Extracted(article, premium or bool(roots))


def _best_address(fetched: Address | None, stated: Address | None) -> Address | None:
    """A page may name a better address for itself, but not another site's, nor its home page."""
    if stated is None or not (
        stated.is_article or (stated.source is None and stated.url.strip("/").count("/") > 2)
    ):
        return fetched
    return stated if fetched is None or stated.source is fetched.source else fetched


def _layout_of(page: BeautifulSoup, address: Address | None) -> tuple[Layout, list[Tag]]:
    sources = [address.source] if address and address.source else SOURCES.values()
    for layout in (*(layout for source in sources for layout in source.layouts), _SCHEMA_ORG):
        if roots := _outside_furniture(page.select(layout.body), page):
            return layout, roots
    return Layout(""), []


def _outside_furniture(roots: list[Tag], page: BeautifulSoup) -> list[Tag]:
    """Teasers beside the story may be marked up as it is."""
    wrappers = _wrappers(page)
    verdicts: dict[int, bool] = dict.fromkeys(wrappers, False)

    def in_furniture(tag: Tag | None) -> bool:
        if tag is not None and id(tag) not in verdicts:
            verdicts[id(tag)] = is_furniture(tag) or in_furniture(tag.parent)
        return tag is not None and verdicts[id(tag)]

    return [root for root in roots if not in_furniture(root.parent)]


def _wrappers(page: BeautifulSoup) -> frozenset[int]:
    """The tags around the story. A class such as "has-sidebar" does not make furniture of them."""
    landmarks = [*page.find_all(["body", "main"], limit=5), *page.find_all("h1", limit=5)]
    return frozenset(id(tag) for landmark in landmarks for tag in (landmark, *landmark.parents))


def _by_layout(roots: list[Tag]) -> list[Paragraph]:
    return list(paragraphs_of(roots, frozenset(id(root) for root in roots if root.name != "p")))


def _by_general_extractor(page: BeautifulSoup) -> list[Paragraph]:
    """trafilatura chooses among the page's paragraphs. Its own text can glue words or repeat them."""
    with warnings.catch_warnings(action="ignore"):  # about SOCKS support, which is not used
        import trafilatura

    wrappers = _wrappers(page)
    paragraphs = [paragraph for paragraph in paragraphs_of([page], wrappers) if not paragraph.is_link]
    if len(paragraphs) > _MOST_PARAGRAPHS or sum(len(each.text) for each in paragraphs) > MAX_TEXT_LENGTH:
        limits = f"{_MOST_PARAGRAPHS:,} paragraphs or {MAX_TEXT_LENGTH:,} characters"
        raise TooLargeError(f"The page is in no known layout, and has more than {limits}.")
    for tag in page.find_all(True):
        if id(tag) not in wrappers and is_furniture(tag):
            tag.clear()
        tag.attrs = dict(islice(tag.attrs.items(), _MOST_ATTRIBUTES))
    chosen = "".join((trafilatura.extract(str(page), fast=True, include_comments=False) or "").split())
    # The Gleaner's old pages have no markup to go by, but their stories start under this line.
    starts = [at + 1 for at, paragraph in enumerate(paragraphs) if PUBLISHED_LINE.match(paragraph.text)]
    kept = [each for each in paragraphs[starts[0] if starts else 0 :] if each.text.replace(" ", "") in chosen]
    kept = [each for each in kept if not _NOTICE.match(each.text)]
    return kept if any(not each.is_heading and each.text.count(" ") >= 4 for each in kept) else []


def _story(paragraphs: list[Paragraph], title: str | None) -> list[str]:
    if all(paragraph.is_heading for paragraph in paragraphs):
        return []
    # A subheading in capitals only repeats a few words of the story.
    texts = (each.text for each in paragraphs if not (each.is_heading and each.text.isupper()))
    texts = (_DESK.sub("", text) for text in texts if text != title and not _NOT_STORY.fullmatch(text[:2000]))
    return list(dict.fromkeys(filter(None, texts)))
