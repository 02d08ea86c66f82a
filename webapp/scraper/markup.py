"""A page as a tree, and the paragraphs that a reader sees in it."""

import json
import logging
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag, UnicodeDammit, UnusualUsageWarning
from bs4.element import NavigableString, PageElement

from geoparser.errors import InputError, TooLargeError

MAX_TAGS = 100_000  # the saved pages of the Gleaner and the Observer have under 5,000
MAX_DEPTH = 500
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCK = re.compile(
    r"address|article|aside|blockquote|body|br|center|d[dlt]|details|div|figure|footer|form|h[1-6r]|header"
    r"|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]"
)
_NEVER_TEXT = re.compile(
    r"aside|audio|button|dialog|figcaption|figure|footer|head|iframe|label|nav|noscript|object|script|select"
    r"|style|svg|template|textarea|title|video"
)
_FURNITURE = re.compile(
    r"(?<![a-z0-9])(?:ads?|adverts?|advertisement|breadcrumbs?|caption|comments?|consent|cookies?|disqus|footer"
    r"|masthead|menu|newsletter|promo|related|share|sharing|sidebar|social|teaser|trending)(?![a-z0-9])",
    re.IGNORECASE,
)
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff]")

# A page that looks like XML, or has a stray byte, is the site's doing and not ours.
warnings.filterwarnings("ignore", category=UnusualUsageWarning)
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Paragraph(NamedTuple):
    text: str
    is_heading: bool
    is_link: bool  # all of it


def parse_page(content: bytes) -> BeautifulSoup:
    # What a page declares goes stale when it is saved again or served by another program; its bytes do not.
    encodings = [json.detect_encoding(content), "windows-1252"]
    markup = UnicodeDammit(content, user_encodings=encodings, is_html=True).unicode_markup
    if content.count(b"<") > MAX_TAGS:
        raise TooLargeError(f"The page has more than {MAX_TAGS:,} tags.")
    return _Page((markup or "").replace("\0", ""), "lxml")


class _Page(BeautifulSoup):
    def pushTag(self, tag: Tag) -> None:
        """Selectors look at each tag's ancestors, so their time grows with depth as well as size."""
        if len(self.tagStack) > MAX_DEPTH:
            raise InputError(f"The page's tags are nested more than {MAX_DEPTH} deep.")
        super().pushTag(tag)


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def is_furniture(tag: Tag) -> bool:
    if _NEVER_TEXT.fullmatch(tag.name) or tag.has_attr("hidden") or _HIDDEN.search(str(tag.get("style", ""))):
        return True
    names = " ".join([*tag.get_attribute_list("class"), str(tag.get("id", ""))])
    return _FURNITURE.search(names) is not None


def paragraphs_of(roots: Iterable[Tag], wrappers: frozenset[int] = frozenset()) -> Iterator[Paragraph]:
    """`wrappers` holds the ids of tags that are known to enclose the story, whatever their class says."""
    walked: set[int] = set()
    for root in roots:
        if id(root) not in walked:
            yield from _walk(root, wrappers, walked)


def _walk(root: Tag, wrappers: frozenset[int], walked: set[int]) -> Iterator[Paragraph]:
    words: list[str] = []
    heading = linked = True
    # None marks a break between paragraphs.
    pending: list[tuple[PageElement | None, bool, bool]] = [(None, False, False), (root, False, False)]
    while pending:
        node, in_heading, in_link = pending.pop()
        if node is None:
            if text := tidy("".join(words)):
                yield Paragraph(text, heading, linked)
            words, heading, linked = [], True, True
        elif type(node) is NavigableString:  # and not a comment or another of its subclasses
            words.append(node)
            if any(letter.isalnum() for letter in node):
                heading, linked = heading and in_heading, linked and in_link
        elif isinstance(node, Tag):
            walked.add(id(node))
            edge = [(None, False, False)] if _BLOCK.fullmatch(node.name) else []
            inside = (
                in_heading or node.name in _HEADINGS,
                in_link or (node.name == "a" and node.has_attr("href")),
            )
            children = node.contents if id(node) in wrappers or not is_furniture(node) else []
            pending += [*edge, *((child, *inside) for child in reversed(children)), *edge]
