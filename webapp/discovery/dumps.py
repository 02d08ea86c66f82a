"""Reading a MediaWiki XML dump as a stream: plain, bzip2 or gzip."""

import bz2
import gzip
import re
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple, cast

from lxml import etree

from geoparser.errors import InputError
from geoparser.gazetteer.wikipedia import Page, read_page
from webapp.readers.decoding import peek

# A longitude of 75 to 78 degrees in a coord template or an infobox. Parsing every article would take days.
_JAMAICAN_LONGITUDE = re.compile(
    r"(?:\{\{\s*coord\s*\|[^}]{0,200}?\||long(?:d|_d|itude)\s*=)\s*[-−]?0?7[5-8]\b", re.IGNORECASE
)


class RawPage(NamedTuple):
    title: str
    wikitext: str


def articles_in(file: IO[bytes], name: str) -> Iterator[RawPage]:
    """Each article at its last revision, without redirects, talk pages and the like."""
    try:
        yield from _articles(_unpacked(file), name)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is not a whole MediaWiki XML dump: {error.msg}.") from error
    except (EOFError, OSError, zlib.error) as error:
        raise InputError(f"{name} is cut short or damaged: {error}.") from error


def jamaican_page(raw: RawPage) -> Page | None:
    if "Jamaica" in raw.wikitext and _JAMAICAN_LONGITUDE.search(raw.wikitext):
        return read_page(*raw)
    return None


def _unpacked(file: IO[bytes]) -> IO[bytes]:
    start, file = peek(file)
    if start.startswith(b"BZh"):
        return bz2.open(file)
    return cast(IO[bytes], gzip.open(file)) if start.startswith(b"\x1f\x8b") else file


def _articles(file: IO[bytes], name: str) -> Iterator[RawPage]:
    wikitext = ""
    # The last two are named so that dumps of logs and abstracts are refused at once, not held in memory.
    wanted = ("{*}page", "{*}revision", "{*}logitem", "doc")
    elements = etree.iterparse(file, tag=wanted, resolve_entities=False)
    for _, element in elements:
        if element.tag.endswith("revision"):
            text = element.find("{*}text")
            if text is not None and not text.text and text.get("id"):
                raise InputError(f"{name} is a stub dump, without the articles' text. Use pages-articles.")
            wikitext = element.findtext("{*}text") or ""
        elif element.tag.endswith("page") and _is_root(element.getparent()):
            if element.findtext("{*}ns") == "0" and element.find("{*}redirect") is None:
                yield RawPage(element.findtext("{*}title") or "", wikitext)
            wikitext = ""
        else:
            break
        element.clear()
        if (earlier := element.getprevious()) is not None and earlier.tag == element.tag:
            element.getparent().remove(earlier)
    else:
        if _is_root(elements.root):
            return
    raise InputError(f"{name} is not a MediaWiki dump of pages. Use a pages-articles file.")


def _is_root(element: etree._Element | None) -> bool:
    return element is not None and etree.QName(element).localname == "mediawiki"
