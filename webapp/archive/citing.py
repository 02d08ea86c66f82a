"""The little of an article that a reader is shown: its headline, its address and a sentence."""

from typing import Any

from sqlalchemy import Row, select

from geoparser.records import Span
from webapp.archive.records import Citation, Quote
from webapp.archive.rows import date_of
from webapp.archive.tables.core import articles, texts

LONGEST_QUOTE = 400

ARTICLES = select(
    articles.c.id.label("article_id"),
    *articles.c["day", "source", "sensitive", "premium", "headline", "url", "version"],
    *texts.c["findings", "text"],
).join_from(articles, texts)


def citation(row: Row[*tuple[Any, ...]], veiled: bool) -> Citation:
    """Of a row of ARTICLES. A veiled one does not even keep its id, which would lead to its places."""
    if veiled:
        return Citation(0, row.source, date_of(row.day), None, None, True, row.premium)
    url = row.url if (row.url or "").lower().startswith(("http://", "https://")) else None
    return Citation(
        row.article_id, row.source, date_of(row.day), row.headline, url, row.sensitive, row.premium
    )


def quote(text: str, sentence: Span, name: Span | None) -> Quote:
    """A sentence, cut down around the name if it runs on."""
    start, end = sentence
    if name is None or not start <= name.start < name.end <= end:
        name = None
    if end - start > LONGEST_QUOTE:
        start = max(start, min((name.start if name else 0) - LONGEST_QUOTE // 2, end - LONGEST_QUOTE))
        end = start + LONGEST_QUOTE
    before, after = "…" * (start > sentence.start), "…" * (end < sentence.end)
    shift = len(before) - start
    marks = (name.start + shift, min(name.end, end) + shift) if name else (0, 0)
    return Quote(before + text[start:end] + after, *marks)
