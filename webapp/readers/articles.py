"""Articles from a file of any kind that YaadMap reads."""

import datetime as dt
import pickle
import re
import tempfile
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import IO

from geoparser.document import MAX_TEXT_LENGTH, jamaican_day
from geoparser.errors import InputError, TooLargeError
from webapp.article import Article
from webapp.readers.dates import AmbiguousDateError, read_date, shows_day_first
from webapp.readers.decoding import (
    lines_of,
    peek,
    require_decoded,
    text_pieces,
    whole_text,
    without_surrogates,
)
from webapp.readers.json_rows import read_json
from webapp.readers.rows import BadRow, Row, is_blank
from webapp.readers.tables import ZIP_SIGNATURE, find_delimiter, read_csv, read_workbook

MAX_PAGE_BYTES = 10_000_000
MAX_FIELD_LENGTH = 2_000
COLUMNS = {
    "text": ("body", "content", "article text", "full text", "article", "story"),
    "title": ("headline",),
    "published": ("date published", "published at", "published date", "publication date", "pubdate", "date"),
    "url": ("link",),
    "author": ("byline",),
    "id": (),
}
_REQUIRED = ("text",)
_FURTHEST_AHEAD = dt.timedelta(days=366)  # catches 2062 for 2026, and forgives a wrong clock
_PAGE = re.compile(
    rb"\W*(?:<!--|<!doctype html|<\?xml|<(?:html|head|body|meta|title|article|div|h1|p)\b)", re.I
)
_JSON = re.compile(r'\s*(?:\[\s*)?(?:\{\s*(?:["\'}]|\Z)|(?<=\[)\s*\Z)')
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "a rich text file",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), "a picture"),
    b"\x1f\x8b": "compressed with gzip",
}


def read_articles(file: IO[bytes], name: str) -> Iterator[Article | BadRow]:
    """Text, a saved page, JSON Lines, CSV or XLSX, told apart by `name`'s ending and by content.

    A row that cannot be used comes as a BadRow; a file that cannot be used raises InputError.
    """
    suffix = PurePath(name).suffix.lower()
    head, file = peek(file)
    for signature, kind in _OTHER_FORMATS.items():
        if head.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as text, HTML, JSON Lines, CSV or XLSX.")
    if head.startswith(ZIP_SIGNATURE):
        yield from _articles(read_workbook(file, name, COLUMNS, _REQUIRED), name)
    elif suffix in (".html", ".htm", ".xhtml") or _PAGE.match(head.replace(b"\0", b"")):
        yield _page(file, name)
    else:
        yield from _from_lines(lines_of(text_pieces(file, name)), name, suffix)


def _from_lines(lines: Iterator[str], name: str, suffix: str) -> Iterator[Article | BadRow]:
    head = []
    for line in islice(lines, MAX_TEXT_LENGTH):
        head.append(line)
        if not line.isspace():
            break
    else:
        raise InputError(f"{name} is empty: there is no text to read.")
    if suffix in (".jsonl", ".ndjson", ".json") or _JSON.match(head[-1]):
        yield from _articles(read_json(chain(head, lines), name, COLUMNS), name)
        return
    head += islice(lines, 10)
    if suffix in (".csv", ".tsv") or _has_header(head):
        yield from _articles(read_csv(chain(head, lines), name, COLUMNS, _REQUIRED), name)
        return
    text = whole_text(chain(head, lines), name, MAX_TEXT_LENGTH)
    try:
        yield Article(require_decoded(text))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _has_header(lines: list[str]) -> bool:
    """Two known headings on a line make a table; prose may well have "story" between two commas."""
    return any(find_delimiter(lines, COLUMNS, ("text", other)) for other in COLUMNS if other != "text")


def _page(file: IO[bytes], name: str) -> Article:
    from webapp.scraper.extraction import extract_article

    content = file.read(MAX_PAGE_BYTES + 1)
    if len(content) > MAX_PAGE_BYTES:
        raise TooLargeError(f"{name} has more than {MAX_PAGE_BYTES:,} bytes, the limit for a page.")
    try:
        return extract_article(content)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _articles(rows: Iterator[Row | BadRow], name: str) -> Iterator[Article | BadRow]:
    orders: set[bool | None] = set()
    for row in rows:
        orders.add(_order_shown(row))
        try:
            yield row if isinstance(row, BadRow) else _article(row)
        except AmbiguousDateError:
            yield from _after_all_dates(chain([row], rows), name, orders)
        except InputError as error:
            yield BadRow(name, row.number, str(error))


def _after_all_dates(
    rows: Iterator[Row | BadRow], name: str, orders: set[bool | None]
) -> Iterator[Article | BadRow]:
    """The file's other dates may show whether days or months come first, so its rows wait on disk."""
    with tempfile.TemporaryFile() as waiting:
        for row in rows:
            orders.add(_order_shown(row))
            pickle.dump(row, waiting)
        orders.discard(None)
        day_first = orders.pop() if len(orders) == 1 else None
        waiting.seek(0)
        while waiting.peek(1):
            row = pickle.load(waiting)
            try:
                yield row if isinstance(row, BadRow) else _article(row, day_first)
            except InputError as error:
                yield BadRow(name, row.number, str(error))


def _order_shown(row: Row | BadRow) -> bool | None:
    return shows_day_first(row.values.get("published")) if isinstance(row, Row) else None


def _article(row: Row, day_first: bool | None = None) -> Article:
    text = row.values.get("text")
    if text is not None and not isinstance(text, str):
        raise InputError(f'"text" must be a string, not {type(text).__name__}.')
    if not text or text.isspace():
        raise InputError('it has no "text".')
    if len(text) > MAX_TEXT_LENGTH:
        raise TooLargeError(f"its text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")
    given_id = row.values.get("id")
    if isinstance(given_id, str):
        given_id = without_surrogates(given_id)
    if type(given_id) is not int and not (isinstance(given_id, str) and len(given_id) <= MAX_FIELD_LENGTH):
        given_id = _field(row, "id")
    author = row.values.get("author")
    article = Article(
        text=without_surrogates(text),
        title=_stated(row, "title"),
        published=read_published(row.values.get("published"), "published", day_first),
        author=_stated(row, "author") if isinstance(author, str) else None,
        id=given_id,
    )
    if url := _stated(row, "url"):
        from webapp.scraper.addresses import locate

        address = locate(url)
        # The archive keeps one article for each address, so articles that cite a front page would be lost.
        article = article._replace(
            url=None if address.is_front_page else address.url,
            source=address.source.name if address.source else "import",
        )
    return article


def read_published(value: object, label: str, day_first: bool | None = None) -> dt.date | None:
    published = read_date(value, label, day_first=day_first)
    if (day := jamaican_day(published)) and day > dt.date.today() + _FURTHEST_AHEAD:
        raise InputError(f"{label}: {day} is more than a year from now. Check the year.")
    return published


def _stated(row: Row, field: str) -> str | None:
    return None if is_blank(value := _field(row, field)) else value


def _field(row: Row, field: str) -> str | None:
    value = row.values.get(field)
    if value is None:
        return None
    if isinstance(value, list | dict):
        raise InputError(f'"{field}" must be a string, not {type(value).__name__}.')
    if len(str(value)) > MAX_FIELD_LENGTH:
        raise TooLargeError(f'"{field}" has more than {MAX_FIELD_LENGTH:,} characters.')
    return re.sub(r"\r\n|[^\S ]|\0", " ", without_surrogates(str(value))).strip() or None
